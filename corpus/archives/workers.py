"""A map over worker processes that keeps the order and never holds more than a few chunks."""

import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_CHUNK_ITEMS = 128
_CHUNK_BYTES = 1024 * 1024
_CHUNKS_PER_WORKER = 3


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(function: Callable[[T], R], items: Iterable[T], jobs: int, size_of: Callable[[T], int]) -> Iterator[R]:
    with Workers(jobs) as workers:
        yield from workers.map(function, items, size_of)


def ordered_chunk_map(
    function: Callable[[list[T]], list[R]], items: Iterable[T], jobs: int, size_of: Callable[[T], int]
) -> Iterator[R]:
    with Workers(jobs) as workers:
        yield from workers.map_chunks(function, items, size_of)


class Workers(AbstractContextManager["Workers"]):
    """They start with the first map that needs them, and serve later ones, so they inherit none of its results."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool: ProcessPoolExecutor | None = None
        self._running = 0

    def __exit__(self, *_: object) -> None:
        self._stop()

    def map(self, function: Callable[[T], R], items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[R]:
        return self.map_chunks(partial(_map_chunk, function), items, size_of)

    def map_chunks(
        self, function: Callable[[list[T]], list[R]], items: Iterable[T], size_of: Callable[[T], int]
    ) -> Iterator[R]:
        chunks = _chunks(items, size_of)
        first = list(islice(chunks, self._jobs))
        # A small input is done before workers would have started.
        if len(first) < 2:
            yield from chain.from_iterable(map(function, chain(first, chunks)))
            return
        pool = self._at_least(len(first))
        pending: deque[Future[list[R]]] = deque()
        try:
            for chunk in chain(first, chunks):
                pending.append(pool.submit(function, chunk))
                if len(pending) >= _CHUNKS_PER_WORKER * self._jobs:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenProcessPool as error:
            raise OSError("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from error

    def _at_least(self, count: int) -> ProcessPoolExecutor:
        if not self._pool or self._running < count:
            self._stop()
            self._pool, self._running = ProcessPoolExecutor(count, initializer=_start_worker), count
        return self._pool

    def _stop(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _chunks(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    chunk, size = [], 0
    for item in items:
        chunk.append(item)
        size += size_of(item)
        if len(chunk) == _CHUNK_ITEMS or size >= _CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _map_chunk(function: Callable[[T], R], chunk: list[T]) -> list[R]:
    return [function(item) for item in chunk]


def _start_worker() -> None:
    # The collector would otherwise write to, and so copy, every page that was inherited from the parent.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A killed parent can't tell its workers, which would wait for their next chunk for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
