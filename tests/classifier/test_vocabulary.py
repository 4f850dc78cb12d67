from math import log

import numpy as np
import pytest

from condor_triage.classifier.model.terms import Terms
from condor_triage.classifier.model.vocabulary import Vocabulary

VOCABULARY = Vocabulary(["held", "idle", "job"], np.array([2, 3, 1], np.float32))
DOCUMENTS = [
    Terms([], []),
    Terms(["job", "held", "job", "unknown"], ["held"]),
    Terms(["unknown"], []),
    Terms([], ["idle"]),
    Terms(["unknown"], ["unknown"]),
]


def test_prose_and_output_are_weighted_apart_and_then_added():
    prose = np.array([2, 1 + log(2)])
    expected = prose / (np.linalg.norm(prose) + 9) + np.array([2 / (2 + 9), 0])
    columns, values = VOCABULARY.vector(DOCUMENTS[1])
    assert columns.tolist() == [0, 2]
    assert values == pytest.approx(expected / np.linalg.norm(expected))


def test_a_vector_does_not_depend_on_the_documents_made_with_it():
    together, alone = VOCABULARY.vectors(DOCUMENTS), map(VOCABULARY.vector, DOCUMENTS)
    assert [len(vector.columns) for vector in together] == [0, 2, 0, 1, 0]
    for one, other in zip(together, alone, strict=True):
        assert (one.columns.tolist(), one.values.tolist()) == (other.columns.tolist(), other.values.tolist())
