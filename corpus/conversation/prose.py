"""Parts a turn into the sentences that its author typed and the output that they pasted."""

import re
from typing import NamedTuple

from ..lazy_regex import regex
from .program_output import are_commands, has_conversation, is_certain_output

_EDGE_CHARACTERS = 10_000
"""People write above and below what they paste, so the middle of a long turn is passed over."""
_MOST_BLOCKS = 20
_FENCED = regex(r"```.*?(?:```|\Z)", re.DOTALL)
_PROMPT = regex(r" *(?:\[[^\]]{1,80}\] ?|[\w.-]{1,40}@\S{1,80} ?|\([\w-]{1,40}\) )?[$#%] \S|PS [A-Z]:|[A-Z]:\\\S*>")
_STARTS_LIKE_OUTPUT = regex(
    r"\t| {3}|\[?\d[\d/-]{3,}[ T]\d|\d{3} \(|\d+\.\d+ {2}|\d+ \d+ |-- |(?:ERROR|WARNING|FATAL|Traceback)\b|"
    r"Error(?::| from )|[A-Z]+:\d|\w{0,40}(?:Error|Exception):|"
    r"(?!ps:|edit:|update:|btw:|fyi:|ok:|thanks:)[a-z./][\w./-]*: |\+?[\w.]+ *= *\S+$"
)
_STARTS_LIKE_SENTENCE = regex(
    r"(?:that|this|it|its|yes|yep|no|nope|ok|okay|still|same|now|but|and|so|the|thank|great|after|with)\b", re.I
)
_OUTCOME = regex(r"\b(?:work(?:s|ed)|fixed|solved|did|didn't|helped|still)\b")


class Parts(NamedTuple):
    prose: str
    """A line for each paragraph."""
    pasted: str


def prose_and_pasted(text: str) -> Parts:
    pasted = [block.strip("`")[:_EDGE_CHARACTERS] for block in _FENCED.findall(text)[:_MOST_BLOCKS]]
    text = _FENCED.sub("\n\n", text)
    if len(text) > 2 * _EDGE_CHARACTERS:
        text = text[:_EDGE_CHARACTERS] + "\n" + text[-_EDGE_CHARACTERS:].partition("\n")[2]
    text = "\n".join(line.rstrip() for line in text.split("\n") if not line.startswith(">"))
    paragraphs = []
    for paragraph in text.split("\n\n"):
        typed, in_output = [], False
        for line in filter(None, paragraph.split("\n")):
            in_output = _is_output(line, follows_output=in_output)
            (pasted if in_output else typed).append(line)
        paragraphs.append(" ".join(typed))
    return Parts("\n".join(filter(None, paragraphs)), "\n".join(pasted))


def _is_output(line: str, *, follows_output: bool) -> bool:
    if _PROMPT.match(line) or _STARTS_LIKE_OUTPUT.match(line):
        return True
    if has_conversation([line]):
        return False
    if follows_output:
        return True
    is_sentence = _STARTS_LIKE_SENTENCE.match(line) or _OUTCOME.search(line)
    return not is_sentence and (is_certain_output(line) or are_commands([line]))
