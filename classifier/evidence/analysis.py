"""The tables of condor_q -better-analyze: which clause of the requirements matched no slot."""

import re
from collections.abc import Iterator

from ...corpus.lazy_regex import regex
from .facts import Fact
from .scanner import MOST_FACTS, SearchableLines

_STEP_ROW = r"^\[\d{1,3}\] 0 (?P<clause>\S.*)"
_SUGGESTION_ROW = r"^\d{1,2} (?P<clause>\(.+\)) ?0(?: REMOVE| MODIFY TO .*)?$"
_ATTRIBUTE = regex(r"\btarget\.(\w+)|\b([A-Za-z_]\w+)\b(?! ?\()", re.IGNORECASE)
_EARLIER_STEP = regex(r"\[\d+\]")
_LONGEST_CLAUSE = 300


def analysis_facts(post: SearchableLines) -> Iterator[Fact]:
    for hit in (*post.hits(_STEP_ROW, MOST_FACTS), *post.hits(_SUGGESTION_ROW, MOST_FACTS)):
        clause = hit.groups["clause"][:_LONGEST_CLAUSE]
        if _EARLIER_STEP.search(clause):
            continue
        names = _ATTRIBUTE.findall(clause)
        if attribute := next((target for target, _ in names if target), "") or (names[0][1] if names else ""):
            yield Fact("zero-clause", attribute.lower(), hit.line, {"clause": clause})
