"""Pasted terminal sessions: which host each command ran on, and what its process listings lack."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from ...corpus.lazy_regex import regex
from .blocks import Kind
from .facts import Fact
from .lines import Line
from .scanner import MOST_FACTS, SearchableLines

_LISTS_PROCESSES = regex(r"(?:sudo )?(?:ps|pstree|pgrep|tasklist|systemctl status|condor_who -(?:dae|quick))\b")
_SUBMIT_TOOL = regex(r"(?:sudo )?condor_(?:submit|q|rm|release|history)\b(?!.* -(?:name|remote|pool|g))")
_MANAGER_LOG = regex(r"(?:Negotiator|Collector|Match)Log")
# A row of ps has two numbers or a terminal after the user; one of systemctl has a branch of the tree.
_PROCESS_ROW = regex(r"(?:\d [A-Z] )?(?:[\w+.-]{1,32} )?\d{1,8} (?:\d[\d.]* |\?|pts/)|[│|` ]{0,8}[├└|`][─-] ?\d{1,8} ")
_LOG_ENTRY = regex(r"[A-Z][a-z]{2} \d+ \d\d:\d\d:\d\d |.*\[\d+\]: ")
_DAEMON_NAMES = r"condor_(master|schedd|startd|collector|negotiator|shared_p|credd)"
_PROCESS = regex(_DAEMON_NAMES)
_DAEMONS = ("schedd", "startd", "collector", "negotiator", "shared_port")


@dataclass
class _Listing:
    host: str
    rows: dict[str, Line] = field(default_factory=dict)


def terminal_facts(post: SearchableLines) -> Iterator[Fact]:
    submit_hosts: set[str] = set()
    for line in islice((line for line in post.lines if line.block.kind == Kind.COMMAND), MOST_FACTS):
        if (command := line.block.command) and command.host:
            yield Fact("prompt", command.host, line)
            if _SUBMIT_TOOL.match(command.text):
                submit_hosts.add(command.host)
                yield Fact("submit-host", command.host, line)
            elif _MANAGER_LOG.search(command.text):
                yield Fact("manager-host", command.host, line)
    if "condor_master" in post:
        yield from _listing_facts([each for each in _listings(post) if "master" in each.rows], submit_hosts)


def _listings(post: SearchableLines) -> list[_Listing]:
    listings: dict[int, _Listing] = {}
    for line in dict.fromkeys(hit.line for hit in post.hits(_DAEMON_NAMES, MOST_FACTS)):
        if _is_process_row(line):
            block = line.block
            listing = listings.setdefault(block.command.number if block.command else block.number, _Listing(block.host))
            for daemon in _PROCESS.findall(line.text):
                # ps cuts a process's name at 15 characters.
                listing.rows.setdefault("shared_port" if daemon == "shared_p" else daemon, line)
    return list(listings.values())


def _is_process_row(line: Line) -> bool:
    if line.block.kind in (Kind.COMMAND, Kind.DAEMON_LOG) or "grep" in line.text or _LOG_ENTRY.match(line.text):
        return False
    if (command := line.block.command) and _LISTS_PROCESSES.match(command.text):
        # A search for one daemon says nothing of the others, and systemctl's header names only the master.
        is_header = command.text.removeprefix("sudo ").startswith("systemctl") and not _PROCESS_ROW.match(line.text)
        return line.is_output and not _PROCESS.search(command.text) and not is_header
    return bool(_PROCESS_ROW.match(line.text))


def _listing_facts(listings: list[_Listing], submit_hosts: set[str]) -> Iterator[Fact]:
    for listing in listings:
        if listing.host and "collector" in listing.rows:
            yield Fact("manager-host", listing.host, listing.rows["collector"])
    for daemon in _DAEMONS:
        # A schedd must run where the user submits; the other daemons need only run somewhere.
        relevant = listings
        if daemon == "schedd" and submit_hosts:
            relevant = [listing for listing in listings if not listing.host or listing.host in submit_hosts]
        if relevant and not any(daemon in listing.rows for listing in relevant):
            running = [f"condor_{name}" for name in relevant[0].rows]
            yield Fact("daemon-absent", daemon, relevant[0].rows["master"], {"running_daemons": in_words(running)})


def in_words(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
