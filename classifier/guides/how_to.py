"""What the guide finder is told, and what it decides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...corpus.knowledge.cause import ManualSection
from ...corpus.knowledge.guide import Guide
from ..verdict import Verdict


class FaultSigns(NamedTuple):
    """What the search for a fault made of the same post."""

    verdict: Verdict
    cause: str = ""
    """The best cause, whatever the verdict."""
    probability: float = 0.0
    strong_signature: bool = False
    has_output: bool = False
    on_topic: bool = True
    """The post is about HTCondor, or about batch work."""

    @property
    def is_shown(self) -> bool:
        return self.strong_signature or self.has_output


@dataclass(frozen=True)
class HowTo:
    """One of: a guide, two close guides, a name to explain, or only the nearest guide or section of the manual."""

    guides: tuple[Guide, ...] = ()
    name: str = ""
    telling_guide: Guide | None = None
    """The guide whose answer best says what that name is for."""
    nearest: ManualSection | None = None
    nearest_guide: Guide | None = None
    """It is on the question's subject, but says nothing of some of its words."""
    values: Mapping[str, str] = field(default_factory=dict)
    """The asker's own numbers."""
    replaces_fault: bool = False
    """The post reports no fault, though its words point to one."""

    @property
    def answers(self) -> bool:
        return bool(self.guides or self.name)

    @property
    def guide(self) -> str | None:
        """The id of the guide that the reply states."""
        return self.guides[0].id if len(self.guides) == 1 else None
