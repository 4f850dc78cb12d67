"""Which of a cause's roots a post shows, and the lines that decide it."""

import re
from collections.abc import Mapping
from dataclasses import replace

from ...corpus.knowledge.cause import Cause, Condition, Root, Signature, Strength
from ...corpus.knowledge.templates import holds
from ...corpus.knowledge.versions import CURRENT
from ..evidence import Evidence, Line
from ..evidence.blocks import Kind
from ..evidence.names import seconds_between
from ..evidence.scanner import Hit
from .groups import with_distinct_groups
from .observation import Observation

_MOST_HITS = 12
_JUST_BEFORE_SECONDS = 60
_DENIAL = re.compile(r"\b(?:no|(?:is|was|are|'s)(?: not|n't)(?: an?| the)?|(?:not|n't) (?:use|using|have) any) $")
_BARE_CODES = re.compile(r"Code \d+ Subcode -?\d+")


def signature_hits(cause: Cause, observation: Observation, *, hints_too: bool = False) -> list[list[Hit]]:
    """For each signature that matched, strongest first. Hints count only if there is nothing better."""
    matched = observation.signatures.get(cause.id, ())
    strong = [each for each in matched if each.strength > Strength.HINT or hints_too] or matched
    return [_best_first(_hits_of(each.condition, observation)) for each in strong]


def root_shown(cause: Cause, observation: Observation, values: Mapping[str, str]) -> tuple[Root | None, list[Hit]]:
    matched = observation.signatures.get(cause.id, ())
    version = observation.evidence.version or CURRENT
    for root in (root for root in cause.roots if not root.by_name_only and version in root.versions):
        names = {condition.signature for condition in root.when} - {""}
        conditions = [condition for condition in root.when if condition.pattern or condition.fact]
        conditions += [signature.condition for signature in matched if signature.name in names]
        affirmed = ([hit for hit in _hits_of(each, observation) if not _is_denied(hit)] for each in conditions)
        hits = [hit for found in affirmed for hit in _best_first(found)[:1]]
        if hits or not root.when or any(holds(each.test, values) for each in root.when if each.test):
            return root, hits
    return None, []


def deciding_hits(cause: Cause, observation: Observation, root_hits: list[Hit]) -> list[Hit]:
    """The line that picked the root leads if a signature matched it too, and otherwise comes second."""
    root_lines = {hit.line for hit in root_hits}
    hits = sorted(
        (found[0] for found in signature_hits(cause, observation)), key=lambda hit: hit.line not in root_lines
    )
    hits[1:1] = [hit for hit in root_hits[:1] if hits and hit.line.is_printed]
    unquotable = _unquotable_lines(observation.evidence, observation.signatures.get(cause.id, ()))
    return [_with_its_reason(hit, observation) for hit in hits if hit.line not in unquotable]


def _is_denied(hit: Hit) -> bool:
    """As in "there are no old processes", which speaks against the root that its words would pick."""
    before = hit.line.text[: max(hit.line.text.find(hit.text), 0)]
    return not hit.line.is_output and bool(_DENIAL.search(before[-30:]))


def _best_first(hits: list[Hit]) -> list[Hit]:
    """Output before a sentence about it, and the newest turn's before older ones."""
    return sorted(hits, key=lambda hit: (not hit.line.is_printed, -hit.line.block.turn))


def _hits_of(condition: Condition, observation: Observation) -> list[Hit]:
    pattern = with_distinct_groups(condition.pattern)
    hits = observation.post.hits(pattern, _MOST_HITS) if pattern else observation.hits(condition, _MOST_HITS)
    if not condition.just_before:
        return hits
    later = observation.post.hits(condition.just_before, _MOST_HITS)
    gaps = ((hit, seconds_between(hit.line.text, other.line.text)) for hit in hits for other in later)
    return [hit for hit, seconds in gaps if seconds is not None and 0 <= seconds <= _JUST_BEFORE_SECONDS]


def _unquotable_lines(evidence: Evidence, signatures: tuple[Signature, ...]) -> set[Line]:
    """No one row of a listing shows that a daemon is absent, and a sentence that mentions a code is not a message."""
    facts = (fact for each in signatures for fact in evidence.of_kind(each.condition.fact, each.condition.value))
    rows = {fact.line for fact in evidence.of_kind("daemon-absent")}
    only_codes = not any(each.condition.pattern for each in signatures)
    return rows | {fact.line for fact in facts if only_codes and not fact.line.is_output}


def _with_its_reason(hit: Hit, observation: Observation) -> Hit:
    """A bare "Code 26 Subcode 0" stands under the line that explains it, and "Parse error in expression:" above it."""
    line, lines = hit.line, observation.evidence.lines
    if _BARE_CODES.fullmatch(line.text) and (at := lines.index(line)) and lines[at - 1].is_printed:
        return replace(hit, line=lines[at - 1], text=lines[at - 1].text)
    if line.text.endswith(":") and (rest := lines[lines.index(line) + 1 :]) and _is_continuation(rest[0], hit):
        whole = line._replace(text=f"{line.text} {rest[0].text}", shown=f"{line.shown} {rest[0].text}", is_output=True)
        return replace(hit, line=whole)
    return hit


def _is_continuation(following: Line, hit: Hit) -> bool:
    is_message = hit.line.is_output or hit.line.text.rstrip(": ").endswith(hit.text.rstrip(": "))
    return (
        is_message
        and following.is_printed
        and following.text[:1] != "-"
        and following.block.kind not in (Kind.DAEMON_LOG, Kind.EVENT)
    )
