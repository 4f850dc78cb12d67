"""Short texts that change whenever a file does, by which the caches know that they are out of date."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from io import FileIO
from pathlib import Path

_SOURCE_SUFFIXES = (".py", ".toml", ".json", ".jsonl")


def files_fingerprint(paths_by_name: Mapping[str, Path | str]) -> str:
    digest = hashlib.sha256()
    for name, path in paths_by_name.items():
        digest.update(os.fsencode(name))
        with FileIO(path) as file:
            digest.update(file.readall())
    return digest.hexdigest()


@cache
def package_fingerprint(*parts: str) -> str:
    """Each part is a file or a folder of this package, such as "corpus/threads"."""
    return files_fingerprint({name: path for part in parts for name, path in _sources(part)})


def _sources(part: str) -> Iterator[tuple[str, str]]:
    """Paths stay strings: making a Path for each of 700 files takes longer than reading them."""
    top_folder, _, rest = part.partition("/")
    start = str(Path(import_module(f"..{top_folder}", __package__).__path__[0], rest))
    if part.endswith(_SOURCE_SUFFIXES):
        yield part, start
    for folder, subfolders, names in os.walk(start):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            if name.endswith(_SOURCE_SUFFIXES) and not name.startswith("."):
                yield f"{part}{folder.removeprefix(start)}/{name}", f"{folder}/{name}"
