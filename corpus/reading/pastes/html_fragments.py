"""A text that a ticket system stores as HTML, with no page around it."""

import re
from html import unescape

from ...lazy_regex import regex
from ..html_text import html_to_text

_SAMPLE = 64 * 1024
_OPENING = regex(r"\s{0,99}<(?:p|div|span|font|pre|table|ul|ol|blockquote|h[1-6]|html|body)[ >]", re.IGNORECASE)
_ESCAPED_OPENING = regex(r"\s{0,99}&lt;(?:p|div)(?:&gt;| )")
_LINE_END = regex(r"<br ?/?>|</(?:p|div|pre|li|tr)>", re.IGNORECASE)
_QUOTED_PAGE = regex(r"```|<(?:html|body|!doctype|h1|title)", re.IGNORECASE)
_BREAK = regex(r"(<br ?/?>)\n?", re.IGNORECASE)
_NEWLINE_IN_TEXT = regex(r"(?<!>)\n(?![ \t]{0,40}<)(?![^<>]{0,200}\">)")
_COLUMN_GAP = regex(r"(?<![\n \t])(?:[ \t]{2,}+|\t)(?!<)")


def without_html(text: str) -> str:
    if _ESCAPED_OPENING.match(text):
        text = unescape(text)
    if not _is_fragment(text[:_SAMPLE]):
        return text
    # A browser would drop the newlines and the spaces that such a system has merely left as they were pasted.
    marked, breaks = _BREAK.subn(r"\1", text)
    if not breaks:
        marked = _NEWLINE_IN_TEXT.sub("<br>", text)
    return html_to_text(_COLUMN_GAP.sub(lambda gap: "\xa0" * len(gap[0].expandtabs(4)), marked))


def _is_fragment(start: str) -> bool:
    """It starts with a tag, or tags end its lines. A post that pastes a web server's error page is none."""
    if _OPENING.match(start):
        return "```" not in start
    tags = len(_LINE_END.findall(start))
    return tags > start.count("\n") / 2 and not _QUOTED_PAGE.search(start)
