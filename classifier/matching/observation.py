"""A post as it was read against the catalog: its evidence, and the signatures and phrases that it matches."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial

from ...corpus.knowledge.cause import Condition, Signature, Strength
from ..evidence import Evidence, Line
from ..evidence.runs import Run, runs_in
from ..evidence.scanner import Hit, SearchableLines
from ..evidence.shown_values import shown_values
from .position import Position, position_of
from .symptoms import is_held
from .topic import Topic

_MOST_LINES = 60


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
