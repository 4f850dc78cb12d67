"""Posts and threads, as every reader yields them and every surface passes them on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from .errors import BadInput

MAX_POST_BYTES = 16 * 1024 * 1024


def too_large(name: str) -> BadInput:
    return BadInput(f"{name}: is over the limit of {MAX_POST_BYTES >> 20} MB for one post")


@dataclass(frozen=True)
class Attachment:
    name: str
    text: str


@dataclass(frozen=True)
class Post:
    """One message, as plain text. Quotes are marked with ">", whatever markup they came in."""

    id: str
    body: str
    subject: str = ""
    author: str = ""
    """A lower-case mail address or a Slack user id; empty when unknown."""
    author_name: str = ""
    date: datetime | None = None
    """Always timezone-aware."""
    references: tuple[str, ...] = ()
    """Ids of the posts that this one replies to, oldest first."""
    attachments: tuple[Attachment, ...] = ()
    notes: tuple[str, ...] = ()
    """What was left out while reading, in words for the user."""
    headers: Mapping[str, str] = field(default_factory=dict)
    """Decoded mail headers by lower-case name."""
    url: str = ""


@dataclass(frozen=True)
class Thread:
    """A question and what followed it, oldest post first."""

    id: str
    subject: str
    posts: tuple[Post, ...]
    url: str = ""
    private: bool = False
    """From a private channel or a direct message, so never to be cited."""
    cause: str | None = None
    """A label that came with the input: a cause id, or "none" when no listed cause fits."""

    @classmethod
    def of(cls, post: Post) -> "Thread":
        return cls(post.id, post.subject, (post,), post.url)
