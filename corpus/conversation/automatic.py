"""Posts that no person wrote: bounces, away notices and bots' messages. They neither ask nor answer."""

import re
from dataclasses import replace

from ..lazy_regex import regex
from ..posts import Post, Thread

MARKING_HEADERS = ("auto-submitted", "precedence", "list-id", "x-autoreply", "x-autorespond", "x-list-administrivia")
"""What a stored post must keep to be judged again."""

_BOUNCE_SENDER = regex(r"(?:mailer-daemon|postmaster)(?:@|$)")
# LISTSERV gives people whose domain has a strict DMARC policy an address that ends in "-dmarc-request".
_ROBOT_SENDER = regex(r"(?:do-?not-?|no-?)reply\b|[^@]*(?<!-dmarc)-(?:bounces|request|confirm)[@+]")
_ROBOT_HEADERS = ("x-autoreply", "x-autorespond", "x-list-administrivia")
_AWAY_SUBJECT = regex(
    r"(?:\[[\w-]+\] )*(?:auto(?:matic)?[ -]?(?:reply|response)|out of (?:the )?office|automatische antwort|"
    r"abwesenheitsnotiz|réponse automatique|respuesta automática|risposta automatica)",
    re.IGNORECASE,
)


def is_bounce(post: Post) -> bool:
    return bool(
        post.headers.get("return-path", "absent").strip("<> ") == ""
        or _BOUNCE_SENDER.match(post.author or post.author_name.lower())
        or post.headers.get("content-type", "").lower().startswith("multipart/report")
    )


def is_automatic(post: Post) -> bool:
    return _says_so(post) or _is_sent_in_bulk(post)


def without_automatic_replies(thread: Thread, *, keep_chat_bots: bool = False) -> Thread:
    """A chat bot's reply is no answer, but it tells what the asker has been told, which an away notice doesn't."""
    # Where the question came in bulk too, that is only how this list or forum sends its mail.
    is_noise = _says_so if thread.posts and _is_sent_in_bulk(thread.posts[0]) else is_automatic
    replies = [post for post in thread.posts[1:] if not is_noise(post) or (keep_chat_bots and _is_chat(post))]
    return replace(thread, posts=(*thread.posts[:1], *replies))


def _says_so(post: Post) -> bool:
    headers = post.headers
    return bool(
        not headers.get("auto-submitted", "no").lower().startswith("no")
        or headers.get("precedence", "").lower() in ("junk", "auto_reply")
        or any(name in headers for name in _ROBOT_HEADERS)
        or _AWAY_SUBJECT.match(post.subject)
        or is_bounce(post)
    )


def _is_sent_in_bulk(post: Post) -> bool:
    # Some list servers mark every post as bulk.
    is_from_a_list = "list-post" in post.headers or "list-id" in post.headers
    is_bulk = post.headers.get("precedence", "").lower() == "bulk" and not is_from_a_list
    return is_bulk or bool(_ROBOT_SENDER.match(post.author))


def _is_chat(post: Post) -> bool:
    return not post.subject and "@" not in post.author + post.id
