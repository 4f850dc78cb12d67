"""The model cache. A model is trained on first use, and kept until the corpus, the causes or the code change."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..classifier.model.saved import Model, UnreadableModel, load_model, save_model
from ..corpus.knowledge.catalog import Catalog
from ..corpus.labelled.examples import Example
from ..corpus.store import read_store
from ..corpus.store.trainings import site_examples, trained_labels, training_key
from .cause_index import causes_fingerprint, current_index
from .fingerprints import package_fingerprint
from .home import Home

_log = logging.getLogger(__name__)
_MODELS_KEPT = 3
_TRAINED_FROM = (
    *("corpus/question.py", "corpus/threads", "corpus/labelled", "corpus/secrets", "corpus/knowledge/patterns.py"),
    *("corpus/conversation/segments", "corpus/conversation/program_output.py", "corpus/conversation/roles.py"),
    *("corpus/reading/pastes", "corpus/reading/html_text.py"),
    *("classifier/evidence", "classifier/model", "classifier/training", "classifier/matching/topic.py"),
    *(
        "classifier/matching/signatures.py",
        "classifier/matching/observation.py",
        "classifier/matching/pattern_index.py",
    ),
)


def current_model(home: Home, catalog: Catalog) -> Model:
    path = model_path(home, key_in_use(home))
    if cached := _model_at(path):
        return cached
    model = _train(catalog, trained_site_examples(home))
    try:
        cache_model(model, path)
    except OSError as error:
        _log.warning("The model can't be cached in %s (%s), so it will be trained again.", path.parent, error.strerror)
    return model


def cached_model(home: Home) -> Model | None:
    return _model_at(model_path(home, key_in_use(home)))


def _model_at(path: Path) -> Model | None:
    with suppress(UnreadableModel):
        return load_model(path)
    return None


def trained_site_examples(home: Home) -> list[Example]:
    """The site's threads that the last `train` used."""
    if not home.store.exists():
        return []
    with read_store(home.store) as store:
        return site_examples(store, trained_labels(store))


def key_in_use(home: Home) -> str:
    if not home.store.exists():
        return ""
    with read_store(home.store) as store:
        return training_key(store)


def _train(catalog: Catalog, from_site: Sequence[Example]) -> Model:
    # scikit-learn takes a second to import, and a cached model doesn't need it.
    from ..classifier.training.fitting import train
    from ..classifier.training.observed import read_examples, read_terms_first
    from ..corpus.labelled.bundled import scoring_examples, training_examples
    from .progress import progress_display

    with progress_display("Training the model") as progress:
        bundled = read_terms_first(catalog, [*training_examples(), *scoring_examples()], progress)
        return train(catalog, [*bundled, *read_examples(catalog, from_site, progress)], progress).model


def cache_model(model: Model, path: Path) -> None:
    save_model(model, path)
    by_age = sorted(path.parent.glob("model-*.npz"), key=lambda cached: cached.stat().st_mtime, reverse=True)
    for stale in by_age[_MODELS_KEPT:]:
        stale.unlink(missing_ok=True)


def drop_cached_models(home: Home) -> None:
    for path in home.cache.glob("model-*.npz"):
        path.unlink(missing_ok=True)


def model_path(home: Home, key: str) -> Path:
    """`key` names one of the site's trainings, and is empty for the bundled corpus alone."""
    trained_from = f"{package_fingerprint(*_TRAINED_FROM)} {current_index(home).trained_parts} {key}"
    return home.cache / f"model-{hashlib.sha256(trained_from.encode()).hexdigest()[:20]}.npz"


def site_fingerprint(home: Home) -> str:
    """Changes whenever the site changes something that the model depends on. Cheap enough for every request."""
    return f"{causes_fingerprint(home)} {key_in_use(home)}"
