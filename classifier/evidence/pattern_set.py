"""Searches a post for thousands of patterns at once: first for their fixed words, then for the few patterns left."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ahocorasick_rs import AhoCorasick, Implementation

from ...corpus.knowledge.patterns import compiled
from .needed_words import AnyOf, Branch

_BLOCK_BYTES = 1500


class PatternSet:
    def __init__(self, needs: Mapping[str, list[Branch]]) -> None:
        """`needs` has the `needed_words` of each pattern."""
        self._patterns = list(needs)
        self._always_tried: set[int] = set()
        self._by_telling_word: dict[str, list[tuple[int, list[AnyOf]]]] = defaultdict(list)
        for number, branches in enumerate(needs.values()):
            for branch in branches:
                if not branch:
                    self._always_tried.add(number)
                for word in branch[0] if branch else ():
                    self._by_telling_word[word].append((number, branch[1:]))
        words = {word for branches in needs.values() for branch in branches for any_of in branch for word in any_of}
        self._words = AhoCorasick(words, store_patterns=True, implementation=Implementation.ContiguousNFA)

    def matching(self, text: bytes) -> list[str]:
        """In the order in which they were given."""
        found: set[int] = set()
        # A long text has the words of most patterns somewhere, and a small block of it those of few.
        for block in _blocks(text):
            possible = self._possible_in(block) - found
            found.update([number for number in possible if compiled(self._patterns[number]).search(block)])
        return [self._patterns[number] for number in sorted(found)]

    def _possible_in(self, block: bytes) -> set[int]:
        present = set(self._words.find_matches_as_strings(block.decode().casefold(), overlapping=True))
        is_lacking = present.isdisjoint
        return self._always_tried.union(
            [
                number
                for word in self._by_telling_word.keys() & present
                for number, other_needs in self._by_telling_word[word]
                if not any(map(is_lacking, other_needs))
            ]
        )


def _blocks(text: bytes) -> Iterator[bytes]:
    start = 0
    while (end := text.find(b"\n", start + _BLOCK_BYTES)) > 0:
        yield text[start:end]
        start = end
    yield text[start:]
