"""Reads what the asker's newest turn asks for."""

import re
from typing import NamedTuple

from ...corpus.knowledge.patterns import compiled, matches
from ...corpus.question import Question
from ..evidence.lines import logical_lines
from ..evidence.sentences import sentences_of

_EACH_END = 2000
_LONGEST_SUBJECT = 300
_TERSE_WORDS = 14
_ENDS_A_QUESTION = re.compile(r"[\w)`]\? |\?$")
_HOW_TO = (
    r"\bhow (?:do|does one|can|could|should|would|might|to|best)\b|\bis (?:it|this|that) (?:\w+ )?possible"
    r"|\b(?:is|are) there (?:a|an|any|some)\w* (?:[\w-]+ ){0,3}?(?:ways?|options?|knobs?|settings?|commands?|flags?"
    r"|tools?|means|equivalent|mechanism|trick|macro|variable|recipe|syntax|switch)\b|\bany way\b"
    r"|\b(?:best|right|recommended|proper|correct|easiest|simplest|usual|cleanest|standard) (?:way|practice|approach)"
    r"|\bwhat (?:do|should|would) (?:i|we) (?:put|set|write|use|add|need|have to|tune|configure)\b"
    r"|\bwhere (?:do|does|can|should)\b|\bhow\?|\bwhat (?:\w+ )?(?:has to|must|needs to|goes|is needed)\b"
    r"|\b(?:which|what) (?:\w+ )?(?:knobs?|settings?|commands?|options?|ports?)\b"
)
_OPENS_WITH_CAN = r"(?:^|[,;:] |\b(?:and|or|so|but|where) )(?:can|could|may) (?P<who>\w+)"
_MAY_ASK_HOW = f"{_HOW_TO}|{_OPENS_WITH_CAN}"
_ANOTHER_PERSON = re.compile(rb"you$|some|any", re.IGNORECASE)
_WISH = r"\b(?:i|we)(?:'d| would)? (?:\w+ )?(?:like|want|need|wish|prefer|rather)\b|\blooking for\b|\bwonder"
_QUESTION = r"\?|^(?:how|what|which|where|can|is there|does)\b"
_QUESTION_OR_WISH = f"{_QUESTION}|{_WISH}"
# These ask for a diagnosis, however much they sound like a how-to.
_FOR_A_DIAGNOSIS = (
    r"\b(?:fix|solve|resolve|debug|diagnose|troubleshoot|investigate|repair|work ?around|get a?round|get past)"
    r"(?: (?:this|that|it|these|them|the (?:problem|issue|error))\b|\W*$)|\bhow (?:\w+ ){1,2}proceed"
    r"|(?:^|[,;] |\b(?:but|so|and|know|understand) )why\b"
    r"|\b(?:what|where)\b.{0,30}\b(?:wrong|missing|going on|happening|happened|the cause|caus(?:es|ing))\b"
    r"|\bany (?:ideas?|clues?|hints?)\b"
    r"|\b(?:could|can|might) (?:it|this|that) be (?:the|an?|because|due|caused|related)\b"
)
_TROUBLE = (
    r"\berrors?\b|\bfail(?:s|ed|ing)\b|\b(?:does|do|did|wo|is|are|ca|could|has|have)(?:n't| ?not)\b|\bnever\b"
    r"|\bstuck\b|\bheld\b|\bon hold\b|\bidle\b|denied|refus|reject|\bdie[sd]\b|crash|killed|\bhangs?\b|\bbroke"
    r"|\bnothing\b|cannot|trouble|problem|unable|\bwhy\b|\bwrong\b|\bno longer\b|\bstopped\b|complain"
)
_OWN_WORK = r"\bmy (?:\w+ )?(?:jobs?|programs?|code|runs?|dag|submit file|results?|output|workflow)\b"
_RUNS_A_POOL = r"\b(?:we|our|users|admin\w*|config\w*|my (?:\w+ )?(?:pool|cluster|nodes?|machines?|workers?))\b"

