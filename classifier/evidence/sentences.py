"""Where a person's sentences end."""

import re

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n")


def sentences_of(prose: str) -> list[str]:
    return list(filter(None, _SENTENCE_END.split(prose)))
