"""The sandbox in which a cause's templates and tests meet a post's values."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, Undefined
from jinja2.sandbox import SandboxedEnvironment

from .filters import FILTERS

# Private-use characters bracket each value until the line around it is known to be prose or a command.
OPEN, NAME_END, CLOSE = "\ue000", "\ue001", "\ue002"
BRACKETED = re.compile(f"{OPEN}([^{NAME_END}]*){NAME_END}([^{CLOSE}]*){CLOSE}")
"""Its groups are the value's name and the value."""

_DOTTED = re.compile(r"\b(shown|shown_in)\.(\w+)")


class Missing(Undefined):
    """A value that the post doesn't show. It is 0 as a number, so that `{% if size | int %}` can ask for one."""

    def __int__(self) -> int:  # pyright: ignore[reportIncompatibleVariableOverride]
        return 0


def sandbox(undefined: type[Undefined] = Missing, **options: Any) -> SandboxedEnvironment:
    environment = SandboxedEnvironment(undefined=undefined, **options)
    environment.filters.update(FILTERS)
    return environment


def _bracketed(value: object) -> str:
    if isinstance(value, Undefined):
        return f"{OPEN}{value._undefined_name or 'value'}{NAME_END}{CLOSE}"
    return f"{OPEN}{getattr(value, 'name', '')}{NAME_END}{value}{CLOSE}"


_FOR_TEXTS = sandbox(finalize=_bracketed)
_STRICT = sandbox(undefined=StrictUndefined)


def values_used_by(
    text: str, values: Mapping[str, str], wrap: Callable[[str, str], str] | None = None
) -> dict[str, Any]:
    """`values` has "shown.requestmemory" for a template's `shown.RequestMemory`, since HTCondor's names ignore case."""
    wrap = wrap or (lambda _name, value: value)
    used: dict[str, Any] = {name: wrap(name, value) for name, value in values.items() if value and name in text}
    for group, name in _DOTTED.findall(text):
        members = used.setdefault(group, {})
        if value := values.get(f"{group}.{name.lower()}"):
            members[name] = wrap(name, value)
    return used


def holds(test: str, values: Mapping[str, str]) -> bool:
    """A test that needs a value which the post lacks, or a number where it has a word, doesn't hold."""
    try:
        return bool(expression_of(test)(values_used_by(test, values)))
    except (TemplateError, TypeError, ValueError, ArithmeticError):
        return False


def plainly_filled(text: str, values: Mapping[str, str]) -> str:
    """For comparing with what a thread has said. A reply's text is filled by responses.fill, which quotes values."""
    return BRACKETED.sub(r"\2", template_of(text).render(values_used_by(text, values))) if "{" in text else text


@cache
def expression_of(test: str) -> Callable[..., Any]:
    return _STRICT.compile_expression(test, undefined_to_none=False)


def with_flat_globals(template: Template) -> Template:
    """Every rendering copies them, and copying Jinja's ChainMap takes longer than rendering a short template."""
    template.globals = dict(template.globals)
    return template


@cache
def template_of(text: str) -> Template:
    """What it renders has each value `BRACKETED`."""
    return with_flat_globals(_FOR_TEXTS.from_string(text))
