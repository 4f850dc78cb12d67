"""Splits posted lines into blocks. This comes before any line is rejoined, so a join never crosses two blocks."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from ...corpus.conversation.program_output import TIMESTAMP, has_conversation, is_output, starts_record
from ...corpus.lazy_regex import regex
from .commands import bare_command, typed_command
from .rejoining import command_goes_on


class Kind(StrEnum):
    TEXT = "text"
    """Prose, or output of no known shape."""
    COMMAND = "command"
    EVENT = "event"
    DAEMON_LOG = "daemon-log"
    SETTINGS = "settings"
    """`name = value` lines: a submit file, configuration or a ClassAd."""
    ANALYSIS = "analysis"


class Paragraph(NamedTuple):
    kind: Kind
    lines: list[str]
    after_blank: bool


class _Reader(NamedTuple):
    kind: Kind
    opens: str
    goes_on: Callable[[list[str], str], bool]
    """Given the block so far, whether a line that opens no block belongs to it."""


def _is_remark(line: str) -> bool:
    """A person's own words, typed straight under what they pasted."""
    return line[0].isupper() and not is_output(line) and has_conversation([line])


_READERS = (
    _Reader(
        Kind.EVENT,
        r"0\d\d \(\d+\.\d+\.\d+\)",
        lambda block, line: block[-1].strip() != "..." and not _is_remark(line),
    ),
    _Reader(Kind.DAEMON_LOG, rf"(?:\S{{1,100}}Log\S{{0,20}}:)?\[?{TIMESTAMP}", lambda _, line: not _is_remark(line)),
    _Reader(
        Kind.ANALYSIS,
        r"The Requirements expression for |(?:Job )?\S+ (?:defines|has) the following attr"
        r"|[\d.]+: +(?:Run analysis summary|Job )"
        r"|No successful match recorded|Last (?:failed|successful) match:"
        r"|Reason for last match failure|WARNING: +Be advised",
        lambda _, line: not _is_remark(line),
    ),
    _Reader(
        Kind.SETTINGS,
        r"[+\w.]+ += ",
        lambda block, line: line[0] in " \t#" or line.startswith("queue") or block[-1].endswith("\\"),
    ),
)
_OPENER = regex(r" {0,8}(?:" + "|".join(f"({reader.opens})" for reader in _READERS) + ")")
_EMPTY_PROMPT = regex(r"(?:\[[^\]]{1,100}\]|[\w.-]{1,40}@\S{1,200})? ?[$%]|\[[^\]]{1,100}\]#|[A-Z]:\\[^>]{0,200}>")
_GOES_ON = {reader.kind: reader.goes_on for reader in _READERS} | {Kind.COMMAND: command_goes_on}


def paragraphs_of(lines: Iterable[str]) -> Iterator[Paragraph]:
    current: Paragraph | None = None
    after_blank = True
    for line in lines:
        if (
            not line
            or _EMPTY_PROMPT.fullmatch(line)
            or (line.lstrip().startswith("```") and line.count("```") == 1 and " " not in line.strip())
        ):
            after_blank = True
            continue
        kind = _opened_by(line, after_blank)
        if current and not after_blank and _belongs(current, kind, line):
            current.lines.append(line)
        else:
            if current:
                yield current
            current = Paragraph(kind or Kind.TEXT, [line], after_blank)
        after_blank = False
    if current:
        yield current


def _opened_by(line: str, after_blank: bool) -> Kind | None:
    if opener := _OPENER.match(line):
        return _READERS[(opener.lastindex or 1) - 1].kind
    return Kind.COMMAND if typed_command(line) or (after_blank and bare_command(line)) else None


def _belongs(block: Paragraph, opened: Kind | None, line: str) -> bool:
    if opened == Kind.SETTINGS and block.kind != opened and line[0] in " \t" and block.kind != Kind.COMMAND:
        return True
    if opened:
        return opened == block.kind and opened not in (Kind.EVENT, Kind.COMMAND)
    if block.kind == Kind.TEXT:
        return True
    return _GOES_ON[block.kind](block.lines, line) or (
        block.kind == Kind.SETTINGS and _is_wrapped(block.lines[-1], line)
    )


def _is_wrapped(setting: str, line: str) -> bool:
    return not starts_record(line) and (setting.count('"') % 2 == 1 or setting.count("(") > setting.count(")"))
