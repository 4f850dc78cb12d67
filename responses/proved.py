"""Words what the readers of files and ClassAds have found, each through its own wording."""

from collections.abc import Sequence
from dataclasses import replace

from ..classifier.files import is_about_file
from ..classifier.proofs import Proof
from ..classifier.remarks import Remarks
from ..corpus.knowledge.versions import Version
from . import wording
from .matches import match_reply
from .reply import Reply

_NEXT_LOOK = {
    "submit file": "If a job misbehaves, please send its event log and its error file.",
    "DAG file": "To see what each node did and when, please send the end of the DAG's .dagman.out file.",
    "configuration": "Another file may override it: `condor_config_val -v` with a setting's name shows what holds.",
}


def proved_reply(proofs: Sequence[Proof], version: Version | None) -> Reply:
    if not is_about_file(proofs[0]):
        return match_reply(proofs, version)
    # It brings in the rules and the parsers, which a post without a file doesn't need.
    from .mistakes import mistakes_reply

    return mistakes_reply(proofs, version)


def with_remarks(reply: Reply, remarks: Remarks, version: Version | None) -> Reply:
    if remarks.narrowing:
        reply = match_reply(remarks.narrowing, version)
    if remarks.sound:
        if not (reply.request or reply.likely or reply.quotes):
            reply = replace(reply, lead=_NEXT_LOOK[remarks.sound[0]], fix="")
        reply = replace(reply, lead=f"I see no mistake in the {' or the '.join(remarks.sound)}. {reply.lead}")
    if not remarks.asides:
        return reply
    from .mistakes import aside

    if reply.lead == wording.OUT_OF_SCOPE:
        return replace(reply, lead=f"I can't tell what is behind that. {aside(remarks.asides)}")
    return replace(reply, notes=(aside(remarks.asides), *reply.notes))
