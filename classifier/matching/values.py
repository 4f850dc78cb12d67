"""The poster's own job id, hosts and times, as the values that a cause's text can use."""

from collections import Counter
from collections.abc import Sequence

from ..evidence import Evidence
from ..evidence.job_ids import could_be_same_job
from ..evidence.names import time_in
from ..evidence.scanner import Hit
from ..evidence.terminal import in_words
from .groups import groups_of

STANDARD_VARIABLES = (
    *("job_id", "cluster_id", "user", "version", "times", "submit_file", "dag_file"),
    *("submit_host", "execute_host", "manager_host", "affected_host", "peer_host"),
    *("running_daemons", "submit_address", "execute_address", "clause"),
    *("shown", "shown_in", "windows", "no_root", "is_admin", "held"),
)
_MOST_TIMES = 3


def variables_from(evidence: Evidence, hits: Sequence[Hit], timed: Sequence[Hit]) -> dict[str, str]:
    """`hits` are the deciding matches, most telling first; `timed` are those whose times are worth naming."""
    variables = {
        kind.replace("-", "_"): _value_of(evidence, kind, hits)
        for kind in ("user", "submit-host", "execute-host", "manager-host", "submit-file", "dag-file")
    }
    variables["job_id"] = next(iter(jobs_of(evidence, hits)), "")
    variables["version"] = ".".join(map(str, evidence.version or ()))
    variables["affected_host"] = hits[0].line.block.host if hits else ""
    variables["times"] = in_words(sorted({time_in(hit.line.text) for hit in timed} - {""})[:_MOST_TIMES])
    for fact in evidence.facts:
        if fact.details:
            variables = dict(fact.details) | variables
    for hit in reversed(hits):
        variables |= groups_of(hit)
    variables.setdefault("cluster_id", variables["job_id"].partition(".")[0])
    return variables


def jobs_of(evidence: Evidence, hits: Sequence[Hit]) -> list[str]:
    """The jobs that the deciding lines are about. A guess between several would aim a command at the wrong one."""
    named = list(dict.fromkeys(fact.value for fact in evidence.of_kind("job-id")))
    own = list(dict.fromkeys(hit.line.job for hit in hits if hit.line.job))
    if jobs := [job for job in own if "." in job]:
        return jobs
    fitting = [job for job in named if could_be_same_job(job, own[0] if own else "")]
    if len(jobs := [job for job in fitting if "." in job]) == 1 and all(
        could_be_same_job(jobs[0], job) for job in fitting
    ):
        return jobs
    if own:
        return own[:1]
    # With no line to point at one, the jobs of a single cluster are alike enough.
    if len({job.partition(".")[0] for job in fitting}) == 1 and not (hits and len(jobs) > 1):
        return (jobs or fitting)[:1]
    return []


def _value_of(evidence: Evidence, kind: str, hits: Sequence[Hit]) -> str:
    if not (facts := evidence.of_kind(kind)):
        return ""
    for hit in hits:
        if value := next((fact.value for fact in facts if fact.line == hit.line), ""):
            return value
    job = hits[0].line.job if hits else ""
    counts = Counter(fact.value for fact in facts if could_be_same_job(fact.line.job, job))
    # A guess between hosts would send the reader to the wrong one.
    return counts.most_common(1)[0][0] if len({value.partition(".")[0] for value in counts}) == 1 else ""
