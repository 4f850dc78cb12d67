"""The backslashes that a rich-text editor puts before punctuation when it saves Markdown."""

import re

from ...lazy_regex import regex

_CODE = regex(r"(```.*?(?:```|\Z)|(?<!\\)`[^`\n]{1,500}`)", re.DOTALL)
# No pattern or shell command would escape these.
_TELLTALE = regex(r"\\_|\\~\\?\]|\\<\d{1,3}\\?\.\d")
_BARE_UNDERSCORE = regex(r"(?<!\\)_")
_WINDOWS_PATH = regex(r"\b[A-Z]:\\\w")
_ESCAPE = regex(r"\\([!-/:-@\[-`{-~])")


def without_markdown_escapes(text: str) -> str:
    """Code is never escaped, so its backslashes are the user's own."""
    if not _TELLTALE.search(text):
        return text
    pieces = _CODE.split(text)
    prose = "\n".join(pieces[::2])
    escaped = len(_TELLTALE.findall(prose))
    if not escaped or (_WINDOWS_PATH.search(prose) and escaped <= max(1, len(_BARE_UNDERSCORE.findall(prose)))):
        return text
    pieces[::2] = [_ESCAPE.sub(r"\1", piece) for piece in pieces[::2]]
    return "".join(pieces)
