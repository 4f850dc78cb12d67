"""Who asked. Authors' names decide where the text gives them, and the wording of a turn where it doesn't."""

import re
from dataclasses import dataclass

from ..lazy_regex import regex
from ..posts import Post
from .people import Person
from .program_output import is_printed
from .segments.turns import Segments, Turn, is_reply

_SAMPLE = 3000
_ASKING = regex(
    r"\b(?:(?:my|our) (?!guess|suspicion|advice|understanding|experience)\w+|"
    r"(?:i|we)(?:'ve| have| am|'m| are|'re)? (?:get|got|getting|see(?:ing)?|tried|trying|ran|run|running|submit\w*|set|"
    r"checked|installed|upgraded|changed|did|having|can't|cannot|a problem)|"
    r"any (?:ideas?|updates?|news|help|hints?|suggestions?)|anyone|anybody|bump|still|"
    r"here (?:is|are|it)|here's|attached|"
    r"no luck|same (?:error|problem)|(?:could|can) you (?:please )?(?:help|let me know|advise)|please help|"
    r"how (?:can|do) (?:i|we)|thanks? (?:you )?(?:in advance|for (?:the|your) (?:reply|help|answer|suggestion)))\b"
)
_ANSWERING = regex(
    r"\b(?:your (?!job's requirements|jobs\b)|(?:can|could|did|do|have|are|would|if|when) you|"
    r"you(?:'ll|'re| (?:should|need|can|could|may|might|must|have|are|will|want))|maybe|perhaps|probably|most likely|"
    r"(?:sounds|looks) like|(?:this|that) (?:usually )?means|(?:my guess|i suspect|i would|"
    r"i'd) |hope (?:this|that) helps)|"
    r"(?:^|[.,] +)(?:please )?(?:try|check|make sure|look at|see the|send|set|add|run|use|increase|raise|restart) ",
    re.MULTILINE,
)
_GREETING = regex(r"\s*(?:hi|hello|dear|hey|mr\.?|ms\.?) +([^\W\d]+)", re.IGNORECASE)


@dataclass(frozen=True)
class Asker:
    person: Person
    """Empty when the thread doesn't name them."""
    wrote_first_post: bool

    def wrote_quote(self, turn: Turn, *, is_oldest: bool) -> bool:
        if turn.author and self.person and turn.author.is_same_as(self.person):
            return True
        if turn.is_forwarded or is_oldest:
            return leaning(turn.text) >= 0
        return not (turn.author and self.person) and leaning(turn.text) > 0

    def wrote_post(self, post: Post, text: str) -> bool:
        author = author_of(post)
        if author and self.person:
            return author.is_same_as(self.person)
        lines = text.rstrip()[-200:].splitlines()
        signed = Person(lines[-1].strip("-~ ") if len(lines) > 1 else "")
        if signed.name_words and signed.name_words <= self.person.name_words:
            return True
        if (greeting := _GREETING.match(text[:200])) and greeting[1].casefold() in self.person.name_words:
            return False
        return leaning(text) >= 0


def author_of(post: Post) -> Person:
    return Person(post.author_name, post.author)


def asker_of(first: Post, segments: Segments) -> Asker:
    """The first post at hand may be an answer or a follow-up, with the question only in its quotes."""
    poster = author_of(first)
    quoted = [turn for turn in segments.quoted if not turn.is_forwarded]
    if not quoted or (first.headers and not is_reply(first) and leaning(segments.new) >= 0):
        return Asker(poster, wrote_first_post=True)
    # A first post may quote the manual or a log, too.
    cites_no_one = not is_reply(first) and not any(turn.author for turn in quoted)
    if cites_no_one and not leaning(quoted[0].text) > 0 > leaning(segments.new):
        return Asker(poster, wrote_first_post=True)
    # The question itself may have been trimmed away, which leaves a helper's turn as the oldest.
    helpers: list[Person] = []
    for turn in quoted[:20]:
        is_known_helper = turn.author and any(turn.author.is_same_as(helper) for helper in helpers)
        if not is_known_helper and leaning(turn.text) >= 0:
            wrote_first_post = Asker(turn.author, False).wrote_post(first, segments.new)
            return Asker(poster if wrote_first_post and poster else turn.author, wrote_first_post)
        helpers.append(turn.author)
    is_helper = poster and any(poster.is_same_as(helper) for helper in helpers)
    if is_helper and leaning(segments.new) >= 0:
        return Asker(poster, wrote_first_post=True)
    if is_helper or leaning(segments.new) < 0:
        return Asker(quoted[0].author, wrote_first_post=bool(poster and poster.is_same_as(quoted[0].author)))
    return Asker(poster, wrote_first_post=True)


def leaning(text: str) -> int:
    """Above zero for a turn that reports trouble, below zero for one that advises."""
    lines = text[:_SAMPLE].split("\n")
    output = [line for line in lines if is_printed(line)]
    prose = "\n".join(line for line in lines if line not in output).lower().replace("’", "'")
    prose, asking = _ASKING.subn("", prose)
    return asking + min(len(output), 4) // 2 - len(_ANSWERING.findall(prose))
