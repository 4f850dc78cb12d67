"""The "From: / Sent: / Subject:" block with which Outlook and forwards introduce an earlier message."""

import re

from ...lazy_regex import regex
from ..people import Person
from .attributions import MAX_LINE, Attribution, person_in

_FROM = "from|von|de|da|van|från|fra|od|от|lähettäjä|feladó|发件人"
_OTHERS = (
    "sent|date|to|cc|bcc|subject|reply-to|importance|gesendet|datum|an|betreff|kopie|envoyé|à|pour|objet|sujet|"
    "enviado el|enviado|enviada em|enviada|fecha|para|asunto|assunto|inviato|data|a|oggetto|verzonden|aan|onderwerp|"
    "skickat|till|ämne|sendt|til|emne|wysłano|do|temat|odesláno|komu|předmět|отправлено|дата|кому|тема|"
    "lähetetty|vastaanottaja|aihe|发送时间|收件人|主题|message-id|sent by"
)
_HEADER = regex(rf"[ \t]{{0,12}}\*?(?:(?P<sender>{_FROM})|{_OTHERS}) ?[:：]\*?(?:\s|$)", re.IGNORECASE)
_FORWARD = (
    "forwarded|weitergeleitete|transféré|réexpédié|reenviado|inoltrato|doorgestuurd|encaminhada|vidarebefordrat|"
    "пересылаемое"
)
_ORIGINAL = "original|ursprüngliche|d'origine|oorspronkelijk|ursprungligt|oprindelig|opprinnelig|oryginalna|исходное"
_BANNER = regex(
    rf" *(?:-{{2,30}}|Begin|Anfang der|Début du) ?(?:\w+ )?(?:(?P<forward>{_FORWARD})|"
    rf"{_ORIGINAL})[^\n]{{0,120}}[-:] *$",
    re.IGNORECASE,
)
_SAYS_MESSAGE = regex(r"mess|mensa|nachricht|bericht|meddel|melding|wiadomo|сообщение|mail|by ", re.IGNORECASE)
_RULE = regex(r" *[_-]{10,} *$")
_MAX_LINES = 24


def header_block_at(lines: list[str], start: int) -> Attribution | None:
    line = lines[start]
    if len(line) > MAX_LINE:
        return None
    banner = _BANNER.match(line)
    if banner and not _SAYS_MESSAGE.search(line):
        return None
    if not (banner or _RULE.match(line) or _HEADER.match(line)):
        return None
    first = start if _HEADER.match(line) else start + 1
    end, count, sender = _read_headers(lines, first)
    if banner:
        return Attribution(start, end, person_in(sender) if sender else Person(), is_forward=bool(banner["forward"]))
    return Attribution(start, end, person_in(sender)) if sender and count >= 3 else None


def _read_headers(lines: list[str], first: int) -> tuple[int, int, str]:
    """Where the headers end, how many they are, and the sender's."""
    end, count, sender, in_sender = first, 0, "", False
    for index in range(first, min(first + _MAX_LINES, len(lines))):
        line = lines[index][:MAX_LINE]
        if header := _HEADER.match(line):
            in_sender = bool(header["sender"])
            if in_sender and sender:
                break
            if in_sender:
                sender = line[header.end() :]
            end, count = index + 1, count + 1
        elif index - end >= 2 or (line.strip() and (not count or not lines[index - 1].strip())):
            break
        elif in_sender:
            sender += f" {line}"
    # The last header, usually the subject, may be wrapped too.
    if (
        count
        and end + 1 < len(lines)
        and lines[end].strip()
        and not lines[end + 1].strip()
        and len(lines[end - 1]) > 60
    ):
        end += 1
    return end, count, sender
