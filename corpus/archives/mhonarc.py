"""MHonArc's message pages. Each is made into a mail again, so that it is read by the same rules."""

import html
import posixpath
import re
from dataclasses import replace
from email.message import Message
from email.mime.application import MIMEApplication
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from functools import partial
from string import ascii_lowercase, ascii_uppercase
from urllib.parse import unquote

from ..errors import BadInput
from ..posts import MAX_POST_BYTES, Post
from ..reading.attachments import MAX_FILES
from ..reading.decoding import decode_text
from ..reading.html_text import html_to_text
from ..reading.mail.message import parse_message
from .files import UNREADABLE, Folder, InputFile
from .items import Item, oversized
from .tally import Skipped

_COMMENT = re.compile(r"^<!--X-([\w-]{1,20}): (.{0,2000}) -->", re.MULTILINE)
_SHOWN_HEADER = re.compile(r"<(?:em|b|strong|th)[^<>]{0,80}>(From|Date):?</\w+>:?(.{1,1000})", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")
_ATTACHMENT = re.compile(
    r'<p><strong>Attachment:\s{0,9}<a href="([^"]{1,300})"[^<>]{0,99}><tt>([^<>]{0,300})</tt></a></strong>'
    r"(?:<br>\s{0,9}<em>Description:</em>[^<>]{0,300})?</p>",
    re.IGNORECASE,
)
_DERIVED = re.compile(rb"^<!--X-Derived: (.{1,300}) -->", re.MULTILINE)
# X-From-R13 rotates the capitals together with "@" and "[".
_CAPITALS = f"@{ascii_uppercase}["
_R13 = str.maketrans(
    _CAPITALS + ascii_lowercase, _CAPITALS[14:] + _CAPITALS[:14] + ascii_lowercase[13:] + ascii_lowercase[:13]
)


def is_mhonarc_page(head: str) -> bool:
    """Index pages too."""
    return head.lstrip().startswith(("<!-- MHonArc", "<!--X-")) or "\n<!--X-Head-End-->" in head


def is_message_page(head: str) -> bool:
    return "<!--X-Subject:" in head or "<!--X-Body-of-Message-->" in head


def page_item(file: InputFile, path: str, folder: Folder) -> Item | Skipped:
    page = file.read()
    if len(page) > MAX_POST_BYTES:
        return oversized(file.name)
    # Half the limit, since base64 makes them grow.
    files, room = {}, (MAX_POST_BYTES - len(page)) // 2
    for link, target in list(attached_paths(page, path).items())[:MAX_FILES]:
        try:
            raw = folder[target].read(max(room, 0) + 1)
        except (KeyError, *UNREADABLE):
            continue
        if len(raw) <= room:
            files[link], room = raw, room - len(raw)
    return Item(file.name, partial(_parse_page, page, files, file.name), len(page) + sum(map(len, files.values())))


def attached_paths(page: bytes, path: str) -> dict[str, str]:
    """The files that MHonArc split off the message: each link in the page, and its path in the folder."""
    if not _DERIVED.search(page):
        return {}
    parent = posixpath.dirname(path)
    derived = [html.unescape(decode_text(name)) for name in _DERIVED.findall(page)]
    links = [link for link, _ in _ATTACHMENT.findall(decode_text(page))]
    return {link: posixpath.normpath(posixpath.join(parent, unquote(link))) for link in (*links, *derived)}


def _parse_page(page: bytes, files: dict[str, bytes], name: str) -> list[Post]:
    text = decode_text(page)
    head, found, rest = text.partition("<!--X-Body-of-Message-->")
    if not found:
        raise BadInput(f"{name}: is a MHonArc page without its message")
    markup = rest.partition("<!--X-Body-of-Message-End-->")[0]
    content = MIMEText(html_to_text(_ATTACHMENT.sub("", markup)), "plain", "utf-8")
    attached = _ATTACHMENT.findall(markup)
    if parts := [_file_part(label, files[link]) for link, label in attached if link in files]:
        content = MIMEMultipart(_subparts=[content, *parts])
    post = parse_message(_headers(head).encode() + content.as_bytes(), name)
    missing = [html.unescape(label) for link, label in attached[:MAX_FILES] if link not in files]
    notes = (f"{label} was left out: it is too large, or wasn't saved with the page." for label in missing)
    return [replace(post, notes=(*post.notes, *notes))]


def _headers(head: str) -> str:
    comments = [(key.lower(), html.unescape(value)) for key, value in _COMMENT.findall(head)]
    hidden = dict(comments)
    shown = {key.lower(): html.unescape(_TAG.sub("", value)) for key, value in _SHOWN_HEADER.findall(head)}
    headers = {
        "Subject": hidden.get("subject", ""),
        # The shown sender comes first: where the archive masks addresses, they stay masked.
        "From": shown.get("from") or hidden.get("from") or hidden.get("from-r13", "").translate(_R13),
        "Date": hidden.get("date") or shown.get("date", ""),
        "Message-ID": hidden.get("message-id", ""),
        "References": " ".join(f"<{value}>" for key, value in comments if key == "reference"),
    }
    return "".join(f"{key}: {' '.join(value.split())}\n" for key, value in headers.items())


def _file_part(label: str, raw: bytes) -> Message:
    part = MIMEApplication(raw)
    part.add_header("Content-Disposition", "attachment", filename=" ".join(html.unescape(label).split()))
    return part
