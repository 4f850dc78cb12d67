"""A post's text as it was printed: escapes and typography undone, and huge input cut down to size."""

import html
from collections.abc import Iterator

from ...corpus.lazy_regex import regex

LONGEST_LINE = 4000
_EDGE_LINES = 1000
_SHORTEST_MESSAGE = 20

_TERMINAL_CONTROL = regex(r"\x1b\[[0-9;?]{0,20}[A-Za-z]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")
_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "\xa0": " "}
_ENTITY = regex(r"&(?:quot|apos|lt|gt|amp|#\d{2,3}|#x[0-9a-fA-F]{2});")
_ESCAPE = regex(r"""\\{1,4}(?:r\\{1,4}n|[nt'"])""")
# A Windows path has a backslash before n and t too, and printf's own "\n" is part of what the user typed.
_LITERAL_BACKSLASHES = regex(r"\b[A-Za-z]:\\\\?(?![nt][A-Z \\])\w|\\\\\w+\\\w+\\|\bprintf\b|-format\b")


def posted_lines(text: str) -> list[str]:
    """Blank lines are kept, as empty strings."""
    return _without_mass_of_scraps(list(_plain_lines(text)))


def _without_mass_of_scraps(lines: list[str]) -> list[str]:
    """Thousands of lines that are on average too short for a message are data, such as a column of numbers.

    A post can hold millions of them, so only those at its ends are read, and the longer lines in between.
    """
    if len(lines) <= 2 * _EDGE_LINES or sum(map(len, lines)) >= _SHORTEST_MESSAGE * len(lines):
        return lines
    middle = [line for line in lines[_EDGE_LINES:-_EDGE_LINES] if len(line) >= _SHORTEST_MESSAGE]
    return [*lines[:_EDGE_LINES], *middle, *lines[-_EDGE_LINES:]]


def _plain_lines(text: str) -> Iterator[str]:
    if not text.replace("\n", "").isprintable():
        text = _TERMINAL_CONTROL.sub("", text).encode(errors="replace").decode()
    if not text.isascii():
        for fancy, plain in _TYPOGRAPHY.items():
            text = text.replace(fancy, plain)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    for line in text.splitlines():
        if len(line) > LONGEST_LINE or "\\" in line:
            for piece in _unescaped(line).split("\n"):
                yield from _cut(piece.rstrip())
        else:
            yield line.rstrip()


def _unescaped(line: str) -> str:
    if _LITERAL_BACKSLASHES.search(line):
        return line
    return _ESCAPE.sub(lambda escape: {"n": "\n", "t": "\t"}.get(escape[0][-1], escape[0][-1]), line)


def _cut(line: str) -> Iterator[str]:
    """Overlapping pieces of a huge line, so that no message is split in every piece."""
    for start in range(0, max(len(line) - 400, 1), LONGEST_LINE - 400):
        yield line[start : start + LONGEST_LINE]
