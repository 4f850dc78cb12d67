"""Tells pasted commands and output from people's words, whether or not they start with ">"."""

import re

from ..lazy_regex import regex

TIMESTAMP = r"(?:\d{1,2}/\d{1,2}(?:/\d{2,4})?|\d{4}-\d\d-\d\d)[ T]\d\d:\d\d:\d\d"

_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 400

_COMMAND = regex(
    r" *(?:sudo )?(?:(?:[\w./~-]*/)?condor_[a-z_]+(?:\.exe)?|htcondor (?:job|dag|jobset|annex)|"
    r"ps|ls|cat|tail|head|grep|df|du|cd|pwd|echo|export|setenv|systemctl|service|journalctl|"
    r"ssh|ping|telnet|nc|netstat|ss|"
    r"hostname|uname|whoami|python3?|pip3?|rpm|yum|dnf|apt|docker|singularity|apptainer|"
    r"namei|getent|pgrep|pstree|ldd|klist|openssl|findmnt|printenv"
    r"|uptime|nft|curl|tasklist|ip (?:-\w+ )?a\w*|id(?! \w+ )|"
    r"nvidia-smi|dir|\./[\w./-]+)(?: |$)"
)
_PROMPT = r"(?:[a-z][\w-]*)?[$%\#]\  | \[[\w@.-]+[^\]]{0,80}\]\ ?[$\#] | [\w.-]+@[\w.-]+:\S*[$\#]"
_RECORD_START = regex(
    rf"""
    \[?{TIMESTAMP} | [\w/]{{1,60}}Log[\w.]{{0,20}}:{TIMESTAMP}
    | \d{{3}}\ \(\d+\.\d+\.\d+\) | [A-Z][a-z]{{2}}\ +\d+\ \d\d:\d\d:\d\d\ \S+\ \S+:
    | [A-Z_]{{2,}}:-?\d+: | (?:ERROR|WARNING|FATAL|INFO|Error|Warning)(?::|\ ") | [EW]:\ | Traceback\ \(
    | Error\ from\ \S+@ | [\w.]+(?:Error|Exception): | {_PROMPT} | \S+\[0x[0-9a-f]+\]$
    | [+\w.]+\ =\ | slot\S+\ +(?:LINUX|WIN|OSX|Linux) | \d+\.\d+:?\ \  | \[\d+\]\  | --\ \w | \.\.\.$ | ```
    | (?:\d\ [A-Z]\ )?[\w+-]+\ +\d+\ +\d+(?:\.\d)?\ +\d
    """,
    re.VERBOSE,
)
_COLUMNS = regex(r"\S {3,}\S")
_CODE_MARKS = regex(r"[=<>/\\_@\[\]{}|$]|\w:\w")
_SYMBOLS = regex(r"[=<>/\\_@\[\]{}|$:]")
_FIRST_PERSON = regex(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur)\b")
_PROSE_WORD = regex(r" (?:is|are|was|the|to|and|of|that|says|shows|gives|returns|should|will|does|not|on|for)\b|\?$")
_PYTHON = regex(r"import \w|from [\w.]+ import |(?:for|with|if|def) .*: *$|[\w.]+(?: ?= ?\S|[(\[]| *$)")
# Shapes that no one types in a sentence or a signature.
_CERTAIN_OUTPUT = regex(
    r"\d\d:\d\d:\d\d|\b(?:ERROR|WARNING|FATAL|Traceback|errno)\b|Error\b|<\d{1,3}\.\d|\bslot\d|"
    r"^ *-- \w+:|\bcondor_[a-z]|"
    r"^ *\+?[\w.]+ *= *\S|^ *\d+\.\d+[ :]|^\d{3} \(|^ *[$%] \w"
)
_LIKELY_OUTPUT = regex(
    r"\S {2,}\S.* {2,}\S|^\s*[-=*.`]{3}|^\s{2,}\S|\w/\w+/\w|[a-z][A-Z]\w*:|[A-Z]_[A-Z]|\b\d+\b.*\b\d+\b|^queue\b|"
    r"(?i:\b(?:error|failed|failure|cannot|can't|unable|denied|refused|exceeded|not found|no such|limit|hold reason)\b)"
)
_CONVERSATION = regex(
    r"\bI\b(?!/)|\w\? *$|(?i:(?<![\w./-])(?:my|we|our|hi|hello|dear|thanks|maybe|perhaps|probably|could you|can you|"
    r"did you|have you)(?![\w./-]))"
)


def is_command(line: str) -> bool:
    """Typed at a shell, and pasted without its prompt."""
    return bool(_COMMAND.match(line)) and not _PROSE_WORD.search(line[:_SAMPLE_WIDTH])


def are_commands(lines: list[str]) -> bool:
    typed = [line[:_SAMPLE_WIDTH] for line in lines[:_SAMPLE_LINES] if line.strip()]
    return bool(typed) and all(map(is_command, typed))


def are_python(lines: list[str]) -> bool:
    typed = [line[:_SAMPLE_WIDTH] for line in lines[:_SAMPLE_LINES] if line.strip()]
    return bool(typed) and all(_PYTHON.match(line) for line in typed)


def is_certain_output(line: str) -> bool:
    return bool(_CERTAIN_OUTPUT.search(line[:_SAMPLE_WIDTH]))


def starts_record(line: str) -> bool:
    """A log entry, an event, an error, a prompt, a setting or a table's row: never the tail of a wrapped line."""
    return bool(_RECORD_START.match(line)) or ("   " in line and len(_COLUMNS.findall(line)) > 1)


def is_output(line: str) -> bool:
    """Printed by a program or pasted from a file, as opposed to a sentence that names a command or a setting."""
    if not line.strip():
        return False
    if line[0] in " \t" or _RECORD_START.match(line) or ("   " in line and _COLUMNS.search(line)):
        return True
    # Counting every colon too is several times faster, and rules out most prose.
    words = len(line.split())
    if len(_SYMBOLS.findall(line)) * 4 < words:
        return False
    return len(_CODE_MARKS.findall(line)) * 4 >= words and not _FIRST_PERSON.search(line)


def is_printed(line: str) -> bool:
    """Output beyond doubt, for when a signature or an indented sentence must not count."""
    return is_output(line[:_SAMPLE_WIDTH]) and is_certain_output(line)


def has_conversation(lines: list[str]) -> bool:
    return any(_CONVERSATION.search(line[:_SAMPLE_WIDTH]) and not _is_log_line(line) for line in lines[:_SAMPLE_LINES])


def are_output(lines: list[str]) -> bool:
    sample = [line[:_SAMPLE_WIDTH] for line in lines[:_SAMPLE_LINES] if line.strip()]
    printed = sum(1 for line in sample if _CERTAIN_OUTPUT.search(line) or _LIKELY_OUTPUT.search(line))
    return printed > 0 and printed >= len(sample) / 3 and not has_conversation(sample)


def _is_log_line(line: str) -> bool:
    return line[:1].isdigit() and ":" in line[:20]
