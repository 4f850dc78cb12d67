"""The few scores of each candidate, which one set of weights, shared by all causes, turns into probabilities."""

from collections.abc import Mapping
from math import log, log1p
from typing import NamedTuple

import numpy as np

from ...corpus.knowledge.cause import NO_CAUSE, Strength
from ..matching.observation import Observation

UNCLEAR = "unclear"
"""The class of HTCondor faults that are too vague to name, or that no listed cause fits."""
OTHER_CLASSES = (UNCLEAR, NO_CAUSE)
"""They follow the causes in every array of classes."""


class TextFeatures(NamedTuple):
    """Each has one value for each class.

    The SVM's margin is split at a bend, and by whether the post has a strong signature, so that each part has its own
    slope.
    """

    low_margin: np.ndarray
    high_margin: np.ndarray
    low_margin_beside_strong_signature: np.ndarray
    high_margin_beside_strong_signature: np.ndarray
    bayes_likelihood: np.ndarray
    description_similarity: np.ndarray


class CauseFeatures(NamedTuple):
    """What one cause's patterns found."""

    hints_only: float = 0
    strong_signature: float = 0
    decisive_signature: float = 0
    outranked: float = 0
    log_strong_signatures: float = 0
    log_hints: float = 0
    signature_in_prose: float = 0
    any_phrase: float = 0
    log_phrases: float = 0


class PostFeatures(NamedTuple):
    """Of the post as a whole. They count for the classes that are no cause."""

    any_strong_signature: float
    hints_only: float
    names_htcondor: float
    not_about_batch_work: float
    names_other_scheduler: float
    reports_trouble: float
    asks_for_advice: float
    says_solved: float
    unexplained_output: float
    unexplained_bare_paste: float
    only_harmless_lines: float


_OWN_TEXT_FEATURES = ("intercept", "svm_margin", "bayes_likelihood")
FEATURE_NAMES = (
    *TextFeatures._fields,
    *CauseFeatures._fields,
    *(f"{name}: {feature}" for name in OTHER_CLASSES for feature in (*_OWN_TEXT_FEATURES, *PostFeatures._fields)),
)
"""The columns of `score_table`, and so the model's weights."""

_OFF_TOPIC_DOUBT = 0.9
_MARGIN_BEND = -0.5


class Matches(NamedTuple):
    """What the catalog's patterns found in one post."""

    by_class: np.ndarray
    """One row for each class."""
    overall: np.ndarray
    strong: np.ndarray
    """For each class, whether a strong or decisive signature matched and was not outranked."""
    off_topic: np.ndarray


class TextScores(NamedTuple):
    """What TF-IDF made of one post, with one value for each class."""

    margin: np.ndarray
    """The linear SVM's."""
    likelihood: np.ndarray
    """Naive Bayes's, which also credits the words that the SVM found redundant."""
    description: np.ndarray


def matches_of(observation: Observation, rows: Mapping[str, int]) -> Matches:
    by_class = np.zeros((len(rows), len(CauseFeatures._fields)), np.float32)
    strong = np.zeros(len(rows), bool)
    for cause_id in {*observation.signatures, *observation.phrases}:
        features = _cause_features(observation, cause_id)
        by_class[rows[cause_id]] = features
        strong[rows[cause_id]] = features.strong_signature or features.decisive_signature
    topic, unexplained = observation.topic, not strong.any()
    overall = PostFeatures(
        any_strong_signature=not unexplained,
        hints_only=bool(observation.signatures) and unexplained,
        names_htcondor=topic.htcondor,
        not_about_batch_work=not topic.batch_work,
        names_other_scheduler=topic.other_scheduler,
        reports_trouble=topic.trouble,
        asks_for_advice=topic.asks_for_advice,
        says_solved=topic.says_solved,
        unexplained_output=topic.has_output and unexplained,
        unexplained_bare_paste=topic.has_output and topic.is_bare_paste and unexplained,
        only_harmless_lines=bool(observation.harmless) and unexplained,
    )
    return Matches(by_class, np.array(overall, np.float32), strong, np.array(topic.is_about_something_else))


def _cause_features(observation: Observation, cause_id: str) -> CauseFeatures:
    phrases = observation.phrases.get(cause_id, 0)
    of_phrases = CauseFeatures(any_phrase=bool(phrases), log_phrases=log(phrases or 1))
    if not (signatures := observation.signatures.get(cause_id)):
        return of_phrases
    best = signatures[0]
    strong_count = sum(signature.strength > Strength.HINT for signature in signatures)
    is_strong = bool(strong_count) and cause_id not in observation.outranked
    return of_phrases._replace(
        hints_only=not strong_count,
        strong_signature=is_strong and best.strength == Strength.STRONG,
        decisive_signature=is_strong and best.strength == Strength.DECISIVE,
        outranked=cause_id in observation.outranked,
        log_strong_signatures=is_strong and log(strong_count),
        log_hints=log1p(len(signatures) - strong_count),
        signature_in_prose=is_strong and not observation.hits(best.condition)[0].line.is_output,
    )


def with_decisive_evidence(matches: Matches, row: int) -> Matches:
    """As if a decisive signature of this class had matched, and outranked every other."""
    by_class, strong = np.zeros_like(matches.by_class), np.zeros_like(matches.strong)
    by_class[row], strong[row] = CauseFeatures(decisive_signature=1), True
    overall = PostFeatures(*matches.overall)._replace(
        any_strong_signature=1, hints_only=0, unexplained_output=0, unexplained_bare_paste=0, only_harmless_lines=0
    )
    return Matches(by_class, np.array(overall, np.float32), strong, np.array(False))


def score_table(text: TextScores, matches: Matches) -> np.ndarray:
    """One row for each class. The causes share their columns; each other class has columns of its own."""
    causes = len(text.margin) - len(OTHER_CLASSES)
    low, high = np.minimum(text.margin - _MARGIN_BEND, 0), np.maximum(text.margin - _MARGIN_BEND, 0)
    any_strong = PostFeatures(*matches.overall).any_strong_signature
    of_text = TextFeatures(
        low_margin=low * (1 - any_strong),
        high_margin=high * (1 - any_strong),
        low_margin_beside_strong_signature=low * any_strong,
        high_margin_beside_strong_signature=high * any_strong,
        bayes_likelihood=text.likelihood,
        description_similarity=text.description,
    )
    shared = np.hstack([np.array(of_text).T, matches.by_class])
    table = np.zeros((len(text.margin), len(FEATURE_NAMES)), np.float32)
    table[:causes, : shared.shape[1]] = shared[:causes]
    for row, name in enumerate(OTHER_CLASSES, causes):
        own = (1, text.margin[row], text.likelihood[row], *matches.overall)
        start = FEATURE_NAMES.index(f"{name}: {_OWN_TEXT_FEATURES[0]}")
        table[row, start : start + len(own)] = own
    return table


def softmax(logits: np.ndarray) -> np.ndarray:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def probabilities(text: TextScores, matches: Matches, weights: np.ndarray) -> np.ndarray:
    predicted = softmax(score_table(text, matches) @ weights)
    if matches.off_topic:
        # The corpus can't hold every other subject in the world, so this is a rule and not a learnt weight.
        predicted *= 1 - _OFF_TOPIC_DOUBT
        predicted[-1] += _OFF_TOPIC_DOUBT
    return predicted
