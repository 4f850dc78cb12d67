"""The path from a thread to its diagnosis and reply, which every surface calls."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from threading import Lock
from typing import Any

from ..classifier.diagnosis import Diagnosis, diagnose_questions
from ..classifier.guides import GuideFinder, HowTo
from ..classifier.guiding import with_how_to
from ..classifier.matching.pattern_index import PatternIndex
from ..classifier.matching.signatures import Observer
from ..classifier.model.saved import Model
from ..classifier.thread.next_step import Standing
from ..corpus.errors import BadInput
from ..corpus.knowledge.catalog import Catalog, load_catalog
from ..corpus.posts import Thread
from ..corpus.question import Question, question_of
from ..responses.compose import compose_reply
from ..responses.reply import Reply
from ..responses.text import render_text
from .cause_index import current_index
from .guide_models import current_finder, guides_fingerprint
from .home import Home
from .models import current_model, site_fingerprint
from .record import record_of
from .site.citing import fit_to_cite
from .site_templates import check_site_templates

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Result:
    id: str
    question: Question
    diagnosis: Diagnosis
    reply: Reply
    site_templates: Path | None = None

    @cached_property
    def text(self) -> str:
        return render_text(self.reply, self.site_templates)

    @property
    def standing(self) -> Standing:
        return self.diagnosis.next_step.standing

    @property
    def how_to(self) -> HowTo | None:
        return self.diagnosis.how_to

    @property
    def guide(self) -> str | None:
        return self.how_to.guide if self.how_to else None

    def record(self) -> dict[str, Any]:
        return record_of(self.id, self.question, self.diagnosis, self.reply, self.text)


class Triage:
    """Safe to share between threads."""

    def __init__(
        self,
        catalog: Catalog,
        model: Model,
        site_templates: Path | None = None,
        store: Path | None = None,
        guides: GuideFinder | None = None,
        patterns: PatternIndex | None = None,
    ) -> None:
        self.store = store
        self.guides = guides
        self.catalog = catalog
        self.model = model
        self.site_templates = site_templates
        self.observer = Observer(catalog, patterns)

    @classmethod
    def load(cls, home: Home | None = None) -> "Triage":
        """Trains first, with a progress display on stderr, if no model is cached for this corpus and these causes."""
        home = home or Home.find()
        catalog = load_catalog(home.causes)
        check_site_templates(home, catalog)
        model, patterns = current_model(home, catalog), current_index(home).patterns
        return cls(catalog, model, home.templates, home.store, current_finder(home), patterns)

    def read_every_cause(self) -> None:
        """For a long run, during which an upgrade could put other files in the bundled causes' place."""
        list(self.catalog)

    def diagnose(self, thread: Thread) -> Result:
        return self.answer(question_of(thread), thread.id)

    def answer(self, question: Question, thread_id: str = "") -> Result:
        return self.answer_all([(thread_id, question)])[0]

    def answer_all(self, asked: Sequence[tuple[str, Question]]) -> list[Result]:
        """`asked` holds thread ids and questions. A few dozen at once are much faster than one at a time."""
        diagnoses = diagnose_questions([question for _, question in asked], self.model, self.observer)
        if finder := self.guides:
            diagnoses = [
                with_how_to(found, question, finder) for (_, question), found in zip(asked, diagnoses, strict=True)
            ]
        diagnoses = fit_to_cite(diagnoses, self.store)
        return [
            Result(thread_id, question, found, compose_reply(found, self.catalog, question.notes), self.site_templates)
            for (thread_id, question), found in zip(asked, diagnoses, strict=True)
        ]


class LiveTriage:
    """For servers: `current()` picks up a newly trained model or an edited site cause without a restart."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._reloading = Lock()
        self._fingerprint = _fingerprint(home)
        self.loaded = _held_in_memory(home)

    def current(self) -> Triage:
        # While one caller reloads, the others carry on with the model that they have.
        if self._reloading.acquire(blocking=False):
            try:
                self._reload_if_changed()
            finally:
                self._reloading.release()
        return self.loaded

    def diagnose(self, thread: Thread) -> Result:
        return self.current().diagnose(thread)

    def _reload_if_changed(self) -> None:
        if (fingerprint := _fingerprint(self._home)) != self._fingerprint:
            self._fingerprint = fingerprint
            try:
                self.loaded = _held_in_memory(self._home)
            except BadInput as error:
                _log.warning("Keeping the model in use: %s", error)


def _held_in_memory(home: Home) -> Triage:
    """A server must outlive whatever happens to the files that it was loaded from."""
    triage = Triage.load(home)
    triage.read_every_cause()
    triage.model = triage.model.apart_from_its_file()
    return triage


def _fingerprint(home: Home) -> str:
    return f"{site_fingerprint(home)} {guides_fingerprint(home)}"


@cache
def shared_triage(home: Home) -> LiveTriage:
    return LiveTriage(home)
