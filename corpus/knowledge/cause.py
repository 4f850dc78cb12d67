"""A known cause, as its file describes it. docs/causes.md explains each field."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from .versions import ANY_VERSION, VersionRange

NO_CAUSE = "none"
"""The label of a post that no listed cause fits."""

GENERAL_ROOT = "general"
"""The name for a cause's own advice, as opposed to that of one of its roots."""

MACHINES = ("submit", "execute", "manager", "affected", "peer", "any")
CODE_KINDS = (
    "shadow-exit",
    "starter-exit",
    "daemon-exit",
    "job-exit",
    "hold",
    "vacate",
    "event",
    "job-status",
    "error-stack",
    "errno",
    "signal",
)
COMPARISON_KINDS = ("daemon-absent", "subnets-differ", "loopback-address", "zero-clause")


class Strength(IntEnum):
    HINT = 1
    STRONG = 2
    DECISIVE = 3


@dataclass(frozen=True)
class Condition:
    """Exactly one of a pattern, a fact, the name of a signature, or a test of the post's values."""

    pattern: str = ""
    fact: str = ""
    value: str = ""
    signature: str = ""
    test: str = ""
    just_before: str = ""
    """With a pattern: its line must be timed at most a minute before a line that matches this one."""


@dataclass(frozen=True)
class Signature:
    condition: Condition
    strength: Strength
    requires: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    name: str = ""


class Outcome(NamedTuple):
    """One thing that a check's output can show, and what follows. If nothing does, the next check is asked for."""

    says: str
    example: str
    when: str = ""
    unless: str = ""
    test: str = ""
    empty: bool = False
    root: str = ""
    confirms: bool = False
    cause: str = ""
    suspect: str = ""
    rules_out: tuple[str, ...] = ()

    @property
    def settles(self) -> bool:
        """Whether it shows the check's own cause to be the right one."""
        return not self.cause and (self.confirms or bool(self.root))


@dataclass(frozen=True)
class Check:
    on: str
    run: str
    means: str = ""
    shown: str = ""
    versions: VersionRange = ANY_VERSION
    outcomes: tuple[Outcome, ...] = ()
    windows: str = ""
    """The command in Windows's own spelling."""
    volunteered: bool = False
    """Its output is read if the thread has it, but never asked for."""
    only_if: str = ""
    """A pattern that the post must match for it to be asked for."""


class CommonQuestion(NamedTuple):
    asked: str
    answer: str
    example: str
    roots: tuple[str, ...] = ()


@dataclass(frozen=True)
class ManualSection:
    """A name from the manual's index when `paths` is empty; else a section's path in each series that has it."""

    title: str
    paths: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Root:
    when: tuple[Condition, ...]
    versions: VersionRange
    explanation: str | None
    checks: tuple[Check, ...] | None
    fix: str | None
    manual: tuple[ManualSection, ...] | None
    name: str = ""
    for_admin: bool | None = None
    if_no_help: str | None = None
    by_name_only: bool = False
    """It has no `when`, and is reached from a check's outcome or from the cause's `next`."""


@dataclass(frozen=True)
class VersionNote:
    versions: VersionRange
    text: str
    roots: tuple[str, ...] = ()


@dataclass(frozen=True)
class Link:
    title: str
    url: str


@dataclass(frozen=True)
class Cause:
    id: str
    title: str
    description: str
    explanation: str
    fix: str
    checks: tuple[Check, ...] = ()
    ask: Check | None = None
    manual: tuple[ManualSection, ...] = ()
    codes: tuple[str, ...] = ()
    signatures: tuple[Signature, ...] = ()
    phrases: tuple[str, ...] = ()
    outranks: tuple[str, ...] = ()
    generic: bool = False
    roots: tuple[Root, ...] = ()
    version_notes: tuple[VersionNote, ...] = ()
    must_match: tuple[str, ...] = ()
    must_not_match: tuple[str, ...] = ()
    local_advice: str = ""
    links: tuple[Link, ...] = ()
    muted: bool = False
    from_site: bool = False
    symptoms: tuple[str, ...] = ()
    questions: tuple[CommonQuestion, ...] = ()
    for_admin: bool = False
    worth_trying: str = ""
    if_no_help: str = ""
    next: tuple[str, ...] = ()

    @property
    def family(self) -> str:
        return self.id.partition(".")[0]

    def root_named(self, name: str) -> Root | None:
        return next((root for root in self.roots if name and root.name == name), None)

    def part(self, name: str, root: Root | None) -> Any:
        """The root's own explanation, fix and so on, if it has one, and else the cause's."""
        given = getattr(root, name, None)
        return getattr(self, name) if given is None else given

    def is_named_in(self, ids: tuple[str, ...]) -> bool:
        return self.id in ids or f"{self.family}.*" in ids


@dataclass(frozen=True)
class HarmlessLine:
    pattern: str
    why: str
    example: str


def checks_of(cause: Cause) -> list[Check]:
    in_roots = (check for root in cause.roots for check in root.checks or ())
    return [*cause.checks, *([cause.ask] if cause.ask else []), *in_roots]


def texts_of(cause: Cause) -> list[str]:
    """Every template that can reach a reply."""
    texts = [cause.explanation, cause.fix, cause.local_advice, *(note.text for note in cause.version_notes)]
    texts += [cause.worth_trying, cause.if_no_help, *(question.answer for question in cause.questions)]
    texts += [text for root in cause.roots for text in (root.explanation, root.fix, root.if_no_help) if text]
    return list(filter(None, [*texts, *(text for check in checks_of(cause) for text in texts_of_check(check))]))


def texts_of_check(check: Check) -> list[str]:
    return [check.run, check.means, check.windows, *(outcome.says for outcome in check.outcomes)]
