"""Sets the model's verdict against the symptoms and the outcomes of checks, which can confirm or rule out a cause."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, tee
from typing import NamedTuple

from ..corpus.conversation.progress import Progress
from ..corpus.knowledge.cause import Cause
from ..corpus.knowledge.symptoms import HELD, Symptom
from .findings import Finding, finding_for
from .matching.checks import CheckResult, is_spelling_of, results_of
from .matching.observation import Observation
from .matching.symptoms import could_give, error_line, symptoms_of
from .matching.values import variables_from
from .model.saved import Model
from .thread.history import History
from .verdict import CANDIDATES, Candidate, Prediction, Verdict, best_first, decide

_WORTH_CHECKING = 0.1
_LIKELY = 0.3
_MOST_STEPS = 3


class Conclusion(NamedTuple):
    verdict: Verdict
    candidates: tuple[Candidate, ...]
    finding: Finding | None = None
    results: tuple[CheckResult, ...] = ()
    """Of every check that was read, whichever cause it belongs to."""
    suspects: tuple[Finding, ...] = ()
    """When unsure: the causes that are left, first those that a check points to."""
    ruled_out: tuple[Cause, ...] = ()
    """By a check."""


@dataclass(frozen=True)
class Case:
    """One fault's evidence, with what the model makes of it and what the thread has said."""

    observation: Observation
    prediction: Prediction
    history: History
    causes: Mapping[str, Cause]
    model: Model

    @cached_property
    def symptoms(self) -> list[Symptom]:
        return symptoms_of(self.observation) or (symptoms_of(self.observation.thread) if self.history.answers else [])

    @cached_property
    def values(self) -> dict[str, str]:
        """Those that belong to no cause."""
        values = variables_from(self.observation.evidence, [], [])
        return {**self.observation.shown_values(values["job_id"]), **self.observation.position.values, **values}

    @cached_property
    def symptom_results(self) -> tuple[CheckResult, ...]:
        return tuple(
            result for each in self.symptoms[:2] for result in results_of(each.requests, self.observation, self.values)
        )

    def finding(self, cause_id: str, root_name: str = "") -> Finding:
        probability = round(float(self.prediction.by_class[self.model.class_rows[cause_id]]), 3)
        return finding_for(self.causes[cause_id], self.observation, probability, self.history, root_name)

    def was_asked_for(self, result: CheckResult) -> bool:
        return any(is_spelling_of(result.check, command, result.values) for command in self.history.commands)


def conclude(case: Case) -> Conclusion:
    verdict, candidates = decide(
        case.prediction.by_class, case.prediction.strong, case.model.classes, case.model.thresholds
    )
    if verdict == Verdict.DIAGNOSED:
        best = case.causes[candidates[0].cause]
        if best.id in case.observation.strong_causes or not _is_doubtful(case, best):
            return _followed(case, case.finding(best.id), ())
    if verdict == Verdict.OUT_OF_SCOPE and not _reports_trouble(case):
        return Conclusion(verdict, candidates)
    return _when_unsure(case, (), ())


def _is_doubtful(case: Case, cause: Cause) -> bool:
    """For a cause that only the words point to. Requested output has the words of many faults, even when healthy."""
    has_requested_output = any(map(case.was_asked_for, case.symptom_results))
    # An error that none of the cause's patterns fits may be of a fault that no cause covers.
    has_telling_output = has_requested_output or bool(error_line(case.observation))
    is_silent_there = has_telling_output and bool(cause.signatures) and cause.id not in case.observation.signatures
    return _rule_out(case.symptom_results, cause) or is_silent_there or (has_requested_output and cause.generic)


def _reports_trouble(case: Case) -> bool:
    topic = case.observation.topic
    if topic.is_about_something_else or not (case.symptoms or (topic.htcondor and error_line(case.observation))):
        return False
    is_follow_up = bool(case.history.answers) or case.history.progress == Progress.FIXED_BUT_NEW
    return is_follow_up or (topic.batch_work and not topic.asks_for_advice and not topic.says_solved)


def _rule_out(results: tuple[CheckResult, ...], cause: Cause) -> bool:
    return any(cause.is_named_in(each.outcome.rules_out) for each in results if each.outcome)


def _followed(case: Case, finding: Finding, results: tuple[CheckResult, ...]) -> Conclusion:
    """A stated cause's checks may lead on to another cause, or rule it out."""
    ruled_out: tuple[Cause, ...] = ()
    for _ in range(_MOST_STEPS):
        results += finding.results
        outcomes = [each.outcome for each in finding.results if each.outcome]
        gone = [cause.id for cause in (*ruled_out, finding.cause)]
        target = next((each.cause for each in outcomes if each.cause in case.causes and each.cause not in gone), "")
        if target:
            ruled_out += (finding.cause,)
            probability = max(finding.probability, case.prediction.given_proof_of(target, case.model))
            root = next(each.root for each in outcomes if each.cause == target)
            finding = replace(case.finding(target, root), probability=probability)
        elif _rule_out(finding.results, finding.cause):
            return _when_unsure(case, results, (*ruled_out, finding.cause))
        else:
            break
    others = _left(case, (*ruled_out, finding.cause))
    best = Candidate(finding.cause.id, finding.probability)
    rest = [each._replace(probability=min(each.probability, round(1 - best.probability, 3))) for each in others]
    return Conclusion(Verdict.DIAGNOSED, (best, *rest)[:CANDIDATES], finding, results, ruled_out=ruled_out)


