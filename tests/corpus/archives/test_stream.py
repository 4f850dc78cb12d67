import multiprocessing
import os
import subprocess
import sys

import pytest

from condor_triage.corpus.archives import Tally, map_threads
from condor_triage.corpus.archives.workers import Workers, ordered_map
from tests.corpus.archives.samples import mail, mbox, read, write


@pytest.fixture
def archive(tmp_path):
    mails = [mail(n, f"job {n // 2}", day=n, parent=n - 1 if n % 2 else None) for n in range(2, 402)]
    return write(tmp_path / "list", mbox(*mails[:99], "\0 broken\n", *mails, "\0 broken too\n"))


def process_unless_job_7(threads):
    if any(thread.subject == "job 7" for thread, source in threads):
        raise KeyError("a secret from the post")
    return [os.getpid()] * len(threads)


def die(_):
    os._exit(1)


def test_any_number_of_workers_gives_the_same(archive):
    threads, tally = read(archive)
    assert tally.totals() == "Read 501 messages: 400 in 200 threads, 99 duplicates, 2 skipped."
    assert read(archive, jobs=3) == (threads, tally)


def test_a_thread_that_fails_in_a_worker_is_accounted_for(archive):
    tally = Tally()
    processes = set(map_threads(process_unless_job_7, [archive], tally, jobs=2))
    assert os.getpid() not in processes
    assert tally.totals() == "Read 501 messages: 398 in 199 threads, 99 duplicates, 4 skipped."
    assert "KeyError" in tally.skipped[-1].reason
    assert "secret" not in "".join(tally.lines())


def test_a_later_map_has_the_same_workers_unless_it_can_use_more():
    def after_mapping(count):
        assert list(workers.map(abs, range(count), lambda _: 0)) == list(range(count))
        return {child.pid for child in multiprocessing.active_children()} - others

    others = {child.pid for child in multiprocessing.active_children()}
    with Workers(3) as workers:
        assert not after_mapping(100)
        two, three, again = after_mapping(200), after_mapping(1000), after_mapping(200)
    assert two and two.isdisjoint(three) and again == three
    assert {child.pid for child in multiprocessing.active_children()} <= others


def test_input_is_taken_only_a_little_ahead_of_the_output():
    numbers = iter(range(10_000))
    results = ordered_map(abs, numbers, 2, lambda _: 0)
    assert next(results) == 0
    assert next(numbers) < 1000


def test_a_killed_worker_stops_the_run():
    with pytest.raises(OSError, match="worker process was killed"):
        list(ordered_map(die, range(200), 2, lambda _: 0))


def test_workers_do_not_outlive_a_killed_parent():
    script = (
        "import os; from condor_triage.corpus.archives.workers import ordered_map\n"
        "for _ in ordered_map(abs, range(9999), 2, abs): os.kill(os.getpid(), 9)"
    )
    # The workers hold the output pipe, so this returns only once they have gone.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).returncode == -9
