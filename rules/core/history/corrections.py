"""Correcting the past: a step is amended or struck, and the later ones are decided again."""

from collections.abc import Mapping

from attrs import Factory

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.events import Corrected
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.rerun import Redone, Rerun
from fracas.rules.core.history.steps import HistoryChange, Step
from fracas.rules.core.questions import DiceSource
from fracas.rules.core.state import Id


@frozen
class Correction(HistoryChange):
    """A change of history that rewrites the past, with what became of each step."""

    redone: tuple[Redone, ...] = ()
    # What became of those who joined in the redone steps. None is for one who no longer does.
    new_ids: Mapping[Id, Id | None] = Factory(dict)


def correct(
    fight: Fight, depth: int, line: str | None, source: DiceSource, *, force: bool = False
) -> Correction:
    """Plan to put a line in the place of the step at that depth, or with None, to strike it out."""
    history = fight.history
    if depth > len(history.line):
        raise Refused(f"There is no step {depth}: this fight has {len(history.line)}.")
    target = history.line[depth - 1]
    if target.all(Corrected):
        raise Refused(f"Step {depth} only records a correction. Amend the step that it names.")
    rerun = Rerun(fight, target, source, force)
    if line is None:
        command = f"erase {depth}"
        rerun.note(Redone(depth, target))
    else:
        command = f"amend {depth} {line}"
        rerun.note(Redone(depth, target, rerun.amended(target, line)))
    rerun.redo_all_after(depth)
    refused = [each for each in rerun.redone if each.refusal]
    closing = Corrected(depth, struck=line is None, refused=len(refused))
    rerun.add(Step(0, 0, command, (closing,), instead_of=history.cursor))
    tip = rerun.parent
    return Correction(tip, tip, tuple(rerun.steps), tuple(rerun.redone), rerun.new_ids)
