"""Secrets that follow their name: in the environment, long options, URLs, ClassAds, YAML, JSON, ini, XML and prose.

The end of a name says how sure a sign it is. Any value after a password's name is masked. After a token's name it must
be more than words, and after a name that only may hold a secret, such as `key`, it must look random.
"""

import re

from ..lazy_regex import regex
from .values import GAP, TOKEN_VALUE, VALUE, WRAP, Rule, is_a_token, is_a_value, is_random, is_unlike_prose


def _any_of(*words: str) -> str:
    """In any case. Python finds a set of first letters several times faster than it tries each word at each place."""
    firsts = "".join(sorted({word[0] + word[0].upper() for word in words}))
    return rf"[{firsts}](?i:{'|'.join(f'(?<={word[0]}){word[1:]}' for word in words)})"


def _keys(*kinds: str) -> tuple[str, ...]:
    return tuple(f"{kind}{between}key" for kind in kinds for between in ("", " ", "_", "-"))


_PASSWORD_WORDS = ("pass", "secret", "pw", *_keys("api"))
_STARTS_A_WORD = (
    r"(?:(?<![a-z].)|(?<=db.|pg.|my.)|(?<=ssh.|key.|ftp.)|(?<=bind.|root.|user.|pool.|smtp.|tore.)|(?<=admin.)|"
    r"(?-i:(?<=[a-z]P)))"
)
"""Or follows one that it is written together with, as in PGPASS, bindpw and dbPass, but not in BYPASS."""
_PASSWORD = (
    _any_of(
        "pass(?:word|wort|wd|[ _-]?phrase|code)",
        "secret(?:[ _-]?access)?(?:[ _-]?key)?",
        "api[_-]?key",
        f"p(?=ass|w){_STARTS_A_WORD}(?:ass|wd?)",
    )
    + r"(?:_?\d{1,2})?"
)
_KINDS_OF_KEY = ("api", "access", "session", "account", "private", "license", "encryption", "master")
_TOKEN_WORDS = ("token", *_keys(*_KINDS_OF_KEY))
_TOKEN = _any_of("token", *(f"{kind}[ _-]?key" for kind in _KINDS_OF_KEY))
_HINTS = ("passw", "secret", "token", "key", "auth", "cred", "cookie", "jwt", "_pat", "sessionid", "salt")
_HINTING_NAME = (
    rf"{_any_of(*_HINTS)}(?!(?i:or|entic|h\b))"
    rf"(?:(?!(?i:{'|'.join(_HINTS)}|file|dir|path|name|url|id\b|print|sum))[\w-]){{0,30}}+"
)

_CLOSING = r"""(?:\\?["']\]?|\*{1,2}| \[[\w*]{1,40}\])?"""
_SIGN = rf"""{_CLOSING}(?P<sign>[ \t\xa0]{{0,40}}+(?:=\?=|=[>=]?|:(?:=|:(?= ))?))(?:\*\*?(?= ))?[ \t\xa0]{{0,40}}+"""
_OPTION = r"[-–—](?<![\w-].)-?+(?!no-|ask-|use-|with-)[\w-]{0,40}?"
_TO_VALUE = rf"""(?:["'], ?(?=["'])|{GAP})(?![-–—<>])"""
_NAME_THEN_VALUE = rf"""["']?,?(?:(?:{WRAP}){{1,2}}| ?)["']?[vV]alue["']? ?[:=] ?"""
_BEFORE_A_VALUE = ("value:", "value=", "value =", 'value"', "value'")

_ENDS_AN_ENTRY = regex(r"""[ \t\r]{0,20}(?:$|\s#|\}|, ?["']?\w{1,40}["']?:)|["']""", re.MULTILINE)
_NO_SETTING = regex(r"(?<!\w)(?:PASS|PW):|(?<=NO)PASSWD:")
"""A test's result, HTCondor's own log lines, and a rule of sudo's."""
_WORDS_OF_A_MESSAGE = regex(
    r"\b(?:no|not|the|a|an|is|was|are|to|for|of|in|it|be|and|or|if|see|same|must|\w+ed|error|fail\w*|cannot|\w+n't)\b",
    re.IGNORECASE,
)


def _is_a_password(found: re.Match[str]) -> bool:
    """ "password: hunter" gives one; "Failed to read password: Permission denied" does not."""
    if _NO_SETTING.match(found.string, found.start()):
        return is_random(found)
    stands_alone = "=" in found["sign"] or found["quote"] or _ENDS_AN_ENTRY.match(found.string, found.end())
    return is_a_value(found) if stands_alone else is_unlike_prose(found)


def _is_an_assigned_token(found: re.Match[str]) -> bool:
    """Outside a sentence, even plain letters are a token if there are enough of them."""
    is_long_word = len(found["secret"]) >= 12 and found["secret"].isalnum()
    is_prose = ": " in found[0] and not found["quote"] and not _ENDS_AN_ENTRY.match(found.string, found.end())
    return is_a_value(found) if is_long_word and not is_prose else is_a_token(found)


def _is_a_phrase(found: re.Match[str]) -> bool:
    return not _WORDS_OF_A_MESSAGE.search(found["secret"])


