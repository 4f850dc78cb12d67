"""The patterns of cause files. They are RE2, so no post and no site's pattern can take exponential time."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import re2

from .cause import Cause, Check, checks_of

_USUAL_MEMORY = 1024 * 1024
"""Each of some 5,000 patterns grows an automaton as it meets new text, up to 8 MB if RE2 is left to itself."""


def pattern_options() -> Any:
    options = re2.Options()
    options.case_sensitive = False
    options.never_nl = True
    options.never_capture = True  # Named groups still capture. Finding the others would only take time.
    options.log_errors = False
    return options


def per_line(pattern: str) -> bytes:
    return f"(?m){pattern}".encode()


@cache
def compiled(pattern: str) -> Any:
    """Matches UTF-8 bytes, which spares RE2's wrapper from encoding the whole post again for each pattern."""
    options = pattern_options()
    options.max_mem = _USUAL_MEMORY
    try:
        return re2.compile(per_line(pattern), options)
    except re2.error:
        # A site's own pattern may be too large for that.
        return re2.compile(per_line(pattern), pattern_options())


def pattern_problem(pattern: str) -> str | None:
    try:
        matches_anything = compiled(pattern).search(b"") is not None
    except re2.error as error:
        reason = error.args[0]
        return reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
    return "it matches every post" if matches_anything else None


def patterns_of(cause: Cause) -> Iterator[str]:
    patterns = list(cause.phrases)
    for signature in cause.signatures:
        patterns += [signature.condition.pattern, *signature.requires, *signature.unless]
    for root in cause.roots:
        patterns += [pattern for condition in root.when for pattern in (condition.pattern, condition.just_before)]
    patterns += [question.asked for question in cause.questions]
    return filter(None, [*patterns, *(pattern for check in checks_of(cause) for pattern in patterns_of_check(check))])


def patterns_of_check(check: Check) -> list[str]:
    return [
        check.shown,
        check.only_if,
        *(pattern for outcome in check.outcomes for pattern in (outcome.when, outcome.unless)),
    ]


def matches(pattern: str, text: str) -> bool:
    return bool(pattern) and compiled(pattern).search(text.encode(errors="replace")) is not None
