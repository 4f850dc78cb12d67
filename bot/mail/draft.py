"""The draft itself. Every header value that comes from the post is checked or rebuilt, never copied."""

import re
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import default
from email.utils import localtime
from hashlib import sha256
from typing import NamedTuple

from ...classifier.verdict import Verdict
from ...corpus.conversation.subjects import bare_subject
from ...corpus.posts import Post
from ...corpus.reading.made_up_ids import MADE_UP_ID_DOMAIN
from ...corpus.reading.mail.headers import list_address_of, parse_sender
from ...corpus.secrets import mask
from ...responses.text import render_template
from ..triage import Result
from .config import MailSettings, is_plain_address

VERDICT_HEADER = "X-Condor-Triage-Verdict"

_LONGEST_LINE = 998
# At the usual width the standard library encodes a long message id, which breaks threading.
_POLICY = default.clone(max_line_length=_LONGEST_LINE)
_LONGEST_ENCODED_LINE = 76
_SAFE_ID = re.compile(r"(?!.*=\?)[!#-'*-+\--;=?-~]{1,250}")
_MOST_REFERENCES = 12
_LIST_TAG = re.compile(r"\[(?!EXT|SPAM)[\w.-]+\]", re.IGNORECASE)
_FIRST_NAME = re.compile(r"(?:[^,]{1,40}, )?(?:(?:Dr|Prof|Mr|Mrs|Ms)\.? )?([^\W\d_]{2,20}(?:-[^\W\d_]{2,20})?)(?: |$)")


class Draft(NamedTuple):
    id: str
    """The same for every draft of one responder to one post, so that a delivery can be looked for."""
    raw: bytes

    @property
    def digest(self) -> str:
        return sha256(self.raw.replace(b"\r\n", b"\n")).hexdigest()


class Written(NamedTuple):
    """What is remembered of a draft."""

    id: str
    digests: frozenset[str]

    def is_unchanged_in(self, raw: bytes) -> bool:
        return Draft(self.id, raw).digest in self.digests


def compose_draft(post: Post, result: Result, settings: MailSettings) -> Draft:
    address, diagnosis = settings.own_address, result.diagnosis
    draft_id = f"triage.{sha256(f'{address} {post.id}'.encode()).hexdigest()[:24]}@{address.partition('@')[2]}"
    message = EmailMessage(_POLICY)
    name, subject = " ".join(settings.name.split()), _reply_subject(post.subject)
    sender = str(Address(name, addr_spec=address)) if name.isascii() else f"{_encoded('From', name)}\n <{address}>"
    message.set_raw("From", sender)
    message["To"] = recipient_of(post)
    message.set_raw("Subject", subject if subject.isascii() and subject.isprintable() else _encoded("Subject", subject))
    message["Date"] = localtime()
    message["Message-ID"] = f"<{draft_id}>"
    if is_citable(post.id):
        message["In-Reply-To"] = f"<{post.id}>"
    if ids := [f"<{each}>" for each in (*post.references, post.id) if is_citable(each)]:
        message["References"] = " ".join([ids[0], *ids[1:][1 - _MOST_REFERENCES :]])
    message[VERDICT_HEADER] = diagnosis.verdict.value
    if diagnosis.cause:
        message["X-Condor-Triage-Cause"] = diagnosis.cause
    elif diagnosis.verdict == Verdict.UNSURE:
        message["X-Condor-Triage-Candidates"] = ", ".join(candidate.cause for candidate in diagnosis.candidates)
    if result.guide:
        message["X-Condor-Triage-Guide"] = result.guide
    message["X-Condor-Triage-Confidence"] = f"{diagnosis.confidence:.2f}"
    body = render_template(
        "mail.txt",
        result.site_templates,
        reply=result.reply,
        asker=_first_name(post.author_name),
        responder=settings.name,
        signature=settings.signature.strip("\n").removeprefix("-- \n"),
    )
    message.set_content(body, cte=_transfer_encoding(body))
    return Draft(draft_id, message.as_bytes())


def recipient_of(post: Post) -> str:
    """One address: the list's, else the first in Reply-To, else the sender's. Empty if none is sound."""
    candidates = (list_address_of(post.headers), parse_sender(post.headers.get("reply-to", ""))[1], post.author)
    return next(filter(is_plain_address, candidates), "")


def _reply_subject(subject: str) -> str:
    bare = bare_subject(subject)
    tag = _LIST_TAG.search(subject.removesuffix(bare))
    text = " ".join(["Re:", *([tag[0]] if tag else []), *mask(bare)[:250].split()])
    # An encoded word that was encoded twice would be decoded again here, line breaks and all.
    return text.replace("=?", "= ?")


def _encoded(header: str, text: str) -> str:
    """Within RFC 2047's lengths. EmailMessage's own folding drops spaces between encoded words."""
    return Header(text, "utf-8", _LONGEST_ENCODED_LINE, header).encode()


def is_citable(message_id: str) -> bool:
    return bool(_SAFE_ID.fullmatch(message_id)) and not message_id.endswith(MADE_UP_ID_DOMAIN)


def _first_name(name: str) -> str:
    found = _FIRST_NAME.match(name)
    return found[1] if found and found[1].istitle() else ""


def _transfer_encoding(body: str) -> str:
    """Quoted-printable would break commands and links for anyone who reads the raw draft."""
    if max(map(len, body.encode().split(b"\n"))) > _LONGEST_LINE:
        return "quoted-printable"
    return "7bit" if body.isascii() else "8bit"
