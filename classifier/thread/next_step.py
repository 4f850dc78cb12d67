"""What to say to the asker's newest turn, given what was concluded and what the thread has already said."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto

from ...corpus.conversation.progress import Progress
from ...corpus.knowledge.cause import GENERAL_ROOT, Cause
from ...corpus.knowledge.templates import plainly_filled
from ..evidence.commands import only_looks
from ..findings import Finding
from ..matching.checks import CheckResult
from ..matching.spelling import is_same_command
from ..verdict import Verdict
from ..weighing import Case, Conclusion
from .unsure import Inquiry, inquiry_for

HAND_OVER_WORDS = "I have nothing more to suggest"
ADMIN_WORDS = "This needs your administrator"
"""Each of these is said once, so it has to be recognised in the thread."""


class Standing(StrEnum):
    """Whether a surface that speaks unasked should speak."""

    REPLY = "reply"
    SOLVED = "solved"
    NOTHING_NEW = "nothing new"
    HAND_OVER = "hand over"


class Move(Enum):
    EXPLAIN = auto()
    CONFIRM = auto()
    """The advice was given, and new output bears it out."""
    ANSWER = auto()
    """Only the asker's question is new."""
    CHECK_THE_FIX = auto()
    TRY_NEXT = auto()
    INQUIRE = auto()
    HAND_OVER = auto()
    WAIT = auto()
    CLOSE = auto()
    DECLINE = auto()
    GUIDE = auto()


_STANDINGS = {Move.HAND_OVER: Standing.HAND_OVER, Move.WAIT: Standing.NOTHING_NEW, Move.CLOSE: Standing.SOLVED}


@dataclass(frozen=True)
class NextStep:
    move: Move
    finding: Finding | None = None
    """The one that the move is about."""
    results: tuple[CheckResult, ...] = ()
    """Of the checks whose output is in the newest turn."""
    inquiry: Inquiry = field(default_factory=Inquiry)
    tried: tuple[Finding, ...] = ()
    ruled_out: tuple[Cause, ...] = ()
    needs_no_reply: Callable[[], bool] = field(default=lambda: False, compare=False)
    """Whether the newest turn has had its answer, or only repeats an earlier one that nobody has answered.

    Finding out can take a second diagnosis, and only a surface that speaks unasked needs to know.
    """

    @property
    def standing(self) -> Standing:
        if self.move != Move.CLOSE and self.needs_no_reply():
            return Standing.NOTHING_NEW
        return _STANDINGS.get(self.move, Standing.REPLY)


def next_step(case: Case, conclusion: Conclusion) -> NextStep:
    history = case.history
    results = [each for each in conclusion.results if not history.answers or each.turn == history.newest_turn]
    step = NextStep(Move.EXPLAIN, conclusion.finding, tuple(results), ruled_out=conclusion.ruled_out)
    if history.progress == Progress.FIXED:
        return replace(step, move=Move.CLOSE)
    if conclusion.verdict == Verdict.OUT_OF_SCOPE:
        return replace(step, move=Move.DECLINE)
    step = _after_advice(case, step, conclusion.finding) if conclusion.finding else _inquiring(case, step, conclusion)
    if step.move == Move.HAND_OVER and history.has_said(HAND_OVER_WORDS):
        return replace(step, move=Move.WAIT)
    return step


def _after_advice(case: Case, step: NextStep, finding: Finding) -> NextStep:
    history = case.history
    if not history.answers or not _was_advised(finding, case):
        return step
    fails_again = any(hit.line.block.turn == history.newest_turn and hit.line.is_output for hit in finding.deciding)
    if history.progress == Progress.NO_HELP or (
        fails_again and not step.results and not _brings_requested_output(case)
    ):
        return _moving_on(case, step, finding)
    if not_helped := _tried_after(case, finding):
        return (
            _moving_on(case, step, finding) if _brings_output(case) else replace(step, move=Move.WAIT, tried=not_helped)
        )
    if step.results or _brings_output(case) or (finding.needs_admin and not history.has_said(ADMIN_WORDS)):
        return replace(step, move=Move.CONFIRM)
    return replace(step, move=Move.ANSWER if finding.answers else Move.WAIT)


def _moving_on(case: Case, step: NextStep, finding: Finding) -> NextStep:
    """Was the fix applied; then each root or cause that comes next; then a person."""
    if_no_help = plainly_filled(finding.cause.part("if_no_help", finding.root), finding.values)
    if (if_no_help and not case.history.has_said(if_no_help)) or finding.checks:
        return replace(step, move=Move.CHECK_THE_FIX)
    tried = (finding, *_tried_after(case, finding))
    for other in _possibilities(case, finding):
        if not _was_advised(other, case) and other.cause not in step.ruled_out and not _is_ruled_out(other):
            return replace(step, move=Move.TRY_NEXT, finding=other, tried=tried)
    return replace(step, move=Move.HAND_OVER, tried=tried)


def _possibilities(case: Case, finding: Finding) -> list[Finding]:
    """A cause's `next` names its own roots and other causes."""
    cause = finding.cause
    return [
        case.finding(name) if name in case.causes else case.finding(cause.id, name)
        for name in cause.next
        if name in case.causes or ((cause.root_named(name) or name == GENERAL_ROOT) and name != finding.root_name)
    ]


def _tried_after(case: Case, finding: Finding) -> tuple[Finding, ...]:
    return tuple(other for other in _possibilities(case, finding) if case.history.has_said(_fix_of(other)))


def _is_ruled_out(finding: Finding) -> bool:
    outcomes = [each.outcome for each in finding.results if each.outcome]
    return any(each.cause or finding.cause.is_named_in(each.rules_out) for each in outcomes)


def _was_advised(finding: Finding, case: Case) -> bool:
    if finding.proofs:
        was_quoted = all(case.history.has_quoted(line) for proof in finding.proofs for line in proof.lines)
        return was_quoted and (case.history.progress == Progress.NO_HELP or not _brings_output(case))
    # The roots of one cause name the same settings, so a root that a check has just shown needs its own words.
    is_news = bool(finding.root) and _brings_requested_output(case)
    is_only_possible = bool(finding.root and finding.root.by_name_only)
    fix = _fix_of(finding)
    return case.history.has_said(fix) or (not is_news and not is_only_possible and case.history.has_advised(fix))


def _fix_of(finding: Finding) -> str:
    return plainly_filled(finding.cause.part("fix", finding.root), finding.values)


def _inquiring(case: Case, step: NextStep, conclusion: Conclusion) -> NextStep:
    inquiry, history = inquiry_for(case, conclusion), case.history
    step = replace(step, move=Move.INQUIRE, inquiry=inquiry)
    if not history.answers:
        return step
    cannot_run_it = bool(case.values["no_root"])
    if history.commands and not (_brings_output(case) or history.progress == Progress.NO_HELP or cannot_run_it):
        return replace(step, move=Move.WAIT)
    return step if inquiry.request or inquiry.worth_trying else replace(step, move=Move.HAND_OVER)


def _brings_requested_output(case: Case) -> bool:
    runs = [run for run in case.observation.thread.runs if run.turn == case.history.newest_turn]
    asked = [command for command in case.history.commands if only_looks(command)]
    return any(is_same_command(run.command.text, command) for run in runs for command in asked)


def _brings_output(case: Case) -> bool:
    turn, observation = case.history.newest_turn, case.observation.thread
    lines = observation.evidence.lines
    return any(line.block.turn == turn and (line.is_output or line.file) for line in lines) or any(
        run.turn == turn for run in observation.runs
    )
