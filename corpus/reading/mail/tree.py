"""A message's bytes as a MIME tree, in bounded time."""

import re
from email.message import Message

from mailparser import MailParser
from mailparser.exceptions import MailParserError

from ...errors import BadInput
from ...posts import MAX_POST_BYTES, too_large

# The parser tests each line against the boundary of every multipart around it.
_MAX_BOUNDARY_TESTS = 5_000_000
_MAX_HEADER_LINES = 50_000
_MAX_POSSIBLE_BOUNDARIES = 50_000
_SMALL = 20_000

_END_OF_HEADERS = re.compile(rb"\n\r?\n")
# The standard library takes quadratic time over a header with very many parameters.
_ENDLESS_MIME_HEADER = re.compile(rb"(\ncontent-[a-z-]{1,20}:(?:.|\n[ \t]){2000})(?:.++|\n[ \t])++", re.IGNORECASE)


class _TreeOnly(MailParser):
    """Skips mail-parser's own summary, which merges parts that must stay apart, and so is never read.

    Every public way to the tree computes it. That takes 0.45 ms a mail against 0.10 ms, a tenth of a post's whole time.
    """

    def parse(self) -> "_TreeOnly":
        return self


def message_tree(raw: bytes, name: str) -> Message:
    if len(raw) > MAX_POST_BYTES:
        raise too_large(name)
    if not raw or raw.isspace():
        raise BadInput(f"{name}: is empty")
    raw = raw.removeprefix(b"\xef\xbb\xbf").lstrip(b"\r\n")
    if b"\n" not in raw:
        raw = raw.replace(b"\r", b"\n")
    end = found.end() if (found := _END_OF_HEADERS.search(raw)) else len(raw)
    head = raw[:end]
    if head.count(b"\n") > _MAX_HEADER_LINES:
        raise BadInput(f"{name}: has no end to its headers")
    # A well-formed message of one part needs no pass over its lines.
    if b"multipart/" not in (lower := head.lower()) and b"message/" not in lower:
        message = _parse(head, name)
        if not message.get_payload():
            message.set_payload(raw[end:].decode("ascii", "surrogateescape"))
            return message
    if len(raw) > _SMALL and _is_too_intricate(raw):
        raise BadInput(f"{name}: has too many MIME parts and lines to read")
    return _parse(raw, name)


def _is_too_intricate(raw: bytes) -> bool:
    lines = raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n")
    boundary_tests = lines * (1 + raw.lower().count(b"multipart/"))
    return boundary_tests > _MAX_BOUNDARY_TESTS or raw.count(b"\n--") > _MAX_POSSIBLE_BOUNDARIES


def _parse(raw: bytes, name: str) -> Message:
    if len(raw) > _SMALL:
        raw = _ENDLESS_MIME_HEADER.sub(rb"\1", b"\n" + raw)[1:]
    try:
        message = _TreeOnly.from_bytes(raw).message
    except MailParserError as error:
        raise BadInput(f"{name}: its MIME parts are nested too deeply to read") from error
    except (ValueError, LookupError, TypeError) as error:
        raise BadInput(f"{name}: its MIME structure is broken") from error
    assert isinstance(message, Message)
    return message
