"""The words that submit, DAG and config files may use."""

import re
from functools import cache
from typing import NamedTuple

from .rules import RULES_FOLDER, read_data

_LISTED_PARTS = {"<SUBSYS>": "daemons", "*": "access_levels"}


class Vocabulary(NamedTuple):
    """corpus/rules/vocabulary.toml explains each field. Keys and members are in lower case."""

    aliases: dict[str, str]
    lookalikes: dict[str, str]
    choices: dict[str, list[str]]
    choice_lookalikes: dict[str, str]
    command_symptoms: dict[str, list[str]]
    setting_symptoms: dict[str, list[str]]
    batch_options: dict[str, str]
    job_statuses: dict[str, int]
    dag_syntax: dict[str, dict[str, str]]
    groups: dict[str, str]


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(**read_data(RULES_FOLDER / "vocabulary.toml"))


@cache
def names(group: str) -> dict[str, str]:
    """A group of vocabulary.toml or names.toml: each name's usual spelling, by its lower case."""
    listed = f"{vocabulary().groups.get(group, '')} {_names_from_source().get(group, '')}".split()
    if not listed:
        raise KeyError(group)
    return {name.lower(): name for entry in listed for name in _spelt_out(entry)}


def is_among(name: str, group: str) -> bool:
    """Unlike `in`, this knows families such as SLOT_TYPE_<N>, in which the author chooses a part."""
    return name.lower() in names(group) or bool(_families(group).fullmatch(name.lower()))


def _spelt_out(entry: str) -> list[str]:
    for part, group in _LISTED_PARTS.items():
        if part in entry:
            return [entry.replace(part, name) for name in names(group).values()]
    return [entry]


@cache
def _families(group: str) -> re.Pattern[str]:
    families = (name.replace("<n>", r"\d{1,9}") for name in names(group) if "<" in name)
    return re.compile("|".join(re.sub(r"<\w+>", r"[\\w.]{1,60}", family) for family in families) or "(?!)")


@cache
def _names_from_source() -> dict[str, str]:
    return read_data(RULES_FOLDER / "names.toml")
