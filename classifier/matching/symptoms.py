"""The symptoms that a post reports."""

import re
from typing import TYPE_CHECKING

from ...corpus.conversation.program_output import starts_record
from ...corpus.knowledge.cause import Cause
from ...corpus.knowledge.patterns import matches
from ...corpus.knowledge.symptoms import HELD, Symptom, bundled_symptoms
from ..evidence import Line
from ..evidence.blocks import Kind
from ..evidence.scanner import Hit, SearchableLines

if TYPE_CHECKING:
    from .observation import Observation

_MOST_HITS = 6
_DENIED = re.compile(
    r"(?:\bnot|n't|\bnever|\bno|\bnothing|\bnone|\bno longer|(?<![\w.])0)(?: \w+){0,2} $", re.IGNORECASE
)
_HOLD_REASON = r"^Hold ?reason ?[=:]|^\d+\.\d+ \S+ \d+/\d+ \d\d:\d\d [A-Za-z]"
_ERROR = rf"(?-i:\b(?:ERROR|FATAL)\b[: ]|\bError(?::| from )|\w(?:Error|Exception): )|{_HOLD_REASON}"
_SHORTEST_ERROR = 25


def symptoms_of(observation: "Observation", among: list[Line] | None = None) -> list[Symptom]:
    """The newest turn's first, and within a turn in the order of symptoms.toml."""
    post = observation.post if among is None else SearchableLines(among)
    turns = {}
    for symptom in bundled_symptoms():
        if signs := _signs_of(symptom, post):
            turns[symptom.id] = max(hit.line.block.turn for hit in signs)
    found = [symptom for symptom in bundled_symptoms() if symptom.id in turns]
    return sorted([each for each in found if each.is_specific] or found, key=lambda symptom: -turns[symptom.id])


def is_held(observation: "Observation") -> bool:
    held = next(symptom for symptom in bundled_symptoms() if symptom.id == HELD)
    has_reason = any(map(_is_bare_hold_reason, observation.evidence.lines))
    return has_reason or bool(observation.evidence.of_kind("hold") or _signs_of(held, observation.post))


def _is_bare_hold_reason(line: Line) -> bool:
    """As `condor_q -af HoldReason` prints it, with no word that says what it is."""
    command = line.block.command
    asks_for_it = command and command.text.startswith("condor_q ") and "holdreason" in command.text.lower()
    return bool(asks_for_it) and line.is_printed and "undefined" not in line.text


def error_line(observation: "Observation") -> Line | None:
    """The newest turn's first error message."""
    newest = max((line.block.turn for line in observation.evidence.lines), default=0)
    lines = [hit.line for hit in observation.post.hits(_ERROR, 40) if hit.line.block.turn == newest]
    return next((line for line in lines if line.is_printed and len(line.text) >= _SHORTEST_ERROR), None)


def is_hold_reason(line: Line) -> bool:
    """It says why the job is held, so a cause that has no signature for it is only a guess."""
    return matches(_HOLD_REASON, line.text)


def could_give(cause: Cause, symptoms: list[Symptom], observation: "Observation") -> bool:
    """A hold code rules out the causes that don't hold a job with it."""
    holds = {f"hold {fact.value.partition('/')[0]}" for fact in observation.evidence.of_kind("hold")}
    if holds and not any(code.partition("/")[0] in holds for code in cause.codes):
        return False
    specific = {symptom.id for symptom in symptoms if symptom.is_specific}
    return not (specific and cause.symptoms) or not specific.isdisjoint(cause.symptoms)


def _signs_of(symptom: Symptom, post: SearchableLines) -> list[Hit]:
    said = [hit for pattern in symptom.says for hit in post.hits(pattern, _MOST_HITS) if _reports(hit)]
    return said + [hit for pattern in symptom.shows for hit in post.hits(pattern, _MOST_HITS)]


def _reports(hit: Hit) -> bool:
    before = hit.line.text[: hit.line.text.find(hit.text)]
    line = hit.line
    # A short sentence that names a command can pass for output.
    is_words = not line.is_output or not (
        line.block.command or line.block.kind != Kind.TEXT or starts_record(line.shown)
    )
    return is_words and not _DENIED.search(before[-40:])
