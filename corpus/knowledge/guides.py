"""All known guides: the bundled files, with a site's own laid over them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import BadInput
from .catalog import BUNDLED_CAUSES, cause_files
from .guide import Guide
from .guide_format import parse_guide
from .parsed_on_demand import ParsedOnDemand
from .tables import TableError
from .toml_files import line_of_key, read_toml

BUNDLED_GUIDES = BUNDLED_CAUSES.with_name("guides")


def guide_files(folder: Path | None) -> dict[str, Path]:
    """Guides are laid out as causes are: AREA/NAME.toml has the id AREA.NAME."""
    return cause_files(folder) if folder else {}


def load_guides(site_folder: Path | None = None) -> Mapping[str, Guide]:
    """By id, in the order of their ids. A mistake in one of the site's files is reported at once."""
    paths = guide_files(BUNDLED_GUIDES)
    own = {
        guide_id: _site_guide(guide_id, path, paths.get(guide_id))
        for guide_id, path in guide_files(site_folder).items()
    }
    return ParsedOnDemand(paths, lambda guide_id: _parse(guide_id, paths[guide_id], read_toml(paths[guide_id])), own)


def _site_guide(guide_id: str, path: Path, bundled: Path | None) -> Guide:
    """A site's file for a bundled id replaces only the keys that it gives."""
    site_causes = path.parents[2] / "causes"
    if guide_id in cause_files(BUNDLED_CAUSES) or guide_id in cause_files(site_causes):
        raise BadInput(f"{path}: {guide_id} is the id of a cause, and a label must mean one thing; rename the file")
    inherited = read_toml(bundled) if bundled else {}
    inherited.pop("format", None)
    return _parse(guide_id, path, inherited | read_toml(path), from_site=True)


def _parse(guide_id: str, path: Path, values: dict[str, Any], *, from_site: bool = False) -> Guide:
    try:
        return parse_guide(guide_id, values, from_site=from_site)
    except TableError as error:
        raise BadInput(f"{line_of_key(path, error.key)}: {error}") from error
