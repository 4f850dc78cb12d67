"""From a question to its evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from ...corpus.conversation.program_output import is_command
from ...corpus.knowledge.versions import Version, parse_version
from ...corpus.question import Passage, Question
from .addresses import address_facts
from .analysis import analysis_facts
from .codes import code_facts
from .commands import Command, commands_asked_in, only_looks
from .facts import Fact
from .lines import TIMESTAMP, Block, Line, logical_lines
from .names import name_facts
from .scanner import SearchableLines
from .terminal import terminal_facts

_EXTRACTORS = (code_facts, name_facts, terminal_facts, address_facts, analysis_facts)
_MOST_REPEATS = 4
_FEW_LINES = 100
_VARYING = re.compile(rf"(?=\d)(?:{TIMESTAMP}|\d{{4,}})")


@dataclass(frozen=True)
class Evidence:
    lines: tuple[Line, ...]
    facts: tuple[Fact, ...]

    def of_kind(self, kind: str, value: str = "") -> list[Fact]:
        facts = self._by_kind.get(kind, ())
        return [fact for fact in facts if fact.has_value(value)] if value else list(facts)

    @cached_property
    def _by_kind(self) -> dict[str, list[Fact]]:
        by_kind = defaultdict(list)
        for fact in self.facts:
            by_kind[fact.kind].append(fact)
        return by_kind

    @cached_property
    def version(self) -> Version | None:
        """The newest release named, since "we upgraded from X to Y" is about Y."""
        return max((parse_version(fact.value) for fact in self.of_kind("version")), default=None)


def question_lines(question: Question) -> list[Line]:
    """In the thread's order, and then the subject, which belongs to the first turn."""
    numbers = count(1)
    asked_for = {answer.turn + 1: _first_request(answer) for answer in question.earlier_answers}
    lines = [
        line
        for each in question.passages
        for line in logical_lines(each.text, each.file, each.turn, numbers, asked_for.get(each.turn))
    ]
    block = Block(turn=min((passage.turn for passage in question.passages), default=0))
    subject = [line._replace(is_output=False, block=block) for line in logical_lines(question.subject)]
    return [*_without_repeats(lines), *subject]


def _first_request(answer: Passage) -> Command | None:
    """Numbered below zero, apart from the commands that the asker typed."""
    requests = [command for command in commands_asked_in(answer.text) if is_command(command) and only_looks(command)]
    return Command(requests[0], number=-1 - answer.turn) if requests else None


def extract_evidence(lines: Sequence[Line]) -> Evidence:
    return evidence_in(SearchableLines(lines))


def evidence_in(post: SearchableLines) -> Evidence:
    facts = {(fact.kind, fact.value, fact.line): fact for extract in _EXTRACTORS for fact in extract(post)}
    return Evidence(tuple(post.lines), tuple(facts.values()))


def _without_repeats(lines: list[Line]) -> list[Line]:
    """A log says the same thing every cycle. Its first few times are enough, and the last, which says how it ended."""
    if len(lines) <= _FEW_LINES:
        return lines
    keys = [(_VARYING.sub("", line.text) if line.is_output else line.text, line.block.turn) for line in lines]
    last = {key: position for position, key in enumerate(keys)}
    times: Counter[tuple[str, int]] = Counter()
    kept = []
    for position, (line, key) in enumerate(zip(lines, keys, strict=True)):
        times[key] += 1
        if times[key] < _MOST_REPEATS or position == last[key]:
            kept.append(line)
    return kept