_NAME = (
    r"(?:the )?(?:(?:knob|setting|macro|variable|attribute|command|option) )?[`'\"]?(?P<name>[A-Za-z]\w{2,80})[`'\"]?"
)
_KIND = r"(?: (?:\w+ )?(?:knob|setting|macro|variable|attribute|command|option))?"
_ASKS_ABOUT_A_NAME = (
    rf"\bwhat (?:exactly )?(?:does )?{_NAME}{_KIND} (?:\w+ly )?(?:do|does|means?|controls?|defaults? to)\b",
    rf"\bwhat(?: is|'s) {_NAME}{_KIND}(?: (?:used )?for)?(?: by default)? ?(?:\?|\z)",
    rf"\b(?:default(?: value)?|meaning|purpose) (?:of|for) {_NAME}",
    rf"\b(?:explain|which (?:version|release) (?:added|introduced)) {_NAME}",
)
# A setting, submit command or attribute, as opposed to an English word that is also one.
_LOOKS_LIKE_A_NAME = re.compile(r"_|[a-z][A-Z]|^[A-Z]{4,}$")


class Request(NamedTuple):
    subject: str
    """Empty in a follow-up, whose subject is the first question's."""
    sentences: tuple[str, ...]
    how_to: tuple[str, ...]
    """The sentences that plainly ask how to do something."""
    asking: tuple[str, ...]
    """Those, and any other question or wish."""
    reports_trouble: bool
    asks_for_diagnosis: bool

    @property
    def text(self) -> str:
        return "\n".join([self.subject, *self.sentences])

    @property
    def is_terse(self) -> bool:
        return len(self.text.split()) <= _TERSE_WORDS

    @property
    def is_from_a_user(self) -> bool:
        """They speak of their own jobs, and not of a pool that they run."""
        return matches(_OWN_WORK, self.text) and not matches(_RUNS_A_POOL, self.text)

    @property
    def names(self) -> list[str]:
        """What it asks the meaning of: "What does JOB_START_DELAY do?"."""
        text = self.text.encode(errors="replace")
        asked = (match[1].decode() for pattern in _ASKS_ABOUT_A_NAME for match in compiled(pattern).finditer(text))
        return list(filter(_LOOKS_LIKE_A_NAME.search, asked))


def request_of(question: Question) -> Request:
    written = [passage for passage in question.passages if not passage.file]
    subject = question.subject[:_LONGEST_SUBJECT] if len(written) <= 1 else ""
    newest = written[-1].text if written else ""
    # After a long paste, the question comes last.
    ends = [newest] if len(newest) <= 2 * _EACH_END else [newest[:_EACH_END], newest[-_EACH_END:]]
    lines = logical_lines("\n\n".join(ends))
    prose = "\n".join(line.text for line in lines if not line.is_output or _ENDS_A_QUESTION.search(line.text))
    sentences = tuple(sentences_of(prose))
    everything = [subject, *sentences]
    for_a_diagnosis = _matching(_FOR_A_DIAGNOSIS, everything)
    candidates = [each for each in everything if each not in for_a_diagnosis]
    how_to = tuple(filter(_asks_how, _matching(_MAY_ASK_HOW, candidates)))
    asking = tuple(each for each in candidates if each in how_to or matches(_QUESTION_OR_WISH, each))
    told = "\n".join(each for each in everything if each not in how_to)
    return Request(subject, sentences, how_to, asking, matches(_TROUBLE, told), bool(for_a_diagnosis))


def _asks_how(sentence: str) -> bool:
    """As "can I" and "can a job" do, and "can someone" doesn't."""
    openings = compiled(_OPENS_WITH_CAN).finditer(sentence.encode(errors="replace"))
    return matches(_HOW_TO, sentence) or any(not _ANOTHER_PERSON.match(opening[1]) for opening in openings)


def _matching(pattern: str, sentences: list[str]) -> tuple[str, ...]:
    """One look at them all is enough for most posts."""
    if not matches(pattern, "\n".join(sentences)):
        return ()
    return tuple(each for each in sentences if matches(pattern, each))
