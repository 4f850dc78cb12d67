"""What the reader of each format yields: messages that are cut out of their file but not yet parsed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..posts import Post, Thread, too_large
from .tally import Skipped


@dataclass(frozen=True)
class Item:
    name: str
    parse: Callable[[], Sequence[Post] | Thread]
    """Runs in a worker, so it must pickle. Posts are threaded afterwards; a Thread is complete as it is."""
    size: int
    private: bool = False


def skipped_for(name: str, error: Exception) -> Skipped:
    reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return Skipped(name, " ".join(reason.removeprefix(f"{name}: ").split()) or type(error).__name__)


def oversized(name: str) -> Skipped:
    return skipped_for(name, too_large(name))
