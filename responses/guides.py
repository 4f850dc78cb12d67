"""Words the answer to a how-to question."""

import re
from collections.abc import Iterator, Mapping
from textwrap import indent

from ..classifier.diagnosis import Verdict
from ..classifier.guides import HowTo
from ..corpus.knowledge.cause import Link, ManualSection
from ..corpus.knowledge.glossary import close_names, find_term
from ..corpus.knowledge.guide import Guide, RecipePart
from ..corpus.knowledge.guide_format import PLACEHOLDER
from ..corpus.knowledge.versions import CURRENT, Version, parse_version
from .manual import SERIES, link_to, series_of
from .reply import Reply
from .terms import about_term, term_link
from .wording import machine

_TWO_GUIDES = "Two guides come close:"
_WHICH = "Ask again for the one that you mean, and I'll send its recipe."
_NO_GUIDE = "I have no recipe for that."
_ONLY_NEAR = "I have no recipe for exactly that. This one is the nearest:"
_NEAREST = "This is the nearest part of the manual that I know of."
_CONTENTS = ManualSection("Contents", tuple((series, "index.html") for series in SERIES))
_NAME = re.compile(r"\b\w+(?:_|[a-z][A-Z])\w+")
_LEAD_INS = {"submit": "In the submit file:", "dag": "In the DAG file:"}


def guide_reply(how_to: HowTo, version: Version | None) -> Reply:
    """All of the text is in `lead`, so that it can follow the reply to a fault."""
    if how_to.name:
        lead, links = _about_name(how_to, version)
    elif how_to.guide:
        lead, links = guide_text(how_to.guides[0], how_to.values, version), guide_links(how_to.guides[0], version)
    elif how_to.guides:
        choices = (f"- {_in_brief(guide, how_to.values)}" for guide in how_to.guides)
        lead = "\n\n".join([_TWO_GUIDES, "\n".join(choices), _WHICH])
        links = [link for guide in how_to.guides for link in guide_links(guide, version)[:1]]
    elif nearest := how_to.nearest_guide:
        lead, links = f"{_ONLY_NEAR}\n\n- {_in_brief(nearest, {})}", guide_links(nearest, version)[:1]
    else:
        lead = f"{_NO_GUIDE} {_NEAREST}" if how_to.nearest else _NO_GUIDE
        links = list(filter(None, [link_to(how_to.nearest or _CONTENTS, series_of(version))]))
    return Reply(Verdict.OUT_OF_SCOPE, lead, citations=tuple(dict.fromkeys(links)))


def guide_text(guide: Guide, values: Mapping[str, str], version: Version | None) -> str:
    release = version or CURRENT
    recipe = (text for part in guide.recipe if release in part.versions for text in _paragraphs(part))
    notes = (note.text for note in guide.version_notes if release in note.versions)
    advice = [guide.answer, *recipe]
    paragraphs = [*advice, guide.trap, *notes, _too_new(" ".join(advice), release), guide.local_advice]
    return filled("\n\n".join(filter(None, paragraphs)), guide, values)


def guide_links(guide: Guide, version: Version | None) -> list[Link]:
    return [*filter(None, (link_to(section, series_of(version)) for section in guide.manual)), *guide.links]


def filled(text: str, guide: Guide, values: Mapping[str, str]) -> str:
    """An asker's values are only ever numbers, so they need no quoting."""
    defaults = dict(guide.values)
    return PLACEHOLDER.sub(lambda name: values.get(name[1], defaults[name[1]]), text)


def _in_brief(guide: Guide, values: Mapping[str, str]) -> str:
    return f"{guide.title}. {filled(guide.answer, guide, values)}"


def _about_name(how_to: HowTo, version: Version | None) -> tuple[str, list[Link]]:
    if not (term := find_term(how_to.name)):
        return f"I don't know of {how_to.name}. Did you mean {' or '.join(close_names(how_to.name))}?", []
    use = [filled(guide.answer, guide, {})] if (guide := how_to.telling_guide) else []
    return "\n\n".join([*use, about_term(term)]), list(filter(None, [term_link(term, series_of(version))]))


def _too_new(text: str, version: Version) -> str:
    """Guides are written for the supported releases, and say where those differ."""
    if version >= parse_version(SERIES[0]):
        return ""
    terms = filter(None, map(find_term, dict.fromkeys(_NAME.findall(text))))
    lacking = [term.name for term in terms if term.is_newer_than(version)]
    release = ".".join(map(str, version))
    return f"Your release, {release}, is too old for {', '.join(lacking)}." if lacking else ""


def _paragraphs(part: RecipePart) -> Iterator[str]:
    yield part.say or _lead_in(part)
    yield indent(part.text, "    ")


def _lead_in(part: RecipePart) -> str:
    where = "every machine" if part.on == "any" else machine(part.on, "")
    if part.kind == "config":
        then = "restart HTCondor" if part.restart else "run `condor_reconfig`"
        return f"Put this in a file in /etc/condor/config.d on {where}, then {then} there:"
    return _LEAD_INS.get(part.kind, "" if part.on == "any" else f"On {where}:")
