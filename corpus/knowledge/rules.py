"""The rules for submit, DAG and config files, read from corpus/rules/. docs/rules.md describes the format."""

from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import BadInput
from .cause import ManualSection
from .tables import Table
from .toml_files import read_toml

RULES_FOLDER = Path(__file__).parent.parent / "rules"
FORMAT = 1
OF_THE_COMMAND = "of-the-command"
"""As a symptom or a manual section: that of whichever command or setting the mistake is in."""


class Kind(StrEnum):
    SUBMIT = "submit"
    DAG = "dag"
    CONFIG = "config"


class Level(StrEnum):
    ERROR = "error"
    """HTCondor refuses the file."""
    MISTAKE = "mistake"
    """HTCondor takes the file, and does something other than was meant."""
    ADVICE = "advice"
    """It may be meant."""


class Weight(StrEnum):
    """What a symptom in a post says about the mistakes that give it, and about those that don't."""

    FIRM = "firm"
    """For the first, and against the others."""
    LOOSE = "loose"
    """For the first. Its words are too common to count against the others."""
    VAGUE = "vague"
    """As a firm one, but only if the post has no firm one."""


class Rule(NamedTuple):
    id: str
    kind: Kind
    level: Level
    title: str
    reason: str
    """Like `remedy` and `corrected`, a format string that takes the detector's values."""
    remedy: str
    corrected: str
    adds_line: bool
    """The corrected line goes after the quoted ones, and not in their place."""
    is_often_harmless: bool
    """Many working files have it, so it is never the answer to a complaint that it isn't known to cause."""
    manual: tuple[ManualSection, ...]
    symptoms: tuple[str, ...]
    cause: str
    fires: tuple[str, ...]
    quiet: tuple[str, ...]


class Symptom(NamedTuple):
    id: str
    said: tuple[str, ...]
    """Patterns for how people describe it."""
    printed: tuple[str, ...]
    """Patterns for how programs report it."""
    weight: Weight
    names_a_file: bool
    """Its message counts only if the file that it names is in the faulty line."""
    cause: str


_GENERAL_SECTIONS = {
    Kind.SUBMIT: "Submit description file commands",
    Kind.DAG: "DAG commands",
    Kind.CONFIG: "Configuration file macros",
}
_RULE_KEYS = ("level", "title", "reason", "remedy", "corrected", "adds_line", "manual", "symptoms", "cause")


def read_data(path: Path) -> dict[str, Any]:
    data = read_toml(path)
    if data.pop("format", None) != FORMAT:
        raise BadInput(f"{path}: format must be {FORMAT}")
    return data


@cache
def rules_for(kind: Kind) -> dict[str, Rule]:
    """By id. Where two rules fire on one line, the earlier is reported."""
    rules = {}
    for path in sorted((RULES_FOLDER / "mistakes").glob("*.toml")):
        entries = read_data(path)
        for name, values in entries.items() if kind in entries.pop("kinds") else ():
            table = Table(values | values.get(kind, {}), (*_RULE_KEYS, "often_harmless", "fires", "quiet", *Kind), name)
            rules[f"{kind}/{name}"] = _rule(kind, name, table)
    return rules


def rule_named(rule_id: str) -> Rule:
    return rules_for(Kind(rule_id.partition("/")[0]))[rule_id]


@cache
def symptoms() -> dict[str, Symptom]:
    data = read_data(RULES_FOLDER / "symptoms.toml")
    tables = (
        Table(values, ("said", "printed", "weight", "names_a_file", "cause"), name) for name, values in data.items()
    )
    return {
        table.path: Symptom(
            id=table.path,
            said=table.texts("said"),
            printed=table.texts("printed"),
            weight=Weight(table.choice("weight", tuple(Weight))) if "weight" in table else Weight.FIRM,
            names_a_file=table.get("names_a_file", bool, False),
            cause=table.get("cause", str, ""),
        )
        for table in tables
    }


def general_section(kind: Kind) -> ManualSection:
    return _sections()[_GENERAL_SECTIONS[kind]]


def _rule(kind: Kind, name: str, table: Table) -> Rule:
    return Rule(
        id=f"{kind}/{name}",
        kind=kind,
        level=Level(table.choice("level", tuple(Level))),
        title=table.get("title", str),
        reason=table.get("reason", str),
        remedy=table.get("remedy", str),
        corrected=table.get("corrected", str, ""),
        adds_line=table.get("adds_line", bool, False),
        is_often_harmless=table.get("often_harmless", bool, False),
        manual=tuple(_sections().get(title, ManualSection(title)) for title in table.texts("manual")),
        symptoms=table.texts("symptoms"),
        cause=table.get("cause", str, ""),
        fires=table.texts("fires"),
        quiet=table.texts("quiet"),
    )


@cache
def _sections() -> dict[str, ManualSection]:
    listed = read_data(RULES_FOLDER / "manual.toml")
    return {
        title: ManualSection(title, tuple((series, entry["path"]) for series in entry["series"]))
        for title, entry in listed.items()
    }
