"""A whole run: paths in, rows out in one format, and the account of it."""

import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from ...corpus.archives import Progress, Tally, counted, map_threads
from ...corpus.knowledge.guides import load_guides
from ...corpus.posts import Thread
from ..collector import collect_seldom
from ..home import Home
from ..triage import Triage
from .csv_output import write_csv
from .jsonl_output import write_jsonl
from .marks import known_marks
from .report import write_report
from .rows import LeftOut, Row, Selection, rows_for
from .table_output import write_table

# Forked workers inherit the run's model; where processes are spawned, each loads its own from the cache.
_loaded: dict[Home, Triage] = {}


@dataclass
class Summary:
    tally: Tally = field(default_factory=Tally)
    verdicts: Counter[str] = field(default_factory=Counter)
    left_out: Counter[LeftOut] = field(default_factory=Counter)
    unanswered: int = 0
    kept_undated: int = 0

    def lines(self) -> list[str]:
        verdicts = ", ".join(f"{self.verdicts[name]:,} {name}" for name in ("diagnosed", "unsure", "out-of-scope"))
        left_out = " and ".join(f"{self.left_out[why]:,} {why.value}" for why in LeftOut if self.left_out[why])
        return [
            *self.tally.lines(),
            *([f"Left out as asked: {left_out}."] if left_out else []),
            *(
                [f"Kept despite --since: {counted(self.kept_undated, 'thread')} with no date."]
                * bool(self.kept_undated)
            ),
            f"Wrote {counted(self.verdicts.total(), 'row')}: {verdicts}; {self.unanswered:,} unanswered.",
        ]


def run_batch(
    paths: Sequence[str | Path],
    out: TextIO,
    output_format: str,
    *,
    home: Home,
    selection: Selection,
    jobs: int = 1,
    progress: Progress | None = None,
    leave_out: Path | None = None,
) -> Summary:
    summary = Summary()
    work = partial(_rows_in_worker, home, selection)
    outcomes = map_threads(work, paths, summary.tally, jobs=jobs, progress=progress, leave_out=leave_out)
    writers: dict[str, Callable[[Iterable[Row], TextIO], None]] = {
        "table": write_table,
        "jsonl": write_jsonl,
        "csv": write_csv,
        "html": partial(_write_report, home, paths, summary),
    }
    with closing(outcomes):
        # Bad input shows at the first row, and by then not even a header must have been written.
        rows = _counted(outcomes, summary, selection)
        writers[output_format](chain(list(islice(rows, 1)), rows), out)
    return summary


def load_model(home: Home) -> None:
    """Call it before a run: it may train, which has a progress display of its own."""
    _loaded.clear()
    _loaded[home] = Triage.load(home)
    _loaded[home].read_every_cause()
    # The model and the causes last for the whole run, so the collector needn't walk them again and again.
    gc.freeze()
    collect_seldom()


def _triage(home: Home) -> Triage:
    if home not in _loaded:
        load_model(home)
    return _loaded[home]


def _write_report(home: Home, paths: Sequence[str | Path], summary: Summary, rows: Iterable[Row], out: TextIO) -> None:
    titles = {cause.id: cause.title for cause in _triage(home).catalog}
    guides = {guide.id: guide.title for guide in load_guides(home.guides).values()}
    marks = known_marks(home)
    write_report(rows, out, titles=titles, guide_titles=guides, marks=marks, paths=paths, account=summary.lines)


def _rows_in_worker(home: Home, selection: Selection, threads: Sequence[tuple[Thread, str]]) -> list[Row | LeftOut]:
    return rows_for(threads, _triage(home), selection)


def _counted(outcomes: Iterable[Row | LeftOut], summary: Summary, selection: Selection) -> Iterator[Row]:
    for outcome in outcomes:
        if isinstance(outcome, LeftOut):
            summary.left_out[outcome] += 1
            continue
        summary.verdicts[outcome.record["verdict"]] += 1
        summary.unanswered += not outcome.record["answered"]
        summary.kept_undated += bool(selection.since and not outcome.record["date"])
        yield outcome
