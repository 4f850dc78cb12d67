"""Sets job ads against slot ads, and reads the output of condor_q -better-analyze."""

from dataclasses import dataclass, field

import re2

from ...corpus.question import Passage, Question
from ..proofs import Inspection

_SHOWS_SLOTS = re2.compile(
    rb"condor_status|Matched\s+(?:Condition|Suggestion|Drained)|\[\d+\] +\d+ +\S|Run analysis summary|slot[\d_]+@"
    rb'|\bTotal(?:Slot|Gb)|(?m:^[ \t]*"?(?:Cpus|Memory|OpSys|Start)"? ?[=:] )|\b(?:Name|Machine) .*\b(?:Cpus|Memory)\b'
)
_SHOWS_JOB = re2.compile(rb"(?i)requirements|request_?(?:memory|cpus|disk|gpus)|Machines Matched|Slots\s+Step")


@dataclass(frozen=True)
class InspectedQuestion(Question):
    """About a live pool, whose ads are too many to write out and were judged as they came."""

    inspection: Inspection = field(default_factory=Inspection)


def inspect_ads(question: Question) -> Inspection:
    if isinstance(question, InspectedQuestion):
        return question.inspection
    slots, jobs = _showing(_SHOWS_SLOTS, question), _showing(_SHOWS_JOB, question)
    if not slots or not jobs:
        return Inspection()
    from .inspection import inspect

    return inspect(question, [passage for passage in question.passages if passage in slots or passage in jobs])


def _showing(pattern: "re2._Regexp", question: Question) -> list[Passage]:
    return [passage for passage in question.passages if pattern.search(passage.text.encode(errors="replace"))]
