"""Submit descriptions that a post builds with the Python bindings, turned into submit files. Nothing is evaluated."""

import re
from collections.abc import Iterator

_MOST_DESCRIPTIONS = 4
_MOST_LATER_SETTINGS = 50
_LONGEST_DESCRIPTION = 10_000
_COMPUTED = "..."
"""A placeholder: the command counts as given, and its value isn't checked."""

_CALL = re.compile(r"(?:\b(\w{1,60}+) ?= ?(?:\w{1,20}+\.)?)?\bSubmit\(\s*+(?:(\{|dict\()|(?:\*\*)?(\w++)\s*+\))?")
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_TOKEN = re.compile(rf"{_STRING}|#.*|\w++|[\s\S]")
_ENTRY = re.compile(r"""(?:["'](\+?[\w.]++)["']\s*+:|(\w++)\s*+=)\s*+(.+)""", re.DOTALL)
_LITERAL = re.compile(rf"([rf]?)({_STRING})|(-?\d++|True|False)")
_GIVES_ITEMS = re.compile(r"itemdata|setQArgs|\bqueue ?=")
_ASSIGNMENT = re.compile(r"(\+?[\w.]+) = (.*)")


def split_python(text: str) -> tuple[list[str], str]:
    """The submit files, and the text without their entries."""
    if "Submit(" not in text:
        return [], text
    files, taken, has_items = [], [], bool(_GIVES_ITEMS.search(text))
    for call in list(_CALL.finditer(text))[-_MOST_DESCRIPTIONS:]:
        start = _start_of_entries(call)
        entries, end = _entries_from(text, start)
        matched = [entry for entry in map(_ENTRY.fullmatch, entries) if entry]
        later = list(_later_settings(text, call))[:_MOST_LATER_SETTINGS]
        values = {entry[1] or entry[2]: entry[3] for entry in matched} | {each[1]: each[2] for each in later}
        lines = [f"{name} = {_value_of(value, has_items)}" for name, value in values.items() if name != "queue"]
        if lines:
            # Schedd.submit() takes the place of the queue statement.
            files.append("\n".join([*lines, "queue"]))
            taken += [*([text[start:end]] if matched else []), *(each[0] for each in later)]
    for source in taken:
        text = text.replace(source, "")
    return files, text


def as_python(corrected: str) -> str:
    """Corrected submit lines as entries of a dict; empty if one is no assignment, or its value isn't known."""
    lines = [_ASSIGNMENT.fullmatch(line) for line in corrected.split("\n")]
    entries = [f"{line[1]!r}: {line[2]!r}" for line in lines if line and line[2] != _COMPUTED]
    return ", ".join(entries) if len(entries) == len(lines) else ""


def _start_of_entries(call: re.Match[str]) -> int:
    """In the call itself, or in the dict that it names."""
    defined = list(re.finditer(rf"\b{call[3]} ?= ?(?:\{{|dict\()", call.string[: call.start()])) if call[3] else []
    return defined[-1].end() if defined else call.end() - bool(call[3])


def _entries_from(text: str, start: int) -> tuple[list[str], int]:
    """What stands between commas up to the closing bracket, and where that is. Nothing, if it never comes."""
    entries, depth = [""], 0
    for token in _TOKEN.finditer(text, start, start + _LONGEST_DESCRIPTION):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0:
            return [entry.strip() for entry in entries], token.start()
        if token[0] == "," and not depth:
            entries.append("")
        elif not token[0].startswith("#"):
            entries[-1] += token[0]
    return [], start


def _later_settings(text: str, call: re.Match[str]) -> Iterator[re.Match[str]]:
    """Such as `sub["request_memory"] = "4GB"`."""
    for name in filter(None, (call[3], call[1])):
        yield from re.finditer(rf"""\b{name}\[["'](\+?[\w.]++)["']\] ?= ?((?:{_STRING}|[^#\n])++)""", text)


def _value_of(source: str, has_items: bool) -> str:
    """Items define macros that the description doesn't show."""
    if not (literal := _LITERAL.fullmatch(source.strip())) or (has_items and "$(" in source):
        return _COMPUTED
    prefix, string, bare = literal.groups()
    if bare or prefix == "r":
        return bare or string[1:-1]
    is_plain = "{" not in string and "\\" not in re.sub(r"""\\["'\\]""", "", string)
    return re.sub(r"\\(.)", r"\1", string[1:-1]) if is_plain else _COMPUTED
