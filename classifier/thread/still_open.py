"""Sets aside the evidence of faults that are over: mended by the asker, released, or followed by a newer one."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from ...corpus.conversation.progress import Progress, progress_in
from ...corpus.knowledge.cause import Cause
from ...corpus.knowledge.symptoms import HELD
from ...corpus.question import Question
from ..evidence import Line
from ..evidence.blocks import Kind
from ..evidence.job_ids import could_be_same_job
from ..matching.observation import Observation
from ..matching.signatures import Observer, outranks
from ..matching.symptoms import symptoms_of
from .history import progress_by_turn

_RELEASED = r"^013 \(\d+\.\d+\.\d+\)|^Job \d+\.\d+ released|^All jobs .* have been released"
_HELD_AGAIN = (
    r"\b(?:keeps?|kept) (?:on )?(?:getting|going|being|coming)|\b(?:held|hold) again|over and over|each time|every time"
)
_MOST_RELEASES = 200
_MOST_REMARKS = 12


class OpenPart(NamedTuple):
    observation: Observation
    since_turn: int = 0
    """The turn in which the open fault began."""
    ended_by: Line | None = None
    """If nothing is open, and the observation is of the fault that was: the event that ended it."""


def open_part(observation: Observation, question: Question, observer: Observer) -> OpenPart:
    if since_turn := _turn_of_new_fault(question):
        observation = _only(
            observation, observer, [line for line in _lines(observation) if line.block.turn >= since_turn]
        )
    if not observation.strong_causes:
        return OpenPart(observation, since_turn)
    observation = _only(observation, observer, _after_what_was_mended(observation, observer.causes))
    if question.earlier_answers:
        observation = _only(observation, observer, _without_superseded(observation, observer.causes))
    lines, release = _without_released_holds(observation)
    rest = _only(observation, observer, lines)
    if release and not _has_fault_of_its_own(rest):
        return OpenPart(observation, since_turn, None if _HELD_AGAIN in observation.post else release)
    return OpenPart(rest, since_turn)


def _lines(observation: Observation) -> list[Line]:
    return list(observation.evidence.lines)


def _only(observation: Observation, observer: Observer, lines: list[Line]) -> Observation:
    return observation if len(lines) == len(observation.evidence.lines) else observer.observe_part(observation, lines)


def _turn_of_new_fault(question: Question) -> int:
    """After "that worked, but now", and after a "that worked" that the asker has since followed up."""
    starts = [
        turn + (progress == Progress.FIXED)
        for turn, progress in progress_by_turn(question).items()
        if progress == Progress.FIXED_BUT_NEW or (progress == Progress.FIXED and turn < question.newest_turn)
    ]
    start = max(starts, default=0)
    is_only_thanks = progress_by_turn(question).get(question.newest_turn) == Progress.FIXED
    return 0 if is_only_thanks and start == question.newest_turn else start


def _after_what_was_mended(observation: Observation, causes: Mapping[str, Cause]) -> list[Line]:
    """Within one turn: an error, "I fixed that, and now", and another error or symptom."""
    lines = _lines(observation)
    body = [line for line in lines if line.block.number]
    position = {line: number for number, line in enumerate(body)}
    spans = {
        cause_id: places
        for cause_id in observation.strong_causes
        if (places := [position[line] for line in observation.lines_showing(cause_id) if line in position])
    }
    first = min((min(places) for places in spans.values()), default=len(body))
    remarks = [list(group) for is_output, group in groupby(body[first:], lambda line: line.is_output) if not is_output]
    for remark in reversed(remarks[:_MOST_REMARKS]):
        end = position[remark[-1]]
        over = [causes[cause_id] for cause_id, places in spans.items() if max(places) <= end]
        if over and progress_in("\n".join(line.text for line in remark)) in (Progress.FIXED, Progress.FIXED_BUT_NEW):
            showing = {line for cause in over for line in observation.lines_showing(cause.id)}
            rest = [line for line in body[position[remark[0]] :] if line not in showing]
            if len(over) < len(spans) or _has_other_symptom(observation, remark, over):
                return rest
    return lines


def _has_other_symptom(observation: Observation, remark: list[Line], over: list[Cause]) -> bool:
    explained = {symptom for cause in over for symptom in cause.symptoms}
    return any(symptom.id not in explained for symptom in symptoms_of(observation, among=remark))


def _without_superseded(observation: Observation, causes: Mapping[str, Cause]) -> list[Line]:
    """A later turn's error replaces an earlier one, unless it is only that one's consequence."""
    turns = {
        cause_id: max(line.block.turn for line in observation.lines_showing(cause_id))
        for cause_id in observation.strong_causes
    }
    newest = max(turns.values(), default=0)
    later = [causes[cause_id] for cause_id, turn in turns.items() if turn == newest]
    earlier = [causes[cause_id] for cause_id, turn in turns.items() if turn < newest]
    if not earlier or all(any(_explains(old, new) for old in earlier) for new in later):
        return _lines(observation)
    return [line for line in _lines(observation) if line.block.turn >= newest]


def _explains(old: Cause, new: Cause) -> bool:
    # A job has one hold reason at a time, so a second is never a consequence of the first.
    are_two_holds = old.symptoms[:1] == new.symptoms[:1] == (HELD,) and not new.generic
    return outranks(old, new) and not are_two_holds


def _without_released_holds(observation: Observation) -> tuple[list[Line], Line | None]:
    """Each job's lines up to its last release go. Returns the last release too, if an event log shows it."""
    releases = {hit.line.job: hit.line for hit in observation.post.hits(_RELEASED, _MOST_RELEASES)}
    lines = _lines(observation)
    if not releases:
        return lines, None
    showing = {line for cause_id in observation.strong_causes for line in observation.lines_showing(cause_id)}
    ended_by = None
    for job, release in releases.items():
        end = lines.index(release) if release in lines else 0
        own = [line.is_output and could_be_same_job(line.job, job) and (line.job or line in showing) for line in lines]
        fails_again = any(is_own and line in showing for is_own, line in zip(own[end:], lines[end:], strict=True))
        # condor_release says nothing of what the job did next. An event log would have shown a new hold.
        if release.block.kind == Kind.EVENT or fails_again:
            ended_by = release if release.block.kind == Kind.EVENT else ended_by
            lines = [line for number, line in enumerate(lines) if number >= end or not own[number]]
    return lines, ended_by


def _has_fault_of_its_own(rest: Observation) -> bool:
    printed = [line for cause_id in rest.strong_causes for line in rest.lines_showing(cause_id) if line.is_output]
    return bool(printed) or any(symptom.id != HELD and symptom.is_specific for symptom in symptoms_of(rest))
