"""The reply that states a cause, or several."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ..classifier.diagnosis import Diagnosis
from ..classifier.evidence.sentences import sentences_of
from ..classifier.evidence.terminal import in_words
from ..classifier.findings import Finding
from ..classifier.matching.checks import CheckResult
from ..classifier.thread.history import History
from ..classifier.verdict import Verdict
from ..corpus.knowledge.cause import Strength
from . import wording
from .addressing import to_administrator
from .advice import Advice, step_of
from .fill import fill_text
from .joining import joined, paragraphs
from .post_codes import code_asked_about, codes_of_finding
from .proved import proved_reply
from .quoting import excerpt_of, quotes_of
from .repeats import not_said_in
from .reply import Quote, Reply

_MOST_JOBS_NAMED = 4
_MOST_RESULTS = 2
_ACTS_ON_JOB = re.compile(r"^    condor_(?:release|qedit|rm)\b|`condor_(?:release|qedit|rm)\b", re.MULTILINE)
_TOOL_AND_TARGET = re.compile(r"(?:^    |`)(condor_(?:release|qedit|rm))(?: -forcex)? ([^\s`]+)", re.MULTILINE)


def explaining(diagnosis: Diagnosis) -> Reply:
    findings = diagnosis.findings
    first, *others = findings if len(findings) == 1 else [replace(each, is_only_fault=False) for each in findings]
    reply = finding_reply(first, diagnosis.next_step.results, diagnosis.history)
    if diagnosis.ended_by:
        over = wording.HOLD_IS_OVER.format(job=diagnosis.ended_by.job)
        return replace(reply, lead=paragraphs(over, reply.lead), checks=(), fix=_for_next_time(reply.fix))
    if not others:
        return reply
    replies = [reply, *(finding_reply(other, other.results, diagnosis.history) for other in others)]
    headed = [
        replace(each, lead=f"{wording.heading(number, finding.job)} {each.lead}")
        for number, (each, finding) in enumerate(zip(replies, diagnosis.findings, strict=True))
    ]
    reply = joined(*headed)
    return replace(reply, lead=paragraphs(wording.SEVERAL_FAULTS[len(headed)], reply.lead))


def finding_reply(finding: Finding, results: Iterable[CheckResult], history: History) -> Reply:
    advice = Advice(finding)
    answers, codes = advice.answers, codes_of_finding(finding)
    asked = code_asked_about(finding.observation.evidence, finding.prose)
    if asked and not any(str(asked.value) in answer for answer in answers):
        answers, codes = [str(asked), *answers], tuple(code for code in codes if code != asked)
    reply = _as_proved(finding) if finding.proofs else _as_written(advice, what_checks_show(results), history)
    said = ". ".join([reply.lead, *(quote.line for quote in reply.quotes)])
    return replace(
        reply,
        lead=" ".join([*not_said_in(reply.lead, answers), reply.lead]).strip(),
        codes=tuple(code for code in codes if code.kind == "hold" or not_said_in(said, [str(code)])),
    )


def _as_proved(finding: Finding) -> Reply:
    proofs = [replace(each, values={"dag_file": finding.values["dag_file"], **each.values}) for each in finding.proofs]
    reply = proved_reply(proofs, finding.observation.evidence.version)
    fix = to_administrator(reply.fix) if finding.position.is_admin else reply.fix
    fix = paragraphs(fix, fill_text(finding.cause.local_advice, finding.values))
    return replace(reply, fix=fix, citations=(*reply.citations, *finding.cause.links))


def _as_written(advice: Advice, shown: str, history: History) -> Reply:
    finding, fix, quotes = advice.finding, advice.fix, _new_quotes(advice.finding, history)
    explanation = "" if shown and history.has_said(advice.explanation) else advice.explanation
    # In a conversation the news is what the output shows; in a first reply it is the cause.
    if history.answers:
        opening, after_quote = [shown, explanation], []
    else:
        opening = [explanation]
        after_quote = not_said_in(". ".join([explanation, *(quote.line for quote in quotes)]), [shown])
    if not quotes or finding.checks:
        opening, after_quote = [*opening, *after_quote], []
    return Reply(
        verdict=Verdict.DIAGNOSED,
        lead=" ".join(filter(None, opening)),
        quotes=quotes,
        checks=tuple(step_of(check, finding.values) for check in finding.checks),
        fix=paragraphs(*after_quote, fix, _other_jobs(finding, fix)),
        citations=advice.citations,
    )


def _new_quotes(finding: Finding, history: History) -> tuple[Quote, ...]:
    """A sentence that only hints at the cause is no message."""
    is_hinted = finding.observation.strength(finding.cause.id) == Strength.HINT
    messages = [hit for hit in finding.deciding if hit.line.is_output or not is_hinted]
    new = [hit for hit in messages if not (history.answers and history.has_quoted(excerpt_of(hit)))]
    asked_about = {hit.line for hit in new if hit.text in finding.prose}
    return quotes_of(new, finding.root_lines | asked_about)


def what_checks_show(results: Iterable[CheckResult]) -> str:
    said = dict.fromkeys(fill_text(each.outcome.says, each.values) for each in results if each.outcome)
    return " ".join(list(filter(None, said))[-_MOST_RESULTS:])


def _other_jobs(finding: Finding, fix: str) -> str:
    if not _ACTS_ON_JOB.search(fix):
        return ""
    others = [job for job in finding.jobs[1:] if "." in job and not _is_covered(job, fix, finding.values["user"])]
    if not others:
        return ""
    named = others if len(others) <= _MOST_JOBS_NAMED else [*others[: _MOST_JOBS_NAMED - 1], "the others"]
    return wording.OTHER_JOBS.format(jobs=in_words(named))


def _is_covered(job: str, fix: str, user: str) -> bool:
    """Each tool has to reach it: releasing a cluster is no use to a job that the edit before it left out."""
    commands = _TOOL_AND_TARGET.findall(fix)
    reaching = {job, job.partition(".")[0], user or "USER", "-all", "-constraint"}
    tools = {tool for tool, _ in commands}
    return bool(tools) and tools == {tool for tool, target in commands if target in reaching}


def _for_next_time(fix: str) -> str:
    """Without the commands for a held job, and the sentences that hold them or lead to them."""
    kept: list[str] = []
    for paragraph in fix.split("\n\n"):
        if not _ACTS_ON_JOB.search(paragraph):
            kept.append(paragraph)
        elif not paragraph.startswith("    "):
            kept.append(" ".join(each for each in sentences_of(paragraph) if not _ACTS_ON_JOB.search(each)))
        elif kept and kept[-1].endswith(":"):
            before, stop, _ = kept.pop().rpartition(". ")
            kept.append(before + stop.strip())
    return paragraphs(*kept)
