"""What a rule is, where a value ends, and whether it is a secret or only a path, a variable or a word."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..lazy_regex import regex

MASK = "[masked]"

WRAP = r"[ \\=]?\r?\n[> \t]{0,40}+"
"""A line end that a mailer or a terminal put in."""
GAP = r"(?:[ \t\xa0]{0,40}+\\\r?\n[> \t]{0,40}+|[ \t\xa0]{1,40}+)"
"""Between two words of a command."""

_QUOTE = r"""(?P<quote>\\?["']{1,2}+|[“‘`])?+"""
_QUOTED = r"(?![\s,})\]])(?:(?!(?P=quote))(?:\\.|[^\n“”‘’])){1,500}+(?=(?P=quote)|[”’])"


def _value(also_ended_by: str = "") -> str:
    # Punctuation belongs to a bare value unless it ends the word, or starts the next pair of a list or a URL.
    bare = (
        rf"""(?![&|;=,])(?:[^\s"'`“”’\\;,&:.)\]}}{also_ended_by}]++|\\(?![n"'\s])|(?<=\[masked)\]|(?<=\w)["'](?=\w)|"""
        r"""(?!&&|[;,&][\w.-]{1,40}+(?: \w{1,20}+)?=)[;,&:.)\]}]{1,9}+(?![\s"'`]|$))++"""
    )
    return rf"{_QUOTE}(?P<secret>(?(quote)(?:{_QUOTED}|{bare})|{bare}))"


VALUE = _value()
"""Anything that a person could choose as a password."""
SHELL_VALUE = _value(also_ended_by="|>")
TOKEN_VALUE = rf"{_QUOTE}(?P<secret>(?=[^\s\"']{{8}})(?:[\w+/~!@#$%^*-]++|[.:|=]{{1,2}}+(?=\w))++={{0,2}})"
"""What a program could have made up."""

_SAMPLE = 200
_STAND_IN = regex(
    r"""\$[({]|\{\{|\{\w*\}?$|%\(|%\w+%$|%s$|<[\w .'/-]*>?$|<\(|[\[(][a-z_ ]*[\])]?$|[{\[]["']|[x*.•#_?-]+$|\W+$|"""
    r"!(?:vault|secret|ref)$|(?:env|file|fd):|(?:os|self|args|config|settings|getpass|process)\.[a-z_]|[a-z_.]+[(\[]$|"
    r"(?:lookup|hiera|input|open|getenv|getpass|sensitive)\(|(?:your|my)[_-](?:password|token|secret|key)\w*$|"
    r"(?:true|false|yes|no|on|off|none|null|nil|undefined|required|optional|preferred|never|auto|from|str|string|"
    r"stdin|ok|failed|denied|expired|invalid|missing|empty|unknown|incorrect|redacted|hidden|password|"
    r"(?:id|sci)?tokens?|-?\d{1,3})\W*$",
    re.IGNORECASE,
)
_VARIABLE = regex(r"\$(?:[A-Z_][A-Z_\d]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|\d|env:\w+)(?:/.*)?$")
_ERROR_STACK = regex(r"[A-Z_]{3,20}:-?\d{1,4}:(?:[A-Z]?[a-z']+|[A-Z]+)\W*$")
"""The start of an HTCondor error that follows "token:", such as AUTHENTICATE:1003:Failed."""
_PATH = regex(
    r"~[\w.-]*/|\.+/|[A-Za-z]:[\\/]|\\\\\w|/[\w.@-]*(?:/|$)|[a-z][\w+]*://|[a-z_.-]+(?:/[a-z_.\d-]+)+$|"
    r"[\w./-]+\.(?:txt|key|pem|crt|json|ya?ml|conf|cfg|tok(?:en)?|tkn|jwt|use|top|cred|pub|pwd?|dat|sh|py|log)$"
)
_BASE64 = re.compile(r"[A-Za-z\d+/]{20,}=*$")
_PLAIN_FOLDER = regex(r"/(?:[a-z]{3,}\d*|Users|Library|Volumes)/")
_RUN = regex(r"[A-Za-z\d]+")
_UUID = regex(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
_LETTER_BY_DIGIT = regex(r"[A-Za-z]\d|\d[A-Za-z]")
_CHANGE_OF_CASE = regex(r"[a-z][A-Z]")
_UNLIKE_A_WORD = regex(r"[\d!@#$%^&*+]\w|\w[\d@#$%^&*+]")
_ADDRESS = regex(r"[\w./-]+@[a-zA-Z][\w-]*(?:\.[\w-]+)+$|[a-z][a-z\d-]*(?:\.[a-z\d-]+){2,}$")
_FIGURES = regex(r"[(\[<]|\d+[./:-][\d./:T-]+$|\w+=|(?i:base64|sha-?\d+|md5|utf-?\d+|x\.?509)(?:-[a-z]+)?$")


def _always(_: re.Match[str]) -> bool:
    return True


class Rule(NamedTuple):
    """A pattern repeats possessively or within a bound, and stops at its own next start, so it takes linear time."""

    words: tuple[str, ...]
    """The pattern runs only on text that has one of these, in any case."""
    pattern: str
    """Its group `secret` is masked."""
    applies: Callable[[re.Match[str]], bool] = _always


def is_a_value(found: re.Match[str]) -> bool:
    """For a place where only a secret belongs: anything but a path, a variable or a placeholder."""
    value = found["secret"][:_SAMPLE]
    if _STAND_IN.match(value) or _VARIABLE.match(value) or _ERROR_STACK.match(value):
        return False
    if value.startswith("cat ") and found["quote"] == "`":
        return False
    # One cloud key in 64 starts with a slash.
    return not _PATH.match(value) or bool(_BASE64.match(value) and _is_random(value) and not _PLAIN_FOLDER.match(value))


def is_unlike_prose(found: re.Match[str]) -> bool:
    """For a place where a sentence or a log line may simply go on."""
    value = found["secret"][:_SAMPLE]
    is_odd = " " not in value and _UNLIKE_A_WORD.search(value)
    return bool(is_odd) and not _FIGURES.match(value) and not _ADDRESS.match(value) and is_a_value(found)


def is_a_token(found: re.Match[str]) -> bool:
    """Tokens also have names and files, which are made of words."""
    value = found["secret"][:_SAMPLE]
    is_odd = _UNLIKE_A_WORD.search(value) if len(value) >= 12 else value.isalnum() and _LETTER_BY_DIGIT.search(value)
    return bool(is_odd or _is_random(value)) and not _ADDRESS.match(value) and is_a_value(found)


def is_random(found: re.Match[str]) -> bool:
    """For a place that holds a secret only now and then."""
    return _is_random(found["secret"][:_SAMPLE]) and is_a_value(found)


def _is_random(value: str) -> bool:
    if len(value) < 16:
        return False
    runs = [value] if _BASE64.match(value) else [run for run in _RUN.findall(value) if len(run) >= 12]
    return bool(_UUID.search(value)) or any(
        len(_LETTER_BY_DIGIT.findall(run)) >= 2 or 5 * len(_CHANGE_OF_CASE.findall(run)) > len(run) for run in runs
    )
