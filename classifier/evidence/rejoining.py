"""Undoes a mailer's wrapping. Each line is judged by itself, since one mail often holds wrapped and unwrapped text."""

from collections.abc import Iterator

from ...corpus.conversation.program_output import is_output, starts_record
from ...corpus.lazy_regex import regex
from .posted_lines import LONGEST_LINE

_NARROWEST_WRAP = 58
_USUAL_WRAP = 72
_WIDEST_WRAP = 100
_MOST_PARTS = 30
_TABLE_HEADER = regex(r"(?:[A-Z][a-z]\w* +)+[A-Z][a-z]+[A-Z]\w*")
_ARGUMENTS = regex(r"""(?:-[a-z]|["']?\$\(|\| |[A-Z][a-z]+[A-Z])[^:]*""")


def rejoined(lines: list[str], *, one_record_a_line: bool) -> Iterator[list[str]]:
    """In a log, a line that starts no record can only be the rest of the one before, however long that was."""
    parts = lines[:1]
    for line in lines[1:]:
        if len(parts) < _MOST_PARTS and _continues(parts[-1], line, one_record_a_line):
            parts.append(line)
        else:
            yield parts
            parts = [line]
    yield parts


def command_goes_on(lines: list[str], line: str) -> bool:
    """Whether a line is the rest of a command, and not the start of its output."""
    previous = lines[-1]
    if previous.endswith(("\\", "|")):
        return len(lines) < _MOST_PARTS
    if len(previous) > _WIDEST_WRAP or _width_with_next_word(previous, line) <= _USUAL_WRAP:
        return False
    typed = " ".join(lines)
    if typed.count("'") % 2 or typed.count('"') % 2 or typed.count("(") > typed.count(")"):
        return len(lines) < _MOST_PARTS
    # The header of a table repeats the attributes that the command asked for.
    return bool(_ARGUMENTS.fullmatch(line)) and line.split()[0] not in typed.split()


def _continues(previous: str, line: str, one_record_a_line: bool) -> bool:
    """A mailer wraps where the next word would not have fitted."""
    if line[0] in " \t" or not _NARROWEST_WRAP <= _width_with_next_word(previous, line) <= LONGEST_LINE:
        return False
    if starts_record(line) or _TABLE_HEADER.fullmatch(previous):
        return False
    if one_record_a_line:
        return True
    return not (_was_never_wrapped(previous) or _was_never_wrapped(line) or _introduces(previous, line))


def _width_with_next_word(previous: str, line: str) -> int:
    return len(previous) + 1 + len(line.partition(" ")[0])


def _was_never_wrapped(line: str) -> bool:
    return len(line) > _WIDEST_WRAP and line.strip().count(" ") > 1


def _introduces(sentence: str, line: str) -> bool:
    return sentence.endswith(":") and not is_output(sentence) and is_output(line) and " " in line
