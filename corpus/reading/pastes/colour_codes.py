"""Colour codes whose escape character was lost, or was spelled out as a pager shows it."""

from ...lazy_regex import regex

_ESCAPE = r"(?:\x1b|\^\[|ESC|␛|\ufffd|#033)?"
# In a script, such as echo -e "\e[31m", the code is what the user typed.
_NOT_TYPED = r"(?<!\\e)(?<!\\033)(?<!\\x1b)"
_RESET = regex(r"\[(?:0{0,2}|39|0;10)m")
_COLOUR = regex(rf"{_NOT_TYPED}\[(?:0?[01];)?(?:[39][0-7]|38;5;\d{{1,3}})(?:;0?1)?m")
_CODE = regex(rf"{_ESCAPE}{_NOT_TYPED}(?:\(B(?={_ESCAPE}\[m)|\[[0-9;]{{0,20}}m|\[K(?![a-z]*\]))")


def without_colour_codes(text: str) -> str:
    return _CODE.sub("", text) if _RESET.search(text) and _COLOUR.search(text) else text
