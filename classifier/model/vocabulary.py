"""TF-IDF weighting with a fitted vocabulary. It needs NumPy alone, which keeps start-up short."""

from collections.abc import Sequence
from itertools import chain, pairwise, repeat
from typing import NamedTuple

import numpy as np

from .terms import Terms

_UNKNOWN = -1


class Vector(NamedTuple):
    columns: np.ndarray
    values: np.ndarray


class Vocabulary:
    def __init__(self, terms: Sequence[str], idf: np.ndarray) -> None:
        self.terms = terms
        self.idf = idf
        self._columns = dict(zip(terms, range(len(terms)), strict=True))
        self._rarest = float(idf.max(initial=1))

    def vector(self, terms: Terms) -> Vector:
        return self.vectors([terms])[0]

    def vectors(self, documents: Sequence[Terms]) -> list[Vector]:
        """Each of unit length; prose and output weigh the same unless one is only a few words.

        They are made together because NumPy takes longer to start a step than to take it for one document.
        """
        if not documents:
            return []
        width = len(self.terms)
        parts = [part for terms in documents for part in terms]
        found = np.fromiter(map(self._columns.get, chain.from_iterable(parts), repeat(_UNKNOWN)), np.int64)
        part_numbers = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        # A cell is one number for a row and a column, so that one sort brings equal terms together.
        cells, counts = np.unique((part_numbers * width + found)[found != _UNKNOWN], return_counts=True)
        part_numbers, columns = np.divmod(cells, width)
        values = (1 + np.log(counts)) * self.idf[columns]
        values /= _lengths(part_numbers, values) + 3 * self._rarest

        cells, positions = np.unique(part_numbers // len(Terms._fields) * width + columns, return_inverse=True)
        document_numbers, columns = np.divmod(cells, width)
        values = np.bincount(positions, values)
        values = (values / _lengths(document_numbers, values)).astype(np.float32)
        columns = columns.astype(np.int32)
        starts = np.searchsorted(document_numbers, np.arange(len(documents) + 1)).tolist()
        return [Vector(columns[start:end], values[start:end]) for start, end in pairwise(starts)]


def _lengths(rows: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each value, the length of the vector that its row makes."""
    return np.sqrt(np.bincount(rows, values**2))[rows]
