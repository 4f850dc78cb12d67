"""When no cause can be stated: the one output to ask for, and the causes that are worth naming."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ...corpus.knowledge.cause import Check
from ...corpus.knowledge.symptoms import Symptom, bundled_symptoms
from ...corpus.knowledge.templates import plainly_filled
from ..evidence import Line
from ..findings import Finding, worth_asking
from ..matching.checks import results_of
from ..matching.spelling import is_same_command
from ..matching.symptoms import error_line, is_hold_reason
from ..weighing import Case, Conclusion

_FEW_WORDS = 20
_WORTH_ASKING = 0.02
_WORTH_NAMING = 0.15
_WORTH_TRYING = 0.25
_WORTH_GUESSING = 0.5
_NEARLY_SURE = 0.8
# A fix that loses files or work, or lets more people in, is not to be tried on a guess.
_RISKY = re.compile(
    r"(?:^ {4}|`|sudo |&& |; )(?:rm|mv|kill|pkill|truncate|chown -R|condor_(?:rm|off|vacate\w*|drain))\b"
    r"|condor_submit_dag -f|\bALLOW list|^ {4}(?:\w+\.)?ALLOW_|\bto `?ALLOW_",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Inquiry:
    symptom: Symptom | None = None
    request: Check | None = None
    values: Mapping[str, str] = field(default_factory=dict)
    """For the request."""
    likely: tuple[Finding, ...] = ()
    worth_trying: Finding | None = None
    """One cause stands out, and its fix can do no harm."""
    unknown_error: Line | None = None
    further_requests: tuple[Check, ...] = ()
    best_guess: Finding | None = None
    """Its own advice is given, as a guess, in place of `worth_trying`."""


def inquiry_for(case: Case, conclusion: Conclusion) -> Inquiry:
    outcomes = [each.outcome for each in conclusion.results if each.outcome]
    pointed_to = [each for each in conclusion.suspects if any(each.cause.id in (o.suspect, o.cause) for o in outcomes)]
    likely = pointed_to or [each for each in conclusion.suspects if each.probability >= _WORTH_NAMING]
    if case.history.commands and not pointed_to:
        # Requested output has the words of many faults, even when it is healthy.
        likely = [each for each in likely if each.cause.id in case.observation.signatures]
    if _only_names_symptom(case) and not case.observation.strong_causes:
        likely = [each for each in likely if each.root and each.probability >= _NEARLY_SURE]
    unknown_error = None if outcomes else error_line(case.observation)
    if unknown_error and is_hold_reason(unknown_error):
        likely = [each for each in likely if each.cause.id in case.observation.strong_causes]
    elif unknown_error:
        matched = {*case.observation.signatures, *case.observation.phrases}
        likely = [each for each in likely if each.cause.id in matched or each.probability >= _NEARLY_SURE]
    guess = _best_guess(case, likely, unknown_error)
    leading = pointed_to or [
        each for each in likely if each is guess or each.cause.id in case.observation.strong_causes
    ]
    request, values = next(_requests(case, conclusion, likely, leading), (None, {}))
    if _lacks_message(case) and not (case.history.answers or case.observation.strong_causes):
        request = None
    return Inquiry(
        symptom=next(iter(case.symptoms), None),
        request=request,
        values=values,
        likely=tuple(likely),
        worth_trying=None if guess else _worth_trying(case, likely),
        best_guess=guess,
        unknown_error=unknown_error,
        further_requests=_asked_along_with(request, case),
    )


def _asked_along_with(request: Check | None, case: Case) -> tuple[Check, ...]:
    """When a symptom's first request has settled nothing, its others go together, which saves the asker turns."""
    symptom = next(iter(case.symptoms), None)
    if not symptom or request not in symptom.requests[1:]:
        return ()
    return tuple(check for check in _unshown(symptom, case) if check != request)


def _lacks_message(case: Case) -> bool:
    # "condor_q doesn't work" is short and odd enough to pass for output.
    lines = case.observation.evidence.lines
    has_output = case.observation.topic.has_output and (len(lines) > 1 or error_line(case.observation))
    return bool(case.symptoms) and case.symptoms[0].needs_message and not has_output


def _only_names_symptom(case: Case) -> bool:
    """Any cause that was named then would be a guess."""
    topic = case.observation.topic
    return bool(case.symptoms) and topic.prose_words < _FEW_WORDS and (not topic.has_output or _lacks_message(case))


def _requests(
    case: Case, conclusion: Conclusion, likely: list[Finding], leading: list[Finding]
) -> Iterator[tuple[Check, Mapping[str, str]]]:
    """The most telling first: what fits the symptom, unless a message or a check already points to a cause."""
    by_symptom = [(check, case.values) for symptom in case.symptoms for check in _unshown(symptom, case)]
    # What is asked for only because of something that the post shows is always the most telling.
    yield from [(check, values) for check, values in by_symptom if check.only_if]
    yield from _asks(case, leading)
    yield from [each for each in by_symptom[:1] if case.symptoms[0].is_specific or not likely]
    yield from _asks(case, likely)
    yield from by_symptom
    if case.history.answers:
        yield from _asks(case, [each for each in conclusion.suspects if each.probability >= _WORTH_ASKING])


def _unshown(symptom: Symptom, case: Case) -> list[Check]:
    shown = [result.check for result in results_of(symptom.requests, case.observation, case.values)]
    unshown = [check for check in symptom.requests if check not in shown]
    return worth_asking(unshown, case.observation, case.values, case.history)


def _asks(case: Case, findings: list[Finding]) -> Iterator[tuple[Check, Mapping[str, str]]]:
    """Never the hold reason of a job that isn't held, or the log of a DAG that isn't there."""
    absent = [
        plainly_filled(each.requests[0].run, {"job_id": "1.0"})
        for each in bundled_symptoms()
        if each.is_presupposed and each not in case.symptoms
    ]
    for finding in findings:
        for check in filter(None, (finding.ask, *finding.checks)):
            command = plainly_filled(check.run, finding.values)
            if not any(is_same_command(request, command) for request in absent):
                yield check, finding.values


def _worth_trying(case: Case, likely: list[Finding]) -> Finding | None:
    if not _stands_out(likely, _WORTH_TRYING):
        return None
    text = plainly_filled(likely[0].cause.worth_trying, likely[0].values)
    return likely[0] if text and not case.history.has_said(text) else None


def _best_guess(case: Case, likely: list[Finding], unknown_error: Line | None) -> Finding | None:
    """For a first reply: the one likely cause whose root the post shows too, or one that is likelier than not."""
    if case.history.answers:
        return None
    guesses = [each for each in likely if each.root and each.probability >= _WORTH_TRYING]
    if not guesses and _stands_out(likely, _WORTH_GUESSING):
        guesses = [each for each in likely[:1] if not (each.cause.worth_trying or each.cause.generic)]
    if not guesses or (len(guesses) > 1 and not _stands_out(guesses, _WORTH_TRYING)):
        return None
    guess = guesses[0]
    if unknown_error and guess.cause.id not in case.observation.signatures:
        return None
    return None if _RISKY.search(plainly_filled(guess.cause.part("fix", guess.root), guess.values)) else guess


def _stands_out(likely: list[Finding], least: float) -> bool:
    best = likely[0].probability if likely else 0
    return best >= least and all(2 * each.probability <= best for each in likely[1:])
