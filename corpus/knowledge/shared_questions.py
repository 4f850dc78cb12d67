"""Questions that many causes share: what people wrongly blame, and what they ask about the next step."""

from functools import cache
from typing import NamedTuple

from .catalog import BUNDLED_CAUSES
from .tables import Table
from .toml_files import read_toml

_SUSPICION_KEYS = ("blamed", "unless", "subject", "answer", "innocent_in", "often_tried", "examples")
_ANSWER_KEYS = ("answer", "causes", "if_fix", "unless_fix", "held", "for_admin")


class CauseSet(NamedTuple):
    """Each name is a cause id, ID/ROOT or FAMILY.*."""

    included: frozenset[str] = frozenset()
    excluded: frozenset[str] = frozenset()
    subsets: tuple["CauseSet", ...] = ()
    excluded_sets: tuple["CauseSet", ...] = ()

    def has(self, cause_id: str, root_name: str) -> bool:
        names = (cause_id, f"{cause_id}/{root_name}", f"{cause_id.partition('.')[0]}.*")
        if not self.excluded.isdisjoint(names) or any(each.has(cause_id, root_name) for each in self.excluded_sets):
            return False
        return not self.included.isdisjoint(names) or any(each.has(cause_id, root_name) for each in self.subsets)

    @property
    def names(self) -> frozenset[str]:
        return self.included.union(self.excluded, *(each.names for each in (*self.subsets, *self.excluded_sets)))


class Suspicion(NamedTuple):
    blamed: str
    unless: str
    subject: str
    answer: str
    innocent_in: CauseSet
    is_often_tried: bool
    examples: tuple[str, ...]


class SharedAnswer(NamedTuple):
    text: str
    causes: CauseSet | None
    if_fix: str
    unless_fix: str
    needs_hold: bool
    for_admin: bool | None


class SharedQuestion(NamedTuple):
    asked: str
    unless: str
    answers: tuple[SharedAnswer, ...]
    examples: tuple[str, ...]


@cache
def bundled_suspicions() -> tuple[Suspicion, ...]:
    file = Table(read_toml(BUNDLED_CAUSES / "suspicions.toml"), ("format", "suspicions"))
    return tuple(
        Suspicion(
            blamed=each.get("blamed", str),
            unless=each.get("unless", str, ""),
            subject=each.get("subject", str, ""),
            answer=each.get("answer", str, ""),
            innocent_in=cause_set(each.texts("innocent_in")),
            is_often_tried=each.get("often_tried", bool, False),
            examples=each.texts("examples"),
        )
        for each in file.tables("suspicions", _SUSPICION_KEYS)
    )


@cache
def innocent_suspects(cause_id: str, root_name: str) -> tuple[Suspicion, ...]:
    return tuple(each for each in bundled_suspicions() if each.innocent_in.has(cause_id, root_name))


@cache
def bundled_questions() -> tuple[SharedQuestion, ...]:
    file = Table(read_toml(BUNDLED_CAUSES / "what_now.toml"), ("format", "questions"))
    return tuple(
        SharedQuestion(
            asked=each.get("asked", str),
            unless=each.get("unless", str, ""),
            answers=tuple(map(_answer, each.tables("answers", _ANSWER_KEYS))),
            examples=each.texts("examples"),
        )
        for each in file.tables("questions", ("asked", "unless", "answers", "examples"))
    )


@cache
def cause_set(entries: tuple[str, ...]) -> CauseSet:
    def named(prefix: str) -> tuple[CauseSet, ...]:
        names = (entry.removeprefix(prefix) for entry in entries if entry.startswith(prefix))
        return tuple(cause_set(tuple(_named_sets()[name])) for name in names)

    plain = [entry for entry in entries if "@" not in entry]
    return CauseSet(
        included=frozenset(entry for entry in plain if not entry.startswith("-")),
        excluded=frozenset(entry[1:] for entry in plain if entry.startswith("-")),
        subsets=named("@"),
        excluded_sets=named("-@"),
    )


def _answer(table: Table) -> SharedAnswer:
    return SharedAnswer(
        text=table.get("answer", str),
        causes=cause_set(table.texts("causes")) if "causes" in table else None,
        if_fix=table.get("if_fix", str, ""),
        unless_fix=table.get("unless_fix", str, ""),
        needs_hold=table.get("held", bool, False),
        for_admin=table.get("for_admin", bool) if "for_admin" in table else None,
    )


@cache
def _named_sets() -> dict[str, list[str]]:
    return read_toml(BUNDLED_CAUSES / "cause_sets.toml")["sets"]
