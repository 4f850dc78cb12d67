"""TF-IDF over each guide's phrasings. It needs NumPy alone, which keeps start-up short."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...corpus.knowledge.guide import Guide
from ...corpus.labelled.examples import Example
from ..model.saved import Postings
from ..model.vocabulary import Vector
from .request import request_of
from .terms import guide_terms, senses_by_word

_PAIR_WEIGHT = 0.7
_ENOUGH_TEXTS = 22
_NEARLY_THE_SAME = 0.6
"""The cosine above which a text is all but one of a guide's own phrasings."""
_SAME_WEIGHT = 0.5


class Weights(NamedTuple):
    idf: np.ndarray
    starts: np.ndarray
    rows: np.ndarray
    values: np.ndarray
    """These three are `Postings`: a row for each guide as a whole, and then one for each of their texts."""
    firsts: np.ndarray
    """The row of each guide's first text."""


class GuideIndex:
    def __init__(self, ids: Sequence[str], terms: Sequence[str], weights: Weights) -> None:
        self.ids = ids
        self.terms = terms
        self.weights = weights
        self._columns = dict(zip(terms, range(len(terms)), strict=True))
        self._postings = Postings(weights.starts, weights.rows, weights.values)
        self._size = int(max(weights.rows.max(), weights.firsts.max())) + 1
        self._rarest = float(weights.idf.max())

    def scores(self, text: str) -> np.ndarray:
        """The cosine to each guide as a whole, and more for a guide that has nearly this very phrasing."""
        terms = guide_terms(text)
        unknown = terms.difference(self._columns)
        columns = np.array(sorted(map(self._columns.__getitem__, terms - unknown)))
        if not len(columns):
            return np.zeros(len(self.ids))
        # Words that no guide has lower every score: the text is about something else.
        unknown_words = sum(" " not in term for term in unknown)
        values = self.weights.idf[columns]
        unit = values / np.sqrt(values @ values + unknown_words * self._rarest**2)
        cosines = self._postings.similarities(Vector(columns, unit), self._size)
        sameness = np.maximum(np.maximum.reduceat(cosines, self.weights.firsts) - _NEARLY_THE_SAME, 0)
        return cosines[: len(self.ids)] + _SAME_WEIGHT * sameness

    def share_lacking(self, guide_id: str, text: str) -> float:
        """Of the text's words, weighted as in a cosine: those that the guide has in no sense."""
        row, total, lacking = self.ids.index(guide_id), 0.0, 0.0
        for senses in senses_by_word(text):
            weight = (self.weights.idf[self._columns[senses[0]]] if senses[0] in self._columns else self._rarest) ** 2
            total += weight
            if not any(row in self._rows_with(term) for term in senses if term in self._columns):
                lacking += weight
        return lacking / total if total else 0.0

    def _rows_with(self, term: str) -> np.ndarray:
        column = self._columns[term]
        return self.weights.rows[self.weights.starts[column] : self.weights.starts[column + 1]]

    def knows(self, terms: set[str]) -> bool:
        return terms <= self._columns.keys()


def fit_index(guides: Mapping[str, Guide], labelled: Iterable[Example] = ()) -> GuideIndex:
    """`labelled` may hold threads with any label; those with a guide's id count as its phrasings."""
    written = {guide.id: [guide.title, *guide.texts, *guide.phrasings] for guide in guides.values()}
    for example in labelled:
        if example.cause in written:
            written[example.cause].append(request_of(example.question).text)
    texts = [guide_terms(text) for each in written.values() for text in each]
    sizes = np.array([len(each) for each in written.values()])
    counts = Counter(term for text in texts for term in text)
    terms = sorted(counts)
    frequency = np.array([counts[term] for term in terms])
    idf = (1 + np.log(len(texts) / frequency)) * [_PAIR_WEIGHT if " " in term else 1 for term in terms]
    column_of = {term: column for column, term in enumerate(terms)}
    columns, numbers = np.array([(column_of[term], number) for number, text in enumerate(texts) for term in text]).T
    by_guide = np.zeros((len(terms), len(sizes)), np.float32)
    np.add.at(by_guide, (columns, np.repeat(np.arange(len(sizes)), sizes)[numbers]), 1)
    by_guide = np.log1p(by_guide) * idf[:, None]
    # A guide with few phrasings has few terms, each of which would otherwise count for too much.
    by_guide *= np.minimum(sizes / _ENOUGH_TEXTS, 1) ** 0.25 / np.linalg.norm(by_guide, axis=0).clip(min=1)
    lengths = np.sqrt(np.bincount(numbers, idf[columns] ** 2)).clip(min=1)
    of_guides = (*np.nonzero(by_guide), by_guide[by_guide != 0])
    of_texts = (columns, len(sizes) + numbers, idf[columns] / lengths[numbers])
    postings = _postings(*map(np.concatenate, zip(of_guides, of_texts, strict=True)))
    return GuideIndex(list(written), terms, Weights(idf, *postings, firsts=len(sizes) + np.cumsum(sizes) - sizes))


def _postings(columns: np.ndarray, rows: np.ndarray, values: np.ndarray) -> Postings:
    order = np.lexsort((rows, columns))
    starts = np.cumsum([0, *np.bincount(columns)])
    return Postings(starts, rows[order].astype(np.int32), values[order].astype(np.float32))
