"""Links into the manual of the poster's own release series."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from ..corpus.knowledge.cause import Link, ManualSection
from ..corpus.knowledge.versions import Version

MANUAL = "https://htcondor.readthedocs.io/en"
SERIES = ("23.0", "24.0", "25.0")
NEWEST = SERIES[-1]


@dataclass(frozen=True)
class IndexEntry:
    kind: str
    name: str
    path: str
    series: tuple[str, ...]


@cache
def manual_index() -> tuple[IndexEntry, ...]:
    return tuple(map(_entry, _rows()))


@cache
def _rows() -> list[list[str]]:
    return [line.split("\t") for line in (files(str(__package__)) / "indexes" / "manual.tsv").read_text().splitlines()]


def _entry(row: list[str]) -> IndexEntry:
    kind, name, path, series = row
    return IndexEntry(kind, name, path, tuple(series.split()))


def find_entry(name: str) -> IndexEntry | None:
    """HTCondor's names ignore case, but case tells the setting RANK from the submit command rank."""
    wanted = name.lower()
    entries = [_entry(row) for row in _rows() if row[1].lower() == wanted]
    return next((entry for entry in entries if entry.name == name), entries[0] if entries else None)


def series_of(version: Version | None) -> str:
    series = f"{version[0]}.0" if version else NEWEST
    return series if series in SERIES else NEWEST


@cache
def link_to(section: ManualSection, series: str = NEWEST) -> Link | None:
    """Falls back to the newest manual that has the section; None for a name that no manual has."""
    paths = dict(section.paths)
    if not paths and (entry := find_entry(section.title)):
        paths = dict.fromkeys(entry.series, entry.path)
    if not paths:
        return None
    series = series if series in paths else max(paths)
    return Link(section.title, f"{MANUAL}/{series}/{quote(paths[series], safe='/#*')}")
