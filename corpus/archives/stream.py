"""Threads from paths, in two passes: parse every message into a temporary file, then read each thread back."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..errors import BadInput
from ..posts import Thread
from ..reading import input_name
from .items import Item, skipped_for
from .recognise import items_of
from .scratch import scratch_file
from .spool import Packed, Parsed, Spool, parsed_message, parsed_row, unpacked_thread
from .tally import Skipped, Tally
from .workers import Workers

R = TypeVar("R")

ChunkFunction = Callable[[Sequence[tuple[Thread, str]]], Sequence[R]]
"""Takes threads, each with the name of its place in the input, and gives one result for each."""

Progress = Callable[[int, int | None], None]
"""Called with the messages read so far and None, and later with the threads done and their total."""


def read_threads(
    paths: Sequence[str | Path], tally: Tally, *, jobs: int = 1, progress: Progress | None = None
) -> Iterator[Thread]:
    """Rows in their order, then threads of mail and Slack, oldest first. `tally` is complete when the last is out.

    Raises BadInput, before the first thread, if a path is missing or there is no usable message at all.
    """
    with scratch_file() as file:
        with Workers(jobs) as workers:
            spool = _filled(Spool(file, tally), paths, workers, progress, None)
        yield from _results(spool, _itself, Workers(1), progress)


def map_threads(
    function: ChunkFunction[R],
    paths: Sequence[str | Path],
    tally: Tally,
    *,
    jobs: int = 1,
    progress: Progress | None = None,
    leave_out: Path | None = None,
) -> Generator[R, None, None]:
    """One result for each thread of `read_threads`, from a `function` that is given a few dozen at a time.

    The workers call it, so it and its results must pickle. A thread for which it fails is skipped.
    `leave_out` is a file to ignore in a folder, such as an earlier output.
    """
    with scratch_file() as file, Workers(jobs) as workers:
        spool = _filled(Spool(file, tally), paths, workers, progress, leave_out)
        yield from _results(spool, function, workers, progress)


def check_paths(paths: Sequence[str | Path]) -> None:
    """Reading does this too. Call it first to report a typing error before anything slow."""
    for path in paths:
        if str(path) != "-" and not Path(path).exists():
            raise BadInput(f"{path}: No such file or directory")


def _filled(
    spool: Spool, paths: Sequence[str | Path], workers: Workers, progress: Progress | None, leave_out: Path | None
) -> Spool:
    tally = spool.tally
    check_paths(paths)
    for results in workers.map(_parse, items_of(paths, tally, leave_out), _size_of_item):
        for result in results:
            if isinstance(result, Skipped):
                tally.skipped.append(result)
            else:
                spool.add(result)
        if progress:
            progress(tally.messages, None)
    if spool.is_empty:
        raise BadInput(_why_nothing(paths, tally))
    return spool


def _why_nothing(paths: Sequence[str | Path], tally: Tally) -> str:
    if not (broken := [skipped for skipped in tally.skipped if not skipped.routine]):
        return f"{', '.join(input_name(str(path)) for path in paths)}: holds no messages"
    return str(broken[0]) + (f" (and the other {len(broken) - 1:,} can't be read either)" if broken[1:] else "")


def _size_of_item(item: Item | Skipped) -> int:
    return item.size if isinstance(item, Item) else 0


def _parse(item: Item | Skipped) -> Sequence[Parsed | Skipped]:
    if isinstance(item, Skipped):
        return [item]
    try:
        found = item.parse()
        if isinstance(found, Thread):
            return [parsed_row(item.name, found)]
        return [parsed_message(item.name, post, private=item.private) for post in found]
    except Exception as error:  # Whatever one message does to a parser, the run goes on.
        return [_failure(item.name, error)]


def _failure(name: str, error: Exception) -> Skipped:
    if isinstance(error, BadInput):
        return skipped_for(name, error)
    # The error's own text may quote the post, secrets included.
    return Skipped(name, f"failed with {type(error).__name__}, which is a fault in condor-triage")


def _results(spool: Spool, function: ChunkFunction[R], workers: Workers, progress: Progress | None) -> Iterator[R]:
    threads = spool.threads()
    loaded = ([spool.load(stored) for stored in members] for members in threads)
    outcomes = workers.map_chunks(partial(_apply, function), loaded, _size_of_thread)
    for done, (members, outcome) in enumerate(zip(threads, outcomes, strict=True), 1):
        if progress:
            progress(done, len(threads))
        if isinstance(outcome, Skipped):
            spool.tally.used -= len(members)
            spool.tally.skipped += [replace(outcome, name=stored.name) for stored in members]
        else:
            spool.tally.threads += 1
            yield outcome


def _size_of_thread(members: list[Packed]) -> int:
    return sum(len(member.pickled) for member in members)


def _apply(function: ChunkFunction[R], chunk: list[list[Packed]]) -> list[R | Skipped]:
    try:
        return list(function([(unpacked_thread(members), members[0].name) for members in chunk]))
    except Exception as error:
        if len(chunk) == 1:
            return [_failure(chunk[0][0].name, error)]
    return [outcome for members in chunk for outcome in _apply(function, [members])]


def _itself(chunk: Sequence[tuple[Thread, str]]) -> list[Thread]:
    return [thread for thread, _ in chunk]
