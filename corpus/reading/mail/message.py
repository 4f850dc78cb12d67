"""One message, or each message of a digest, as a Post."""

import re
from dataclasses import replace
from email.message import Message

from ...errors import BadInput
from ...posts import Post
from ..made_up_ids import made_up_id
from .headers import date_of, decoded_headers, message_id_of, references_of, sender_of
from .parts import MAX_PARTS, PartReader, children_of
from .tree import message_tree

_DIGEST_SUBJECT = re.compile(r"(?!re:|aw:|fwd?:).{0,100}\bdigest\b", re.IGNORECASE)
_DIGEST_SEPARATOR = re.compile(r"\n-{30}(?:-{40})?\n\n(?=(?:Message|Date|From): )")
_DIGEST_END = re.compile(r"\n-{30}\n\n(?:Subject: Digest Footer|End of |_{20})")


def parse_message(raw: bytes, name: str = "") -> Post:
    """`name` is for error messages. Raises BadInput for what is no message at all, or can't be read in bounded time."""
    return _post_of(message_tree(raw, name or "message"), name or "message")


def split_digest(raw: bytes, name: str = "") -> list[Post]:
    """The messages of a MIME or plain-text (RFC 1153) digest. Any other message gives a list of itself."""
    name = name or "message"
    tree = message_tree(raw, name)
    inner = [
        message
        for part in (tree, *children_of(tree))
        if part.get_content_type() == "multipart/digest"
        for wrapper in children_of(part)
        for message in children_of(wrapper)
    ]
    if not inner:
        whole = _post_of(tree, name)
        if not (inner := _plain_digest_messages(whole, name)):
            return [whole]
    headers = decoded_headers(tree)
    inherited = {key: value for key, value in headers.items() if key.startswith("list-")}
    posts = [_post_of(message, name) for message in inner if message.keys()]
    return [replace(post, headers={**inherited, **post.headers}, date=post.date or date_of(headers)) for post in posts]


def is_digest(post: Post) -> bool:
    return bool(
        post.headers.get("content-type", "").lower().startswith("multipart/digest")
        or (_DIGEST_SUBJECT.match(post.subject) and "Today's Topics" in post.body[:5000])
    )


def _plain_digest_messages(whole: Post, name: str) -> list[Message]:
    if not _DIGEST_SUBJECT.match(whole.subject):
        return []
    messages = []
    for text in _DIGEST_SEPARATOR.split(_DIGEST_END.split(whole.body, 1)[0], MAX_PARTS)[1:]:
        message = message_tree(text.encode(), name)
        # The list has decoded each message already, and left its old MIME headers in place.
        del message["content-type"], message["content-transfer-encoding"]
        messages.append(message)
    return messages


def _post_of(message: Message, name: str) -> Post:
    headers = decoded_headers(message)
    if not message.keys():
        raise BadInput(f"{name}: is not a mail message: it has no headers")
    reader = PartReader()
    try:
        body = reader.text_of(message).strip("\n")
    except (ValueError, LookupError, TypeError) as error:
        raise BadInput(f"{name}: its MIME structure is broken") from error
    author_name, author = sender_of(headers)
    post = Post(
        id=message_id_of(headers),
        body=body,
        subject=headers.get("subject", ""),
        author=author,
        author_name=author_name,
        date=date_of(headers),
        references=references_of(headers),
        attachments=tuple(reader.files.attachments),
        notes=tuple(reader.files.notes),
        headers=headers,
        url=headers.get("archived-at", "").strip("<>"),
    )
    return post if post.id else replace(post, id=made_up_id(post))
