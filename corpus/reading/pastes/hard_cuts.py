"""Text copied from a terminal that ends a line at its right edge, in the middle of a word if need be."""

from collections import Counter
from itertools import pairwise

from ...conversation.program_output import has_conversation, starts_record
from ...lazy_regex import regex

_USUAL_WIDTHS = (80, 100, 120, 132)
_WIDTHS = range(60, 300)
_CUTS_AT_AN_ODD_WIDTH = 2
_WORD = regex(r"[A-Za-z]+")
_LAST_WORD = regex(r"(?<![^\s(])[A-Za-z]{1,30}\Z")
_NEW_LINE = regex(r"[A-Z][a-z]*\b(?![/_.=-]\w)| [^!-~]")
_SMALL_WORD = regex("an?|and|are|a[st]|be|but|by|can|for|from|has|have|i[fnst]|not?|o[fnr]|that|the|to|was|with")


def uncut(text: str) -> str:
    lines = text.split("\n")
    longest_first = sorted((line for line in lines if len(line) in _WIDTHS), key=len, reverse=True)
    width = next((len(line) for line in longest_first if not has_conversation([line])), 0)
    if not width or not _was_cut_at(width, lines):
        return text
    pieces = lines[:1]
    for above, below in pairwise(lines):
        # A space at the edge is often trimmed in copying.
        joint = {width: "", width - 1: " "}.get(len(above), "\n") if _may_go_on(above, below) else "\n"
        pieces += [joint, below]
    return "".join(pieces)


def _was_cut_at(width: int, lines: list[str]) -> bool:
    """A mailer also fills lines to a width, but ends them between words, and so leaves most of them shorter."""
    full = [(above, below) for above, below in pairwise(lines) if len(above) == width and _may_go_on(above, below)]
    needed = 1 if width in _USUAL_WIDTHS else _CUTS_AT_AN_ODD_WIDTH
    if len(full) < needed:
        return False
    words = Counter(_WORD.findall(" ".join(lines)))
    # A log repeats its lines, and one chance fit must not count twice.
    cuts = len({below[:10] for above, below in full if _is_within_a_word(above, below, words)})
    wraps = sum(_is_word_wrap(above, below, width) and _may_go_on(above, below) for above, below in pairwise(lines))
    return cuts - 2 * wraps >= needed


def _may_go_on(above: str, below: str) -> bool:
    """The rows of a table are all as long, too."""
    is_next_row = len(above) == len(below) and (above[:3] == below[:3] or above[:1] in "|+")
    if not below or is_next_row or below.startswith(("\t", "> ", "-----")):
        return False
    return below[0] == " " or not starts_record(below)


def _is_within_a_word(above: str, below: str, words: Counter[str]) -> bool:
    if above.endswith((":", ",")) or _NEW_LINE.match(below):
        return False
    last, first = _LAST_WORD.search(above[-40:]), _WORD.match(below)
    if last and first and words[last[0] + first[0]]:
        return True
    ends = (last[0] if last else "", below.partition(" ")[0])
    return below[0] == " " or not any(_SMALL_WORD.fullmatch(end) or words[end] > 1 for end in ends)


def _is_word_wrap(above: str, below: str, width: int) -> bool:
    return len(above) < width - 1 and len(above) + 1 + len(below.partition(" ")[0]) > width
