"""All known causes: the bundled files, with a site's own laid over them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..errors import BadInput
from .cause import Cause, HarmlessLine
from .cause_format import parse_cause
from .parsed_on_demand import ParsedOnDemand
from .patterns import pattern_problem, patterns_of
from .tables import TableError
from .toml_files import line_of, line_of_key, read_toml

BUNDLED_CAUSES = Path(str(files(str(__package__).rpartition(".")[0]) / "causes"))


@dataclass(frozen=True)
class Catalog:
    causes: Mapping[str, Cause]
    """By id, in the order of their ids."""
    harmless: tuple[HarmlessLine, ...]

    def __iter__(self) -> Iterator[Cause]:
        return iter(self.causes.values())


def cause_files(folder: Path) -> dict[str, Path]:
    return {f"{path.parent.name}.{path.stem}": path for path in sorted(folder.glob("*/[!.]*.toml"), key=str)}


def load_catalog(site_causes: Path | None = None) -> Catalog:
    """A mistake in one of the site's files is reported at once."""
    bundled, site_files = bundled_catalog(), cause_files(site_causes) if site_causes else {}
    own = {cause_id: load_site_cause(cause_id, path) for cause_id, path in site_files.items()}
    return Catalog(ParsedOnDemand(bundled.causes, bundled.causes.__getitem__, own), bundled.harmless)


@cache
def bundled_catalog() -> Catalog:
    paths = cause_files(BUNDLED_CAUSES)
    causes = ParsedOnDemand(paths, lambda cause_id: _parse(cause_id, paths[cause_id], read_toml(paths[cause_id])))
    harmless = read_toml(BUNDLED_CAUSES / "harmless.toml")["lines"]
    return Catalog(causes, tuple(HarmlessLine(**line) for line in harmless))


def load_site_cause(cause_id: str, path: Path) -> Cause:
    """A site's file for a bundled id replaces only the keys that it gives."""
    bundled = cause_files(BUNDLED_CAUSES).get(cause_id)
    inherited = {key: value for key, value in read_toml(bundled).items() if key != "format"} if bundled else {}
    cause = _parse(cause_id, path, inherited | read_toml(path), from_site=True)
    for pattern in patterns_of(cause):
        if problem := pattern_problem(pattern):
            raise BadInput(f"{line_of(path, pattern)}: bad pattern {pattern!r}: {problem}")
    return cause


def _parse(cause_id: str, path: Path, values: dict[str, Any], *, from_site: bool = False) -> Cause:
    try:
        return parse_cause(cause_id, values, from_site=from_site)
    except TableError as error:
        raise BadInput(f"{line_of_key(path, error.key)}: {error}") from error
