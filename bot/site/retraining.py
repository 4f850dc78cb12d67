"""Fits a model on the site's labels, and compares it with the one in use before taking it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from sqlite3 import Connection
from typing import NamedTuple

from ...classifier.model.saved import Model
from ...classifier.training.evaluation import outcomes_of, score_held_out
from ...classifier.training.fitting import Training, train, train_like, train_variants_like
from ...classifier.training.metrics import Outcome
from ...classifier.training.observed import (
    ObservedExample,
    Progress,
    TermsFirst,
    no_progress,
    read_examples,
    read_terms_first,
)
from ...corpus.knowledge.catalog import Catalog, load_catalog
from ...corpus.knowledge.guides import load_guides
from ...corpus.labelled.bundled import scoring_examples, training_examples
from ...corpus.labelled.examples import Origin
from ...corpus.store import open_store
from ...corpus.store.database import transaction
from ...corpus.store.labels import confirmed_labels, proposed_labels
from ...corpus.store.trainings import TrainedLabel, new_training_key, record_training, site_examples, trained_labels
from ..home import Home
from ..models import cache_model, cached_model, model_path
from .label_choices import LabelChoices

ENOUGH_TO_CROSS_VALIDATE = 30
_CLEAR_LOSS = 0.02
_SCORING_SET, _SITE_THREADS = "The bundled scoring set", "The site's threads, cross-validated"


class _Readings(NamedTuple):
    catalog: Catalog
    bundled: list[TermsFirst]
    scoring: list[ObservedExample]
    old: list[ObservedExample]
    """The site's threads, with the labels that the model in use has."""
    new: list[ObservedExample]


@dataclass(frozen=True)
class Comparison:
    title: str
    before: Sequence[Outcome]
    after: Sequence[Outcome]
    """The same examples, in the same order."""

    @property
    def is_clearly_worse(self) -> bool:
        """More answers went wrong than came right, by over two points and by more than chance would give."""
        changes = [_merit(new) - _merit(old) for old, new in zip(self.before, self.after, strict=True)]
        noise = 2 * sqrt(sum(change**2 for change in changes))
        return -sum(changes) > max(noise, _CLEAR_LOSS * len(changes))


class _Candidate(NamedTuple):
    final_model: Callable[[], Model]
    """It may still have to be fitted, which is wasted on one that is refused."""
    comparisons: list[Comparison]


@dataclass(frozen=True)
class Retrained:
    labels: Mapping[str, TrainedLabel]
    unknown_causes: frozenset[str]
    comparisons: Sequence[Comparison]
    taken: bool


def retrain(
    home: Home, *, with_proposed: bool = False, force: bool = False, progress: Progress = no_progress
) -> Retrained:
    catalog = load_catalog(home.causes)
    known = LabelChoices(catalog, load_guides(home.guides))
    with open_store(home.store) as store:
        wanted = _wanted_labels(store, with_proposed)
        labels = {key: label for key, label in wanted.items() if label.cause in known}
        old_labels = trained_labels(store)
        new = read_examples(catalog, site_examples(store, _about_faults(labels, catalog)), progress)
        changed = {key: label for key, label in old_labels.items() if labels.get(key) != label}
        old = [reading for reading in new if old_labels.get(reading.example.id) == labels[reading.example.id]]
        old += read_examples(catalog, site_examples(store, _about_faults(changed, catalog)), progress)

        bundled = read_terms_first(catalog, training_examples(), progress)
        scoring = read_examples(catalog, scoring_examples(), progress)
        readings = _Readings(catalog, bundled, scoring, old, new)
        # So few more threads can't move the calibration, and cross-validating takes most of a training's time.
        in_use = cached_model(home) if not changed and len(new) < ENOUGH_TO_CROSS_VALIDATE else None
        final_model, comparisons = _refitted(in_use, readings) if in_use else _trained_afresh(readings, progress)

        taken = force or not any(comparison.is_clearly_worse for comparison in comparisons)
        if taken and labels != old_labels:
            _take(home, store, final_model(), labels)
    unknown = frozenset(label.cause for key, label in wanted.items() if key not in labels)
    return Retrained(labels, unknown, comparisons, taken)


def _trained_afresh(readings: _Readings, progress: Progress) -> _Candidate:
    catalog, bundled, scoring, old, new = readings
    after = train(catalog, [*bundled, *new], progress)
    is_same = [each.example for each in old] == [each.example for each in new]
    before = after if is_same else train(catalog, [*bundled, *old], progress)
    outcomes = zip(_measure(before, scoring, new), _measure(after, scoring, new), strict=True)
    comparisons = [
        Comparison(title, *pair) for title, pair in zip((_SCORING_SET, _SITE_THREADS), outcomes, strict=True)
    ]
    if len(comparisons[1].after) < ENOUGH_TO_CROSS_VALIDATE:
        comparisons.pop()
    return _Candidate(partial(train_like, after.model, catalog, [*bundled, *scoring, *new]), comparisons)


def _refitted(in_use: Model, readings: _Readings) -> _Candidate:
    """For labels that were only added. Both sides keep the calibration of the model in use."""
    catalog, bundled, scoring, old, new = readings
    held_out = {each.example.id for each in scoring}
    added = {each.example.id for each in new} - {each.example.id for each in old}
    left_out = [set(), held_out | added, held_out]
    model, *compared = train_variants_like(in_use, catalog, [*bundled, *scoring, *new], left_out)
    before, after = (outcomes_of(Training(each, ()), score_held_out(each, scoring)) for each in compared)
    return _Candidate(lambda: model, [Comparison(_SCORING_SET, before, after)])


def _wanted_labels(store: Connection, with_proposed: bool) -> dict[str, TrainedLabel]:
    labels = {key: TrainedLabel(cause, True) for key, cause in confirmed_labels(store).items()}
    proposed = proposed_labels(store) if with_proposed else {}
    return labels | {key: TrainedLabel(cause, False) for key, cause in proposed.items()}


def _about_faults(labels: Mapping[str, TrainedLabel], catalog: Catalog) -> dict[str, TrainedLabel]:
    """A guide's label teaches the guides' index alone, since its thread may or may not hold a fault as well."""
    return {key: label for key, label in labels.items() if label.cause in LabelChoices(catalog)}


def _measure(
    training: Training, scoring: list[ObservedExample], site: list[ObservedExample]
) -> tuple[list[Outcome], list[Outcome]]:
    """A site's thread that the model was trained on is scored by the fold that left it out."""
    out_of_fold = {each.example.id: each for each in training.out_of_fold if each.example.origin == Origin.SITE}
    unseen = score_held_out(training.model, [reading for reading in site if reading.example.id not in out_of_fold])
    by_id = out_of_fold | {each.example.id: each for each in unseen}
    scored = [by_id[reading.example.id]._replace(example=reading.example) for reading in site]
    return outcomes_of(training, score_held_out(training.model, scoring)), outcomes_of(training, scored)


def _take(home: Home, store: Connection, model: Model, labels: Mapping[str, TrainedLabel]) -> None:
    # The file is written first, so that a kill between the two steps leaves the old model in use.
    key = new_training_key()
    cache_model(model, model_path(home, key))
    with transaction(store):
        record_training(store, key, labels)


def _merit(outcome: Outcome) -> float:
    """Ranking the right cause first is good, and stating a wrong one is as bad again."""
    if outcome.right_within(1):
        return 1
    return -1 if outcome.stated else 0
