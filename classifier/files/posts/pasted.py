"""Separates the files in a passage from the text around them."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from ....corpus.knowledge.file_vocabulary import is_among, names
from ....corpus.knowledge.rules import Kind
from ....corpus.question import Passage
from .. import LONGEST_PASSAGE
from ..kinds import ASSIGNMENT, QUEUE, USE, is_dag_command, kind_by_content, kind_by_name
from ..parsing.queue import with_keyword_mended
from .python_submit import split_python

_PROMPT = r"\s*+(?:(?:\[[^\]]{1,80}\]|\S{1,80})?\s?[$#%>] )?(?:sudo )?"
_SHOWS_FILE = re.compile(_PROMPT + r"(?:cat|more|less|type) ([\w./~\\:-]+)\s*$")
_LISTS_VALUES = re.compile(
    _PROMPT + r"(?:condor_(?:q|status|history|config_val|ce_\w+|submit -d\S+)|env|printenv)\b(?!.*[a-z][.:?,]$)"
)
_HEADING = re.compile(r"(?<![\w./-])([\w./-]{1,200}\.(?:sub|submit|jdl|dag|conf|config|local))\b[^.]{0,40}$")
_DIRECTIVE = re.compile(
    r"\s*+(?:if +(?:defined |version |!|\$)|elif |else$|endif$|include\b[\w ]{0,30}:|\.\.\.$|\[\.\.\.\]$)", re.I
)
_PROGRAM_LINE = re.compile(r"\s*+(?:#!(?!.*condor)|import \w|from \S+ import |export \w+=|def \w+\()")
_ROOT_PROMPT = re.compile(r"# (?:cat|condor_\w+|systemctl|grep|tail|ls|ps) ")
_LOOSE_COMMAND = re.compile(r"\s*+([a-z]++(?:[_-][a-z]++)++|queue)(?::? | = )\S{1,40}(?: \w{1,5})?$", re.IGNORECASE)
_LONGER_PROSE = re.compile(r"(?:[A-Za-z']+,? ){4}[A-Za-z']+[.?!:]?$")
_QUOTED_OR_COMMENT = re.compile(r'"[^"]*"|#.*')
_SMALL_WORD = re.compile(r" (?:the|I|my|is|was|and|but|so|to|it|that|gives|does|doesn't|works)(?=[ ,.?])")
_NEW_BLOCK = re.compile(r"```|[*$%-] |-- ?$|---")
_LINE_IN_PROSE = re.compile(r"`([^`\n]{3,300})`|\b(request_(?:memory|disk) ?= ?\d++)(?=[,;]? (?:in|and|but|so)\b|\.\s)")
_MAILER_WIDTH = 70


@dataclass(frozen=True)
class PastedFile:
    kind: Kind
    text: str
    name: str
    is_whole: bool
    passage: Passage
    is_cut: bool = False
    """It goes on beyond the part of the passage that was read."""
    is_python: bool = False


def split_passage(passage: Passage) -> tuple[list[PastedFile], list[str]]:
    """The files, and the lines that are no part of one."""
    text = passage.text[:LONGEST_PASSAGE]
    is_uncut = len(text) == len(passage.text)
    in_python, text = split_python(text)
    lines = text.split("\n") if is_uncut else text.split("\n")[:-1]
    if (named := kind_by_name(passage.file)) and (kind := kind_by_content(lines)):
        return [
            PastedFile(
                kind if named != Kind.DAG else named, "\n".join(lines), passage.file, is_uncut, passage, not is_uncut
            )
        ], []
    files = [PastedFile(Kind.SUBMIT, each, "", False, passage, is_python=True) for each in in_python]
    rest: list[str] = []
    at = 0
    while at < len(lines):
        run, end = _run_from(lines, at)
        before = next((line for line in reversed(rest[-4:]) if line.strip(" `~")), "")
        if run and not _is_part_of_program(run, rest) and (file := _as_file(run, before, passage)):
            is_cut = end == len(lines) and not is_uncut
            files.append(replace(file, is_whole=False, is_cut=True) if is_cut else file)
            rest.append("")
        else:
            rest += lines[at:end]
        at = end
    quoted = [(line, kind_by_content([line])) for line in _lines_in_prose("\n".join(rest), text)]
    return [*files, *(PastedFile(kind, line, "", False, passage) for line, kind in quoted if kind)], rest


def _lines_in_prose(prose: str, whole: str) -> list[str]:
    """Not those whose command comes up again, as when the asker tells what it was before."""
    lines = [span or request for span, request in _LINE_IN_PROSE.findall(prose)[:20]]
    commands = {line: found[1] for line in lines if (found := ASSIGNMENT.match(line))}
    return [line for line, name in commands.items() if len(re.findall(rf"{re.escape(name)} ?=", whole)) == 1]


def _run_from(lines: list[str], start: int) -> tuple[list[str], int]:
    """The lines from `start` on that can be one file, and where they end. Lines that a mailer broke are rejoined."""
    run: list[str] = []
    closer, is_dag = "", None
    for at in range(start, len(lines)):
        line = lines[at].strip()
        if closer and not line.startswith("```"):
            closer = "" if line.startswith(closer) else closer
        elif run and run[-1].endswith("\\"):
            pass
        elif _SHOWS_FILE.match(line) or _ROOT_PROMPT.match(line) or (not run and not line):
            return run, max(at, start + 1)
        elif not line or line.startswith("#"):
            if run and line and len(line.split()) <= 3 and _HEADING.search(line) and is_dag is not None:
                return run, at
        elif _is_file_line(line):
            if is_dag not in (None, is_dag_command(line)):
                return run, at
            is_dag, closer = is_dag_command(line), _closer_of(line)
        elif _continues_after_gap(run, line):
            pass
        elif run and _was_wrapped(lines[at - 1], line, lines[at + 1 : at + 2]):
            run[-1] += f" {line}"
            continue
        elif not (run and _is_broken_line(run[-1], line, lines[at + 1 : at + 2], is_dag=bool(is_dag))):
            return run, max(at, start + 1)
        run.append(line)
    return run, len(lines)


def _is_file_line(line: str) -> bool:
    loose = _LOOSE_COMMAND.match(line)
    if loose and loose[1].lower().replace("-", "_") in (*names("request_commands"), "queue") and line[-1] not in ".?":
        return any(map(str.isdigit, line))
    unquoted = _QUOTED_OR_COMMENT.sub("", line[:500])
    is_sentence = len(_SMALL_WORD.findall(unquoted)) >= (1 if unquoted.endswith((".", "?")) else 3)
    shapes = (ASSIGNMENT, QUEUE, USE, _DIRECTIVE)
    return not is_sentence and (any(shape.match(line) for shape in shapes) or is_dag_command(line))


def _closer_of(line: str) -> str:
    if block := re.search(r"@=(\w+)$", line):
        return f"@{block[1]}"
    if QUEUE.match(line) and line.count("(") > line.count(")"):
        return ")"
    return "}" if line.endswith("{") and is_dag_command(line) else ""


def _continues_after_gap(run: list[str], line: str) -> bool:
    """The rest of a value, cut off from its backslash by an empty line."""
    if len(run) < 2 or run[-1] or not run[-2].endswith("\\"):
        return False
    return not (_LONGER_PROSE.search(line[-200:]) or _SMALL_WORD.search(line[:500]) or _NEW_BLOCK.match(line))


def _was_wrapped(previous: str, line: str, following: list[str]) -> bool:
    previous = previous.rstrip()
    if not previous or len(previous) + 1 + len(line.split()[0]) < _MAILER_WIDTH or _NEW_BLOCK.match(line):
        return False
    is_unpaired = previous.count("(") > previous.count(")") or previous.count('"') % 2
    if is_unpaired or previous.endswith((",", "&&", "||", "=")) or line.startswith(("&&", "||", "--")):
        return True
    return bool(following and _is_file_line(following[0].strip())) and not line.endswith((":", "?"))


def _is_broken_line(previous: str, line: str, following: list[str], *, is_dag: bool) -> bool:
    """A line that HTCondor couldn't read either, but which is surely in the file."""
    if previous.endswith((",", "&&", "||")) or line.startswith(("&&", "||")):
        return bool(previous) and not _LONGER_PROSE.search(line[-200:]) and not line.startswith("```")
    if not is_dag and _is_broken_queue(line):
        return True
    if not (previous and following and _is_file_line(following[0].strip())):
        return False
    if not is_dag:
        return _lacks_its_equals_sign(line)
    first = line.split()[0]
    return first.isupper() and first.isalpha() and len(first) > 2


