"""The cache of the guides' index. It is fitted on first use, and kept until a guide, a label or the code changes."""

import hashlib
import logging
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from ..classifier.guides import GuideFinder
from ..classifier.guides.index import GuideIndex, Weights, fit_index
from ..corpus.knowledge.guides import guide_files, load_guides
from .fingerprints import files_fingerprint, package_fingerprint
from .home import Home
from .models import key_in_use, trained_site_examples

_log = logging.getLogger(__name__)
_FITTED_FROM = ("corpus/guides", "classifier/guides", "classifier/model/terms.py")


def current_finder(home: Home) -> GuideFinder:
    guides = load_guides(home.guides)
    key = f"{package_fingerprint(*_FITTED_FROM)} {guides_fingerprint(home)} {key_in_use(home)}"
    path = home.cache / f"guides-{hashlib.sha256(key.encode()).hexdigest()[:20]}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile):
        return GuideFinder(guides, _load(path))
    index = fit_index(guides, trained_site_examples(home))
    try:
        drop_cached_finders(home)
        _save(index, path)
    except OSError as error:
        _log.warning("The guides' index can't be cached in %s (%s).", path.parent, error.strerror)
    return GuideFinder(guides, index)


def guides_fingerprint(home: Home) -> str:
    """Changes whenever the site changes a guide. Cheap enough for every request."""
    return files_fingerprint(guide_files(home.guides))


def drop_cached_finders(home: Home) -> None:
    """An index holds words from the site's labelled threads."""
    for path in home.cache.glob("guides-*.npz"):
        path.unlink(missing_ok=True)


def _load(path: Path) -> GuideIndex:
    with path.open("rb") as file, np.load(file) as saved:
        ids, terms = (saved[name].tobytes().decode().split("\n") for name in ("ids", "terms"))
        return GuideIndex(ids, terms, Weights(*(saved[name] for name in Weights._fields)))


def _save(index: GuideIndex, path: Path) -> None:
    ids, terms = (np.frombuffer("\n".join(words).encode(), np.uint8) for words in (index.ids, index.terms))
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        np.savez(file, ids=ids, terms=terms, **index.weights._asdict())
    Path(file.name).replace(path)
