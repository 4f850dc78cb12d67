"""Who and what a post is about: release, jobs, user, hosts, daemons, addresses and times."""

import re
from collections.abc import Iterator
from itertools import islice

from ...corpus.lazy_regex import regex
from .commands import HOST
from .facts import Fact
from .lines import TIMESTAMP
from .scanner import MOST_FACTS, SearchableLines

__all__ = ["ADDRESS", "HOST", "name_facts", "time_in"]

ADDRESS = re.compile(r"<(\d{1,3}(?:\.\d{1,3}){3}):(\d{1,5})[^>\s]{0,300}>?")

_RELEASE = r"(?P<name>(?:[6-9]|10|2[3-9])\.\d{1,2}(?:\.\d{1,2})?)(?:[^\d.]|\.\D|\.?$)"
# In falling order of trust: an install path often names an older release than the one that runs.
_VERSIONS = (
    rf"\$CondorVersion: {_RELEASE}",
    rf"condor(?:_version| version| release)?(?: is|:|,)? \(?v?(?:ersion )?{_RELEASE}",
    rf"condor(?:-|==|_){_RELEASE}",
)
_HOST = r"(?P<name>[a-z0-9][\w.-]*\w(?:\.\.\.)?)"
_NAMES = {
    "submit-host": (
        r"(?:-- (?:Schedd|Submitter): (?:[\w.-]+@)?|(?:failure at|files? (?:to|from)) access point "
        rf"|submitted from host: <[^>]*alias=){_HOST}"
    ),
    "execute-host": rf"(?:slot\d[\d_]*@(?:[\w-]+@)?|executing on host: <[^>]*alias=){_HOST}",
    "submit-file": r"\b(?:condor_submit|cat) (?P<name>[\w./-]+\.(?:sub|submit|jdl|condor|cmd|job))(?:[^\w.]|\.?$|\. )",
    "dag-file": r"(?P<name>[\w.-]+?\.dag)\b",
    "address": r"<(?P<name>\d{1,3}(?:\.\d{1,3}){3}:\d{1,5})",
}
_USERS = (
    r"^(?P<name>[a-z][\w.-]*) ID: \d+ ",
    r'^Owner = "(?P<name>[\w.-]+)"',
    r"^\d+\.\d+ (?P<name>[a-z][\w.-]*) \d+/\d+ ",
)
_NO_REAL_NAME = regex(r"xxx|\.\.|\.condor\.sub$", re.IGNORECASE)
_DAEMONS = (
    r"\*\* condor_(?P<name>[a-z_]+) \(",
    r"\b(?P<name>Master|Sched|Start|Starter|Shadow|Negotiator|Collector)Log\b",
)
_DAEMON_OF_LOG = {"sched": "schedd", "start": "startd"}
_TIME = regex(TIMESTAMP)


def name_facts(post: SearchableLines) -> Iterator[Fact]:
    versions = next(filter(None, (post.hits(pattern, MOST_FACTS) for pattern in _VERSIONS)), [])
    yield from (Fact("version", hit.groups["name"], hit.line) for hit in versions)
    yield from islice((Fact("job-id", line.job, line) for line in post.lines if line.job), MOST_FACTS)
    for kind, pattern in (*_NAMES.items(), *(("user", pattern) for pattern in _USERS)):
        for hit in post.hits(pattern, MOST_FACTS):
            if not _NO_REAL_NAME.search(hit.groups["name"]):
                yield Fact(kind, hit.groups["name"], hit.line)
    for hit in (hit for pattern in _DAEMONS for hit in post.hits(pattern, MOST_FACTS)):
        name = hit.groups["name"].lower()
        yield Fact("daemon", _DAEMON_OF_LOG.get(name, name), hit.line)


def time_in(text: str) -> str:
    """The time of day at which a log line was written, or nothing."""
    stamp = _TIME.search(text)
    return stamp[0][-8:] if stamp else ""


def seconds_between(earlier: str, later: str) -> int | None:
    """From one log line to another of the same day. Two hosts' logs may spell the date differently."""
    stamps = [_TIME.search(text) for text in (earlier, later)]
    if not (stamps[0] and stamps[1]):
        return None
    first, second = ([int(number) for number in re.findall(r"\d+", stamp[0])] for stamp in stamps if stamp)
    if _month_and_day(first) != _month_and_day(second):
        return None
    return sum((to - since) * unit for since, to, unit in zip(first[-3:], second[-3:], (3600, 60, 1), strict=True))


def _month_and_day(numbers: list[int]) -> list[int]:
    return numbers[1:3] if numbers[0] > 31 else numbers[:2]
