"""All that threading needs of a message, and so all that stays in memory while an archive is read."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from ..lazy_regex import regex
from ..posts import Post
from .automatic import is_automatic
from .roles import leaning
from .segments import new_text
from .subjects import is_reply_subject, topic_of

# Pipermail drops "Re:" from subjects, which leaves the quote as the only sign of a reply.
_ATTRIBUTION_END = regex(r"wrote: ?$", re.MULTILINE)
_TWO_QUOTED_LINES = regex(r"\n>.*\n>")
_MOST_REFERENCES = 20
_OPENING = 600


class Envelope(NamedTuple):
    id: str
    references: tuple[str, ...]
    topic: str
    is_reply: bool
    time: float
    """Infinite when unknown, so that it sorts last."""
    author: str = ""
    looks_like_reply: bool = False
    """By its "Re:" or its quote: what its author saw, unlike the references."""
    leaning: int = 0
    """Above zero if its opening asks, below zero if it advises or is automatic."""


def envelope_of(post: Post) -> Envelope:
    references = post.references[:1] + post.references[1:][-_MOST_REFERENCES:]
    signs_of_reply = (is_reply_subject(post.subject[:500]), _quotes_a_message(post.body[:20_000]))
    # Reading the words is the slow part, and most replies leave no doubt.
    may_ask_anew = references and post.subject and not all(signs_of_reply)
    return Envelope(
        id=post.id,
        references=tuple(reference for reference in references if reference != post.id),
        topic=topic_of(post.subject),
        is_reply=bool(references) or any(signs_of_reply),
        time=post.date.timestamp() if post.date else math.inf,
        author=post.author or post.author_name,
        looks_like_reply=any(signs_of_reply),
        leaning=_leaning_of_opening(post) if may_ask_anew else 0,
    )


def _quotes_a_message(body: str) -> bool:
    return bool("-Original Message-" in body or _ATTRIBUTION_END.search(body) or _TWO_QUOTED_LINES.search(f"\n{body}"))


def _leaning_of_opening(post: Post) -> int:
    if is_automatic(post):
        return -1
    opening = new_text(replace(post, body=post.body[:_OPENING]))
    return leaning(opening) or int("?" in opening)
