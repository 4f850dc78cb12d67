"""The terms that the guides' TF-IDF counts. People seldom use a guide's own words, so like words count as one."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from ...corpus.knowledge.guides import BUNDLED_GUIDES
from ...corpus.knowledge.toml_files import read_toml
from ..model.terms import text_terms

_WORD = re.compile(r"[^\W\d_][\w']{0,40}")
_PREFIX = 4


def guide_terms(text: str) -> set[str]:
    """Stems, their beginnings, the meanings that they share with other words, and pairs of neighbours."""
    terms: set[str] = set()
    for line in text.split("\n"):
        words = _terms_by_word(line)
        terms.update(*words)
        terms.update(f"{first[0]} {second[0]}" for first, second in pairwise(words))
    return terms


def senses_by_word(text: str) -> list[list[str]]:
    """For each word that counts, its meanings and stems. Its beginning alone could be another word's."""
    return [[term for term in terms if not term.endswith("-")] for terms in _terms_by_word(text)]


def _terms_by_word(text: str) -> list[tuple[str, ...]]:
    return list(filter(None, map(_terms_of_word, _WORD.findall(text))))


@lru_cache(maxsize=100_000)
def _terms_of_word(word: str) -> tuple[str, ...]:
    """The one that stands for it in a pair comes first."""
    ignored, meanings = _words()
    if word.lower() in ignored or not (stems := text_terms(word)):
        return ()
    beginning = [f"{stems[0][:_PREFIX]}-"] if len(stems[0]) >= _PREFIX else []
    return (*meanings.get(stems[0], ()), *stems, *beginning)


def meanings_of(text: str) -> set[str]:
    """The stems, and the meanings that they share with other words."""
    return {term for term in guide_terms(text) if term.removeprefix("~").isidentifier()}


def stems_of(text: str) -> set[str]:
    return {term for term in guide_terms(text) if term.isidentifier()}


@cache
def _words() -> tuple[frozenset[str], dict[str, list[str]]]:
    words = read_toml(BUNDLED_GUIDES / "words.toml")
    meanings: dict[str, list[str]] = {}
    for alike in map(str.split, words["alike"]):
        for word in alike:
            meanings.setdefault(text_terms(word)[0], []).append(f"~{alike[0]}")
    return frozenset(words["ignored"].split()), meanings
