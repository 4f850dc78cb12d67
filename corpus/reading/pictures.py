"""What stands in a text where a picture was. It is no evidence: "image001.png" says nothing of container images."""

import re

from ..lazy_regex import regex

PICTURE_NOTE = "I can't read pictures, so please paste the text that your screenshot shows."

_FILE = r"[^\n\[\]<>!|]{1,100}\.(?:png|jpe?g|gif|PNG|JPG)"
_PLACEHOLDER = regex(
    rf"""
    \[cid:[^\]\n]{{1,200}}\]                                   # Outlook
    | \[(?:image:\ {_FILE}|(?:Inline\ )?[Ii]mage:?\ ?\d{{0,2}}|image:\ Inline\ image\ \d|{_FILE})\](?!\()
    | \[[^\[\]\n]{{1,200}}\n{{0,3}}(?:Description\ automatically\ generated|AI-generated\ content)[^\[\]]{{0,50}}\]
    | <(?:image\d{{0,3}}|Screen\ ?[Ss]hot[^<>\n]{{0,60}}|PastedGraphic-\d)\.(?:png|jpe?g|tiff)>  # Apple Mail
    | \ufffc
    | !\[[^\]\n]{{0,200}}\]\([^)\n]{{1,1000}}\) | <img\ [^<>]{{1,2000}}>   # Markdown
    | !{_FILE}(?:\|[^!\n]{{0,100}})?!                           # Jira
    """,
    re.VERBOSE,
)
_SPEAKS_OF_ONE = regex(
    r"screen ?(?:shot|cap|grab)|\b(?:picture|photo)s?\b"
    r"|\bimage (?:below|above|attached)|\battached image",
    re.IGNORECASE,
)
_LEAD_IN = regex(r"\w \w{1,30}:\s*\Z")
_SAMPLE = 20_000
_QUOTED_LINE = regex(r"^>.*", re.MULTILINE)


def relies_on_a_picture(text: str) -> bool:
    """A signature's logo leaves the same placeholder, so the text must also point to it."""
    if not _PLACEHOLDER.search(text, 0, _SAMPLE):
        return False
    written = _without_quotes(text)
    if not (first := _PLACEHOLDER.search(written)):
        return False
    is_introduced = _LEAD_IN.search(written[: first.start()].rstrip()[-40:])
    return bool(is_introduced or speaks_of_a_picture(written) or not without_placeholders(written).strip())


def speaks_of_a_picture(text: str) -> bool:
    return bool(_SPEAKS_OF_ONE.search(_without_quotes(text)))


def _without_quotes(text: str) -> str:
    return _QUOTED_LINE.sub("", text[:_SAMPLE])


def without_placeholders(text: str) -> str:
    """Only near the start, where people write: the rest of a long text is a log."""
    return _PLACEHOLDER.sub("", text[:_SAMPLE]) + text[_SAMPLE:]
