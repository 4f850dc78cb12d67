"""Reads a question against the catalog: its evidence, and the signatures and phrases that it matches."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from ...corpus.knowledge.catalog import Catalog
from ...corpus.knowledge.cause import Cause, Condition, Signature, Strength
from ...corpus.question import Question
from ..evidence import Evidence, Line
from ..evidence.abridging import abridged
from ..evidence.extract import evidence_in, question_lines
from ..evidence.pattern_set import PatternSet
from ..evidence.runs import Run, runs_in
from ..evidence.scanner import Hit, SearchableLines
from ..evidence.shown_values import shown_values
from .pattern_index import PatternIndex, fact_key, index_of
from .position import Position, position_of
from .symptoms import is_held
from .topic import Topic, topic_of

_MOST_LINES = 60
_LONGEST_HARMLESS_TAIL = 40


@dataclass(frozen=True)
class Observation:
    evidence: Evidence
    post: SearchableLines
    signatures: Mapping[str, tuple[Signature, ...]]
    """By cause id, strongest first; only causes with a match."""
    phrases: Mapping[str, int]
    outranked: frozenset[str]
    """Causes that are only consequences of another that matched."""
    harmless: tuple[tuple[Line, str], ...]
    """Lines that were set aside, each with the reason."""
    topic: Topic
    whole: "Observation | None" = None
    """If this is only part of a thread, such as what is still open: all of it."""

    @property
    def thread(self) -> "Observation":
        return self.whole or self

    @cached_property
    def runs(self) -> list[Run]:
        return runs_in(self.evidence.lines)

    @cached_property
    def is_held(self) -> bool:
        return is_held(self)

    @cached_property
    def position(self) -> Position:
        """The asker's, from the whole thread."""
        return self.whole.position if self.whole else position_of(self.post)

    @cached_property
    def shown_values(self) -> Callable[[str], Mapping[str, str]]:
        """Given a job id, the values that the whole thread shows for it."""
        return self.whole.shown_values if self.whole else cache(partial(shown_values, self.evidence.lines))

    @cached_property
    def strong_causes(self) -> list[str]:
        return [cause_id for cause_id in self.signatures if self.strength(cause_id) > Strength.HINT]

    def lines_showing(self, cause_id: str) -> list[Line]:
        """Those that its strong and decisive signatures match."""
        strong = [each for each in self.signatures.get(cause_id, ()) if each.strength > Strength.HINT]
        return list(dict.fromkeys(hit.line for each in strong for hit in self.hits(each.condition, _MOST_LINES)))

    def strength(self, cause_id: str) -> int:
        matched = self.signatures.get(cause_id)
        return matched[0].strength if matched else 0

    def hits(self, condition: Condition, most: int = 1) -> list[Hit]:
        if condition.fact:
            facts = self.evidence.of_kind(condition.fact, condition.value)[:most]
            return [Hit(fact.line, fact.line.text, fact.details) for fact in facts]
        return self.post.hits(condition.pattern, most)


class _Scan(NamedTuple):
    post: SearchableLines
    patterns: list[str]
    """The signatures' patterns and the phrases that match it."""
    harmless: tuple[tuple[Line, str], ...]


