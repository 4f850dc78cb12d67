"""IDTOKENS, SciTokens and other JWTs, followed over the line ends that mailers and terminals put into them."""

import re

from ..lazy_regex import regex
from .values import MASK, WRAP

_END_OF_LINE = regex(r"[ \r]{0,20}$", re.MULTILINE)
_JWT_START = regex(r"eyJ(?<![A-Za-z+]eyJ)[\w.-]*+", re.ASCII)
_JWT_LINE = regex(r"eyJ[\w.-]{27,}+", re.ASCII)
_MAX_JWT_LINES = 20_000
"""After so many, tokens are masked without following them over line ends."""
_JWT_NEXT_LINE = regex(rf"{WRAP}([\w.-]++)", re.ASCII)
_RANDOM_LOOKING = regex(r"[a-z][A-Z].{0,30}\d|\d.{0,30}[a-z][A-Z]")
_SHORTEST_SIGNATURE = 43
"""HS256, which signs IDTOKENS."""


def mask_jwts(text: str) -> str:
    kept, position, searched, lines = [], 0, 0, 0
    while lines < _MAX_JWT_LINES and (start := _JWT_START.search(text, searched)):
        token, searched, lines = start[0], start.end(), lines + 1
        while len(token) < 20_000 and (more := _JWT_NEXT_LINE.match(text, searched)) and _continues(token, more):
            token, searched, lines = token + more[1], more.end(), lines + 1
        if len(token) >= 30:
            kept += [text[position : start.start()], MASK]
            position = searched
    return "".join([*kept, _JWT_LINE.sub(MASK, text[position:]) if lines >= _MAX_JWT_LINES else text[position:]])


def _continues(token: str, more: re.Match[str]) -> bool:
    """Whether the next line starts with more of a token that a mailer or a terminal has wrapped."""
    piece = more[1]
    signature = token.rpartition(".")[2] if token.count(".") >= 2 else ""
    if len(signature) == _SHORTEST_SIGNATURE and token.startswith("eyJhbGciOiJIUzI1Ni"):
        return False
    if len(piece) >= 16 and _RANDOM_LOOKING.search(piece[:200]):
        return True
    if token.count(".") >= 2 and len(signature + piece.rstrip(".")) in (_SHORTEST_SIGNATURE, 86, 342):
        return True
    is_plain_word = piece.rstrip(".").isalpha() and piece[1:].islower()
    return not is_plain_word and bool(_END_OF_LINE.match(more.string, more.end()))
