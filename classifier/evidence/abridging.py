"""Cuts a huge text down to the lines that can matter, before the slower work on each line begins."""

from collections.abc import Callable

from .lines import Line
from .posted_lines import posted_lines
from .scanner import SearchableLines

_LONGEST_WHOLE = 200_000
_EDGE_CHARACTERS = _LONGEST_WHOLE // 2
_HITS_PER_PATTERN = 4
_CONTEXT_LINES = 2


def abridged(text: str, signatures_in: Callable[[SearchableLines], list[str]]) -> str:
    """Its start and its end, and from between them the first few matches of each signature, with their neighbours."""
    if len(text) <= _LONGEST_WHOLE:
        return text
    lines = posted_lines(text)
    kept = {*_edge(lines, range(len(lines))), *_edge(lines, range(len(lines) - 1, -1, -1))}
    positions = {line: position for position, line in reversed(list(enumerate(lines))) if position not in kept}
    middle = SearchableLines([Line(" ".join(line.split()), line, "", False) for line in reversed(positions)])
    for pattern in signatures_in(middle):
        for hit in middle.hits(pattern, _HITS_PER_PATTERN):
            position = positions[hit.line.shown]
            kept.update(range(max(position - _CONTEXT_LINES, 0), min(position + _CONTEXT_LINES + 1, len(lines))))
    return "\n".join(lines[at] if at - 1 in kept else f"\n{lines[at]}" for at in sorted(kept))


def _edge(lines: list[str], order: range) -> range:
    size = 0
    for count, position in enumerate(order):
        size += len(lines[position]) + 1
        if size > _EDGE_CHARACTERS:
            return order[:count]
    return order
