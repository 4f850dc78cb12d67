"""The "On Monday, Ann wrote:" line, in the main European languages."""

import re
from typing import NamedTuple

from ...lazy_regex import regex
from ..people import Person

MAX_LINE = 300

_VERB = regex(
    r"\b(?:wrote|writes|schrieb|schreibt|a écrit|escribió|escribio|va escriure|ha scritto|scrisse|escreveu|schreef|"
    r"het volgende geschreven|skrev|skriver|kirjoitti|napisał|pisze|napsal|napísal|píše|írta|a scris|έγραψε|"
    r"написал|написав|пишет|yazdı)(?:\(-?[aа]\)|[aа])?(?!\w)|写道|^(?:Quoting|Zitat von|Citando|Citeren|Selon)\b"
)
_OPENER = regex(r" *(?:-+ )?(?:On|At|Am|Le|El|Il|Em|No dia|Op|Den|På|W dniu|Dnia|Dne|Dňa|Στις|In message) .*\d")
_STARTS_WITH_DATE = regex(r" *(?:\w{2,4}\.?,? )?\d{1,4}[-./ ]")
_DATE = regex(r"\d[:./-]\d|\b(?:19|20)\d\d\b")
_UP_TO_LAST_NUMBER = regex(
    r".*(?<![\w@])\d[\d:./h-]*(?: ?[ap]\.? ?m\b\.?)?(?: \(?(?:[A-Z]{1,3}T|UTC)\b\)?)?(?![^\W\d])", re.IGNORECASE
)
_FILLER = regex(r"^(?:\W|Uhr\b|uur\b|heeft\b|użytkownik\b|uživatel\b|пользователь\b|г\.)+|[\s,:\"'*<>(\[-]+$")
_ADDRESS = regex(r"(?<![\w.+=-])([\w.+=-]++)(?:@| at (?=[\w-]+\.[a-z][\w.-]* ?[>\]]))([\w.-]+)")
_BRACKETED = regex(r"<[^<>]*>|\[mailto:[^\[\]]*\]")
_NAME_AND_ADDRESS_END = regex(r"[^\W\d]\"? <\s?[\w.+-]+(?:@| at )[\w.-]+\s?>(?: \[[^\[\]]+\])?:?$")
_ON_BEHALF = regex(r"on behalf of|im auftrag von|de la part de|en nombre de|per conto di|namens|em nome de", re.I)
_PROGRAM = regex(
    r"condor|log\b|\b(?:the|it|i$|which|that|and|job|script|schedd|startd|starter|shadow|master|dagman|daemon)\b", re.I
)


class Attribution(NamedTuple):
    start: int
    end: int
    """The first line after it."""
    author: Person
    is_certain: bool = True
    """False for a bare "Ann wrote:", which counts only when a marked quote follows."""
    is_forward: bool = False


def attribution_ending_at(lines: list[str], last: int, earliest: int) -> Attribution | None:
    line = lines[last].strip()
    if len(line) > MAX_LINE or not (_VERB.search(line) or "@" in line or line.endswith(">:")):
        return None
    start = _first_line(lines, last, earliest)
    text = " ".join(part.strip() for part in lines[start : last + 1])
    if not (verb := _VERB.search(text)):
        # Gmail has at times written only "2014-04-02 12:00 GMT+02:00 Ann <ann@example.org>:".
        if not ((_STARTS_WITH_DATE.match(text) or text.startswith("* ")) and _NAME_AND_ADDRESS_END.search(text)):
            return None
        return Attribution(start, last + 1, person_in(text.partition("> [")[0]), is_certain=False)
    if not text.endswith((":", "：")):
        return None
    before, after = person_in(text[: verb.start()]), person_in(text[verb.end() :])
    author = before or after
    if not author.address and (len(author.name.split()) > 6 or _PROGRAM.search(author.name)):
        return None
    if before and after.name and not _DATE.search(text[verb.end() :]):
        return None
    return Attribution(start, last + 1, author, is_certain=bool(author.address or _DATE.search(text)))


def person_in(text: str) -> Person:
    """The author named in part of an attribution, or in a quoted From header."""
    text = _ON_BEHALF.split(text[: 2 * MAX_LINE])[-1]
    found = _ADDRESS.search(text)
    address = f"{found[1]}@{found[2]}".lower().rstrip(".") if found else ""
    name = _ADDRESS.sub("", _BRACKETED.sub("", text)).replace("()", "").partition("<")[0]
    if date := _UP_TO_LAST_NUMBER.match(name):
        name = name[date.end() :]
    name, via, _ = name.partition(" via ")
    return Person(_FILLER.sub("", " ".join(name.split())), "" if via or "-bounces@" in address else address)


def _first_line(lines: list[str], last: int, earliest: int) -> int:
    """Mailers wrap a long attribution over up to three lines."""
    if _OPENER.match(lines[last]):
        return last
    is_fragment = lines[last].lstrip().startswith("<") or _VERB.match(lines[last].lstrip())
    for start in range(last - 1, max(earliest, last - 2) - 1, -1):
        line = lines[start].rstrip()
        if not line or len(line) > MAX_LINE or line.endswith(":"):
            break
        if _OPENER.match(line) and _DATE.search(line) and not line.endswith((".", "?", "!")):
            return start
        is_fragment = is_fragment or line.endswith("<")
        if is_fragment and (_STARTS_WITH_DATE.match(line) or (start == last - 1 and _is_only_sender(lines, start))):
            return start
    return last


def _is_only_sender(lines: list[str], index: int) -> bool:
    is_paragraph_start = index == 0 or not lines[index - 1].strip()
    return is_paragraph_start and (lines[index].rstrip().endswith(("<", ">")) or lines[index + 1].startswith("<"))
