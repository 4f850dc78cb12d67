"""Short texts that change whenever a file does, by which the caches know that they are out of date."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

_SOURCE_SUFFIXES = (".py", ".toml", ".json", ".jsonl")


def files_fingerprint(paths_by_name: Mapping[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, path in paths_by_name.items():
        digest.update(os.fsencode(name))
        digest.update(path.read_bytes())
    return digest.hexdigest()


@cache
def package_fingerprint(*parts: str) -> str:
    """Each part is a file or a folder of this package, such as "corpus/threads"."""
    return files_fingerprint({name: path for part in parts for name, path in _sources(part, _located(part))})


def _located(part: str) -> Path:
    top_folder, _, rest = part.partition("/")
    return Path(import_module(f"..{top_folder}", __package__).__path__[0], rest)


def _sources(name: str, path: Path) -> Iterator[tuple[str, Path]]:
    if name.endswith(_SOURCE_SUFFIXES):
        yield name, path
    elif path.name != "__pycache__" and path.is_dir():
        for entry in sorted(path.iterdir(), key=str):
            if not entry.name.startswith("."):
                yield from _sources(f"{name}/{entry.name}", entry)
