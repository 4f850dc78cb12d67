"""Lays a reply out as plain text, through Jinja2 templates that a site can override."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    StrictUndefined,
    Template,
    TemplateError,
    TemplateSyntaxError,
)
from jinja2.sandbox import SandboxedEnvironment

from ..corpus.errors import BadInput
from ..corpus.knowledge.templates import with_flat_globals
from .reply import Reply

WIDTH = 72

# A command in backticks is one word, so that it is never broken.
_WORD = re.compile(r"(?:`[^`\n]{1,200}`|\S)+")
_BULLET = re.compile(r"(?:[-*]|\d\.) ")
_BLANK_LINES = re.compile(r"\n\n\n+")


def render_text(reply: Reply, site_templates: Path | None = None, width: int = WIDTH) -> str:
    return render_template("reply.txt", site_templates, width, reply=reply)


def render_template(name: str, site_templates: Path | None = None, width: int = WIDTH, **values: Any) -> str:
    with _named_on_failure(name, site_templates):
        text = _template(name, site_templates, width).render(values)
    return _BLANK_LINES.sub("\n\n", text).strip("\n") + "\n"


def check_template(name: str, site_templates: Path) -> None:
    """Raises BadInput if the site has its own copy, and that doesn't compile."""
    if (site_templates / name).exists():
        with _named_on_failure(name, site_templates):
            _template(name, site_templates, WIDTH)


@contextmanager
def _named_on_failure(name: str, site_templates: Path | None) -> Iterator[None]:
    try:
        yield
    # A template can also add text to a number, or be saved in the wrong encoding.
    except (TemplateError, TypeError, ValueError, ArithmeticError) as error:
        is_own = site_templates and (site_templates / name).exists()
        file = getattr(error, "filename", None) or (site_templates / name if site_templates and is_own else name)
        line = f", line {error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
        raise BadInput(f"template {file}{line}: {error}") from error


@lru_cache(maxsize=4096)
def wrap(text: str, indent: int = 0, *, width: int = WIDTH) -> str:
    """Lines indented by four spaces are commands, and stay whole. `indent` applies after the first line."""
    lines = [
        wrapped
        for line in text.split("\n")
        for wrapped in ([line] if line.startswith("    ") else _wrap_line(line, width - indent))
    ]
    return "\n".join(f"{' ' * indent}{line}" if line and number else line for number, line in enumerate(lines))


def _wrap_line(line: str, width: int) -> list[str]:
    hanging = " " * len(bullet[0]) if (bullet := _BULLET.match(line)) else ""
    lines = [""]
    for word in _WORD.findall(line):
        if lines[-1] and len(lines[-1]) + 1 + len(word) > width:
            lines.append(hanging + word)
        else:
            lines[-1] = f"{lines[-1]} {word}" if lines[-1] else word
    return lines


@cache
def _template(name: str, site_templates: Path | None, width: int) -> Template:
    return with_flat_globals(_environment(site_templates, width).get_template(name))


@cache
def _environment(site_templates: Path | None, width: int) -> Environment:
    loaders: list[BaseLoader] = [FileSystemLoader(site_templates)] if site_templates and site_templates.is_dir() else []
    # The sandbox checks every attribute, which takes most of the time, and the bundled templates don't need it.
    environment = (SandboxedEnvironment if loaders else Environment)(
        loader=ChoiceLoader([*loaders, PackageLoader(str(__package__))]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["wrap"] = partial(wrap, width=width)
    return environment
