"""A finding: one cause as it shows in one post, with everything that its advice needs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..corpus.knowledge.cause import GENERAL_ROOT, Cause, Check, Root
from ..corpus.knowledge.templates import plainly_filled
from ..corpus.knowledge.versions import CURRENT
from .evidence import Line
from .evidence.scanner import Hit
from .matching.answers import Stated, answers_for
from .matching.checks import CheckResult, is_spelling_of, results_of
from .matching.doubts import failed_attempts
from .matching.observation import Observation
from .matching.position import Position
from .matching.roots import deciding_hits, root_shown, signature_hits
from .matching.values import jobs_of, variables_from
from .proofs import Proof
from .thread.history import NO_HISTORY, History

_MOST_CHECKS = 2
_MOST_PROSE = 6000
_OWN_QUESTION = re.compile(r"(?:[A-Z][a-z']+) (?:[\w']+ ){0,3}(?:I|we|my|our|it|that)\b[^:=]*$")
# A request can be raised again, and most other tools only finish a fix or look at it.
_REMEDY = re.compile(
    r"\b(?!request_|condor_(?!reconfig|restart|token_create|store_cred))"
    r"(?:[A-Za-z]+_[A-Za-z_]+(?![\w./])|chmod|chown|mkdir|dos2unix|getenv|kinit|voms-proxy-init|firewall-cmd)"
)
_FROM_WHOLE_THREAD = ("user", "submit_host", "manager_host", "submit_file", "dag_file")


@dataclass(frozen=True)
class Finding:
    cause: Cause
    root: Root | None
    probability: float
    observation: Observation
    deciding: tuple[Hit, ...]
    """The matches that are worth quoting, most telling first."""
    root_lines: frozenset[Line]
    """Those that picked the root."""
    values: Mapping[str, str]
    jobs: tuple[str, ...]
    """Every job that has this fault. Commands are for the first."""
    position: Position
    results: tuple[CheckResult, ...]
    """What the checks that the thread shows have shown."""
    checks: tuple[Check, ...]
    """Those still worth running, as this asker can run them."""
    admin_check: Check | None
    """The first that takes a login which the asker lacks."""
    ask: Check | None
    """The output to ask for, if the cause is only suspected."""
    history: History
    proofs: tuple[Proof, ...] = ()
    """If a reader has proved it; their wording then replaces the cause's."""
    is_open: bool = True
    is_only_fault: bool = True

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """To the asker's own questions."""
        stated = Stated(
            cause=self.cause,
            root_name=self.root.name if self.root else GENERAL_ROOT,
            explanation="\n".join([self._text("explanation"), *(hit.line.text for hit in self.deciding)]),
            fix=self.fix,
            is_held=self.is_open and self.observation.is_held,
            is_only_fault=self.is_only_fault,
            harmless=tuple(line.text for line, _ in self.observation.harmless),
        )
        return answers_for(self.prose, stated)

    @cached_property
    def prose(self) -> str:
        return unanswered_prose(self.observation, self.history)

    @property
    def fix(self) -> str:
        """For comparing with other advice. A proof's is worded elsewhere."""
        return "" if self.proofs else self._text("fix")

    @property
    def already_tried(self) -> str:
        """The command or setting that the fix begins with, if a first post says that it didn't help."""
        attempts = [] if self.history.answers else failed_attempts(self.prose)
        remedy = _REMEDY.search(self.fix) if attempts else None
        return remedy[0] if remedy and any(remedy[0].lower() in each.lower() for each in attempts) else ""

    @property
    def root_name(self) -> str:
        return self.proofs[0].rule if self.proofs else self.root.name if self.root else GENERAL_ROOT

    @property
    def job(self) -> str:
        return self.values.get("job_id", "")

    @property
    def host(self) -> str:
        return next(filter(None, (self.values.get(f"{role}_host") for role in ("affected", "execute", "submit"))), "")

    @property
    def needs_admin(self) -> bool:
        return self.position.has_no_root and self.cause.part("for_admin", self.root)

    def _text(self, name: str) -> str:
        return plainly_filled(self.cause.part(name, self.root), self.values)