def _is_quoted_or_odd(found: re.Match[str]) -> bool:
    return is_a_value(found) if found["quote"] else is_unlike_prose(found)


def _is_an_options_value(found: re.Match[str]) -> bool:
    """ "the --password option is ignored" only speaks of one."""
    word = found["secret"][:20]
    return is_a_value(found) and word not in ("option", "flag", "argument") and not _WORDS_OF_A_MESSAGE.fullmatch(word)


_PHRASE = r"(?P<secret>[\w!-]{1,40}+(?: [\w!-]{1,40}+){1,9}+)(?=\r?$)"
_IN_PROSE = ("password", "passphrase", "passwd", "pw")
_SETS_A_VARIABLE = ("setenv", "setx", "ENV", "config set", "configure set")
_ANY_SEPARATOR = rf"(?:{_SIGN}(?:(?:[|>][+-]?)?{WRAP})?|{_NAME_THEN_VALUE}| (?:is|was):? |{WRAP}|{_TO_VALUE}|>)"
RULES = (
    Rule(("password", "passphrase"), rf"pass(?:word|phrase) ?[:=] {_PHRASE}", _is_a_phrase),
    Rule(_PASSWORD_WORDS, rf"{_PASSWORD}{_SIGN}(?:(?:[|>][+-]?){WRAP})?(?!//){VALUE}", _is_a_password),
    Rule(_PASSWORD_WORDS, rf"{_OPTION}{_PASSWORD}{_TO_VALUE}(?!pass:){VALUE}", _is_an_options_value),
    Rule(_PASSWORD_WORDS, rf"{_OPTION}{_PASSWORD}{WRAP}{VALUE}", is_unlike_prose),
    Rule(_BEFORE_A_VALUE, rf"{_PASSWORD}{_NAME_THEN_VALUE}{VALUE}", is_a_value),
    Rule(("- value:",), rf"""- value: {VALUE}["']?{WRAP}name: ["']?\w{{0,60}}?{_PASSWORD}\b""", is_a_value),
    Rule(
        (" as the ", " as my ", " as a "),
        rf"(?:used?|using|entered|set) {VALUE}\S? as (?:the|my|a) (?:pool )?password",
        _is_quoted_or_odd,
    ),
    Rule(("</",), rf"{_PASSWORD}>(?P<quote>)(?P<secret>[^<>\n]{{1,500}}+)</", is_a_value),
    Rule(
        tuple(f"{each.lower()} " for each in _SETS_A_VARIABLE),
        rf"(?:{'|'.join(_SETS_A_VARIABLE)}){GAP}[\w.-]{{0,60}}?{_PASSWORD}{GAP}{VALUE}",
        is_a_value,
    ),
    Rule(
        ("cred",),
        rf"""{_any_of("credentials?", "creds")}(?:{_SIGN}|{GAP})["']?[\w.@-]{{1,80}}+:{VALUE}""",
        is_unlike_prose,
    ),
    # The entries of a Kubernetes Secret have any name. Its other fields are in lower case, or dates.
    Rule(
        ("kind: secret",),
        rf"^>? {{2,3}}+(?!type|kind)[\w.-]{{1,80}}+: (?=[^\sA-Z]*+[A-Z])(?!.?\d{{4}}-){VALUE}",
        is_a_value,
    ),
    # As in .netrc.
    Rule(("login ",), rf"login \S{{1,80}}+\s{{1,20}}+password {VALUE}(?= ?\r?$| machine )", _is_an_options_value),
    Rule(
        ("password for", "passphrase for"),
        rf"ass(?:word|phrase) for \S{{1,200}}+(?<=:) {VALUE}(?= ?\r?$)",
        is_unlike_prose,
    ),
    Rule(
        tuple(f"{name} {verb}" for name in _IN_PROSE for verb in ("is", "was", "to")),
        rf"{_any_of(*_IN_PROSE)} (?:(?:is|was) set to|is|was|to):? {VALUE}",
        _is_quoted_or_odd,
    ),
    # After a blank, or alone on the next line. PASSWORD is also a method of authentication, and "pass" a verb.
    Rule(
        _PASSWORD_WORDS,
        rf"""{_PASSWORD}(?:(?<!.PASSWORD)(?<![ \n](?i:pass))(?: -(?= ))?{GAP}|"""
        rf"""["']? ?[:=]{WRAP}(?=\S{{1,500}}+ ?\r?$))(?=\S{{5}}){VALUE}""",
        is_unlike_prose,
    ),
    Rule(_TOKEN_WORDS, rf"{_TOKEN}{_SIGN}(?<!\w:){TOKEN_VALUE}", _is_an_assigned_token),
    Rule(_TOKEN_WORDS, rf"{_OPTION}{_TOKEN}{_TO_VALUE}{TOKEN_VALUE}", _is_an_assigned_token),
    Rule((*_BEFORE_A_VALUE, "</"), rf"{_TOKEN}(?:{_NAME_THEN_VALUE}|>){TOKEN_VALUE}", is_a_token),
    Rule(_HINTS, rf"{_HINTING_NAME}{_ANY_SEPARATOR}(?=\S{{16}}){TOKEN_VALUE}", is_random),
)
