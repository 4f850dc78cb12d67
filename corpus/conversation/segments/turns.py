"""Gives each line of a post to the turn that wrote it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...lazy_regex import regex
from ...posts import Post
from ..people import Person
from ..program_output import are_commands, are_output, are_python, has_conversation
from ..subjects import is_reply_subject
from .attributions import Attribution, attribution_ending_at
from .boilerplate import without_boilerplate
from .header_blocks import header_block_at
from .quote_depths import Block, blocks_of

_MAY_START_HEADERS = regex(r"[ \t]{0,12}(?:[-_]{2}|\*?[^\W\d][\w -]{0,14}[:：]|Begin f|Anfang d|Début d)")
# People put a "[snip]" or a greeting between the attribution and the quote.
_SAYS_NOTHING = regex(
    r"\s*+(?:\[[^\[\]]{1,30}\]|[<(-]*snip[>)-]*|\.\.\.|(?:hi|hello|dear)\b[\w ]{0,25}[,!])?\s*+", re.I
)
_CITES_A_PERSON = regex(r"\byou\b|\b(?:he|she|they) (?:said|wrote)|\b(?:manual|docs|documentation)\b", re.I)


class Turn(NamedTuple):
    text: str
    author: Person
    is_forwarded: bool = False


class Segments(NamedTuple):
    new: str
    quoted: tuple[Turn, ...]
    """Oldest first. The pieces of a turn that was answered inline are put together again."""


@dataclass
class _OpenTurn:
    depth: int
    age: int
    """How many replies ago it was written."""
    author: Person = field(default_factory=Person)
    is_attributed: bool = False
    is_forwarded: bool = False
    pieces: list[list[str]] = field(default_factory=list)

    def text(self) -> str:
        pieces = ("\n".join(without_boilerplate(piece)).rstrip() for piece in self.pieces)
        return "\n\n".join(_without_leading_blank_lines(piece) for piece in pieces if piece)


def new_text(post: Post) -> str:
    """What the author newly wrote, pasted output included."""
    return _turns_of(post)[0].text()


def segment(post: Post) -> Segments:
    own, *earlier = _turns_of(post)
    earlier.sort(key=lambda turn: -turn.age)
    quoted = (Turn(turn.text(), turn.author, turn.is_forwarded) for turn in earlier)
    return Segments(own.text(), tuple(turn for turn in quoted if turn.text))


def is_reply(post: Post) -> bool:
    """Whether it is a mail in reply to another. Slack replies don't count: they carry no quote of their parent."""
    return is_reply_subject(post.subject) or bool(post.headers and post.references)


def _turns_of(post: Post) -> list[_OpenTurn]:
    turns = [_OpenTurn(0, 0)]
    nested = turns[:]
    """The turn that owns each depth now, shallowest first."""

    def begin(depth: int, by: Attribution | None, within: _OpenTurn) -> None:
        while nested and nested[-1].depth >= depth:
            nested.pop()
        is_forwarded = within.is_forwarded or bool(by and by.is_forward)
        age = within.age + max(1, depth - within.depth)
        turns.append(_OpenTurn(depth, age, by.author if by else Person(), by is not None, is_forwarded))
        nested.append(turns[-1])

    blocks = _with_pasted_blocks_merged(blocks_of(post.body), is_reply(post))
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        owner = _owner_of(block.depth, nested)
        if owner.depth != block.depth:
            deeper = [turn for turn in nested[-50:] if turn.depth > block.depth]
            begin(block.depth, None, owner)
            owner = nested[-1]
            nested += deeper
        quote_follows = following is not None and following.depth > block.depth
        last_written = _last_written(block.lines)
        position = 0
        for found in _attributions_in(block.lines):
            introduces_quote = quote_follows and found.end > last_written
            if not (found.is_certain or introduces_quote):
                continue
            owner.pieces.append(block.lines[position : found.start])
            position = found.end
            begin(block.depth + introduces_quote, found, owner)
            owner = owner if introduces_quote else nested[-1]
        owner.pieces.append(block.lines[position:])
    return turns


def _owner_of(depth: int, nested: list[_OpenTurn]) -> _OpenTurn:
    return nested[bisect_right(nested, depth, key=lambda turn: turn.depth) - 1]


def _attributions_in(lines: list[str]) -> Iterator[Attribution]:
    earliest = 0
    for index, line in enumerate(lines):
        if index < earliest or not line:
            continue
        found = header_block_at(lines, index) if _MAY_START_HEADERS.match(line) else None
        if not found and line.rstrip().endswith((":", "：", ">")):
            found = attribution_ending_at(lines, index, earliest)
        if found:
            earliest = found.end
            yield found


def _with_pasted_blocks_merged(blocks: list[Block], in_reply: bool) -> list[Block]:
    """Gives prompts, and output set off with ">" as in Slack or Markdown, back to the text around them."""
    merged = blocks[:1]
    for block in blocks[1:]:
        around = merged[-1]
        extra_depth = block.depth - around.depth
        if extra_depth == 0:
            around.lines += block.lines
        elif extra_depth > 0 and _ends_in_attribution(around.lines):
            # Text that quotes a person is a reply, whatever its headers say.
            in_reply = True
            merged.append(block)
        elif extra_depth in (1, 3) and (pasted := _as_pasted(block.lines, extra_depth, around, in_reply)):
            around.lines += pasted
        else:
            merged.append(block)
    return merged


def _as_pasted(lines: list[str], extra_depth: int, around: Block, in_reply: bool) -> list[str] | None:
    if header_block_at(lines, 0):
        return None
    if are_python(lines) if extra_depth == 3 else are_commands(lines):
        return [f"{'>' * extra_depth} {line}" for line in lines]
    if extra_depth != 1 or next(_attributions_in(lines[:4]), None):
        return None
    last = _last_written(around.lines)
    lead_in = around.lines[last][-200:].rstrip() if last >= 0 else ""
    is_introduced = lead_in.endswith(":") and not _CITES_A_PERSON.search(lead_in)
    if in_reply:
        return lines if is_introduced and are_output(lines) else None
    return lines if are_output(lines) or (is_introduced and not has_conversation(lines)) else None


def _ends_in_attribution(lines: list[str]) -> bool:
    end = _last_written(lines) + 1
    tail = lines[max(0, end - 8) : end]
    return any(found.end >= len(tail) for found in _attributions_in(tail))


def _last_written(lines: list[str]) -> int:
    """The last line that says something, looking no further back than a mailer would leave blank."""
    recent = range(len(lines) - 1, max(-1, len(lines) - 50), -1)
    return next((index for index in recent if not _SAYS_NOTHING.fullmatch(lines[index], 0, 200)), recent.stop)


def _without_leading_blank_lines(text: str) -> str:
    first_written = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, first_written) + 1 :]
