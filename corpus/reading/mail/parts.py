"""A MIME tree as one plain-text body and its attachments."""

import re
from email.message import Message

from mailparser.utils import mime_charset, mime_filename

from ..attachments import AttachmentReader
from ..decoding import decode_text, tidy_text
from ..html_text import html_to_text
from ..pictures import PICTURE_NOTE, speaks_of_a_picture
from .flowed import unflow
from .headers import decode_header, decoded_headers

MAX_PART_NESTING = 12
MAX_PARTS = 1000

_NOT_CONTENT = ("signature", "pgp-keys", "vcard", "calendar", "pgp-encrypted")
_DESCRIBING_HEADERS = ("content-type", "content-disposition")
_STUB = re.compile(r"html|browser", re.IGNORECASE)


class PartReader:
    def __init__(self) -> None:
        self.files = AttachmentReader()
        self._parts_left = MAX_PARTS
        self._has_inline_picture = False

    def text_of(self, part: Message, nesting: int = 0) -> str:
        """The part's share of the body. Its attachments go to `files`."""
        text = self._text_of(part, nesting)
        # A picture may be only a signature's logo, so the text must also point to it.
        if nesting == 0 and self._has_inline_picture and (speaks_of_a_picture(text) or not text.strip()):
            self._note(PICTURE_NOTE)
        return text

    def _text_of(self, part: Message, nesting: int) -> str:
        self._parts_left -= 1
        if self._parts_left < 0:
            return self._note(f"Parts after the first {MAX_PARTS} were left out.")
        if nesting > MAX_PART_NESTING:
            return self._note(f"Parts nested more than {MAX_PART_NESTING} deep were left out.")
        kind = part.get_content_type()
        if not part.is_multipart():
            return self._leaf_text(part, kind)
        children = children_of(part)
        if kind == "message/rfc822":
            return "".join(self._forwarded(inner, nesting + 1) for inner in children)
        if kind == "multipart/alternative":
            return self._best_alternative(children, nesting + 1)
        return "\n\n".join(filter(None, (self.text_of(child, nesting + 1).strip("\n") for child in children)))

    def _best_alternative(self, children: list[Message], nesting: int) -> str:
        best = ""
        for child in sorted(children, key=lambda child: child.get_content_type() != "text/plain"):
            wanted = not best.strip() or (len(best) < 200 and _STUB.search(best))
            # Apple Mail puts the attachments inside the HTML alternative.
            if wanted or child.is_multipart():
                text = self.text_of(child, nesting)
                best = max(best, text, key=lambda text: len(text.strip())) if wanted else best
        return best

    def _forwarded(self, inner: Message, nesting: int) -> str:
        headers = decoded_headers(inner)
        block = "".join(f"{name.title()}: {headers[name]}\n" for name in ("from", "date", "subject") if name in headers)
        text = self.text_of(inner, nesting).strip("\n").replace("\n", "\n> ")
        return f"---------- Forwarded message ----------\n{block}\n> {text}"

    def _leaf_text(self, part: Message, kind: str) -> str:
        if kind.endswith(_NOT_CONTENT):
            return ""
        payload = part.get_payload(decode=True)
        raw = payload if isinstance(payload, bytes) else b""
        content_type, disposition = (str(part.get(header, "")).lower() for header in _DESCRIBING_HEADERS)
        # Parsing parameters is slow, so only those that can matter are parsed.
        name = decode_header(mime_filename(part) or "") if "name" in content_type + disposition else ""
        charset = None if raw.isascii() else mime_charset(part)
        # A multipart whose boundary never appears is left as one piece of text.
        is_body = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
        if name or not is_body or disposition.partition(";")[0].strip() == "attachment":
            if kind.startswith("image/") and "content-id" in part:
                self._has_inline_picture = True
            else:
                self.files.add(name or "an unnamed attachment", raw, charset)
            return ""
        text = decode_text(raw, charset)
        if kind == "text/html":
            return html_to_text(text)
        if "flowed" in content_type:
            return unflow(tidy_text(text), delete_space=str(part.get_param("delsp", "")).lower() == "yes")
        return tidy_text(text)

    def _note(self, note: str) -> str:
        if note not in self.files.notes:
            self.files.notes.append(note)
        return ""


def children_of(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]
