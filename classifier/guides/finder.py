"""From a question to the guide that answers it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ...corpus.knowledge.glossary import close_names, find_term
from ...corpus.knowledge.guide import Guide
from ...corpus.question import Question
from ..verdict import Verdict
from .how_to import FaultSigns, HowTo
from .index import GuideIndex
from .numbers import numbers_in
from .request import Request, request_of
from .sections import section_named_in
from .terms import meanings_of, stems_of

# Cosines between a request and a guide. The more that speaks against a how-to, the closer the guide must be.
_RELATED = 0.09
_FITS = 0.135
_FITS_AN_OPEN_QUESTION = 0.17
_FITS_WELL = 0.185
_FITS_CLOSELY = 0.225
_FITS_DESPITE_A_WORD = 0.28
_CLEAR_LEAD = 0.025
_EMPHASIS = 0.3
"""The extra weight of the subject, and of the sentences that ask."""
_OFF_SUBJECT = 0.7
_MOST_LACKING = 0.3
_CANDIDATES = 5
_SHORT_POST = 400
_LIKELY_FAULT = 0.5


class GuideFinder:
    def __init__(self, guides: Mapping[str, Guide], index: GuideIndex) -> None:
        self.guides = guides
        self.index = index

    def find(self, question: Question, fault: FaultSigns) -> HowTo | None:
        """None if the asker's newest turn asks for nothing but a diagnosis, or for nothing at all."""
        request = request_of(question)
        took_for_fault = fault.verdict != Verdict.OUT_OF_SCOPE
        if name := self._name(request, fault):
            return replace(name, replaces_fault=took_for_fault and not (fault.is_shown or request.reports_trouble))
        needed = _needed_to_stand_alone(request, fault)
        may_go_beside_a_fault = fault.on_topic and bool(request.how_to)
        if not request.asking or not (needed or may_go_beside_a_fault):
            return None
        scores = self._scores(request)
        if needed and (found := self._best(request, scores, needed)):
            # "How do I ask for 16 cores?" is too short to show its topic, but two guides that fit it do.
            hides_its_topic = request.is_terse and request.how_to and not fault.on_topic
            if found.guide or (found.guides and hides_its_topic):
                return replace(found, replaces_fault=took_for_fault)
            if fault.on_topic and (found.guides or (request.how_to and not took_for_fault)):
                return replace(self._or_the_manual(found, request), replaces_fault=took_for_fault)
        return self._beside_a_fault(request, scores) if may_go_beside_a_fault else None

    def _or_the_manual(self, found: HowTo, request: Request) -> HowTo:
        """Two guides on neighbouring subjects are no answer if the question names one that only the manual has."""
        section = section_named_in(request.text)
        if not section or (found.guides and self.index.knows(stems_of(section.title) & stems_of(request.text))):
            return found
        return HowTo(nearest=section)

    def _beside_a_fault(self, request: Request, scores: np.ndarray) -> HowTo | None:
        """The rest of such a post describes the fault, which would point to a guide of its own."""
        asked = (scores + self.index.scores("\n".join(request.how_to))) / 2
        # "Is there a way to do that?" says nothing by itself.
        refers_back = len(request.text) <= _SHORT_POST and asked.max() < _FITS_CLOSELY
        found = self._best(request, scores if refers_back else asked, _FITS_CLOSELY)
        return found if found and found.guide else None

    def _name(self, request: Request, fault: FaultSigns) -> HowTo | None:
        for name in request.names[:3]:
            if (term := find_term(name)) and (fault.on_topic or name.count("_") > 1):
                closest = (self._guide(column) for column in np.argsort(-self.index.scores(term.name))[:_CANDIDATES])
                telling = (guide for guide in closest if term.is_used_in([guide.answer]) and not guide.muted)
                return HowTo(name=name, telling_guide=next(telling, None))
            if not term and fault.on_topic and "_" in name and close_names(name):
                return HowTo(name=name)
        return None

    def _guide(self, column: int) -> Guide:
        return self.guides[self.index.ids[column]]

    def _scores(self, request: Request) -> np.ndarray:
        emphasised = list(filter(None, [request.subject, "\n".join(request.asking)]))
        total = self.index.scores(request.text) + _EMPHASIS * sum(map(self.index.scores, emphasised))
        return total / (1 + _EMPHASIS * len(emphasised))

    def _best(self, request: Request, scores: np.ndarray, needed: float) -> HowTo | None:
        """None for a muted guide: the next best would be a wrong answer."""
        meanings, is_from_a_user = meanings_of(request.text), request.is_from_a_user
        ranked = []
        for column in np.argsort(-scores)[:_CANDIDATES]:
            guide = self._guide(column)
            suits = _is_on_subject(guide, meanings) and not (guide.audience == "admin" and is_from_a_user)
            ranked.append((scores[column] * (1 if suits else _OFF_SUBJECT), guide))
        (score, best), (next_score, next_best), *_ = sorted(ranked, key=lambda pair: -pair[0])
        if best.muted:
            return None
        section = next(iter(best.manual), None)
        if score < needed:
            return HowTo(nearest=section if score >= _RELATED else None)
        is_clear = score - next_score >= _CLEAR_LEAD or next_best.muted
        close = (best,) if is_clear else (best, next_best)
        if score < _FITS_DESPITE_A_WORD and not any(self._has_the_words(guide, request) for guide in close):
            return HowTo(nearest=section, nearest_guide=best if is_clear else None)
        return HowTo(close, values=numbers_in(request.text))

    def _has_the_words(self, guide: Guide, request: Request) -> bool:
        """In a question of a few words each one counts: "clear the history" is not the guide on keeping it."""
        return not request.is_terse or self.index.share_lacking(guide.id, request.text) < _MOST_LACKING


def _is_on_subject(guide: Guide, meanings: set[str]) -> bool:
    return all(meanings & meanings_of(" ".join(words)) for words in (guide.about, guide.also_about) if words)


def _needed_to_stand_alone(request: Request, fault: FaultSigns) -> float | None:
    """How well a guide must fit to be the whole reply. None for a post that is more than a how-to."""
    # Any other question may be after an opinion or an explanation, which a recipe on the same subject doesn't give.
    fits = _FITS if request.how_to and not fault.has_output else _FITS_AN_OPEN_QUESTION
    if fault.on_topic and fault.verdict == Verdict.OUT_OF_SCOPE:
        return _FITS_CLOSELY if fault.has_output and not request.how_to else fits
    if fault.is_shown or request.asks_for_diagnosis or len(request.text) > _SHORT_POST:
        return None
    if not fault.on_topic:
        # A short question in an HTCondor channel needn't say what it is about.
        return _FITS_CLOSELY if request.reports_trouble else _FITS_WELL
    if fault.verdict == Verdict.DIAGNOSED:
        return _FITS_CLOSELY if request.how_to and not request.reports_trouble else None
    if not request.reports_trouble:
        return fits
    if fault.probability < _LIKELY_FAULT:
        return _FITS_WELL
    return _FITS_CLOSELY if request.how_to else None
