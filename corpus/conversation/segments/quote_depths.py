"""A body as runs of lines of one quote depth."""

import re
from dataclasses import dataclass

from ...lazy_regex import regex

EDGE_LINES = 10_000
"""So many lines at each end of a post are looked at one by one. Those between belong to the turn around them."""

# ">= 1024" is a wrapped expression, and ">From " is an mbox's escape.
_MARKS = regex(r" {0,3}>(?!=[ \d]|From )[> ]*")
_SLACK_QUOTE = regex(r"^&gt;", re.MULTILINE)


@dataclass
class Block:
    depth: int
    lines: list[str]
    """Without their quote marks."""


def blocks_of(body: str) -> list[Block]:
    if "&gt;" in body and _SLACK_QUOTE.search(body):
        body = body.replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&")
    lines = body.split("\n", EDGE_LINES)
    if len(lines) > EDGE_LINES:
        lines[-1:] = lines[-1].rsplit("\n", EDGE_LINES)
    fences_left = sum(line.count("```") % 2 for line in lines) if "```" in body else 0
    in_fence = False
    blocks = [Block(0, [])]
    for line in lines:
        depth = 0
        if not in_fence and ">" in line[:4] and (marks := _MARKS.match(line)):
            depth, line = _unquoted(line, marks[0])
        if fences_left and line.count("```") % 2:
            fences_left -= 1
            in_fence = not in_fence and not depth and fences_left > 0
        if depth == blocks[-1].depth:
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block(depth, [line]))
    return _with_wrapped_tails_rejoined(blocks)


def _unquoted(line: str, marks: str) -> tuple[int, str]:
    # Marks further apart are the quoted text's own: an indented prompt, say.
    indent = len(marks) - len(marks.lstrip())
    marks = marks[:indent] + marks[indent:].partition("   ")[0].rstrip()
    text = line[len(marks) :].removeprefix(" ")
    if "\n" in text:
        text = text.replace(f"\n{marks} ", "\n").replace(f"\n{marks}", "\n")
    return marks.count(">"), text


def _with_wrapped_tails_rejoined(blocks: list[Block]) -> list[Block]:
    """Some mailers wrap a long quoted line and give its tail fewer marks."""
    joined = blocks[:1]
    for block, following in zip(blocks[1:], [*blocks[2:], None], strict=False):
        previous = joined[-1]
        is_between = following is not None and block.depth < previous.depth == following.depth
        if block.depth == previous.depth or (is_between and _is_tail(block.lines, previous.lines[-1])):
            previous.lines += block.lines
        else:
            joined.append(block)
    return joined


def _is_tail(lines: list[str], before: str) -> bool:
    tail = lines[0].strip()
    if len(lines) > 1 or not 0 < len(tail) < 40 or before.rstrip().endswith(("?", ".", "!")):
        return False
    return len(before) + len(tail.split()[0]) >= 66 and (not tail[0].isupper() or len(before) < 80)
