"""Trains a model: the TF-IDF half on everything, and the shared weights on scores taken out of fold."""

import zlib
from collections.abc import Iterable, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from ...corpus.knowledge.catalog import Catalog
from ...corpus.knowledge.cause import NO_CAUSE
from ...corpus.labelled.examples import Example, Origin
from ..model.features import OTHER_CLASSES, UNCLEAR
from ..model.saved import Model, PastThread, TextModel
from ..model.terms import Terms, text_terms
from .calibration import Calibration, Scored, calibrate
from .observed import Progress, ReadExample, class_of, classes_of, no_progress
from .text_training import fit_text_model, fit_vocabulary, stack

_FOLDS = 4
_VECTORS_AT_ONCE = 256
_ORIGIN_WEIGHT = {Origin.REPORT: 3.0, Origin.POOL_POST: 1.5, Origin.SITE: 3.0}
_INFERRED_WEIGHT = 0.7
_MESSAGE_WEIGHT = _USUAL_CAUSE_WEIGHT = 0.3
_OTHER_DESCRIPTIONS = {
    UNCLEAR: "something is wrong, it does not work, please help",
    NO_CAUSE: "announcement, thanks, how do I, is it possible, feature request",
}


@dataclass(frozen=True)
class Training:
    model: Model
    out_of_fold: Sequence[Scored]
    """Each example, scored by a text model that had not seen its group."""


def train(catalog: Catalog, observed: Sequence[ReadExample], progress: Progress = no_progress) -> Training:
    """Examples whose cause is not in the catalog are left out."""
    corpus = _Corpus(catalog, observed)
    # The SVMs are fitted beside the scoring and calibrating, but one at a time: they share one random generator.
    with ThreadPoolExecutor(1) as fitter:
        by_fold, whole = fitter.map(corpus.fit_without, range(_FOLDS)), fitter.submit(corpus.fit_whole)
        out_of_fold = corpus.score_out_of_fold(by_fold, progress)
        calibration = calibrate(out_of_fold, corpus.classes)
    return Training(corpus.model(whole.result(), calibration), out_of_fold)


def train_like(calibrated: Model, catalog: Catalog, observed: Sequence[ReadExample]) -> Model:
    """Skips cross-validation, by taking the calibration of a model that was trained on nearly the same examples."""
    return train_variants_like(calibrated, catalog, observed, [set()])[0]


def train_variants_like(
    calibrated: Model, catalog: Catalog, observed: Sequence[ReadExample], left_out: Iterable[Set[str]]
) -> list[Model]:
    """As `train_like`, once for each set of example ids to leave out. They share one vocabulary, as folds do."""
    corpus, calibration = _Corpus(catalog, observed), Calibration(calibrated.weights, calibrated.thresholds)
    return [
        corpus.model_without(ids, calibration) if ids else corpus.model(corpus.fit_whole(), calibration)
        for ids in left_out
    ]


class _Corpus:
    """The documents are each class's description, then the causes' example messages, then the examples."""

    def __init__(self, catalog: Catalog, observed: Sequence[ReadExample]) -> None:
        self.classes = classes_of(catalog)
        rows = {name: row for row, name in enumerate(self.classes)}
        self._observed = [each for each in observed if class_of(each.example) in rows]
        descriptions = [Terms(text_terms(text), []) for text in _descriptions(catalog)]
        documents = [(terms, row, 1.0) for row, terms in enumerate(descriptions)]
        # A cause's advice is left out, so that rewording it trains nothing. Learning from it gained no accuracy.
        documents += [
            (Terms([], text_terms(message)), rows[cause.id], _MESSAGE_WEIGHT)
            for cause in catalog
            for message in cause.must_match
        ]
        # "My jobs are held" names no cause, but its `also` says which are the usual ones.
        documents += [
            (each.terms, rows[cause_id], _USUAL_CAUSE_WEIGHT)
            for each in self._observed
            if each.example.unlisted and each.example.origin == Origin.WRITTEN
            for cause_id in each.example.also
            if cause_id in rows
        ]
        self._first_example = len(documents)
        documents += [(each.terms, rows[class_of(each.example)], _weight(each.example)) for each in self._observed]
        terms, labels, weights = zip(*documents, strict=True)
        # Counting each description twice keeps its words in the vocabulary, even if no post uses them yet.
        self._vocabulary = fit_vocabulary([*descriptions, *terms])
        self._vectors = [
            vector
            for start in range(0, len(terms), _VECTORS_AT_ONCE)
            for vector in self._vocabulary.vectors(terms[start : start + _VECTORS_AT_ONCE])
        ]
        self._matrix = stack(self._vectors, len(self._vocabulary.terms))
        self._labels, self._weights = np.array(labels), np.array(weights)
        groups = (each.example.group for each in self._observed)
        self._folds = np.array([-1] * self._first_example + [zlib.crc32(group.encode()) % _FOLDS for group in groups])
        examples = enumerate((each.example for each in self._observed), self._first_example)
        self._cited = {document: example for document, example in examples if example.citable and example.is_fault}

    def fit_without(self, fold: int) -> TextModel:
        return self._fit_on(self._folds != fold)

    def fit_whole(self) -> TextModel:
        return fit_text_model(self._matrix, self._labels, self._weights, [*range(len(self.classes)), *self._cited])

    def score_out_of_fold(self, by_fold: Iterable[TextModel], progress: Progress) -> list[Scored]:
        # Finding these may have been put off until now, when there is the first SVM to wait for.
        progress("Matching patterns", 0)
        known = [(each.example, each.matches) for each in self._observed]
        scored: dict[int, Scored] = {}
        for fold, text_model in enumerate(by_fold):
            progress("Cross-validating", fold / _FOLDS)
            for document in np.flatnonzero(self._folds == fold).tolist():
                example, matches = known[document - self._first_example]
                scored[document] = Scored(example, text_model.scores(self._vectors[document])[0], matches)
        return [scored[document] for document in sorted(scored)]

    def model(self, whole: TextModel, calibration: Calibration) -> Model:
        past_threads = tuple(
            PastThread(each.id, each.question.subject, each.url, each.cause, each.origin == Origin.SITE)
            for each in self._cited.values()
        )
        return Model(self.classes, self._vocabulary, whole, *calibration, past_threads)

    def model_without(self, example_ids: Set[str], calibration: Calibration) -> Model:
        """It is for scoring, and cites no past thread."""
        kept = [True] * self._first_example + [each.example.id not in example_ids for each in self._observed]
        return Model(self.classes, self._vocabulary, self._fit_on(np.array(kept)), *calibration, ())

    def _fit_on(self, included: np.ndarray) -> TextModel:
        descriptions = list(range(len(self.classes)))
        return fit_text_model(self._matrix[included], self._labels[included], self._weights[included], descriptions)


def _descriptions(catalog: Catalog) -> list[str]:
    causes = [f"{cause.title}\n{cause.description}" for cause in catalog]
    return [*causes, *(_OTHER_DESCRIPTIONS[name] for name in OTHER_CLASSES)]


def _weight(example: Example) -> float:
    return example.weight * _ORIGIN_WEIGHT.get(example.origin, 1) * (_INFERRED_WEIGHT if example.inferred else 1)
