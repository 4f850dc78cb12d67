"""A finding's texts, filled in with the post's own values."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from textwrap import indent

from ..classifier.findings import Finding, finding_for
from ..classifier.matching.observation import Observation
from ..classifier.matching.signatures import Observer
from ..corpus.knowledge.catalog import bundled_catalog
from ..corpus.knowledge.cause import Cause, Check, Link
from ..corpus.question import Passage, Question
from . import wording
from .addressing import to_administrator
from .fill import fill_command, fill_text
from .joining import paragraphs
from .manual import link_to, series_of
from .reply import Step


@dataclass(frozen=True)
class Advice:
    finding: Finding

    @property
    def explanation(self) -> str:
        return self.text("explanation")

    @property
    def answers(self) -> list[str]:
        return [fill_text(answer, self.finding.values) for answer in self.finding.answers]

    @property
    def checks(self) -> tuple[Check, ...]:
        return tuple(_filled(check, self.finding.values) for check in self.finding.checks)

    @property
    def request(self) -> Check | None:
        """The output to ask for, without what it would mean."""
        ask = self.finding.ask
        return Check(ask.on, fill_command(ask.run, self.finding.values)) if ask else None

    @property
    def fix(self) -> str:
        finding, version = self.finding, self.finding.observation.evidence.version
        notes = [
            note.text
            for note in finding.cause.version_notes
            if version and version in note.versions and (not note.roots or finding.root_name in note.roots)
        ]
        texts = [fill_text(text, finding.values) for text in (*notes, finding.cause.local_advice)]
        for_admin = self._for_admin() if finding.needs_admin else ""
        return "\n\n".join(filter(None, [for_admin, self.text("fix"), self._if_tried(), *texts, self._if_not_theirs()]))

    @property
    def citations(self) -> tuple[Link, ...]:
        finding = self.finding
        series = series_of(finding.observation.evidence.version)
        links = [link_to(section, series) for section in finding.cause.part("manual", finding.root)]
        return (*filter(None, links), *finding.cause.links)

    def text(self, name: str) -> str:
        text = fill_text(self.finding.cause.part(name, self.finding.root), self.finding.values)
        return to_administrator(text) if self.finding.position.is_admin else text

    def _for_admin(self) -> str:
        """With the check that the asker can't run, since the fix goes by what it shows."""
        if not self.finding.admin_check:
            return wording.FOR_ADMIN
        step = step_of(self.finding.admin_check, self.finding.values)
        lead_in = f"{wording.FOR_ADMIN} {wording.ADMIN_CHECKS.format(machine=step.machine)}"
        return paragraphs(lead_in, indent(step.command, "    "), step.means)

    def _if_not_theirs(self) -> str:
        finding = self.finding
        may_lack_root = finding.position.seems_a_user and not (finding.needs_admin or finding.history.answers)
        is_for_admin = may_lack_root and finding.cause.part("for_admin", finding.root)
        return wording.IF_NOT_ADMIN if is_for_admin and "administrator" not in self.text("fix") else ""

    def _if_tried(self) -> str:
        remedy = self.finding.already_tried
        doubt = self.text("if_no_help") if remedy else ""
        return f"{wording.ALREADY_TRIED.format(remedy=remedy)} {doubt}" if doubt else ""


def advice_for(cause: Cause, observation: Observation) -> Advice:
    return Advice(finding_for(cause, observation))


def checks_for(cause_id: str, text: str) -> tuple[Check, ...]:
    """The checks that a reply to `text` would suggest for a bundled cause."""
    observation = _bundled_observer().observe(Question("", (Passage(text),)))
    return advice_for(bundled_catalog().causes[cause_id], observation).checks


def step_of(check: Check, values: Mapping[str, str]) -> Step:
    filled = _filled(check, values)
    return Step(wording.machine(check.on, values.get(f"{check.on}_host", "")), filled.run, filled.means)


@cache
def _bundled_observer() -> Observer:
    return Observer(bundled_catalog())


def _filled(check: Check, values: Mapping[str, str]) -> Check:
    return replace(check, run=fill_command(check.run, values), means=fill_text(check.means, values))
