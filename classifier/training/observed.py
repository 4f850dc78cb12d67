"""Labelled examples read against the catalog once, so that several models can be fitted or scored on them."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from ...corpus.knowledge.catalog import Catalog
from ...corpus.labelled.examples import Example
from ..matching.signatures import Observer, Sifted
from ..model.features import OTHER_CLASSES, UNCLEAR, Matches, matches_of
from ..model.terms import Terms, terms_of

_AT_ONCE = 128

Progress = Callable[[str, float], None]
"""Told what is being done, and the share of it that is done."""


class ObservedExample(NamedTuple):
    example: Example
    terms: Terms
    matches: Matches


@dataclass(frozen=True)
class TermsFirst:
    """As an `ObservedExample`, but its patterns are looked for only when `matches` is asked for."""

    example: Example
    terms: Terms
    _matches_of_batch: Callable[[], list[Matches]]
    _position: int

    @property
    def matches(self) -> Matches:
        return self._matches_of_batch()[self._position]


ReadExample = ObservedExample | TermsFirst


def classes_of(catalog: Catalog) -> tuple[str, ...]:
    return (*catalog.causes, *OTHER_CLASSES)


def class_of(example: Example) -> str:
    return UNCLEAR if example.unlisted else example.cause


def no_progress(step: str, share: float) -> None:
    pass


def read_examples(
    catalog: Catalog, examples: Sequence[Example], progress: Progress = no_progress
) -> list[ObservedExample]:
    return [ObservedExample(each.example, each.terms, each.matches) for each in _read(catalog, examples, progress)]


def read_terms_first(
    catalog: Catalog, examples: Sequence[Example], progress: Progress = no_progress
) -> list[TermsFirst]:
    """Half of the work is put off, to be done while the SVMs are fitted, or never. Each post's lines wait in memory."""
    return list(_read(catalog, examples, progress))


def _read(catalog: Catalog, examples: Sequence[Example], progress: Progress) -> Iterator[TermsFirst]:
    if not examples:
        return
    rows = {name: row for row, name in enumerate(classes_of(catalog))}
    observer = Observer(catalog)

    def matches_in(posts: list[Sifted]) -> list[Matches]:
        return [matches_of(observation, rows) for observation in observer.match_all(posts)]

    for start in range(0, len(examples), _AT_ONCE):
        progress("Reading threads", start / len(examples))
        some = examples[start : start + _AT_ONCE]
        posts = observer.sift_all([each.question for each in some])
        matches = cache(partial(matches_in, posts))
        for position, (example, post) in enumerate(zip(some, posts, strict=True)):
            terms = Terms(*(list(map(sys.intern, part)) for part in terms_of(post.evidence)))
            yield TermsFirst(example, terms, matches, position)
