"""What a reader has proved about a post, by parsing a file or evaluating an ad rather than by its words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class Proof:
    rule: str
    """The id of the rule that fired."""
    cause: str
    """The cause that it is decisive evidence for, if it explains the complaint."""
    explains_complaint: bool
    """If not, it is at most an aside."""
    lines: tuple[str, ...] = ()
    """The asker's own lines that show it."""
    file: str = ""
    """The attachment that holds the lines."""
    job: str = ""
    turn: int = 0
    values: Mapping[str, str] = field(default_factory=dict)
    """What its wording needs."""


class Inspection(NamedTuple):
    proofs: tuple[Proof, ...] = ()
    """The most telling first."""
    sound: tuple[str, ...] = ()
    """What was read and has nothing wrong with it, such as "submit file"."""
    notes: tuple[str, ...] = ()
    """What could not be read or evaluated, in words for the user."""