def finding_for(
    cause: Cause, observation: Observation, probability: float = 1.0, history: History = NO_HISTORY, root_name: str = ""
) -> Finding:
    """`root_name` sets the root, whatever the post shows."""
    values = _values(cause, observation, [])
    root, root_hits = root_shown(cause, observation, values)
    if root_name and root_name != (root.name if root else GENERAL_ROOT):
        root, root_hits = cause.root_named(root_name), []
    if root_hits:
        values = _values(cause, observation, root_hits)
    checks: tuple[Check, ...] = cause.part("checks", root)
    results = list(results_of(checks, observation, values))
    asked = list(results_of([cause.ask], observation, values)) if cause.ask else []
    results += asked if not root else []
    # A check that settles the root leaves only that root's own checks, which may settle it further.
    while settling := _settling(results, checks if root else (*checks, cause.ask)):
        outcome, values = settling.outcome, settling.values
        named = cause.root_named(outcome.root) if outcome else None
        checks = (named.checks or ()) if named and named is not root else ()
        root = named or root
        checks = tuple(check for check in checks if all(check != each.check for each in results))
        results += results_of(checks, observation, values)
        if not checks:
            break
    shown = [each.check for each in (*results, *asked)]
    unshown = [check for check in checks if check not in shown]
    remaining = worth_asking(unshown, observation, values, history)
    asks = worth_asking([cause.ask] if cause.ask and not asked else [], observation, values, history)
    every_hit = [hit for found in signature_hits(cause, observation) for hit in found]
    return Finding(
        cause=cause,
        root=root,
        probability=probability,
        observation=observation,
        deciding=tuple(deciding_hits(cause, observation, root_hits)),
        root_lines=frozenset(hit.line for hit in root_hits),
        values=values,
        jobs=tuple(dict.fromkeys(filter(None, [values["job_id"], *jobs_of(observation.evidence, every_hit)]))),
        position=observation.position,
        results=tuple(results),
        checks=tuple(remaining[:_MOST_CHECKS]),
        admin_check=next(iter(_beyond_reach(unshown, observation, values, history)), None),
        ask=next(iter([*asks, *remaining]), None),
        history=history,
    )


def unanswered_prose(observation: Observation, history: History) -> str:
    """What the asker has written since they were last answered."""
    lines = observation.thread.evidence.lines
    since = max((line.block.turn for line in lines), default=0) if history.answers else 0
    written = (_question_in(line) if line.is_output else line.text for line in lines if line.block.turn >= since)
    return "\n".join(filter(None, written))[-_MOST_PROSE:]


def _question_in(output: Line) -> str:
    """One that is typed straight under a paste is taken for part of it."""
    last = output.parts[-1] if output.parts else output.text
    return last if last.endswith("?") and _OWN_QUESTION.match(last) else ""


def worth_asking(
    checks: Iterable[Check], observation: Observation, values: Mapping[str, str], history: History
) -> list[Check]:
    """Those that fit the asker's release and position, and that nobody has asked for yet."""
    return list(filter(None, map(observation.position.adapted, _unasked(checks, observation, values, history))))


def _beyond_reach(
    checks: Iterable[Check], observation: Observation, values: Mapping[str, str], history: History
) -> list[Check]:
    position = observation.position
    if not position.has_no_root:
        return []
    theirs = [check for check in _unasked(checks, observation, values, history) if not position.adapted(check)]
    return list(filter(None, map(position._replace(has_no_root=False).adapted, theirs)))


def _unasked(
    checks: Iterable[Check], observation: Observation, values: Mapping[str, str], history: History
) -> list[Check]:
    version = observation.evidence.version or CURRENT
    return [
        check
        for check in checks
        if not check.volunteered
        and version in check.versions
        and (not check.only_if or check.only_if in observation.post)
        and not any(is_spelling_of(check, each, values) for each in history.commands)
    ]


def _settling(results: list[CheckResult], checks: tuple[Check | None, ...]) -> CheckResult | None:
    settling = [each for each in results if each.check in checks and each.outcome and each.outcome.settles]
    return max(settling, key=lambda each: each.turn, default=None)


def _values(cause: Cause, observation: Observation, root_hits: list[Hit]) -> dict[str, str]:
    deciding = deciding_hits(cause, observation, root_hits)
    firsts = [found[0] for found in signature_hits(cause, observation, hints_too=True)]
    # One failure prints several lines. The strongest signature's own repeats are the separate episodes.
    episodes = next((hits for hits in signature_hits(cause, observation) if hits[0].line.is_output), [])
    values = variables_from(observation.evidence, [*root_hits, *deciding, *firsts], episodes)
    held = {"held": "yes" if observation.is_held else ""}
    if observation.whole:
        of_thread = variables_from(observation.whole.evidence, [], [])
        values |= {name: of_thread[name] for name in _FROM_WHOLE_THREAD if not values[name]}
    return {**observation.shown_values(values["job_id"]), **observation.position.values, **held, **values}
