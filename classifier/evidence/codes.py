"""The numbers in a post, each assigned to the table that it belongs to."""

import re
from collections.abc import Iterator

from ...corpus.lazy_regex import regex
from .facts import Fact
from .scanner import MOST_FACTS, SearchableLines

_NUMBER = r"(?P<number>\d{1,5})\b"
# What comes before the number. RE2 allows a group's name only once in a pattern.
_LEAD_INS = {
    "shadow-exit": (
        r"condor_SHADOW\)(?: pid \d+)? EXITING WITH STATUS |logEvictEvent with unknown reason \("
        r"|\bshadow(?: process)?(?: pid \d+)?(?: (?:for|of) (?:job )?[\d.]+)? (?:keeps |is |was |always |then )?"
        r"(?:(?:exit(?:ed|s|ing)?|returns?|returned) (?:with )?(?:(?:exit )?(?:status|code) )?(?:= )?"
        r"|reports job exit reason )"
    ),
    "starter-exit": (
        r"condor_STARTER\)(?: pid \d+)? EXITING WITH STATUS "
        r"|\bStarter(?: pid \d+)? exit(?:ed|s) with status "
    ),
    "daemon-exit": (
        r"\(condor_(?:MASTER|SCHEDD|STARTD|COLLECTOR|NEGOTIATOR|SHARED_PORT|CREDD|GRIDMANAGER|JOB_ROUTER|DEFRAG|HAD"
        r"|REPLICATION|KBDD|GANGLIAD|ROOSTER)\)(?: pid \d+)? EXITING WITH STATUS "
        r"|\bThe \S+ \(pid \d+\) exited with status "
        r"""|condor_[a-z_]+" on "[^"]+" exited with status """
        r"""|condor\.service: main process exited, code=exited, status="""
    ),
    "job-exit": (
        r"\breturn value |\bExitCode ?= ?|\bwith exit-code |\bjob proc \([\d.]+\) failed with status "
        r"|\bProcess exited, pid=\d+, status=|\bJob [\d.]+ terminated: exited with status "
        r"|\bjobs? (?:exit(?:s|ed)?|fail(?:s|ed)?|ends?|ended) with (?:exit |return )?(?:code|status|value) "
    ),
    "signal": r"\b(?:signal[ =]|ExitSignal ?= ?)",
    "errno": r"\berrno(?: ?[=:] ?| )\(?",
    "job-status": r"^JobStatus = ",
    "vacate": r"VacateReasonCode ?= ?",
}
_NUMBERS = {kind: f"(?:{lead_in}){_NUMBER}" for kind, lead_in in _LEAD_INS.items()} | {
    "event": r"(?:^|[^\w.])(?P<number>0\d\d) \(\d+\.\d+\.\d+\)",
    "error-stack": r"\b(?:AUTHENTICATE|SECMAN|DAEMON|SCHEDD|GSI|CEDAR|DCSchedd::\w+):(?P<number>\d{4}):",
}

_HOLD_WITH_SUBCODE = r"\bcode:? (?P<code>\d{1,4}),? (?:and )?sub-?code:? (?P<subcode>-?\d{1,6})\b"
_HOLD = r"""\bhold[ _]?(?:reason[ _]?)?code['"]?(?: ?[=:] ?| is | )(?P<code>\d{1,4})\b(?:/(?P<subcode>-?\d{1,6}))?"""
_HOLD_SUBCODE = r"""HoldReasonSubCode['"]?(?: ?[=:] ?| is | )(?P<subcode>-?\d{1,6})\b"""
_HOLD_ROW = r"^(?:\d+\.\d+ )?(?P<code>\d{1,2})(?: (?P<subcode>-?\d{1,6}))?(?: [^\d]|$)"
_ROW_STARTS_WITH_CODES = regex(r"-a[\w:]+ HoldReasonCode(?: HoldReasonSubCode| HoldReason\b|$)", re.IGNORECASE)
_POLICY_EXPRESSION = regex(r"&&|\|\||=[?!]?=")
_FIRST_VACATE_CODE = 1000


def code_facts(post: SearchableLines) -> Iterator[Fact]:
    for kind, pattern in _NUMBERS.items():
        for hit in post.hits(pattern, MOST_FACTS):
            yield Fact(kind, str(int(hit.groups["number"])), hit.line)
    yield from _hold_facts(post)


def _hold_facts(post: SearchableLines) -> Iterator[Fact]:
    whole = post.hits(_HOLD_WITH_SUBCODE, MOST_FACTS)
    taken = {hit.line for hit in whole}
    alone = [
        hit
        for hit in post.hits(_HOLD, MOST_FACTS)
        if not (hit.line in taken or _POLICY_EXPRESSION.search(hit.line.text))
    ]
    rows = [
        hit
        for hit in post.hits(_HOLD_ROW, MOST_FACTS)
        if (command := hit.line.block.command) and _ROW_STARTS_WITH_CODES.search(command.text)
    ]
    # In a ClassAd the subcode has a line of its own, which belongs to the code only if there is just one.
    subcodes = {hit.groups["subcode"] for hit in post.hits(_HOLD_SUBCODE, MOST_FACTS)} if alone else set()
    lone_subcode = subcodes.pop() if len(subcodes) == 1 else None
    for hit in (*whole, *alone, *rows):
        code, subcode = int(hit.groups["code"]), hit.groups.get("subcode", lone_subcode)
        if code >= _FIRST_VACATE_CODE:
            yield Fact("vacate", str(code), hit.line)
        else:
            yield Fact("hold", f"{code}/{int(subcode)}" if subcode else str(code), hit.line)