def _when_unsure(case: Case, results: tuple[CheckResult, ...], ruled_out: tuple[Cause, ...]) -> Conclusion:
    may_state = not ruled_out
    results += case.symptom_results
    findings: dict[str, Finding] = {}
    while cause_id := _next_to_read(case, results, ruled_out, findings):
        findings[cause_id] = case.finding(cause_id)
        results += findings[cause_id].results
    if any(each.outcome and each.outcome.rules_out for each in results):
        ruled_out += tuple(
            cause for cause in case.causes.values() if _rule_out(results, cause) and cause not in ruled_out
        )
    if may_state and (proved := _proved(case, results, findings, ruled_out)):
        return _followed(case, proved, tuple(each for each in results if each not in proved.results))
    left = _left(case, ruled_out)
    pointed_to = [name for name in _pointed_to(case, results) if case.causes[name] not in ruled_out]
    order = list(dict.fromkeys([*pointed_to, *(each.cause for each in left)]))
    suspects = tuple(findings.get(cause_id) or case.finding(cause_id) for cause_id in order[:CANDIDATES])
    candidates = tuple(Candidate(each.cause.id, each.probability) for each in suspects)
    fitting = [each for each in suspects if each.cause.id in pointed_to or _fits(case, each.cause)]
    return Conclusion(Verdict.UNSURE, candidates, None, results, tuple(fitting), ruled_out)


def _next_to_read(
    case: Case, results: tuple[CheckResult, ...], ruled_out: tuple[Cause, ...], read: Mapping[str, Finding]
) -> str:
    """The checks of an unlikely cause are read only in a conversation, where someone may have asked for them."""
    likely = [
        each.cause
        for each in _left(case, ruled_out)
        if _fits(case, case.causes[each.cause]) and (case.history.answers or each.probability >= _WORTH_CHECKING)
    ]
    return next((cause_id for cause_id in (*_pointed_to(case, results), *likely) if cause_id not in read), "")


def _pointed_to(case: Case, results: tuple[CheckResult, ...]) -> list[str]:
    """The newest turn's first."""
    outcomes = [each.outcome for each in sorted(results, key=lambda each: -each.turn) if each.outcome]
    return [name for each in outcomes if (name := each.cause or each.suspect) in case.causes]


def _proved(
    case: Case, results: tuple[CheckResult, ...], findings: Mapping[str, Finding], ruled_out: tuple[Cause, ...]
) -> Finding | None:
    """Output that was volunteered may be of another machine than the check means, so the model must agree."""
    threshold = case.model.thresholds.with_signature
    for result in sorted(results, key=lambda each: -each.turn):
        if not (outcome := result.outcome) or not (outcome.cause or outcome.settles):
            continue
        cause_id = outcome.cause or next((name for name, each in findings.items() if result in each.results), "")
        # An outcome that picks a root takes the cause for granted, so the cause has to be likely already.
        is_likely = (
            outcome.cause
            or cause_id in _pointed_to(case, results)
            or (cause_id in findings and findings[cause_id].probability >= _LIKELY)
        )
        if is_likely and cause_id in case.causes and case.causes[cause_id] not in ruled_out:
            probability = case.prediction.given_proof_of(cause_id, case.model)
            if probability >= threshold or case.was_asked_for(result):
                finding = case.finding(cause_id, outcome.root if outcome.cause else "")
                return replace(finding, probability=max(probability, threshold))
    return None


def _left(case: Case, ruled_out: tuple[Cause, ...]) -> list[Candidate]:
    """The best three that are possible. Those that seldom give the symptom come last."""
    gone = {cause.id for cause in ruled_out}
    best, to_sift = tee(
        each for each in best_first(case.prediction.by_class, case.model.classes) if each.cause not in gone
    )
    # People use most symptoms' words loosely, but a job is held or it isn't.
    is_held = [symptom.id for symptom in case.symptoms] == [HELD]
    possible = (each for each in to_sift if not is_held or _fits(case, case.causes[each.cause]))
    left = list(dict.fromkeys([*islice(possible, CANDIDATES), *islice(best, CANDIDATES)]))[:CANDIDATES]
    return sorted(left, key=lambda each: not _fits(case, case.causes[each.cause]))


def _fits(case: Case, cause: Cause) -> bool:
    """A message that is the cause's own outweighs the words in which the asker describes the trouble."""
    return cause.id in case.observation.strong_causes or could_give(cause, case.symptoms, case.observation)
