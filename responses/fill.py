"""Fills a cause's text with values from a post. A value stays text: it can't add to a suggested command."""

import re
import shlex
from collections.abc import Mapping
from functools import cache

from jinja2 import Template, Undefined

from ..corpus.knowledge.templates import sandbox, values_used_by, with_flat_globals

# Private-use characters bracket each value until the line around it is known to be prose or a command.
_OPEN, _NAME_END, _CLOSE = "\ue000", "\ue001", "\ue002"
_VALUE = re.compile(f"{_OPEN}([^{_NAME_END}]*){_NAME_END}([^{_CLOSE}]*){_CLOSE}")
_UNPRINTABLE = re.compile(f"[{_OPEN}-{_CLOSE}\x00-\x1f`]")
_SAFE_IN_SHELL = re.compile(r"(?!-)[\w@%+=:,./-]+", re.ASCII)
_CODE_SPAN = re.compile(r"(`[^`]*`)")
_LONGEST_VALUE = 200


class _Posted(str):
    name: str = "value"


def _bracketed(value: object) -> str:
    if isinstance(value, Undefined):
        return f"{_OPEN}{value._undefined_name or 'value'}{_NAME_END}{_CLOSE}"
    return f"{_OPEN}{getattr(value, 'name', '')}{_NAME_END}{value}{_CLOSE}"


_ENVIRONMENT = sandbox(finalize=_bracketed)


@cache
def template_of(text: str) -> Template:
    return with_flat_globals(_ENVIRONMENT.from_string(text))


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
    if _OPEN not in line:
        return line
    pieces = _CODE_SPAN.split(line)
    return "".join(_as_command(piece) if n % 2 else _VALUE.sub(_bare, piece) for n, piece in enumerate(pieces))


def _bare(value: re.Match[str]) -> str:
    return value[2]


def _as_command(line: str) -> str:
    def quoted(match: re.Match[str]) -> str:
        name, value = match.groups()
        if _SAFE_IN_SHELL.fullmatch(value):
            return value
        if value and not value.startswith("-") and not _ends_inside_quotes(_VALUE.sub("", line[: match.start()])):
            return shlex.quote(value)
        return (name or ("value" if value else "")).upper()

    return _VALUE.sub(quoted, line)


def _ends_inside_quotes(start_of_command: str) -> bool:
    try:
        shlex.split(start_of_command)
    except ValueError:
        return True
    return False
