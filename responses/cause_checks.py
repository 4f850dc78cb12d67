"""What can be wrong with a cause that parses: its patterns, templates, links, examples and advice."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from jinja2 import TemplateError, TemplateSyntaxError, meta

from ..classifier.evidence.commands import typed_command
from ..classifier.findings import finding_for
from ..classifier.matching.checks import results_of
from ..classifier.matching.observation import Observation
from ..classifier.matching.signatures import Observer
from ..classifier.matching.values import STANDARD_VARIABLES
from ..corpus.knowledge.catalog import Catalog
from ..corpus.knowledge.cause import (
    CODE_KINDS,
    GENERAL_ROOT,
    Cause,
    Check,
    ManualSection,
    Outcome,
    Strength,
    checks_of,
    texts_of,
)
from ..corpus.knowledge.patterns import matches, pattern_problem, patterns_of
from ..corpus.knowledge.symptoms import bundled_symptoms
from ..corpus.knowledge.templates import template_of
from ..corpus.question import Passage, Question
from .codes import find_code
from .fill import fill_command, fill_text
from .manual import link_to

_GROUP_NAME = re.compile(r"\(\?P?<(\w+)>")
_UNSAFE_ADVICE = re.compile(
    r"ALLOW_\w+ ?= ?\*(?![.@/\w])|(?:METHODS ?=|add|enable|use) [\w, ]{0,40}CLAIMTOBE|chmod (?:-R )?0?777|setenforce 0"
    r"|AUTHENTICATION ?= ?NEVER|(?:stop|disable) (?:firewalld|ufw|iptables|nftables)|ufw disable|iptables -F"
    r"|nft flush ruleset|--nogpgcheck|--allow-unauthenticated|SKIP_HOST_CHECK ?= ?true",
    re.IGNORECASE,
)


class Problem(NamedTuple):
    message: str
    text: str
    """The text in the file that is at fault, by which its line can be found."""


def cause_problems(cause: Cause, catalog: Catalog) -> list[Problem]:
    """`catalog` supplies the harmless lines, and the ids that the cause may name."""
    if problems := [
        Problem(f"bad pattern: {why}", text) for text in patterns_of(cause) if (why := pattern_problem(text))
    ]:
        return problems
    observer = Observer(Catalog({cause.id: cause}, catalog.harmless))
    return [
        *_template_problems(cause),
        *_reference_problems(cause, catalog.causes),
        *_name_problems(cause, catalog),
        *_example_problems(cause, observer),
        *_outcome_problems(cause, observer),
    ]


def sections_of(cause: Cause) -> list[ManualSection]:
    return [*cause.manual, *(section for root in cause.roots for section in root.manual or ())]


def _template_problems(cause: Cause) -> Iterator[Problem]:
    known = {*STANDARD_VARIABLES, *(name for pattern in patterns_of(cause) for name in _GROUP_NAME.findall(pattern))}
    tests = [each.test for root in cause.roots for each in root.when] + [each.test for each in _outcomes(cause)]
    for text in (*texts_of(cause), *(f"{{{{ {test} }}}}" for test in tests if test)):
        try:
            used = meta.find_undeclared_variables(template_of(text).environment.parse(text))
        except TemplateSyntaxError as error:
            yield Problem(f"bad template: {error.message}", text)
            continue
        for name in sorted(used - known):
            yield Problem(f"{name} is neither a standard variable nor a group in one of the patterns", name)
        if text in texts_of(cause) and (problem := _failure_without_values(text)):
            yield Problem(f"this fails for a post that lacks a value: {problem}", text)
        if unsafe := _UNSAFE_ADVICE.search(text):
            yield Problem("this advice would open the pool or turn off a protection", unsafe[0])


def _failure_without_values(text: str) -> str:
    try:
        fill_text(text, {})
    except (TemplateError, TypeError) as error:
        return str(error)
    return ""


def _reference_problems(cause: Cause, cause_ids: Collection[str]) -> Iterator[Problem]:
    for section in sections_of(cause):
        if not link_to(section):
            yield Problem("the manual's index has no such name", section.title)
    known = {*cause_ids, *(f"{cause_id.partition('.')[0]}.*" for cause_id in cause_ids)}
    for name in cause.outranks:
        if name not in known:
            yield Problem("outranks names no known cause", name)
    for code in cause.codes:
        kind, _, value = code.partition(" ")
        if kind not in CODE_KINDS or not re.fullmatch(r"\d+(/-?\d+)?", value) or not find_code(kind, value):
            yield Problem(f"no such code; the kinds are {', '.join(CODE_KINDS)}", code)


def _outcomes(cause: Cause) -> list[Outcome]:
    return [outcome for check in checks_of(cause) for outcome in check.outcomes]


def _name_problems(cause: Cause, catalog: Catalog) -> Iterator[Problem]:
    roots = {GENERAL_ROOT, *(root.name for root in cause.roots)}
    used = [name for each in (*cause.questions, *cause.version_notes) for name in each.roots]
    yield from (Problem("no root has this name", name) for name in used if name not in roots)
    known = {*roots, *catalog.causes}
    yield from (Problem("next names no root or cause", name) for name in cause.next if name not in known)
    symptoms = {symptom.id for symptom in bundled_symptoms()}
    yield from (Problem("no such symptom", name) for name in cause.symptoms if name not in symptoms)
    for outcome in _outcomes(cause):
        yield from outcome_name_problems(outcome, cause, catalog)


def outcome_name_problems(outcome: Outcome, owner: Cause | None, catalog: Catalog) -> Iterator[Problem]:
    for name in filter(None, (outcome.cause, outcome.suspect, *outcome.rules_out)):
        if not any(cause.is_named_in((name,)) for cause in catalog):
            yield Problem("this outcome names no known cause", name)
    target = catalog.causes.get(outcome.cause, owner)
    if outcome.root not in ("", GENERAL_ROOT) and not (target and target.root_named(outcome.root)):
        yield Problem("no root has this name", outcome.root)


def _outcome_problems(cause: Cause, observer: Observer) -> Iterator[Problem]:
    for question in cause.questions:
        if not matches(question.asked, question.example):
            yield Problem("`asked` doesn't match this example", question.example)
    for check in checks_of(cause):
        for outcome in check.outcomes:
            observation = observer.observe(example_question(check, outcome))
            results = list(results_of([check], observation, finding_for(cause, observation).values))
            if not results or results[0].outcome != outcome:
                yield Problem("this example gives another outcome, or none", outcome.example or outcome.says)


def example_question(check: Check, outcome: Outcome) -> Question:
    """An example is the check's output alone, or else a whole paste with a prompt in it."""
    has_prompt = any(map(typed_command, outcome.example.split("\n")))
    text = outcome.example if has_prompt else f"$ {fill_command(check.run, {})}\n{outcome.example}"
    return Question("", (Passage(text),))


def _example_problems(cause: Cause, observer: Observer) -> Iterator[Problem]:
    def observe(text: str) -> Observation:
        return observer.observe(Question("", (Passage(text),)))

    exercised = set()
    for text in cause.must_match:
        exercised.update(matched := observe(text).signatures.get(cause.id, ()))
        if not matched:
            yield Problem("no signature matches this example", text)
    for text in cause.must_not_match:
        if observe(text).strength(cause.id) > Strength.HINT:
            yield Problem("a strong or decisive signature matches this no_match example", text)
    for signature in cause.signatures:
        if signature not in exercised:
            yield Problem("no example matches this signature", signature.condition.pattern or signature.condition.fact)
