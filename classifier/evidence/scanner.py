"""A post's lines, searched for one pattern at a time."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate, islice
from typing import Any

from ...corpus.knowledge.patterns import compiled
from .lines import Line

MOST_FACTS = 200
"""Of one kind, in one post."""

_BLOCK_BYTES = 1500


@dataclass(frozen=True)
class Hit:
    line: Line
    text: str
    """The part of the line that matched."""
    groups: Mapping[str, str] = field(default_factory=dict)


class SearchableLines:
    """A post's lines, ready for patterns. `pattern in lines` says whether one matches, and remembers the answer."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        texts = ["\n".join((line.text, *line.parts) if line.is_output else (line.text,)).encode() for line in lines]
        self.text = b"\n".join(texts)
        self._starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
        self._known = {"": False}
        self._searches: dict[str, tuple[list[Hit], Iterator[Any]]] = {}

    def __contains__(self, pattern: str) -> bool:
        if pattern not in self._known:
            self._known[pattern] = compiled(pattern).search(self.text) is not None
        return self._known[pattern]

    def hits(self, pattern: str, most: int | None = None) -> list[Hit]:
        """Asking again carries on from where the last search stopped."""
        if pattern not in self._searches:
            # Most patterns match nowhere, which is the cheapest thing to find out.
            if not self._known.get(pattern, True):
                return []
            matches = compiled(pattern).finditer(self.text)
            first = next(matches, None)
            self._known[pattern] = first is not None
            if first is None:
                return []
            self._searches[pattern] = [self._hit(first)], matches
        found, matches = self._searches[pattern]
        found += map(self._hit, islice(matches, None if most is None else max(most - len(found), 0)))
        return found[:most]

    def blocks(self) -> Iterator[bytes]:
        """The text in pieces of a few whole lines."""
        start = 0
        while (end := self.text.find(b"\n", start + _BLOCK_BYTES)) > 0:
            yield self.text[start:end]
            start = end
        yield self.text[start:]

    def _hit(self, match: Any) -> Hit:
        groups = {name: _text(value) for name, number in _groups_of(match.re) if (value := match[number])}
        return Hit(self.lines[bisect_right(self._starts, match.start()) - 1], _text(match[0]), groups)


@cache
def _groups_of(regex: Any) -> list[tuple[str, int]]:
    return [(_text(name), number) for name, number in regex.groupindex.items()]


def _text(value: bytes | str) -> str:
    return value if isinstance(value, str) else value.decode(errors="replace")
