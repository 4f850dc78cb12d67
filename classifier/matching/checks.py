"""Finds a check's output in a thread, and reads what it shows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...corpus.knowledge.cause import Check, Outcome
from ...corpus.knowledge.templates import holds, plainly_filled
from ..evidence.commands import Command
from ..evidence.job_ids import could_be_same_job
from ..evidence.lines import Line
from ..evidence.runs import Run
from ..evidence.scanner import SearchableLines
from .groups import groups_of, with_distinct_groups
from .observation import Observation
from .spelling import is_same_command


class CheckResult(NamedTuple):
    check: Check
    outcome: Outcome | None
    """None if the output is of no kind that the check lists."""
    values: Mapping[str, str]
    turn: int


def results_of(checks: Sequence[Check], observation: Observation, values: Mapping[str, str]) -> Iterator[CheckResult]:
    """One for each check whose output the thread shows."""
    for position, check in enumerate(checks):
        runs = _runs_of(check, observation, values)
        # A command that is suggested for two machines has to be shown twice.
        if len(runs) > sum(earlier.run == check.run for earlier in checks[:position]):
            yield result_of(check, runs[-1], values)


def result_of(check: Check, run: Run, values: Mapping[str, str]) -> CheckResult:
    output = SearchableLines(run.output)
    for outcome in check.outcomes:
        hits = output.hits(with_distinct_groups(outcome.when), 1) if outcome.when else []
        if outcome.empty == bool(run.output) or (outcome.when and not hits) or outcome.unless in output:
            continue
        with_groups = {**values, **(groups_of(hits[0]) if hits else {})}
        if not outcome.test or holds(outcome.test, with_groups):
            return CheckResult(check, outcome, with_groups, run.turn)
    return CheckResult(check, None, values, run.turn)


def is_spelling_of(check: Check, typed: str, values: Mapping[str, str]) -> bool:
    return any(is_same_command(typed, plainly_filled(run, values)) for run in (check.run, check.windows) if run)


def _runs_of(check: Check, observation: Observation, values: Mapping[str, str]) -> list[Run]:
    job = values.get("job_id", "")
    runs = [
        run
        for run in observation.runs
        if could_be_same_job(run.command.job, job) and is_spelling_of(check, run.command.text, values)
    ]
    if runs or check.shown not in observation.post:
        return runs
    return [_pasted_without_command(observation.post.hits(check.shown, 20)[-1].line, observation)]


def _pasted_without_command(marker: Line, observation: Observation) -> Run:
    block = marker.block
    lines = [line for line in observation.evidence.lines if line.block.turn == block.turn and line.is_printed]
    alike = [line for line in lines if line.block.command == block.command]
    return Run(Command(""), alike if marker.is_printed else [marker], block.turn)
