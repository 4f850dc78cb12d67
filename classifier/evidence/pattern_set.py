"""Searches a post for thousands of patterns at once: first for their fixed words, then for the few patterns left."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ahocorasick_rs import AhoCorasick, Implementation

from ...corpus.knowledge.patterns import compiled
from .needed_words import AnyOf, Branch, needed_words
from .scanner import SearchableLines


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
        words = {word for branches in by_pattern for branch in branches for any_of in branch for word in any_of}
        self._words = AhoCorasick(words, store_patterns=True, implementation=Implementation.ContiguousNFA)

    def matching(self, post: SearchableLines) -> list[str]:
        """In the order in which they were given."""
        found: set[int] = set()
        # A long text has the words of most patterns somewhere, and a small block of it those of few.
        for block in post.blocks():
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
