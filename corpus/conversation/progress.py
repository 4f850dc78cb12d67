"""What an asker's follow-up says about the earlier fault: that it is gone, still there, or followed by another."""

from enum import StrEnum

from ..lazy_regex import regex
from . import progress_phrases as phrases
from .prose import prose_and_pasted

_MOST_PROSE = 6000
_CLAUSE_END = regex(
    r"(?<=[.!?;:])\s+|\n| -+ |[—–…]|,? (?=(?:but|however|although|except|yet now|and now|and it|so)\b)|"
    r"(?<!however)(?<!unfortunately)(?<!now), (?=(?:i|we|it|that|this|now|thanks?|still|same)\b)"
)
_CONTRACTIONS = regex(r"\b(did|does|do|is|was|has|have|are|wo|could)(?:n'?t)\b")


class Progress(StrEnum):
    NONE = "none"
    """It doesn't say, as when it only brings output that was asked for."""
    NO_HELP = "no help"
    FIXED = "fixed"
    FIXED_BUT_NEW = "fixed but new"
    """The earlier fault is over, and the turn brings another fault or question."""


def progress_in(text: str) -> Progress:
    """Judges the prose of one newly written turn. Later words outrank earlier ones.

    Thanks alone say nothing, and nor does an error or a question after them unless it is called new:
    it may be the output that was asked for, or a question about the advice.
    """
    prose, pasted = prose_and_pasted(text)
    progress, looks_back, names_fault = Progress.NONE, False, False
    clauses = _clauses(prose)
    is_relieved = any(map(phrases.RELIEF.search, clauses)) and not any(map(phrases.TROUBLE.search, clauses))
    for clause in clauses:
        # What follows "for the archives" tells the story of the fault, and may quote it.
        looks_back |= progress == Progress.FIXED and bool(phrases.LOOKING_BACK.search(clause))
        if phrases.ANOTHER_FAULT.search(clause):
            progress = Progress.FIXED_BUT_NEW
        elif phrases.SUPPOSING.search(clause) and not clause.endswith("?"):
            continue
        elif _says_fixed(clause, is_relieved=is_relieved):
            names_fault = bool(phrases.FAULT.search(clause))
            if progress != Progress.FIXED_BUT_NEW or phrases.NOW.search(clause):
                progress = Progress.FIXED
        elif not looks_back or phrases.NOW.search(clause) or clause.endswith("?"):
            progress = _after_trouble(clause, progress, fixed_fault_is_named=names_fault)
    if progress == Progress.FIXED and not looks_back and phrases.PASTED_FAILURE.search(pasted):
        return Progress.FIXED_BUT_NEW
    return progress


def _clauses(prose: str) -> list[str]:
    plain = _CONTRACTIONS.sub(r"\1 not", prose[:_MOST_PROSE].lower().replace("’", "'").replace("*", ""))
    return [clause.strip() for clause in _CLAUSE_END.split(plain) if clause.strip()]


def _after_trouble(clause: str, so_far: Progress, *, fixed_fault_is_named: bool) -> Progress:
    is_over = so_far in (Progress.FIXED, Progress.FIXED_BUT_NEW)
    if phrases.SAME_FAULT.search(clause):
        return Progress.NO_HELP
    if phrases.STILL_FAILING.search(clause):
        # "That fixed the hold, but it still won't run" has moved on. "I fixed that, but it is still held" has not.
        has_moved_on = is_over and (fixed_fault_is_named or "now" in clause.split())
        return Progress.FIXED_BUT_NEW if has_moved_on else Progress.NO_HELP
    if so_far == Progress.NO_HELP:
        return so_far
    if phrases.FAILS_NOW.search(clause) or phrases.ANOTHER_QUESTION.search(clause):
        return Progress.FIXED_BUT_NEW
    if is_over and (phrases.QUESTION.search(clause) or phrases.TROUBLE.search(clause)):
        return Progress.FIXED_BUT_NEW
    return so_far


def _says_fixed(clause: str, *, is_relieved: bool) -> bool:
    found = phrases.FIXED.search(clause) or (is_relieved and phrases.GOES_WELL.search(clause))
    if not found or clause.endswith("?") or phrases.DENIAL.search(clause[: found.start()]):
        return False
    return not (phrases.ELSEWHERE.search(clause) or phrases.STILL_FAILING.search(clause))
