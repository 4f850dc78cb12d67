"""Reads a question against the catalog, and finds the signatures and phrases that it matches."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...corpus.knowledge.catalog import Catalog
from ...corpus.knowledge.cause import Cause, Signature, Strength
from ...corpus.question import Question
from ..evidence import Evidence, Line
from ..evidence.abridging import abridged
from ..evidence.extract import evidence_in, question_lines
from ..evidence.pattern_set import PatternSet
from ..evidence.scanner import SearchableLines
from .observation import Observation
from .pattern_index import PatternIndex, fact_key, index_of
from .topic import topic_of

_LONGEST_HARMLESS_TAIL = 40


class Sifted(NamedTuple):
    """A post without its harmless lines, and its facts: all that can be had before the signatures are looked for."""

    post: SearchableLines
    evidence: Evidence
    harmless: tuple[tuple[Line, str], ...]


class Observer:
    def __init__(self, catalog: Catalog, index: PatternIndex | None = None) -> None:
        """`index` is the catalog's, if it is at hand already."""
        self.causes = catalog.causes
        self._why_harmless = {line.pattern: line.why for line in catalog.harmless}
        self._index = index or index_of(catalog)
        signatures, phrases, needs = self._index
        self._harmless = PatternSet(self._why_harmless, needs)
        self._patterns = PatternSet([each for each in needs if each in signatures or each in phrases], needs)

    def observe(self, question: Question) -> Observation:
        return self.observe_all([question])[0]

    def observe_all(self, questions: Sequence[Question]) -> list[Observation]:
        """A step at a time over all the questions, which is much faster: each step's tables stay in the CPU's cache."""
        return self.match_all(self.sift_all(questions))

    def sift_all(self, questions: Sequence[Question]) -> list[Sifted]:
        return self._sift([question_lines(self._abridged(question)) for question in questions])

    def match_all(self, sifted: Sequence[Sifted]) -> list[Observation]:
        posts, evidence, harmless = zip(*sifted, strict=True) if sifted else ((), (), ())
        patterns = list(map(self._patterns.matching, posts))
        signatures = list(map(self._matching_signatures, patterns, evidence, posts))
        phrases = [
            Counter(cause for each in found for cause in self._index.phrases.get(each, ())) for found in patterns
        ]
        outranked, topics = map(self._outranked, signatures), map(topic_of, posts)
        return list(map(Observation, evidence, posts, signatures, phrases, outranked, harmless, topics))

    def _abridged(self, question: Question) -> Question:
        passages = [replace(each, text=abridged(each.text, self._signature_patterns)) for each in question.passages]
        return replace(question, passages=tuple(passages))

    def observe_part(self, observation: Observation, lines: list[Line]) -> Observation:
        """It keeps the thread's subject matter and release, which the part may not repeat."""
        thread = observation.thread
        (part,) = self.match_all(self._sift([list(dict.fromkeys([*lines, *_release_lines(thread)]))]))
        about = {name: getattr(thread.topic, name) for name in ("htcondor", "batch_work")}
        return replace(part, topic=part.topic._replace(**about), whole=thread)

    def _sift(self, lines_by_post: list[list[Line]]) -> list[Sifted]:
        cleaned = list(map(self._without_harmless, lines_by_post))
        return [Sifted(post, evidence_in(post), harmless) for post, harmless in cleaned]

    def _without_harmless(self, lines: list[Line]) -> tuple[SearchableLines, tuple[tuple[Line, str], ...]]:
        post = SearchableLines(lines)
        patterns = self._harmless.matching(post)
        hits = {hit.line: (hit, self._why_harmless[pattern]) for pattern in patterns for hit in post.hits(pattern)}
        if not hits:
            return post, ()
        rests = {line: line._replace(text=line.text.replace(hit.text, ""), parts=()) for line, (hit, _) in hits.items()}
        kept = [rests.get(line, line) for line in lines if line not in rests or self._says_more(rests[line])]
        return SearchableLines(kept), tuple((line, why) for line, (_, why) in hits.items())

    def _signature_patterns(self, post: SearchableLines) -> list[str]:
        return [pattern for pattern in self._patterns.matching(post) if pattern in self._index.signatures]

    def _says_more(self, rest: Line) -> bool:
        """A sentence may go on to the real fault, and a flattened log to its next message."""
        if not rest.is_output:
            return True
        return len(rest.text) > _LONGEST_HARMLESS_TAIL and bool(self._signature_patterns(SearchableLines([rest])))

    def _matching_signatures(
        self, patterns: list[str], evidence: Evidence, post: SearchableLines
    ) -> dict[str, tuple[Signature, ...]]:
        matched: dict[str, list[tuple[int, int, Signature]]] = defaultdict(list)
        facts = [fact_key(fact.kind, value) for fact in evidence.facts for value in fact.matching_values]
        for key in {*patterns, *facts}:
            for cause_id, position in self._index.signatures.get(key, ()):
                signature = self.causes[cause_id].signatures[position]
                if _holds(signature, post):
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
