"""From an observation to the model's probabilities, and from those to a verdict."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import numpy as np

from .matching.observation import Observation
from .model.features import OTHER_CLASSES, Matches, TextScores, matches_of, probabilities, with_decisive_evidence
from .model.saved import Model, Thresholds
from .model.terms import terms_of

CANDIDATES = 3


class Verdict(StrEnum):
    DIAGNOSED = "diagnosed"
    UNSURE = "unsure"
    OUT_OF_SCOPE = "out-of-scope"


class Candidate(NamedTuple):
    cause: str
    probability: float


class Prediction(NamedTuple):
    by_class: np.ndarray
    strong: np.ndarray
    """For each class, whether a strong or decisive signature shows it."""
    similarity: np.ndarray
    """To each of the model's past threads."""
    scores: tuple[TextScores, Matches] | None = None

    def given_proof_of(self, cause_id: str, model: Model) -> float:
        """The cause's probability once a check or a reader has given decisive evidence for it."""
        row = model.class_rows[cause_id]
        if not self.scores:
            return float(self.by_class[row])
        text, matches = self.scores
        with_proof = probabilities(text, with_decisive_evidence(matches, row), model.weights)
        return round(float(max(with_proof[row], self.by_class[row])), 3)


class Decision(NamedTuple):
    verdict: Verdict
    candidates: tuple[Candidate, ...]


def predict(observations: Sequence[Observation], model: Model) -> list[Prediction]:
    vectors = model.vocabulary.vectors([terms_of(each.evidence) for each in observations])
    scored = [model.text.scores(vector) for vector in vectors]
    found = [matches_of(observation, model.class_rows) for observation in observations]
    return [
        Prediction(probabilities(text, matches, model.weights), matches.strong, similarity, (text, matches))
        for matches, (text, similarity) in zip(found, scored, strict=True)
    ]


def ranked(predicted: np.ndarray, classes: tuple[str, ...], most: int | None = CANDIDATES) -> tuple[Candidate, ...]:
    return tuple(islice(best_first(predicted, classes), most))


def best_first(predicted: np.ndarray, classes: tuple[str, ...]) -> Iterator[Candidate]:
    for row in np.argsort(-predicted[: -len(OTHER_CLASSES)], kind="stable").tolist():
        yield Candidate(classes[row], round(float(predicted[row]), 3))


def decide(predicted: np.ndarray, strong: np.ndarray, classes: tuple[str, ...], thresholds: Thresholds) -> Decision:
    candidates = ranked(predicted, classes)
    has_signature = strong[classes.index(candidates[0].cause)]
    if candidates[0].probability >= (thresholds.with_signature if has_signature else thresholds.without_signature):
        return Decision(Verdict.DIAGNOSED, candidates)
    return Decision(Verdict.OUT_OF_SCOPE if predicted[-1] >= thresholds.out_of_scope else Verdict.UNSURE, candidates)
