"""Words what the ads or the analysis of an idle job have proved. The sentences are in match_wording/."""

import re
import shlex
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, Template

from ..classifier.diagnosis import Verdict
from ..classifier.proofs import Proof
from ..corpus.knowledge.cause import ManualSection
from ..corpus.knowledge.templates import with_flat_globals
from ..corpus.knowledge.toml_files import read_toml
from ..corpus.knowledge.versions import Version
from .manual import link_to, series_of
from .reply import Quote, Reply, Step

_WORDING = Path(__file__).with_name("match_wording")
_IMPORT_EDITS = '{% import "edits.jinja" as edits with context -%}'
_MOST_LINKS = 2
_LONGEST_VALUE = 1500
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f`]")
_LONG_REAL = re.compile(r"\b\d\.\d{15}E[-+]\d\d\b")
_MEGABYTES = {"Memory": 1, "Disk": 1 / 1024}
_NATIVE_UNITS = {"Memory": "MB", "Disk": "KB"}


def match_reply(proofs: Sequence[Proof], version: Version | None = None) -> Reply:
    """The reply about the first proof's job."""
    first = proofs[0]
    own = [each for each in proofs if (each.job, each.explains_complaint) == (first.job, first.explains_complaint)]
    requests = _texts(own, "request")
    sections = dict.fromkeys(_filled(name, each) for each in own for name in wordings()[each.rule].get("manual", ()))
    links = [link_to(ManualSection(name), series_of(version)) for name in sections]
    return Reply(
        verdict=Verdict.DIAGNOSED if first.explains_complaint else Verdict.UNSURE,
        lead="\n\n".join(_texts(own, "lead")),
        quotes=tuple(Quote(line, proof.file) for proof in own for line in proof.lines),
        request=Step("the submit host", requests[0]) if requests else None,
        fix="\n\n".join(_texts(own, "fix")),
        citations=tuple(filter(None, links))[:_MOST_LINKS],
    )


@cache
def wordings() -> dict[str, dict[str, Any]]:
    files = sorted(_WORDING.glob("*.toml"))
    return {rule: wording for path in files for rule, wording in read_toml(path).items()}


def size(amount: str | float, resource: str) -> str:
    """As people say it, with the figure that the ad shows: "64 GB (65536 MB)"."""
    if resource not in _MEGABYTES:
        return f"{amount} {resource.replace('Cpus', 'CPUs').removesuffix('s' if float(amount) == 1 else '')}"
    megabytes = float(amount) * _MEGABYTES[resource]
    exact = f"{amount} {_NATIVE_UNITS[resource]}"
    for unit, scale in (("TB", 1024**2), ("GB", 1024), ("MB", 1)):
        if megabytes >= scale and unit != _NATIVE_UNITS[resource]:
            return f"{f'{megabytes / scale:.1f}'.removesuffix('.0')} {unit} ({exact})"
    return exact


def submit_size(amount: str | float, resource: str) -> str:
    """As a submit file should have it."""
    if resource not in _MEGABYTES:
        return str(amount)
    megabytes = float(amount) * _MEGABYTES[resource]
    units = (("GB", megabytes / 1024), ("MB", megabytes), ("KB", megabytes * 1024))
    return next((f"{int(count)}{unit}" for unit, count in units if count == int(count)), str(amount))


def _texts(proofs: Sequence[Proof], part: str) -> list[str]:
    texts = [_filled(wordings()[proof.rule].get(part, ""), proof) for proof in proofs]
    return list(dict.fromkeys(filter(None, texts)))


def _filled(text: str, proof: Proof) -> str:
    values = {name: _tidy(each) for name, each in proof.values.items()}
    if len(values.get("whole", "") or values.get("own", "")) > _LONGEST_VALUE:
        # Half an expression would be a wrong edit, so only the clause that changes is given.
        values |= {"whole": "", "own": values.get("new", ""), "partial": "yes"}
    values = {name: each if len(each) <= _LONGEST_VALUE else "(too long to show)" for name, each in values.items()}
    return re.sub(r"\n{3,}", "\n\n", _template(text).render(values | _phrases(proof.job, values))).strip("\n")


def _tidy(text: str) -> str:
    """HTCondor prints 7.5 as 7.500000000000000E+00."""
    return _LONG_REAL.sub(lambda real: repr(float(real[0])), _UNPRINTABLE.sub(" ", text))


def _phrases(job: str, values: dict[str, str]) -> dict[str, str]:
    one_slot = values.get("slot") or "the slot"
    several = "the slots that meet its other conditions" if "among_suitable" in values else "the slots"
    return {
        "job": job,
        "Job": f"Job {job}" if job else "The job",
        "the_job": f"job {job}" if job else "the job",
        "one_slot": one_slot,
        "the_slots": one_slot if values.get("slots") == "1" else several,
        "noun": {"Memory": " of memory", "Disk": " of disk"}.get(values.get("resource", ""), ""),
    }


@cache
def _template(text: str) -> Template:
    return with_flat_globals(_environment().from_string(_IMPORT_EDITS + text))


@cache
def _environment() -> Environment:
    environment = Environment(loader=FileSystemLoader(_WORDING), auto_reload=False)
    environment.filters |= {"size": size, "submit_size": submit_size, "shell": shlex.quote}
    return environment
