"""A trained model: plain arrays and a little JSON, so that loading one runs no code.

The file is the coefficients as one NumPy array, followed by a zip archive of the rest. The coefficients are nine tenths
of it and a post needs a few hundred of their rows, so they are mapped into memory and not read.
"""

import json
import os
import tempfile
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.lib.format import open_memmap
from numpy.lib.npyio import NpzFile

from .features import FEATURE_NAMES, TextScores
from .vocabulary import Vector, Vocabulary

FORMAT = 3


class UnreadableModel(Exception):
    """The file is missing, damaged or of another format. A model can always be trained again."""


class Thresholds(NamedTuple):
    with_signature: float
    """The probability from which a cause is stated, when a strong or decisive signature of it matched."""
    without_signature: float
    out_of_scope: float


class PastThread(NamedTuple):
    id: str
    subject: str
    url: str
    cause: str
    from_site: bool


class Postings(NamedTuple):
    """Vectors by term: a sparse matrix in compressed-column form."""

    starts: np.ndarray
    rows: np.ndarray
    values: np.ndarray

    def similarities(self, vector: Vector, size: int) -> np.ndarray:
        first = self.starts[vector.columns]
        lengths = self.starts[vector.columns + 1] - first
        positions = np.arange(lengths.sum()) + np.repeat(first - (np.cumsum(lengths) - lengths), lengths)
        return np.bincount(self.rows[positions], self.values[positions] * np.repeat(vector.values, lengths), size)


@dataclass(frozen=True)
class TextModel:
    """The TF-IDF half."""

    coefficients: np.ndarray
    """For each term, the SVM's weights and then naive Bayes's."""
    intercepts: np.ndarray
    postings: Postings
    """Each class's description, and then the past threads."""
    size: int

    def scores(self, vector: Vector) -> tuple[TextScores, np.ndarray]:
        """The scores of each class, and the similarity to each past thread."""
        similarity, classes = self.postings.similarities(vector, self.size), len(self.intercepts)
        margin, likelihood = (vector.values @ self.coefficients.take(vector.columns, axis=0)).reshape(2, -1)
        return TextScores(margin + self.intercepts, likelihood, similarity[:classes]), similarity[classes:]


@dataclass(frozen=True)
class Model:
    classes: tuple[str, ...]
    vocabulary: Vocabulary
    text: TextModel
    weights: np.ndarray
    thresholds: Thresholds
    past_threads: tuple[PastThread, ...]

    @cached_property
    def class_rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.classes)}

    @property
    def weights_by_name(self) -> dict[str, float]:
        return dict(zip(FEATURE_NAMES, self.weights.tolist(), strict=True))

    def apart_from_its_file(self) -> "Model":
        return replace(self, text=replace(self.text, coefficients=self.text.coefficients.copy()))


def save_model(model: Model, path: Path) -> None:
    """The file appears whole or not at all."""
    header = {
        "format": FORMAT,
        "classes": model.classes,
        "size": model.text.size,
        "thresholds": model.thresholds,
        "past_threads": model.past_threads,
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        with (Path(folder) / path.name).open("wb") as file:
            np.save(file, model.text.coefficients)
            np.savez(
                file,
                header=np.frombuffer(json.dumps(header).encode(), np.uint8),
                terms=np.frombuffer("\n".join(model.vocabulary.terms).encode(), np.uint8),
                idf=model.vocabulary.idf,
                intercepts=model.text.intercepts,
                weights=model.weights,
                **model.text.postings._asdict(),
            )
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).chmod(0o600)
        Path(file.name).replace(path)


def load_model(path: Path) -> Model:
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].tobytes())
            if header["format"] != FORMAT:
                raise ValueError(f"format {header['format']}")
            postings = Postings(*(arrays[name] for name in Postings._fields))
            coefficients = np.asarray(open_memmap(path, mode="r"))
            return Model(
                classes=tuple(header["classes"]),
                vocabulary=Vocabulary(arrays["terms"].tobytes().decode().split("\n"), arrays["idf"]),
                text=TextModel(coefficients, arrays["intercepts"], postings, header["size"]),
                weights=arrays["weights"],
                thresholds=Thresholds(*header["thresholds"]),
                past_threads=tuple(PastThread(*thread) for thread in header["past_threads"]),
            )
    except (OSError, ValueError, KeyError, EOFError, TypeError, NotImplementedError, BadZipFile) as error:
        raise UnreadableModel(f"{path}: {error}") from error
