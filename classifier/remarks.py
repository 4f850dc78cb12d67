"""Chooses what to say of files and ClassAds that were read but don't settle the cause."""

from dataclasses import replace
from typing import NamedTuple

from .diagnosis import Diagnosis
from .files import FILE_NAMES, is_about_file
from .proofs import Proof
from .thread.next_step import Move

_SETTLED_BY_ADS = ("requirements", "request_")


class Remarks(NamedTuple):
    sound: tuple[str, ...] = ()
    """The files to declare free of mistakes."""
    narrowing: tuple[Proof, ...] = ()
    """What the ads show, which says more than a general request would."""
    asides: tuple[Proof, ...] = ()
    """Mistakes that don't explain the complaint."""


def remarks_on(diagnosis: Diagnosis) -> Remarks:
    step, history = diagnosis.next_step, diagnosis.history
    if step.move in (Move.WAIT, Move.CLOSE):
        return Remarks()
    stated = [proof for finding in diagnosis.findings for proof in finding.proofs]
    new = [each for each in diagnosis.inspection.proofs if not history.answers or each.turn == history.newest_turn]
    # A mistake that gives the stated cause is the same fault again, seen by another reader.
    causes = {finding.cause.id for finding in diagnosis.findings if not any(map(is_about_file, finding.proofs))}
    others = [each for each in new if is_about_file(each) and each not in stated and each.cause not in causes]
    # A second opinion on a setting that the fix gives would contradict it.
    fixes = " ".join(finding.fix for finding in diagnosis.findings) if others else ""
    others = [each for each in others if not any(f"{name} = " in fixes for name in each.values["about"].split())]
    if any(proof for proof in stated if not is_about_file(proof)):
        others = [each for each in others if not each.values["about"].lower().startswith(_SETTLED_BY_ADS)]
    asides = [replace(each, explains_complaint=False) for each in others]
    is_open = step.move == Move.INQUIRE and not any(each.outcome for each in step.results)
    narrowing = [each for each in new if is_open and not is_about_file(each) and not each.explains_complaint]
    says_no_cause = step.move in (Move.INQUIRE, Move.DECLINE)
    files = [name for name in diagnosis.inspection.sound if name in FILE_NAMES.values()]
    sound = [name for name in files if says_no_cause and not history.has_quoted(f"mistake in the {name}")]
    return Remarks(tuple(sound), tuple(narrowing), tuple(asides))
