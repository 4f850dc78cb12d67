"""An id for a post that came without one."""

from hashlib import sha256

from ..posts import Post

MADE_UP_ID_DOMAIN = "no-message-id.invalid"


def made_up_id(post: Post) -> str:
    """From what the author sent, so that it stays the same whatever headers and line ends delivery adds."""
    sent = (post.author, post.headers.get("date", ""), post.subject, post.body.strip())
    digest = sha256()
    for text in (*sent, *(attachment.text for attachment in post.attachments)):
        digest.update(text.encode(errors="replace") + b"\0")
    return f"{digest.hexdigest()[:32]}@{MADE_UP_ID_DOMAIN}"
