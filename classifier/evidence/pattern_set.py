"""Searches a post for thousands of patterns at once: first for their fixed words, then for the few patterns left."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from ahocorasick_rs import AhoCorasick, Implementation

from ...corpus.knowledge.patterns import compiled
from .needed_words import AnyOf, Branch, needed_words
from .scanner import SearchableLines

_BLOCKS_WITHOUT_AUTOMATON = 4
"""Building it takes as long as so many blocks do without it, which a command that reads one post never earns back."""


class PatternSet:
    def __init__(self, patterns: Iterable[str], needs: Mapping[str, list[Branch]] | None = None) -> None:
        """`needs` has the `needed_words` of each pattern, if they are at hand already."""
        self._patterns = list(dict.fromkeys(filter(None, patterns)))
        by_pattern = [needs[pattern] if needs else needed_words(pattern) for pattern in self._patterns]
        self._always_tried: set[int] = set()
        self._by_telling_word: dict[str, list[tuple[int, list[AnyOf]]]] = defaultdict(list)
        for number, branches in enumerate(by_pattern):
            for branch in branches:
                if not branch:
                    self._always_tried.add(number)
                for word in branch[0] if branch else ():
                    self._by_telling_word[word].append((number, branch[1:]))
        self._words = {word for branches in by_pattern for branch in branches for any_of in branch for word in any_of}
        self._blocks_seen = 0

    def matching(self, post: SearchableLines) -> list[str]:
        """In the order in which they were given."""
        found: set[int] = set()
        # A long text has the words of most patterns somewhere, and a small block of it those of few.
        for block in post.blocks():
            possible = self._possible_in(block) - found
            found.update([number for number in possible if compiled(self._patterns[number]).search(block)])
        return [self._patterns[number] for number in sorted(found)]

    def _possible_in(self, block: bytes) -> set[int]:
        present = self._words_in(block.decode().casefold())
        is_lacking = present.isdisjoint
        return self._always_tried.union(
            [
                number
                for word in self._by_telling_word.keys() & present
                for number, other_needs in self._by_telling_word[word]
                if not any(map(is_lacking, other_needs))
            ]
        )

    def _words_in(self, text: str) -> set[str]:
        self._blocks_seen += 1
        if self._blocks_seen <= _BLOCKS_WITHOUT_AUTOMATON:
            return {word for word in self._words if word in text}
        return set(self._automaton.find_matches_as_strings(text, overlapping=True))

    @cached_property
    def _automaton(self) -> AhoCorasick:
        return AhoCorasick(self._words, store_patterns=True, implementation=Implementation.ContiguousNFA)