def _lacks_its_equals_sign(line: str) -> bool:
    name, *value = line[:500].split()
    name = name.removesuffix(":").replace("-", "_")
    is_known = is_among(name, "settings" if name.isupper() else "commands")
    # "log file" and "ERROR: Failed to parse" start with a name too, but one that is a word, and go on in words.
    is_words = name.isalpha() and all(word.isalpha() for word in value[:2])
    return bool(value) and is_known and not is_words and not _reads_as_a_sentence(line)


def _is_broken_queue(line: str) -> bool:
    """Without it, the file would seem to have no queue statement."""
    return line[:6].lower() == "queue " and not _reads_as_a_sentence(line) and bool(with_keyword_mended(line[:500]))


def _reads_as_a_sentence(line: str) -> bool:
    return bool(_SMALL_WORD.search(line[:500])) or line.endswith((".", "?", "!", ":"))


def _is_part_of_program(run: list[str], rest: list[str]) -> bool:
    paragraph = takewhile(lambda line: line.strip(" `~"), reversed(rest[-20:]))
    return any(map(_PROGRAM_LINE.match, (*paragraph, *run[:1]))) and not any(map(QUEUE.match, run))


def _as_file(run: list[str], before: str, passage: Passage) -> PastedFile | None:
    is_output = _LISTS_VALUES.match(before) or before.rstrip().endswith("Parse error in expression:")
    if is_output or any(line.startswith(("# at:", "# Configuration from", "# Parameters with")) for line in run):
        return None
    shown = _SHOWS_FILE.match(before)
    heading = shown or _HEADING.search(run[0] if run[0].startswith("#") else "") or _HEADING.search(before[-300:])
    name = heading[1] if heading else passage.file
    kind = kind_by_content(run)
    if not kind and kind_by_name(name) == Kind.CONFIG and "condor" in name and any(map(ASSIGNMENT.match, run)):
        kind = Kind.CONFIG
    if not kind:
        return None
    has_both_ends = any(map(QUEUE.match, run)) and any(re.match(r"(?i)exec\w+\s*=", line) for line in run)
    is_shortened = any(line.strip("[]# ") in ("...", "…", "snip") for line in run)
    is_whole = (bool(shown) or has_both_ends or kind == Kind.DAG) and not is_shortened
    return PastedFile(kind, "\n".join(run), name if kind_by_name(name) in (kind, None) else "", is_whole, passage)
