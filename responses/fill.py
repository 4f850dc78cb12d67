"""Fills a cause's text with values from a post. A value stays text: it can't add to a suggested command."""

import re
import shlex
from collections.abc import Mapping

from ..corpus.knowledge.templates import BRACKETED, CLOSE, OPEN, template_of, values_used_by

_UNPRINTABLE = re.compile(f"[{OPEN}-{CLOSE}\x00-\x1f`]")
_SAFE_IN_SHELL = re.compile(r"(?!-)[\w@%+=:,./-]+", re.ASCII)
_CODE_SPAN = re.compile(r"(`[^`]*`)")
_LONGEST_VALUE = 200


class _Posted(str):
    name: str = "value"


def fill_text(text: str, variables: Mapping[str, str]) -> str:
    """Indented lines and `spans` are commands; the rest is prose."""
    if "{" not in text:
        return text.strip("\n")
    lines = _rendered(text, variables).split("\n")
    return "\n".join(_as_command(line) if line.startswith("    ") else _as_prose(line) for line in lines).strip("\n")


def fill_command(text: str, variables: Mapping[str, str]) -> str:
    return (_as_command(_rendered(text, variables)) if "{" in text else text).strip()


def _rendered(text: str, variables: Mapping[str, str]) -> str:
    return template_of(text).render(values_used_by(text, variables, _posted))


def _posted(name: str, value: str) -> _Posted:
    posted = _Posted(_UNPRINTABLE.sub("", value)[:_LONGEST_VALUE])
    posted.name = name
    return posted


def _as_prose(line: str) -> str:
    if OPEN not in line:
        return line
    pieces = _CODE_SPAN.split(line)
    return "".join(_as_command(piece) if n % 2 else BRACKETED.sub(_bare, piece) for n, piece in enumerate(pieces))


def _bare(value: re.Match[str]) -> str:
    return value[2]


def _as_command(line: str) -> str:
    def quoted(match: re.Match[str]) -> str:
        name, value = match.groups()
        if _SAFE_IN_SHELL.fullmatch(value):
            return value
        if value and not value.startswith("-") and not _ends_inside_quotes(BRACKETED.sub("", line[: match.start()])):
            return shlex.quote(value)
        return (name or ("value" if value else "")).upper()

    return BRACKETED.sub(quoted, line)


def _ends_inside_quotes(start_of_command: str) -> bool:
    try:
        shlex.split(start_of_command)
    except ValueError:
        return True
    return False
