"""Text whose line ends became spaces, as in a form's one-line field or a spreadsheet's cell."""

import re

from ...conversation.program_output import TIMESTAMP, starts_record
from ...lazy_regex import regex

_MOST_LINES = 3
"""A greeting or a name may still stand apart."""
_SHORTEST = 100

_PROMPT = r"\[[\w.-]{1,40}@[\w.-]{1,80} [^\]\n]{0,80}\] ?[$#] |[\w.-]{1,40}@[\w.-]{1,80}:[~/]\S{0,200}[$#] "
_EVENT = r"\d{3} \(\d{1,9}\.\d{1,9}\.\d{1,9}\) "
# A time also stands within a line: after an event's job, in a banner, and in a sentence.
_NOT_WITHIN_A_LINE = "".join(
    f"(?<!{before} )" for before in (r"\.\d{3}\)", " @", r"\bat", r"\bon", "since", "until", "from", " =", "touched")
)
_RECORD = regex(rf" (?:(?={TIMESTAMP} ){_NOT_WITHIN_A_LINE}|(?={_PROMPT}|{_EVENT}))")
_FIRST_RECORD = regex(rf"{TIMESTAMP} |{_PROMPT}|{_EVENT}")
_LOG_ENTRY = regex(TIMESTAMP)
_LOG_PREFIX = regex(rf"{TIMESTAMP}(?: \([^()]{{1,30}}\):?){{0,3}}\Z")
_MESSAGE = r"""(?<!:) (?=(?:ERROR|WARNING|FATAL)(?::| ")|\w{1,30}(?:Error|Exception): |Traceback \()"""
_IN_A_LOG = regex(_MESSAGE)
_ELSEWHERE = regex(
    rf"{_MESSAGE}| ?(?=\t)| (?=-- [A-Z]\w{{1,20}}[: ]|\.\.\.(?: |$)|Code \d{{1,3}} Subcode|[A-Z]{{2,30}}:\d{{1,5}}:"
    r"|(?!errno)\+?[A-Za-z][\w.]{1,60} = )"
)


def unflattened(text: str) -> str:
    lines = text.split("\n")
    if len(text) < _SHORTEST or sum(map(bool, lines)) > _MOST_LINES or sum(map(starts_record, lines)) > 1:
        return text
    return "\n".join(_split(line) if _is_flattened(line) else line for line in lines)


def _is_flattened(line: str) -> bool:
    """No program prints a second log entry, event or prompt on the line of the first."""
    if len(line) < _SHORTEST:
        return False
    records = len(_RECORD.findall(line)) + bool(_FIRST_RECORD.match(line))
    if records == 1 and not _LOG_ENTRY.match(line):
        return "\n" in _split_record(_RECORD.split(line)[-1])
    return records > 1


def _split(line: str) -> str:
    return "\n".join(_split_record(record.rstrip()) for record in _RECORD.split(line))


def _split_record(record: str) -> str:
    def line_end(space: re.Match[str]) -> str:
        starts_the_message = space.start() < 100 and _LOG_PREFIX.match(record, 0, space.start())
        return space[0] if starts_the_message else "\n"

    return (_IN_A_LOG if _LOG_ENTRY.match(record) else _ELSEWHERE).sub(line_end, record)
