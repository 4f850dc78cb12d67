"""Which causes each pattern and fact can show. With this at hand, a post is read without parsing every cause."""

from collections import defaultdict
from typing import NamedTuple

from ...corpus.knowledge.catalog import Catalog
from ..evidence.needed_words import Branch, needed_words


class PatternIndex(NamedTuple):
    """It survives a round trip through JSON."""

    signatures: dict[str, list[tuple[str, int]]]
    """For each pattern or `fact_key`, the id of a cause and the position of its signature."""
    phrases: dict[str, list[str]]
    needs: dict[str, list[Branch]]
    """For each pattern that is looked for in every post. The others are tried only when they matter."""


def index_of(catalog: Catalog) -> PatternIndex:
    signatures: dict[str, list[tuple[str, int]]] = defaultdict(list)
    phrases: dict[str, list[str]] = defaultdict(list)
    patterns = [line.pattern for line in catalog.harmless]
    for cause in catalog:
        for position, signature in enumerate(cause.signatures):
            condition = signature.condition
            signatures[condition.pattern or fact_key(condition.fact, condition.value)].append((cause.id, position))
            patterns.append(condition.pattern)
        for phrase in cause.phrases:
            phrases[phrase].append(cause.id)
    needs = {pattern: needed_words(pattern) for pattern in (*patterns, *phrases) if pattern}
    return PatternIndex(dict(signatures), dict(phrases), needs)


def fact_key(kind: str, value: str) -> str:
    """No valid pattern starts with a star."""
    return f"*{kind}={value}"
