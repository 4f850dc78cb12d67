"""Splits a post that shows several faults into one part for each."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

from ...corpus.knowledge.cause import Cause
from ...corpus.knowledge.symptoms import DAG, HELD
from ..evidence import Line
from ..evidence.blocks import Kind
from ..matching.observation import Observation
from ..matching.signatures import outranks

_MOST_FAULTS = 4
_MOST_CAUSES = 15
"""A post that shows more is a heap of logs, and only its main fault is answered."""
_SAYS_SEVERAL = (
    r"\b(?:two|three|several|a couple of) (?:\w+ ){0,2}(?:problems|issues|errors|faults|things|kinds|holds|reasons)"
    r"|\bunrelated\b|\bseparate(?:ly| problem| issue)"
    r"|\b(?:second|another|other|different) (?:problem|issue|job|node|worker)"
    r"|^(?:also|secondly|second|and the other|the others?|others)\b|\bthe rest (?:are|say|fail|get)"
)

_Case = tuple[str, int]
"""What one fault's lines have in common: a job, or else a block or line."""


def parts_with_one_fault(observation: Observation, causes: Mapping[str, Cause]) -> list[list[Line]]:
    """Empty for a post with one fault. Each part keeps the lines that belong to no fault in particular."""
    if not 2 <= len(observation.strong_causes) <= _MOST_CAUSES:
        return []
    case_of = _cases_by_line(observation)
    found: dict[_Case, list[Cause]] = defaultdict(list)
    for cause_id in sorted(observation.strong_causes, key=observation.strength, reverse=True):
        for case in dict.fromkeys(case_of[line] for line in observation.lines_showing(cause_id) if line in case_of):
            found[case].append(causes[cause_id])
    cases: dict[str, list[_Case]] = defaultdict(list)
    for case in dict.fromkeys(case for case in case_of.values() if case in found):
        cases[_most_specific(found[case]).id].append(case)
    says_several = any(not hit.line.is_output for hit in observation.post.hits(_SAYS_SEVERAL, 5))
    apart = {
        cause_id
        for one, other in combinations(cases, 2)
        if _are_apart(causes[one], causes[other], [*cases[one], *cases[other]], says_several)
        for cause_id in (one, other)
    }
    others = [
        {case for other in apart - {cause_id} for case in cases[other]} for cause_id in cases if cause_id in apart
    ]
    return [
        [line for line in observation.evidence.lines if case_of.get(line) not in gone] for gone in others[:_MOST_FAULTS]
    ]


def _cases_by_line(observation: Observation) -> dict[Line, _Case]:
    """A job's lines in a daemon's log are left with their block: one fault there shows differently for each job."""
    lines = observation.evidence.lines
    clusters = {line.job.partition(".")[0] for line in lines if "." in line.job}
    showing = {line for cause_id in observation.strong_causes for line in observation.lines_showing(cause_id)}
    cases = {}
    for line in lines:
        if line.is_output and line.job and line.job not in clusters and line.block.kind != Kind.DAEMON_LOG:
            cases[line] = (line.job, 0)
        elif line.is_output or (line in showing and line.block.number):
            cases[line] = ("", line.block.command.number if line.block.command else line.block.number)
    return cases


def _most_specific(causes: list[Cause]) -> Cause:
    return next(
        (cause for cause in causes if not any(outranks(other, cause) for other in causes if other is not cause)),
        causes[0],
    )


def _are_apart(one: Cause, other: Cause, cases: list[_Case], says_several: bool) -> bool:
    if any(cause.generic and cause.symptoms[:1] == (DAG,) for cause in (one, other)):
        # A failed node is DAGMan's report of another job's fault.
        return False
    if all(job for job, _ in cases):
        return True
    are_two_holds = one.symptoms[:1] == other.symptoms[:1] == (HELD,) and not (one.generic or other.generic)
    is_consequence = outranks(one, other) or outranks(other, one)
    return (says_several and are_two_holds) or (not is_consequence and (says_several or are_two_holds))
