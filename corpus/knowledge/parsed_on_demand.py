"""A reply needs a few of the hundreds of bundled causes and guides, so a file is parsed only when it is needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


class ParsedOnDemand(Mapping[str, T]):
    """By id, in the order of the ids. What is in `ready` is never parsed."""

    def __init__(self, ids: Iterable[str], parse: Callable[[str], T], ready: Mapping[str, T] | None = None) -> None:
        self._parse = parse
        self._parsed = dict(ready or {})
        self._ids = dict.fromkeys(sorted({*ids, *self._parsed}))

    def __getitem__(self, key: str) -> T:
        if key in self._parsed:
            return self._parsed[key]
        # Two threads may both parse it, and must end up with the same object.
        return self._parsed.setdefault(key, self._parse(key))

    def __contains__(self, key: object) -> bool:
        return key in self._ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)
