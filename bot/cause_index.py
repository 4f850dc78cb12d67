"""The cache of what is derived from all the causes, kept until a cause file or the code that reads them changes."""

import hashlib
import json
import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..classifier.matching.pattern_index import PatternIndex, index_of
from ..corpus.knowledge.catalog import Catalog, cause_files, load_catalog
from .fingerprints import files_fingerprint, package_fingerprint
from .home import Home

_DERIVED_FROM = (
    *("corpus/causes", "corpus/knowledge", "bot/cause_index.py"),
    *("classifier/evidence/needed_words.py", "classifier/matching/pattern_index.py"),
)


class CauseIndex(NamedTuple):
    trained_parts: str
    """Changes with any part of a cause that the model learns from."""
    patterns: PatternIndex


def current_index(home: Home) -> CauseIndex:
    return _index(home, f"{package_fingerprint(*_DERIVED_FROM)} {causes_fingerprint(home)}")


@lru_cache(maxsize=1)
def _index(home: Home, key: str) -> CauseIndex:
    path = home.cache / "causes.json"
    with suppress(OSError, ValueError, TypeError):
        saved_key, trained_parts, patterns = json.loads(path.read_bytes())
        if saved_key == key:
            return CauseIndex(trained_parts, PatternIndex(*patterns))
    catalog = load_catalog(home.causes)
    index = CauseIndex(_trained_parts(catalog), index_of(catalog))
    # Without a cache it is made again, which takes a third of a second. The model's own cache gives the warning.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            file.write(json.dumps([key, *index]))
        Path(file.name).replace(path)
    return index


def causes_fingerprint(home: Home) -> str:
    """Of the site's own. Cheap enough for every request."""
    return files_fingerprint(cause_files(home.causes))


def _trained_parts(catalog: Catalog) -> str:
    """Not the advice, so that rewording a cause, muting it or adding a link trains nothing."""
    causes = [
        (
            each.id,
            each.title,
            each.description,
            each.signatures,
            each.phrases,
            each.outranks,
            each.generic,
            each.must_match,
        )
        for each in catalog
    ]
    return hashlib.sha256(repr((causes, [line.pattern for line in catalog.harmless])).encode()).hexdigest()