class Observer:
    def __init__(self, catalog: Catalog, index: PatternIndex | None = None) -> None:
        """`index` is the catalog's, if it is at hand already."""
        self.causes = catalog.causes
        self._why_harmless = {line.pattern: line.why for line in catalog.harmless}
        self._index = index or index_of(catalog)
        self._patterns = PatternSet(self._index.needs, self._index.needs)

    def observe(self, question: Question) -> Observation:
        return self.observe_all([question])[0]

    def observe_all(self, questions: Sequence[Question]) -> list[Observation]:
        """A step at a time over all the questions, which is much faster: each step's tables stay in the CPU's cache."""
        return self._observe_lines([question_lines(self._abridged(question)) for question in questions])

    def _abridged(self, question: Question) -> Question:
        passages = [replace(each, text=abridged(each.text, self._signature_patterns)) for each in question.passages]
        return replace(question, passages=tuple(passages))

    def observe_part(self, observation: Observation, lines: list[Line]) -> Observation:
        """It keeps the thread's subject matter and release, which the part may not repeat."""
        thread = observation.thread
        (part,) = self._observe_lines([list(dict.fromkeys([*lines, *_release_lines(thread)]))])
        about = {name: getattr(thread.topic, name) for name in ("htcondor", "batch_work")}
        return replace(part, topic=part.topic._replace(**about), whole=thread)

    def _observe_lines(self, lines_by_post: list[list[Line]]) -> list[Observation]:
        scans = list(map(self._scan, lines_by_post))
        posts = [scan.post for scan in scans]
        evidence = list(map(evidence_in, posts))
        signatures = list(map(self._matching_signatures, scans, evidence))
        phrases = [
            Counter(cause for pattern in scan.patterns for cause in self._index.phrases.get(pattern, ()))
            for scan in scans
        ]
        harmless = [scan.harmless for scan in scans]
        outranked, topics = map(self._outranked, signatures), map(topic_of, posts)
        return list(map(Observation, evidence, posts, signatures, phrases, outranked, harmless, topics))

    def _scan(self, lines: list[Line]) -> _Scan:
        """Harmless lines are set aside."""
        post = SearchableLines(lines)
        patterns = self._patterns.matching(post)
        hits = {
            hit.line: (hit, self._why_harmless[pattern])
            for pattern in patterns
            if pattern in self._why_harmless
            for hit in post.hits(pattern)
        }
        if not hits:
            return _Scan(post, patterns, ())
        rests = {line: line._replace(text=line.text.replace(hit.text, ""), parts=()) for line, (hit, _) in hits.items()}
        kept = SearchableLines(
            [rests.get(line, line) for line in lines if line not in rests or self._says_more(rests[line])]
        )
        return _Scan(kept, self._patterns.matching(kept), tuple((line, why) for line, (_, why) in hits.items()))

    def _signature_patterns(self, post: SearchableLines) -> list[str]:
        return [pattern for pattern in self._patterns.matching(post) if pattern in self._index.signatures]

    def _says_more(self, rest: Line) -> bool:
        """A sentence may go on to the real fault, and a flattened log to its next message."""
        if not rest.is_output:
            return True
        return len(rest.text) > _LONGEST_HARMLESS_TAIL and bool(self._signature_patterns(SearchableLines([rest])))

    def _matching_signatures(self, scan: _Scan, evidence: Evidence) -> dict[str, tuple[Signature, ...]]:
        matched: dict[str, list[tuple[int, int, Signature]]] = defaultdict(list)
        facts = [fact_key(fact.kind, value) for fact in evidence.facts for value in fact.matching_values]
        for key in {*scan.patterns, *facts}:
            for cause_id, position in self._index.signatures.get(key, ()):
                signature = self.causes[cause_id].signatures[position]
                if _holds(signature, scan.post):
                    matched[cause_id].append((-signature.strength, position, signature))
        return {cause_id: tuple(entry[2] for entry in sorted(matched[cause_id])) for cause_id in sorted(matched)}

    def _outranked(self, signatures: Mapping[str, tuple[Signature, ...]]) -> frozenset[str]:
        strong = [self.causes[cause_id] for cause_id, found in signatures.items() if found[0].strength > Strength.HINT]
        return frozenset(
            cause.id
            for cause in strong
            if any(outranks(other, cause) and not outranks(cause, other) for other in strong if other is not cause)
        )


def _release_lines(observation: Observation) -> list[Line]:
    """Only the words that name the release, since the rest of the line may tell of a fault."""
    versions = observation.evidence.of_kind("version")
    return [fact.line._replace(text=f"HTCondor {fact.value}", parts=(), job="") for fact in versions]


def _holds(signature: Signature, post: SearchableLines) -> bool:
    """Given that its pattern matched, or that the post has its fact."""
    return all(pattern in post for pattern in signature.requires) and not any(
        pattern in post for pattern in signature.unless
    )


def outranks(cause: Cause, other: Cause) -> bool:
    return other.is_named_in(cause.outranks) or (
        other.generic and not cause.generic and not cause.is_named_in(other.outranks)
    )
