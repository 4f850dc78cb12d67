"""The one function from questions to diagnoses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from ..corpus.conversation.progress import Progress
from ..corpus.question import Question
from .evidence import Line
from .findings import Finding
from .guides import HowTo
from .matching.observation import Observation
from .matching.signatures import Observer
from .model.saved import Model, PastThread
from .proofs import Inspection
from .proving import inspection_of, with_proofs
from .thread.history import NO_HISTORY, History, history_of
from .thread.next_step import Move, NextStep, next_step
from .thread.several_faults import parts_with_one_fault
from .thread.still_open import OpenPart, open_part
from .verdict import CANDIDATES, Candidate, Prediction, Verdict, predict
from .weighing import Case, Conclusion, conclude

__all__ = ["Candidate", "Diagnosis", "Prediction", "Verdict", "diagnose_questions", "predict"]

_MOST_SIMILAR = 3
_REALLY_SIMILAR = 0.3


@dataclass(frozen=True)
class Diagnosis:
    verdict: Verdict
    candidates: tuple[Candidate, ...]
    """The best three causes that nothing rules out, whatever the verdict."""
    similar: tuple[tuple[PastThread, float], ...]
    observation: Observation
    findings: tuple[Finding, ...] = ()
    """The main one first."""
    next_step: NextStep = field(default_factory=lambda: NextStep(Move.DECLINE))
    history: History = NO_HISTORY
    ended_by: Line | None = None
    """The event that shows the main finding to be over."""
    inspection: Inspection = field(default_factory=Inspection)
    how_to: HowTo | None = None

    @property
    def cause(self) -> str | None:
        return self.candidates[0].cause if self.verdict == Verdict.DIAGNOSED else None

    @property
    def confidence(self) -> float:
        """The probability of the best cause."""
        return self.candidates[0].probability


def diagnose_questions(questions: Sequence[Question], model: Model, observer: Observer) -> list[Diagnosis]:
    """Each diagnosis depends on its own question alone. They are made together only because that is faster."""
    observations = observer.observe_all(questions)
    parts = [open_part(*pair, observer) for pair in zip(observations, questions, strict=True)]
    predictions = predict([part.observation for part in parts], model)
    cases = [
        Case(part.observation, prediction, history_of(question, part.since_turn), observer.causes, model)
        for question, part, prediction in zip(questions, parts, predictions, strict=True)
    ]
    conclusions = [_conclusions(case, observer) for case in cases]
    inspections = list(map(inspection_of, questions))
    return [_diagnosis(*each, observer) for each in zip(questions, parts, cases, conclusions, inspections, strict=True)]


def _diagnosis(
    question: Question,
    part: OpenPart,
    case: Case,
    conclusions: list[Conclusion],
    inspection: Inspection,
    observer: Observer,
) -> Diagnosis:
    conclusion, *others = conclusions
    if not others:
        conclusion = with_proofs(conclusion, case, inspection, part.since_turn)
    needs_no_reply = partial(_needs_no_reply, question, part.since_turn, case, conclusion, observer)
    step = replace(next_step(case, conclusion), needs_no_reply=needs_no_reply)
    findings = [each.finding for each in (conclusion, *others) if each.finding]
    if part.ended_by or case.history.progress == Progress.FIXED:
        findings = [replace(finding, is_open=False) for finding in findings]
    candidates = conclusion.candidates
    if others:
        best = {each.cause: each for each in (*candidates[1:], *(other.candidates[0] for other in others))}
        stated = [best.pop(other.candidates[0].cause) for other in others]
        candidates = (candidates[0], *stated, *best.values())[:CANDIDATES]
    in_question = [each.cause.id for each in (*findings[:1], *step.inquiry.likely)]
    similar = _similar(case.model, case.prediction.similarity, set(in_question))
    return Diagnosis(
        conclusion.verdict,
        candidates,
        similar,
        part.observation,
        tuple(findings),
        step,
        case.history,
        part.ended_by,
        inspection,
    )


def _conclusions(case: Case, observer: Observer) -> list[Conclusion]:
    """One for each fault, the main one first. The model judges each fault's own lines afresh."""
    whole = conclude(case)
    parts = [
        observer.observe_part(case.observation, lines) for lines in parts_with_one_fault(case.observation, case.causes)
    ]
    separate: dict[str, Conclusion] = {}
    for observation, prediction in zip(parts, predict(parts, case.model), strict=True):
        if (found := conclude(replace(case, observation=observation, prediction=prediction))).finding:
            separate.setdefault(found.finding.cause.id, found)
    if len(separate) < 2:
        return [whole]
    return sorted(separate.values(), key=lambda each: each.candidates[0].cause != whole.candidates[0].cause)


def _needs_no_reply(
    question: Question, since_turn: int, case: Case, conclusion: Conclusion, observer: Observer
) -> bool:
    if any(turn > question.newest_turn for turn in question.answer_turns):
        return True
    return not (case.history.answers or since_turn) and _adds_nothing(question, case, conclusion, observer)


def _adds_nothing(question: Question, case: Case, conclusion: Conclusion, observer: Observer) -> bool:
    """The asker follows up their own question with no new kind of output, and no words that lead to a cause."""
    if all(passage.turn == question.newest_turn for passage in question.passages):
        return False
    lines = case.observation.thread.evidence.lines
    earlier_lines = [line for line in lines if line.block.turn < question.newest_turn]
    if _kinds_of_output(lines) - _kinds_of_output(earlier_lines):
        return False
    if not conclusion.finding:
        return True
    before = observer.observe_part(case.observation, earlier_lines)
    was = conclude(Case(before, predict([before], case.model)[0], NO_HISTORY, observer.causes, case.model)).finding
    return bool(was and was.cause is conclusion.finding.cause)


def _kinds_of_output(lines: Sequence[Line]) -> set[str]:
    """The same message at a later time, or for another job, is not new."""
    printed = (line.text for line in lines if line.is_output or line.file)
    return {"".join(filter(str.isalpha, text[:300])) for text in printed} - {""}


def _similar(model: Model, scores: np.ndarray, causes: set[str]) -> tuple[tuple[PastThread, float], ...]:
    near = np.flatnonzero(scores >= _REALLY_SIMILAR).tolist()
    close = [(past, round(float(scores[at]), 2)) for at in near if (past := model.past_threads[at]).cause in causes]
    return tuple(sorted(close, key=lambda pair: (not pair[0].from_site, -pair[1]))[:_MOST_SIMILAR])
