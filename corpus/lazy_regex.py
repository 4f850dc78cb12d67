"""Regular expressions that are compiled when first used. A command loads hundreds, and one post needs half of them."""

import re
from typing import Any, cast


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, for a pattern whose own methods are called. The functions of `re` don't accept it."""
    return cast("re.Pattern[str]", _Uncompiled(pattern, flags))


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Python asks here only for what isn't set, so later calls go straight to the compiled pattern.
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)
        return value
