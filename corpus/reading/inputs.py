"""One post from whatever a user hands over: a mail, pasted text, a log, or a packed folder of logs."""

import re
import sys
from codecs import BOM_UTF8
from dataclasses import replace
from pathlib import Path

from ..errors import BadInput
from ..posts import MAX_POST_BYTES, Post, too_large
from .attachments import AttachmentReader
from .compression import is_packed
from .decoding import decode_text, is_binary, tidy_text
from .html_text import html_to_text
from .made_up_ids import made_up_id

_HEAD = 64 * 1024
_HEADER_BLOCK = re.compile(r"(?:From .*\n)?(?:[A-Za-z][!-9;-~]*+:.*+(?:\n|\Z)(?:[ \t].*+\n)*+)++")
_MAIL_HEADER = re.compile(
    r"^(from|to|subject|date|message-id|received|mime-version|content-type|return-path):", re.I | re.M
)
_ARCHIVE_PAGE_HEAD = re.compile(r"(.{1,300})\n\s{0,8}\[(.{0,200}<[^<>\n]{1,200}>)\] *\n")
_SUBJECT_LINE = re.compile(
    r"(?:Subject: *|(?=(?:re|aw|sv|fwd?): |\[[\w-]{1,30}-(?:users|devel)\] ))(.{1,300})(?:\n|\Z)", re.I
)
_HTML_PAGE = re.compile(r"<(?:!doctype html|html)[ >]", re.IGNORECASE)


def read_input(path: str) -> Post:
    """`path` is a file, or "-" for standard input."""
    return read_post(read_input_bytes(path), input_name(path))


def input_name(path: str) -> str:
    return "standard input" if path == "-" else path


def read_input_bytes(path: str) -> bytes:
    """Reads no further than the limit, however much there is."""
    if path == "-":
        raw = sys.stdin.buffer.read(MAX_POST_BYTES + 1)
    else:
        try:
            with Path(path).open("rb") as file:
                raw = file.read(MAX_POST_BYTES + 1)
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from error
    if len(raw) > MAX_POST_BYTES:
        raise too_large(input_name(path))
    return raw


def read_post(raw: bytes, name: str) -> Post:
    if len(raw) > MAX_POST_BYTES:
        raise too_large(name)
    if is_packed(raw):
        return _post_of_packed_files(raw, name)
    if looks_like_mail(raw):
        return _post_of_mail(raw, name)
    if is_binary(raw):
        raise BadInput(f"{name}: is binary, not a post, a mail or a log")
    return _post_of_text(decode_text(raw), name)


def post_from_text(text: str, name: str = "the text") -> Post:
    if len(text) > MAX_POST_BYTES:
        raise too_large(name)
    if is_binary(text[:_HEAD].encode(errors="replace")):
        raise BadInput(f"{name}: is binary, not a post, a mail or a log")
    return _post_of_text(text, name)


def looks_like_mail(text: str | bytes) -> bool:
    """Two mail headers are needed: pasted output often starts with one word and a colon, such as "ERROR:"."""
    if isinstance(text, bytes):
        text = text[:_HEAD].removeprefix(BOM_UTF8).decode("latin-1")
    block = _HEADER_BLOCK.match(text[:_HEAD].replace("\r\n", "\n").replace("\r", "\n").lstrip("\n"))
    return block is not None and len({name.lower() for name in _MAIL_HEADER.findall(block[0])}) >= 2


def _post_of_mail(raw: bytes, name: str) -> Post:
    # The mail readers are imported where they are needed, since they take a tenth of a command's time.
    from .mail.message import parse_message

    return _unless_empty(parse_message(raw, name), name)


def _post_of_text(text: str, name: str) -> Post:
    text = tidy_text(text).strip("\n")
    if looks_like_mail(text):
        return _post_of_mail(text.encode(), name)
    if _HTML_PAGE.match(text):
        text = html_to_text(text)
    post = Post("", text)
    if head := _ARCHIVE_PAGE_HEAD.match(text):
        from .mail.headers import parse_sender

        author_name, author = parse_sender(head[2])
        post = Post("", text[head.end() :].lstrip("\n"), head[1].strip(), author, author_name)
    elif line := _SUBJECT_LINE.match(text):
        post = Post("", text[line.end() :].lstrip("\n") or text, line[1].strip())
    return _unless_empty(replace(post, id=made_up_id(post)), name)


def _post_of_packed_files(raw: bytes, name: str) -> Post:
    files = AttachmentReader()
    files.add(Path(name).name, raw)
    if not files.attachments:
        raise BadInput(f"{name}: holds no text that can be read. {' '.join(files.notes[:1])}".strip())
    first, *others = files.attachments
    is_only_compressed = not others and first.name == Path(name).name
    if is_only_compressed:
        return _post_of_text(first.text, name)
    post = Post("", "", attachments=tuple(files.attachments), notes=tuple(files.notes))
    return replace(post, id=made_up_id(post))


def _unless_empty(post: Post, name: str) -> Post:
    if not (post.body.strip() or post.subject or post.attachments):
        raise BadInput(f"{name}: is empty")
    return post
