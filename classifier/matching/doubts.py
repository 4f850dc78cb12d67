"""The parts of an asker's prose that ask something, wonder about a cause, or report a remedy that failed."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ...corpus.knowledge.patterns import matches
from ..evidence.sentences import sentences_of

_AUXILIARY = (
    r"(?:is|are|was|were|am|do|does|did|has|have|can|could|should|shall|would|will|might|may|must)(?:n't)?|won't|can't"
)
_OPEN_QUESTION = r"(?:what|why|how|which|where|when|who|whose)"
_CLAUSE_END = re.compile(
    rf"[;:] | - |,? (?:but|although|though|because|since)\b |, (?:and|so|or|as) "
    rf"|(?:,| or| and) (?=(?:{_AUXILIARY}|{_OPEN_QUESTION}) (?:I|we|it|this|that|there|my|our|do|does|is|can)\b)",
    re.IGNORECASE,
)
_QUESTION_TAG = re.compile(rf", (?:(?:{_AUXILIARY}) (?:it|I|they|there)|right)\?$")
_LEADS_IN = r"^(?:(?:and|but|so|or|also|then),? )?"
_ASKS_WHETHER = re.compile(rf"{_LEADS_IN}(?:{_AUXILIARY}) ", re.IGNORECASE)
_ASKS_OPENLY = re.compile(rf"{_LEADS_IN}(?:{_OPEN_QUESTION})\b", re.IGNORECASE)
_ASKS_FOR_A_WAY = (
    r"\b(?:can|could|may) (?:I|we|you|someone|somebody|anyone)\b|\b(?:a|any|some|better) way\b|\bpossible to\b"
    r"|\b(?:safe|ok|okay) to\b|\bis there an? (?:command|option|setting|knob|tool)\b"
)
_ASKS_INDIRECTLY = r"\bwhether\b|\b(?:wonder\w*|know|sure|unsure|ask\w*|tell me|idea) if\b"
_WONDERS = (
    r"\b(?:wonder\w*|suspect\w*|suspicion|guess\w*|thinks?|thinking|thought|assum\w+|presum\w+|reckons?|maybe|perhaps"
    r"|probably|possibly|blam\w+|theory|hunch|bet|worried|afraid|fear|believes?|take it|considering|tempted)\b"
    r"|\b(?:must|might|may|could) (?:well )?(?:be|have)\b|\b(?:looks?|smells?|sounds?|feels?|seems?) like\b"
    r"|\b(?:says?|said|told \w+|tells \w+|insists?) (?:that )?(?:it(?:'s| is| was)|this is|I need|to)\b"
)
_BLAMES = (
    r"^(?:could|might) .*\b(?:be|have)\b"
    r"|^\W*(?:\w+,? )?(?:is|was|isn't) (?:it|this|that|there|something)\b|\b(?:it|this|that)(?:'s| is| was| be"
    r"| can't be)\b"
    r"|\b(?:should|do|must|did|have|shall) (?:I|we)\b|\b(?:I|we) (?:need|should|have to)\b|\bwould\b.*\b(?:help|fix"
    r"|cure|solve)"
    r"|\b(?:problems?|issues?|trouble|broken|fault\w*|blame|caus\w+|because|reason|culprit|related|relevant|matter|too"
    r"|enough|out of|wrong\w*|block\w*|full|busy|long|missing|lack\w*|bad|down|count\w*|drop\w*|damag\w+|corrupt\w*"
    r"|bugs?"
    r"|overloaded|crash\w*|do it|acting up|dislikes?|kill\w*|h[eo]ld|preempted|hit|put me|expired?|not)\b"
)
_DROPPED_IDEA = (
    r"\b(?:I|we) (?:first|had|initially|originally) |\bat first\b|\buntil I\b|\bI (?:read|used)\b|, thinking\b"
    r"| thinking it"
)
_CLEARS = (
    r"\b(?:doubt|ruled? out|unlikely|checked|verified|confirmed)\b|(?:\bnot|n't) (?:think|believe|suspect|seem|look)"
    r"|\b(?:it|this|that)(?:'s not| is not| isn't| can't be| cannot be)\b"
    r"|\b(?:is|are|was|were|be|looks?|seems?) (?:all |both )?"
    r"(?:fine|ok|okay|all right|good|clean|correct|healthy|open|off|disabled)\b|\bworks?\b|\bplenty\b"
)
_TRIED = (
    r"\b(?:I|we)(?:'ve| have)?(?: already| also| even| been)* "
    r"(?:tried|raised|increased|doubled|bumped|lowered|asked for|reinstall\w+|regenerat\w+|renewed|recreated)\b"
)
_IN_VAIN = (
    r"\bno (?:difference|effect|change|luck|avail)\b|\bwithout (?:any )?(?:success|effect|luck)\b|\bstill\b"
    r"|(?:\bnot|n't) help|\bchanged nothing\b|\bnothing changed\b|\bsame (?:result|thing|error|message)\b"
)
_MAY_HAVE_FAILED = rf"{_IN_VAIN}|\balready\b|\btried\b"
_DID = (
    r"\b(?:I|we)(?:'ve| have)?(?: already| also| even| then)* (?:tried|ran|run|did|done|set|added|put|used|changed)\b"
    r"|\b(?:tried|after|despite|even with)\b|^(?:running|setting|adding)\b"
)
_PLEA = (
    r"^(?:(?:does )?any(?:one|body) (?:have|got) )?(?:any )?"
    r"(?:ideas?|hints?|suggestions?|thoughts|clues?|help|advice|pointers|tips)(?:,? (?:anyone|anybody|please))?\W*$"
)
_ANY_CUE = "|".join([r"\?", _ASKS_INDIRECTLY, _WONDERS, _CLEARS, _TRIED])
_SHORT_FRAGMENT = 6
_BARE_GUESS = 4


class Mood(Enum):
    SUSPECTS = auto()
    """It asks whether something is to blame, or would help."""
    WONDERS = auto()
    """It says so without asking."""
    ASKS = auto()
    """For a fact or a way, and so blames nothing that it names."""
    TRIED = auto()
    CLEARS = auto()
    """It says that something is in order."""
    TELLS = auto()


class Clause(NamedTuple):
    text: str
    mood: Mood
    sentence: str

    @property
    def wants_answer(self) -> bool:
        return self.mood in (Mood.SUSPECTS, Mood.WONDERS, Mood.ASKS)


def clauses_of(prose: str) -> list[Clause]:
    return [clause for sentence in sentences_of(prose) for clause in _clauses_in(sentence)]


def failed_attempts(prose: str) -> list[str]:
    """The sentences in which they say that they did something, and that it didn't help."""
    if not matches(_MAY_HAVE_FAILED, prose):
        return []
    done = [sentence for sentence in sentences_of(prose) if matches(_DID, sentence)]
    return [sentence for sentence in done if matches(_MAY_HAVE_FAILED, sentence)]


