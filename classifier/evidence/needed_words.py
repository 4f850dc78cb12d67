"""The words that a text must hold for a pattern to match it. They are far cheaper to look for than it is."""

import re
from collections.abc import Iterator

from ...corpus.lazy_regex import regex

AnyOf = list[str]
"""The text must hold one of these words."""
Branch = list[AnyOf]
"""What one of a pattern's alternatives needs, the most telling first. Empty if nothing is known."""

_IN_EVERY_TEXT = regex(r"[a-z\d .,]?")
_TOO_UNUSUAL = regex(r"\\[QxpP\d]|\[:\^?\w+:\]|\[\^?\]")
_TOKEN = regex(
    r"""
    (?P<flags> \(\?[\w-]+\) )
    | (?P<opening> \( (?: \?P?<\w+> | \?[\w-]*: )? )
    | (?P<closing> \) )
    | (?P<bar> \| )
    | (?P<optional> (?: [?*] | \{0+(?:,\d*)?\} ) \?? )
    | (?P<repeat> (?: \+ | \{\d+(?:,\d*)?\} ) \?? )
    | (?P<varying> \[ (?: \\. | [^\]\\] )* \] | \\\w | [.^$] | \\?[^ -~] )
    | \\? (?P<character> . )
    """,
    re.VERBOSE | re.DOTALL,
)


def needed_words(pattern: str) -> list[Branch]:
    """The pattern can only match a text that, after `str.casefold`, has all that one of these branches needs."""
    return [[]] if _TOO_UNUSUAL.search(pattern) else _branches(_TOKEN.finditer(pattern))


def _branches(tokens: Iterator[re.Match[str]]) -> list[Branch]:
    """Reads to the end of the group that is open."""
    alternatives: list[list[str | Branch]] = [[]]
    for token in tokens:
        pieces = alternatives[-1]
        match token.lastgroup:
            case "character":
                pieces.append(token["character"].lower())
            case "varying":
                pieces.append([])
            case "opening":
                pieces.append(_common_to(_branches(tokens)))
            case "optional":
                pieces[-1:] = [[]]
            case "repeat":
                # What it repeats stays a piece of its own, since a second repeat may yet make it optional.
                pieces[-1:] = [_needs_of(pieces[-1:])]
            case "bar":
                alternatives.append([])
            case "closing":
                break
    return list(map(_needs_of, alternatives))


def _needs_of(pieces: list[str | Branch]) -> Branch:
    """Each piece is a fixed character, or what something that varies needs."""
    words = "".join(piece if isinstance(piece, str) else "\n" for piece in pieces).split("\n")
    of_groups = [any_of for piece in pieces if not isinstance(piece, str) for any_of in piece]
    fixed = [[word] for word in words if not _IN_EVERY_TEXT.fullmatch(word)]
    return sorted([*fixed, *of_groups], key=lambda any_of: -min(map(len, any_of)))


def _common_to(branches: list[Branch]) -> Branch:
    if len(branches) == 1:
        return branches[0]
    return [[word for branch in branches for word in branch[0]]] if all(branches) else []
