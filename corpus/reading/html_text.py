"""HTML mail as plain text, with quote markup turned into ">" marks.

Tags are read in one pass and no tree is built: the HTML5 algorithm takes quadratic time on deep nesting, on many
attributes and on unclosed formatting, and anyone can send a mail.
"""

import re
from collections import defaultdict
from html import unescape
from typing import NamedTuple

from ..lazy_regex import regex
from .decoding import tidy_text

_MAX_TAGS = 200_000
"""Later tags are only removed."""
_MAX_QUOTE_MARKS = 30

_PARAGRAPHS = {"p", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _PARAGRAPHS | {"div", "blockquote", "li", "tr", "table", "ul", "ol", "dt", "dd", "hr", "section", "article"}
_HIDDEN = regex(r"<!--.*?(?:-->|\Z)|<(script|style|title)\b.*?(?:</\1\s*>|\Z)|<[!?][^<>]*+>", re.I | re.S)
_TAG = regex(r"""<(/?[A-Za-z][\w:-]*+)((?:[\s/](?:"[^"<]*+"|[^<>])*+)?)>""")
_ENDLESS_NUMBER = regex(r"&#\d{10,}")
_SPACES = regex(r"[ \t\r\n]+")
_KEEPS_SPACES = regex(r"white-space: ?(?:pre|break-spaces)")
# Outlook writes every line as a paragraph without margins.
_NO_MARGIN = regex(r"Mso|margin(?:-bottom)?: ?0")


class _Element(NamedTuple):
    is_quote: bool = False
    keeps_spaces: bool = False
    has_margin: bool = False


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.quote_depth = 0
        self.preformatted = 0

    def write(self, html: str) -> None:
        text = unescape(_ENDLESS_NUMBER.sub("", html)) if "&" in html else html
        if self.preformatted:
            first, *others = text.split("\n", _MAX_TAGS)
            self.pieces += [first] if first else []
            for line in others:
                self.end_line()
                self.pieces += [line] if line else []
            return
        text = _SPACES.sub(" ", text)
        if not self.pieces or self.pieces[-1].endswith(" "):
            text = text.lstrip(" ")
        if text:
            self.pieces.append(text)

    def end_line(self) -> None:
        marks = ">" * min(self.quote_depth, _MAX_QUOTE_MARKS)
        line = "".join(self.pieces)
        self.lines.append((f"{marks} {line}" if marks else line).rstrip())
        self.pieces = []

    def end_block(self, *, gap: bool) -> None:
        if self.pieces:
            self.end_line()
        if gap and self.lines and self.lines[-1].strip(">"):
            self.end_line()


def html_to_text(html: str) -> str:
    page = _Page()
    open_elements: defaultdict[str, list[_Element]] = defaultdict(list)
    first, *pieces = _TAG.split(_HIDDEN.sub("", html), _MAX_TAGS)
    if len(pieces) == 3 * _MAX_TAGS:
        pieces[-1] = _TAG.sub(" ", pieces[-1])
    page.write(first)
    for tag, attributes, text in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        name = tag.lower().removeprefix("/")
        if name == "br":
            page.end_line()
        elif not tag.startswith("/"):
            open_elements[name].append(_element(name, attributes))
            _cross_edge(page, name, open_elements[name][-1], +1)
        elif open_elements[name]:
            _cross_edge(page, name, open_elements[name].pop(), -1)
        page.write(text)
    page.end_block(gap=False)
    return tidy_text("\n".join(page.lines)).strip("\n")


def _element(name: str, attributes: str) -> _Element:
    # Gmail's indent button makes a blockquote too, one without the bar at its left.
    only_indents = "border:none" in attributes.replace(" ", "") and "border-left" not in attributes
    return _Element(
        is_quote=name == "blockquote" and ("cite" in attributes or not only_indents),
        keeps_spaces=name == "pre" or bool(_KEEPS_SPACES.search(attributes)),
        has_margin=name in _PARAGRAPHS and not _NO_MARGIN.search(attributes),
    )


def _cross_edge(page: _Page, name: str, element: _Element, step: int) -> None:
    """Enter an element (step +1) or leave it (-1)."""
    if name in _BLOCKS:
        page.end_block(gap=element.has_margin)
    elif name in ("td", "th"):
        page.write(" ")
    page.quote_depth += step * element.is_quote
    page.preformatted += step * element.keeps_spaces
