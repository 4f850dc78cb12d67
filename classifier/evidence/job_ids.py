"""Which job a line or a block is about. A job id looks like any decimal number, so its neighbours must tell."""

from ...corpus.lazy_regex import regex
from .blocks import Kind

_ID = r"(\d{1,10}\.\d{1,6})(?!\.?\d)"
_AT_START = regex(
    rf"0\d\d \((\d+\.\d+)\.\d+\)|{_ID}(?::| \S+ \d+/\d+ | \d+ \d+ [A-Z])|\S+ \S+ (?:\S+ )?\({_ID}\) \(\d+\):"
)
_AFTER_WORD = regex(
    rf"(?:[Jj]ob |Matched |Rejected |Request |ID: \d+ \d+/\d+ [\d:]+ [\d_ ]+ ){_ID}"
    r"|job proc \((\d+\.\d+)\.\d+\)|\b[Cc]luster (?:ID |id |number )?(\d{1,10})\b(?!\.\d)"
    r"|\b[Jj]ob (?:ID |id |number )?(\d{2,10})\b(?![.:/-]\d| times)"
)
_AND_ANOTHER = regex(r"(?:,|\band|\bbut|\bwhile) (?:job )?\d+\.\d+(?!\.?\d)")
_CUES = ("ob ", "Matched ", "Rejected ", "Request ", "ID: ", "luster ")
_AD_ID = regex(r"\s*(ClusterId|ProcId) = (\d{1,10})$")
_ANALYSED = regex(rf"(?:[Jj]ob |^){_ID}")


def job_of_line(text: str) -> str:
    found = _AT_START.match(text) if text[:1].isdigit() else None
    if not found and any(cue in text for cue in _CUES):
        found = _AFTER_WORD.search(text)
        if found and _AND_ANOTHER.search(text, found.end()):
            return ""
    return _without_padding(found[found.lastindex or 1]) if found else ""


def job_of_block(kind: Kind, lines: list[str]) -> str:
    if kind == Kind.EVENT:
        return job_of_line(lines[0].strip())
    if kind == Kind.ANALYSIS and (found := _ANALYSED.search(lines[0])):
        return _without_padding(found[1])
    if kind == Kind.SETTINGS:
        ids = {found[1]: found[2] for line in lines if (found := _AD_ID.match(line))}
        return ".".join(ids[name] for name in ("ClusterId", "ProcId") if name in ids) if "ClusterId" in ids else ""
    return ""


def could_be_same_job(one: str, other: str) -> bool:
    """A cluster stands for any of its jobs, and no job for any at all."""
    return not (one and other) or one == other or one == other.partition(".")[0] or other == one.partition(".")[0]


def _without_padding(job: str) -> str:
    return ".".join(str(int(number)) for number in job.split("."))
