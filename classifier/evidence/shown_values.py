"""The attributes, settings and submit commands whose values a post shows, in whichever form they were printed."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...corpus.knowledge.file_vocabulary import is_among
from ...corpus.lazy_regex import regex
from .commands import Command
from .job_ids import could_be_same_job
from .lines import Line
from .runs import Run, runs_in

_MOST_LINES = 3000
_ASSIGNMENT = regex(r"(?:\+|MY\.)?([A-Za-z_][\w.]{0,80}) ?= ?(?!=)(.*)")
_NEXT_ASSIGNMENT = regex(r" (?=[A-Z]\w+ = )")
_IN_SENTENCE = regex(r"\b([A-Za-z]+_\w+|Request[A-Z]\w+) ?= ?([^\s`,;]*[^\s`,;.?)](?: ?[KMGT]i?B\b)?)")
_SOURCE = regex(r"# at: ([^<].*?), line \d+")
_UNIT_NOTE = regex(r" \([km]b\)$")
_USAGE_ROW = regex(r"(Memory|Disk|Cpus)(?: \(\wB\))? : (?:([\d.]+) )?([\d.]+) ([\d.]+)$")
_USAGE_SAMPLE = regex(r"(\d+) - (MemoryUsage|ResidentSetSize) of job")
_FORMATTED = regex(r" -(?:af|auto\w*)(:\S*)?((?: [A-Za-z_]\w*)+)")
_HEADER = regex(r"(?:ID )?(?:[A-Z][a-z]+[A-Z]\w*)(?: [A-Z]\w*)+")
# "Error from slot1@..." is how a hold reason begins.
_MESSAGE = regex(r"Error(?! from )|ERROR|-- ")
_SETTING_NAME = regex(r"(?<= )[A-Z][A-Z_.\d]{2,}\b")


def shown_values(lines: Iterable[Line], job: str = "") -> dict[str, str]:
    """By "shown.name" and, for the file that sets it, "shown_in.name", in lower case. A later value wins."""
    own = [line for line in lines if could_be_same_job(line.job, job)][-_MOST_LINES:]
    position = {line: number for number, line in enumerate(own)}
    found = [*_from_lines(own), *(each for run in runs_in(own) for each in _from_run(run))]
    found.sort(key=lambda each: position[each[0]])
    return {name.lower(): _unquoted(value) for _, name, value in found if value != "undefined"}


def _from_lines(lines: list[Line]) -> Iterator[tuple[Line, str, str]]:
    for line in lines:
        if not line.is_output:
            yield from ((line, f"shown.{name}", value) for name, value in _IN_SENTENCE.findall(line.text))
        elif row := _USAGE_ROW.match(line.text):
            names = (f"{row[1]}Usage", f"Request{row[1]}", f"{row[1]}Provisioned")
            yield from (
                (line, f"shown.{name}", value) for name, value in zip(names, row.groups()[1:], strict=True) if value
            )
        elif sample := _USAGE_SAMPLE.match(line.text):
            yield line, f"shown.{sample[2]}", sample[1]
        else:
            on_one_line = line.block.command and " -af" in line.block.command.text
            for piece in _NEXT_ASSIGNMENT.split(line.text) if on_one_line else [line.text]:
                if assignment := _ASSIGNMENT.fullmatch(piece):
                    yield line, f"shown.{assignment[1]}", assignment[2]
    for line, following in pairwise(lines):
        if (source := _SOURCE.match(following.text)) and (assignment := _ASSIGNMENT.match(line.text)):
            yield line, f"shown_in.{assignment[1]}", source[1]
        elif following.is_output and _HEADER.fullmatch(line.text):
            yield from _from_row(line.text.split(), following)


def _from_run(run: Run) -> Iterator[tuple[Line, str, str]]:
    """Bare values, whose names are only in the command."""
    if not run.output or _ASSIGNMENT.match(run.output[0].text):
        return
    if names := _attributes_asked(run.command):
        rows = [line for line in run.output if line.text.split() != names]
        yield from _from_row(names, rows[0]) if rows else ()
    elif run.command.text.removeprefix("sudo ").startswith("condor_config_val") and "-dump" not in run.command.text:
        names = _SETTING_NAME.findall(run.command.text)
        for name, line in zip(names, run.output, strict=False) if len(names) == len(run.output) else ():
            if not line.text.startswith("Not defined"):
                yield line, f"shown.{name}", line.text


def _attributes_asked(command: Command) -> list[str]:
    if not command.text.startswith("condor_") or "|" in command.text or not (asked := _FORMATTED.search(command.text)):
        return []
    return [*(["ID"] if "j" in (asked[1] or "") else []), *asked[2].split()]


def _from_row(names: list[str], row: Line) -> Iterator[tuple[Line, str, str]]:
    if not _MESSAGE.match(row.text):
        yield from ((row, f"shown.{name}", value) for name, value in _columns(names, row.text.split()))


def _columns(names: list[str], words: list[str]) -> list[tuple[str, str]]:
    """Text may be any number of words, so the other columns are counted from the ends. Too few words are a message."""
    texts = [at for at, name in enumerate(names) if is_among(name, "free_text_attributes")]
    if len(words) < len(names) - len(texts):
        return []
    first, last = (texts[0], texts[-1]) if texts else (len(names) - 1,) * 2
    end = len(words) - len(names[last + 1 :])
    text = [(names[first], " ".join(words[first:end]))] if first == last and first < end else []
    return [*zip(names[:first], words[:first], strict=True), *text, *zip(names[last + 1 :], words[end:], strict=True)]


def _unquoted(value: str) -> str:
    value = _UNIT_NOTE.sub("", value.strip())
    return value[1:-1] if value.count('"') == 2 and value[0] == value[-1] == '"' else value
