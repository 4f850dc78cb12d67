"""The guide file format: a parsed TOML table becomes a Guide."""

import re
from typing import Any

from .cause import MACHINES, VersionNote
from .cause_format import link_in, manual_in
from .check_format import versions_in
from .guide import AUDIENCES, PART_KINDS, VALUE_NAMES, Guide, RecipePart
from .tables import Table, TableError

FORMAT = 1
PLACEHOLDER = re.compile(r"\{\{ *(\w+) *\}\}")

_GUIDE_KEYS = (
    *("format", "title", "audience", "answer", "phrasings", "about", "also_about", "recipe", "values", "trap"),
    *("version_notes", "manual", "local_advice", "links", "muted"),
)
_PART_KEYS = ("kind", "text", "say", "on", "restart", "versions")


def parse_guide(guide_id: str, values: dict[str, Any], *, from_site: bool = False) -> Guide:
    if isinstance(found := values.get("format"), int) and found > FORMAT:
        raise TableError("format", f"{found} is from a newer release; this one reads format {FORMAT}")
    table = Table(values, _GUIDE_KEYS)
    table.get("format", int)
    defaults = Table(values.get("values", {}), VALUE_NAMES, "values").values
    guide = Guide(
        id=guide_id,
        title=table.get("title", str),
        answer=table.get("answer", str),
        phrasings=table.texts("phrasings"),
        about=table.texts("about"),
        also_about=table.texts("also_about"),
        audience=table.choice("audience", AUDIENCES) if "audience" in table else "user",
        recipe=tuple(_part(entry) for entry in table.tables("recipe", _PART_KEYS)),
        values=tuple((name, str(value)) for name, value in defaults.items()),
        trap=table.get("trap", str, ""),
        version_notes=tuple(
            VersionNote(versions_in(note), note.get("text", str))
            for note in table.tables("version_notes", ("versions", "text"))
        ),
        manual=manual_in(table),
        local_advice=table.get("local_advice", str, ""),
        links=tuple(link_in(entry) for entry in table.tables("links", ("title", "url"))),
        muted=table.get("muted", bool, False),
        from_site=from_site,
    )
    if not guide.phrasings:
        raise table.error("phrasings", "is missing; list the ways in which people ask for this")
    if unset := {name for text in guide.texts for name in PLACEHOLDER.findall(text)} - defaults.keys():
        raise table.error("values", f"needs a value to show for {', '.join(sorted(unset))}")
    return guide


def _part(table: Table) -> RecipePart:
    return RecipePart(
        kind=table.choice("kind", PART_KINDS),
        text=table.get("text", str).strip("\n"),
        say=table.get("say", str, ""),
        on=table.choice("on", MACHINES) if "on" in table else "any",
        restart=table.get("restart", bool, False),
        versions=versions_in(table),
    )
