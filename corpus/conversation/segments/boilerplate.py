"""Removes signatures, list footers and gateways' notices, and never the output that was pasted after one."""

import re

from ...lazy_regex import regex
from ..program_output import is_certain_output

_MAX_SIGNATURE_LINES = 20
_MAX_CARD_LINES = 10
_WIDTH = 200

_NOTICE = regex(
    r"\s*(?:Sent (?:from|with|via) (?:my \w+|Mail for|Outlook|Yahoo|Proton|Sparrow|"
    r"Gmail)[^.,]{0,60}\.?$|Get Outlook for |"
    r"Von meinem .{0,40} gesendet|Envoyé de mon |Enviado (?:desde mi|do meu) |Inviato da (?:iP|il mio)|"
    r"Verstuurd vanaf mijn |\[\[alternative HTML version deleted\]\]|-----BEGIN PGP SIGNED MESSAGE|Hash: SHA\d+$)"
)
_FOOTER_START = regex(
    r"\s*(?:[\w-]+ mailing list(?: -- \S+(?: at \S+)?)?\s*$|-{5,} next part -{5,}|To unsubscribe(?:,| from| send)|"
    r"You received this message because you are subscribed|Attachment: \S+$|The archives can be found at)"
)
_FOOTER_LINE = regex(
    r"unsubscribe|mailing list|archives can be|listinfo|scrubbed|^\s*(?:with(?: a)?|a|"
    r"visiting)\s*$|^\s*<?https?:\S+\s*$|"
    r"^\s*\S+(?:@| at )\S+(?: ?<\S+>)?(?: with(?: a)?)?\s*$|^(?:Name|Type|Size|Desc|Description|URL|Attachment) ?: |"
    r"^!\[|^\s*[_-]{20,}\s*$|next part|^\s*$",
    re.IGNORECASE,
)
_RULE = regex(r"\s*(?:_{20,}|-{20,}|-- ?)\s*$")
_LEGAL_START = regex(
    r"\W*(?:CONFIDENTIALITY NOTICE|DISCLAIMER:|(?:CAUTION|WARNING|EXTERNAL)\W+(?:This|External) e-?mail|"
    r"(?:This|The information (?:contained )?in this) (?:e-?mail|message|communication)"
    r".{0,80}(?:confidential|intended (?:only|solely)|privileged|originated from outside))",
    re.IGNORECASE,
)
_SIGN_OFF = regex(
    r"\s*(?:(?:best|kind|warm|many)? ?(?:regards|wishes|thanks)|best|cheers|sincerely|thank you|thanks in advance|"
    r"mit freundlichen grüßen|viele grüße|cordialement|saludos|cordiali saluti)[,.!]?\s*$",
    re.IGNORECASE,
)
_CARD = regex(
    r"\b(?:universit|institut|depart|dept|laborator|cent(?:er|re)\b|engineer|administrator|professor|student|"
    r"(?:phone|tel|fax|cell|mobile|office)\b)",
    re.IGNORECASE,
)
_SENTENCE = regex(r"\b(?:I|my|is|are|was|jobs?|P\.?S)\b|\?|: *$")
# One cheap test, so that most lines meet none of the patterns above.
_MAY_START = regex(
    r"\s*(?:[-_\[*]|Sent |Get O|Von m|Env|Inv|Vers|Hash|To un|You rec|Attach|Th[ie]|CONF|DISC|CAUT|WARN|EXT|Conf|"
    r"\S+ mailing list)"
)


def without_boilerplate(lines: list[str]) -> list[str]:
    kept: list[str] = []
    index = 0
    while index < len(lines):
        if _MAY_START.match(lines[index], 0, _WIDTH) and (end := _end_of_boilerplate(lines, index)) > index:
            if _FOOTER_START.match(lines[index], 0, _WIDTH) and kept and _RULE.match(kept[-1], 0, _WIDTH):
                kept.pop()
            index = end
        else:
            kept.append(lines[index])
            index += 1
    return _without_contact_card(_without_signature(kept))


def _end_of_boilerplate(lines: list[str], start: int) -> int:
    line = lines[start][:_WIDTH]
    end = start + 1
    if _NOTICE.match(line):
        return end
    if _FOOTER_START.match(line):
        while end < len(lines) and len(lines[end]) < 2 * _WIDTH and _FOOTER_LINE.search(lines[end]):
            end += 1
        return end
    if line.startswith("-----BEGIN PGP SIGNATURE"):
        ends = (index for index, text in enumerate(lines[start : start + 40], start) if text.startswith("-----END"))
        return next(ends, start) + 1
    if _LEGAL_START.match(line):
        while end < min(len(lines), start + 15) and lines[end].strip() and not is_certain_output(lines[end]):
            end += 1
        return end
    return start


def _without_signature(lines: list[str]) -> list[str]:
    """A line of two dashes also separates grep's matches, so what follows it must look like a signature."""
    cut, written = len(lines), 0
    for index in range(len(lines) - 1, -1, -1):
        line = lines[index]
        if line.strip() == "--":
            if not any(map(is_certain_output, lines[index + 1 : cut])):
                cut, written = index, 0
            else:
                break
        elif line and (written := written + 1) > _MAX_SIGNATURE_LINES:
            break
    return lines[:cut]


def _without_contact_card(lines: list[str]) -> list[str]:
    """The title and address under "Regards," and a name."""
    written = [index for index in range(max(0, len(lines) - 3 * _MAX_CARD_LINES), len(lines)) if lines[index].strip()]
    written = written[-_MAX_CARD_LINES - 2 :]
    for position, index in enumerate(written[:-2]):
        if _SIGN_OFF.match(lines[index], 0, _WIDTH):
            card = [lines[later] for later in written[position + 2 :]]
            if any(len(line) > 80 or is_certain_output(line) or _SENTENCE.search(line) for line in card):
                continue
            if any(map(_CARD.search, card)):
                return lines[: written[position + 1] + 1]
    return lines