def _clauses_in(sentence: str) -> Iterator[Clause]:
    if not matches(_ANY_CUE, sentence):
        yield Clause(sentence, Mood.TELLS, sentence)
        return
    texts = [text.strip() for text in _CLAUSE_END.split(_QUESTION_TAG.sub("?", sentence)) if text.strip()]
    openers = [at for at, text in enumerate(texts) if _ASKS_WHETHER.match(text) or _ASKS_OPENLY.match(text)]
    question_at = next(iter(openers), len(texts) - 1) if sentence.rstrip(")\"' ").endswith("?") else len(texts)
    mood = Mood.TELLS
    for at, text in enumerate(texts):
        if at < question_at:
            mood = _of_statement(text, sentence)
        elif at == question_at or at in openers:
            mood = _of_question(text)
        elif len(text.split()) > _SHORT_FRAGMENT or mood != Mood.SUSPECTS:
            # A short one is another candidate: "is it DNS, or the firewall?"
            mood = _of_statement(text, sentence)
        yield Clause(text, mood, sentence)


def _of_question(text: str) -> Mood:
    if matches(_PLEA, text):
        return Mood.TELLS
    if _ASKS_OPENLY.match(text) or matches(_ASKS_FOR_A_WAY, text):
        return Mood.ASKS
    is_guess = len(text.split()) <= _BARE_GUESS or matches(_BLAMES, text) or matches(_WONDERS, text)
    return Mood.SUSPECTS if is_guess else Mood.ASKS


def _of_statement(text: str, sentence: str) -> Mood:
    if matches(_ASKS_INDIRECTLY, text):
        return Mood.ASKS if matches(_ASKS_FOR_A_WAY, text) else Mood.SUSPECTS
    if matches(_TRIED, text) and matches(_IN_VAIN, sentence):
        return Mood.TRIED
    if matches(_CLEARS, text):
        return Mood.CLEARS
    return Mood.WONDERS if matches(_WONDERS, text) and not matches(_DROPPED_IDEA, sentence) else Mood.TELLS
