"""A how-to guide, as its file describes it. docs/guides.md explains each field."""

from typing import NamedTuple

from .cause import Link, ManualSection, VersionNote
from .versions import ANY_VERSION, VersionRange

AUDIENCES = ("user", "admin")
PART_KINDS = ("submit", "dag", "config", "shell", "script", "python")
VALUE_NAMES = ("job_id", "seconds", "memory_mb", "disk_gb", "cores", "gpus", "jobs", "limit", "times", "hour")
"""What can be read from a question, for a recipe to use."""


class RecipePart(NamedTuple):
    kind: str
    text: str
    say: str = ""
    """The words that lead up to it, if not the usual ones for its kind."""
    on: str = "any"
    restart: bool = False
    """For settings: condor_reconfig is not enough."""
    versions: VersionRange = ANY_VERSION


class Guide(NamedTuple):
    id: str
    title: str
    answer: str
    phrasings: tuple[str, ...]
    about: tuple[str, ...] = ()
    """A question that has none of these words, or their like, is less likely to want this guide."""
    also_about: tuple[str, ...] = ()
    """Likewise, for a guide on where two subjects meet, such as DAGs and mail."""
    audience: str = "user"
    recipe: tuple[RecipePart, ...] = ()
    values: tuple[tuple[str, str], ...] = ()
    """The names that the recipe fills in, each with what it shows when the asker gives none."""
    trap: str = ""
    version_notes: tuple[VersionNote, ...] = ()
    manual: tuple[ManualSection, ...] = ()
    local_advice: str = ""
    links: tuple[Link, ...] = ()
    muted: bool = False
    from_site: bool = False

    @property
    def area(self) -> str:
        return self.id.partition(".")[0]

    @property
    def texts(self) -> list[str]:
        """Every template that can reach a reply."""
        in_recipe = [text for part in self.recipe for text in (part.say, part.text)]
        notes = [note.text for note in self.version_notes]
        return list(filter(None, [self.answer, *in_recipe, self.trap, *notes, self.local_advice]))
