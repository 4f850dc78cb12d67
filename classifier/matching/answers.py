"""Answers what the asker asks or suspects: by the cause's own questions, and then by those that causes share."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ...corpus.knowledge.cause import Cause, CommonQuestion
from ...corpus.knowledge.patterns import compiled, matches
from ...corpus.knowledge.shared_questions import (
    SharedAnswer,
    SharedQuestion,
    Suspicion,
    bundled_questions,
    innocent_suspects,
)
from .doubts import Clause, Mood, clauses_of

_MOST_ANSWERS = 2
_MOST_SUBJECTS = 2
_MOST_REPEATS = 2
_NAMES_A_LINE = r"\b(?:messages?|lines?|errors?|warnings?|complain\w*)\b"
_ODD_WORD = re.compile(r"\b(?:[a-z]+_\w+|[A-Za-z]*[a-z][A-Z]\w*|ioctl|[Uu]tmp|[Hh]ibernation|gahp|[Bb]acktrace|java)\b")
_PUZZLED = r"\b(?:but|still|yet|although|even though|why)\b"
_DENIES = re.compile(r"^(?:It|This|That) (?:isn't|is not)|^Neither |nothing to do with|won't help|n't come into it")


class Stated(NamedTuple):
    """What the reply is going to say, which no answer may contradict."""

    cause: Cause
    root_name: str
    explanation: str
    """With the lines that it quotes."""
    fix: str
    is_held: bool
    is_only_fault: bool = True
    """What plays no part in one of several faults may be behind another."""
    harmless: tuple[str, ...] = ()
    """The lines that were set aside."""


def answers_for(prose: str, stated: Stated) -> tuple[str, ...]:
    """Answers to real questions come before those that only take up a remark."""
    clauses = clauses_of(prose)
    doubts = [clause for clause in clauses if clause.wants_answer]
    own = [
        each
        for each in stated.cause.questions
        if (not each.roots or stated.root_name in each.roots)
        and matches(each.asked, prose)
        and not _denies_what_they_cleared(each, clauses)
    ]
    own = _first_for_same_words(own, prose)
    answered = {each: _answered_by(each, doubts) for each in own}
    left = [
        clause
        for clause in clauses
        if (clause.wants_answer or clause.mood == Mood.TRIED)
        and not any(clause in taken or matches(each.asked, clause.text) for each, taken in answered.items())
    ]
    shared = _shared_answers(left, stated, " ".join(each.answer for each in own)) if stated.is_only_fault else ()
    direct = [each.answer for each in own if answered[each]]
    remarks = [each.answer for each in own if not answered[each]]
    return tuple(dict.fromkeys([*direct, *shared, *remarks]))[:_MOST_ANSWERS]


def _first_for_same_words(questions: list[CommonQuestion], prose: str) -> list[CommonQuestion]:
    """Two questions that the same words bring up would be answered twice over."""
    if len(questions) < 2:
        return questions
    text = prose.encode(errors="replace")
    spans = [range(*compiled(each.asked).search(text).span()) for each in questions]
    return [
        question
        for at, (question, span) in enumerate(zip(questions, spans, strict=True))
        if not any(span.start in earlier or earlier.start in span for earlier in spans[:at])
    ]


def _answered_by(question: CommonQuestion, doubts: Sequence[Clause]) -> list[Clause]:
    """A pattern that spans clauses answers its whole sentence."""
    within = [clause for clause in doubts if matches(question.asked, clause.text)]
    return within or [clause for clause in doubts if matches(question.asked, clause.sentence)]


def _denies_what_they_cleared(question: CommonQuestion, clauses: Sequence[Clause]) -> bool:
    """Someone who writes "DNS is fine" needn't be told that it isn't DNS, unless that is what puzzles them."""
    mentions = [clause for clause in clauses if matches(question.asked, clause.text)]
    are_settled = all(each.mood == Mood.CLEARS and not matches(_PUZZLED, each.sentence) for each in mentions)
    return bool(_DENIES.search(question.answer) and mentions) and are_settled


def _shared_answers(clauses: Sequence[Clause], stated: Stated, own_answers: str) -> Iterator[str]:
    if not clauses:
        return
    said = "\n".join([stated.explanation, stated.fix, own_answers])
    blaming = [clause for clause in clauses if clause.mood != Mood.ASKS]
    suspects = innocent_suspects(stated.cause.id, stated.root_name) if blaming else ()
    cleared = [
        suspicion
        for suspicion in suspects
        if any(blames(clause, suspicion) for clause in blaming) and not matches(suspicion.blamed, said)
    ]
    if subjects := [each.subject for each in cleared if each.subject][:_MOST_SUBJECTS]:
        yield f"It isn't {', or '.join(subjects)}."
    yield from (each.answer for each in cleared if each.answer)
    if word := _harmless_line_blamed(clauses, stated.harmless, said):
        yield f"The {word} message is harmless."
    for question in _answerable(stated.cause.id, stated.root_name):
        if any(asks(clause, question) for clause in clauses):
            yield from [each.text for each in question.answers if _fits(each, stated)][:1]


@cache
def _answerable(cause_id: str, root_name: str) -> list[SharedQuestion]:
    return [
        question
        for question in bundled_questions()
        if any(not each.causes or each.causes.has(cause_id, root_name) for each in question.answers)
    ]


def _harmless_line_blamed(clauses: Sequence[Clause], lines: Sequence[str], said: str) -> str:
    """People name a line by its oddest word. One that keeps coming may matter after all."""
    sentences = [clause.sentence for clause in clauses if lines and matches(_NAMES_A_LINE, clause.sentence)]
    words = (word for sentence in sentences for word in _ODD_WORD.findall(sentence) if word not in said)
    return next((word for word in words if 0 < sum(word in line for line in lines) <= _MOST_REPEATS), "")


def blames(clause: Clause, suspicion: Suspicion) -> bool:
    is_in_doubt = clause.mood in (Mood.SUSPECTS, Mood.WONDERS) or (
        clause.mood == Mood.TRIED and suspicion.is_often_tried
    )
    return is_in_doubt and matches(suspicion.blamed, clause.text) and not matches(suspicion.unless, clause.text)


def asks(clause: Clause, question: SharedQuestion) -> bool:
    is_question = clause.mood in (Mood.SUSPECTS, Mood.ASKS)
    return is_question and matches(question.asked, clause.text) and not matches(question.unless, clause.text)


def _fits(answer: SharedAnswer, stated: Stated) -> bool:
    if (answer.if_fix or answer.unless_fix) and not stated.fix:
        return False
    return (
        (not answer.causes or answer.causes.has(stated.cause.id, stated.root_name))
        and answer.for_admin in (None, stated.cause.part("for_admin", stated.cause.root_named(stated.root_name)))
        and (stated.is_held or not answer.needs_hold)
        and (not answer.if_fix or matches(answer.if_fix, stated.fix))
        and not matches(answer.unless_fix, stated.fix)
    )
