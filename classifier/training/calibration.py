"""Fits the weights that turn scores into probabilities, and the thresholds that turn those into verdicts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from ...corpus.labelled.examples import Example, Origin
from ..model.features import (
    FEATURE_NAMES,
    OTHER_CLASSES,
    CauseFeatures,
    Matches,
    TextFeatures,
    TextScores,
    probabilities,
    score_table,
    softmax,
)
from ..model.saved import Thresholds
from .observed import class_of

# Two points above the goals of 95% and 92%, because some signatures were written from these very posts.
# Captures are left out, since every one of them was.
_TARGET_PRECISION = {(Origin.POOL_POST,): 0.97, (Origin.REPORT, Origin.SITE): 0.94}

# More evidence for a cause must never count against it, however the few posts that have so much happen to fall.
_NEVER_NEGATIVE = (*TextFeatures._fields, "log_strong_signatures", "log_hints", "log_phrases")

_MOST_POSTS = 8_000
_SHRINKAGE = 0.05
_ALSO_CREDIT = 0.5
# Invented posts are tidier than real ones, so they say less about how sure the model may be.
_WRITTEN_STRIDE = 3
_ORIGIN_WEIGHT = {Origin.WRITTEN: 0.18}
_INFERRED_WEIGHT = 0.5
_CANDIDATE_THRESHOLDS = [percent / 100 for percent in range(60, 96)]
_OUT_OF_SCOPE_THRESHOLD = 0.5
# Few real posts are stated from their words alone, so one of them more or less moves that threshold by several points.
_LOWEST_WITHOUT_SIGNATURE = 0.86


class Scored(NamedTuple):
    example: Example
    text: TextScores
    matches: Matches


class Calibration(NamedTuple):
    weights: np.ndarray
    thresholds: Thresholds


class _Trial(NamedTuple):
    origin: Origin
    confidence: float
    strong: bool
    right: bool


def calibrate(out_of_fold: Sequence[Scored], classes: Sequence[str]) -> Calibration:
    real = [scored for scored in out_of_fold if scored.example.origin != Origin.WRITTEN]
    written = [scored for scored in out_of_fold if scored.example.origin == Origin.WRITTEN]
    real = real[:: 1 + len(real) // _MOST_POSTS]
    sample = real + written[::_WRITTEN_STRIDE]
    examples = [scored.example for scored in sample]
    tables = np.stack([score_table(text, matches) for _, text, matches in sample])
    weights = _fit_weights(tables, _credits(examples, classes), np.array([_weight(each) for each in examples]))
    trials = [_trial(scored, weights, classes) for scored in real]
    with_signature = _lowest_safe([], [trial for trial in trials if trial.strong])
    stated = [trial for trial in trials if trial.strong and trial.confidence >= with_signature]
    without = _lowest_safe(stated, [trial for trial in trials if not trial.strong])
    return Calibration(
        weights,
        Thresholds(with_signature, max(without, with_signature, _LOWEST_WITHOUT_SIGNATURE), _OUT_OF_SCOPE_THRESHOLD),
    )


def _credits(examples: Sequence[Example], classes: Sequence[str]) -> np.ndarray:
    rows = {name: row for row, name in enumerate(classes)}
    table = np.zeros((len(examples), len(classes)), np.float32)
    for line, example in zip(table, examples, strict=True):
        line[[rows[cause_id] for cause_id in example.also if cause_id in rows]] = _ALSO_CREDIT
        line[rows[class_of(example)]] = 1
    return table


def _weight(example: Example) -> float:
    return example.weight * _ORIGIN_WEIGHT.get(example.origin, 1) * (_INFERRED_WEIGHT if example.inferred else 1)


def _fit_weights(tables: np.ndarray, credit_table: np.ndarray, importance: np.ndarray) -> np.ndarray:
    """A conditional logit, which scikit-learn lacks. `tables` is posts by classes by scores."""
    # Most of a table is zero by design: only the last rows use the last columns.
    causes, shared = tables.shape[1] - len(OTHER_CLASSES), len(TextFeatures._fields) + len(CauseFeatures._fields)
    of_causes, of_others = np.ascontiguousarray(tables[:, :causes, :shared]), tables[:, causes:].copy()
    of_causes, of_others = (part.reshape(-1, part.shape[-1]) for part in (of_causes, of_others))
    posts, credited = np.nonzero(credit_table)
    shares = credit_table[posts, credited].astype(float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        narrow = weights.astype(np.float32)
        logits = [(part @ narrow[: part.shape[1]]).reshape(len(tables), -1) for part in (of_causes, of_others)]
        predicted = softmax(np.hstack(logits))
        earned = predicted[posts, credited] * shares
        credit = np.bincount(posts, earned) + 1e-12
        predicted[posts, credited] -= earned / credit[posts]
        slopes = predicted * importance[:, None].astype(np.float32)
        gradient = slopes[:, causes:].ravel() @ of_others + _SHRINKAGE * weights
        gradient[:shared] += slopes[:, :causes].ravel() @ of_causes
        return float(-importance @ np.log(credit) + _SHRINKAGE * weights @ weights / 2), gradient

    start = np.zeros(len(FEATURE_NAMES))
    bounds = [(0 if name in _NEVER_NEGATIVE else None, None) for name in FEATURE_NAMES]
    # The products are too small to gain from threads, which only spin on a busy machine.
    with threadpool_limits(1):
        fitted = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 150})
    return fitted.x.astype(np.float32)


def _trial(scored: Scored, weights: np.ndarray, classes: Sequence[str]) -> _Trial:
    example, text, matches = scored
    predicted = probabilities(text, matches, weights)[: -len(OTHER_CLASSES)]
    best = int(predicted.argmax())
    return _Trial(example.origin, float(predicted[best]), bool(matches.strong[best]), example.accepts(classes[best]))


def _lowest_safe(already_stated: list[_Trial], trials: list[_Trial]) -> float:
    """The lowest bar for `trials` at which all that is stated is right often enough."""

    def is_safe(threshold: float, origins: tuple[Origin, ...], target: float) -> bool:
        stated = [*already_stated, *(trial for trial in trials if trial.confidence >= threshold)]
        right = [trial.right for trial in stated if trial.origin in origins]
        return sum(right) >= target * len(right)

    safe = (bar for bar in _CANDIDATE_THRESHOLDS if all(is_safe(bar, *each) for each in _TARGET_PRECISION.items()))
    return next(safe, _CANDIDATE_THRESHOLDS[-1])
