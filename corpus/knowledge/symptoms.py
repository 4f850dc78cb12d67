"""What people see before they know a cause, from corpus/causes/symptoms.toml."""

from functools import cache
from typing import NamedTuple

from .catalog import BUNDLED_CAUSES
from .cause import Check, ManualSection
from .cause_format import manual_in
from .check_format import checks_in
from .tables import Table
from .toml_files import read_toml

HELD, DAG = "held", "dag"
"""The symptoms that code has to tell from the others."""

_SYMPTOM_KEYS = (
    "id",
    "says",
    "shows",
    "lead",
    "requests",
    "manual",
    "examples",
    "specific",
    "presupposed",
    "needs_message",
)


class Symptom(NamedTuple):
    id: str
    says: tuple[str, ...]
    """Patterns for how people report it."""
    shows: tuple[str, ...]
    """Patterns for how it appears in output."""
    lead: str
    requests: tuple[Check, ...]
    """The outputs to ask for, the most telling first."""
    manual: tuple[ManualSection, ...]
    examples: tuple[str, ...]
    is_specific: bool
    is_presupposed: bool
    needs_message: bool


@cache
def bundled_symptoms() -> tuple[Symptom, ...]:
    file = Table(read_toml(BUNDLED_CAUSES / "symptoms.toml"), ("format", "symptoms"))
    return tuple(
        Symptom(
            id=each.get("id", str),
            says=each.texts("says"),
            shows=each.texts("shows"),
            lead=each.get("lead", str),
            requests=checks_in(each, "requests"),
            manual=manual_in(each),
            examples=each.texts("examples"),
            is_specific=each.get("specific", bool, True),
            is_presupposed=each.get("presupposed", bool, False),
            needs_message=each.get("needs_message", bool, False),
        )
        for each in file.tables("symptoms", _SYMPTOM_KEYS)
    )
