"""Changing the last command after the fact: a choice is answered, or a trigger taken or skipped.

The command is decided again with the same dice. Whatever has followed it without ending its
offers, such as a note or another offer that was taken, is then decided again too.
"""

from typing import TYPE_CHECKING

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Corrected, Reminded, Triggered
from fracas.rules.core.history.copies import StepCopies
from fracas.rules.core.history.deciding import LateAnswer, decide
from fracas.rules.core.history.rerun import Redone, Rerun
from fracas.rules.core.history.steps import HistoryChange, Step
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.questions import Answer, Decision, DiceSource, DiceWanted, RecordedDice, ask

if TYPE_CHECKING:
    from fracas.rules.core.history.fight import Fight

# After so many notes and the like in a row, the command before them is closed.
_LOOK_BACK = 50


class NotOnOffer(Refused):
    """The trigger that is to be taken or skipped is not open."""


class SecondThoughts:
    """The steps at the end of a fight that can still be changed, and the ways to change them."""

    def __init__(self, fight: "Fight") -> None:
        self._fight = fight
        self._line = fight.history.line
        self._depths = self._open_depths()

    def open_steps(self) -> list[Step]:
        """Return the last command, and the offers that have been taken since, the latest first."""
        return [self._line[depth - 1] for depth in self._depths]

    def open_scenes(self) -> list[Scene]:
        """Return each open step decided again, for what it left open: a save keeps none of that."""
        scenes = [self._as_it_was(step) for step in self.open_steps()]
        return [scene for scene in scenes if scene]

    def with_answers(
        self, answers: tuple[Answer, ...], source: DiceSource, *, force: bool
    ) -> HistoryChange:
        """Plan the change in which the latest command that has these choices takes the answers."""
        if not self._depths:
            raise Refused("No command has just left a choice open.")
        for depth in self._depths:
            step = self._line[depth - 1]
            request = self._recall(step)
            merged = {(each.key, each.nth): each for each in (*request.answers, *answers)}
            request = evolve(request, answers=tuple(merged.values()), force=request.force or force)
            scene = self._decide(step, request, source)
            if tuple(scene.events) != step.events:
                return self._in_place_of(depth, request, scene, source)
        raise Refused(
            "That would change nothing in the last command. It must follow the roll at once."
        )

    def with_decision(self, wanted: Decision, source: DiceSource) -> HistoryChange:
        """Plan the change in which a trigger that is open is taken, or skipped."""
        names = [each.trigger.name for each in self._fight.state.offers if wanted.is_taken]
        for depth in self._depths:
            step = self._line[depth - 1]
            old = self._as_it_was(step)
            open_firings = old.open_firings if old else []
            firings = [each.firing for each in open_firings if each.has_run != wanted.is_taken]
            for firing in firings:
                if wanted.is_about(firing):
                    request = self._recall(step)
                    request = evolve(request, decisions=(*request.decisions, wanted.on(firing)))
                    scene = self._decide(step, request, source)
                    return self._in_place_of(depth, request, scene, source)
            names += [firing.trigger.name for firing in firings]
        standing = "is not on offer" if wanted.is_taken else "has not just run"
        others = f" Try {listed(dict.fromkeys(names))}." if names else ""
        raise NotOnOffer(f"{wanted.name} {standing}.{others}")

    def _open_depths(self) -> list[int]:
        verbs = self._fight.system.verbs
        depths = []
        for depth in range(len(self._line), max(0, len(self._line) - _LOOK_BACK), -1):
            step = self._line[depth - 1]
            if step.all(Corrected):
                break
            if step.verb not in verbs or not verbs[step.verb].keeps_offers:
                depths.append(depth)
                break
            if step.all(Triggered):
                depths.append(depth)
        return depths

    def _recall(self, step: Step) -> Request:
        return self._fight.recall(step, self._fight.history.state_after(step.parent))

    def _as_it_was(self, step: Step) -> Scene | None:
        try:
            return self._decide(step, self._recall(step), ask)
        except (Refused, DiceWanted):
            return None  # The rules have changed since the step was saved.

    def _decide(self, step: Step, request: Request, source: DiceSource) -> Scene:
        """Decide a request in a step's place, with its dice, and the source's for any new roll."""
        fight = self._fight
        recorded = RecordedDice(step.dice)
        before = fight.history.state_after(step.parent)
        library = StepCopies(fight.system, step, fight.shelf)
        try:
            return decide(
                fight.system,
                before,
                request,
                lambda roll: recorded.take(roll) or source(roll),
                library,
            )
        except LateAnswer:
            raise Refused("That offer can no longer be taken as it was.") from None

    def _in_place_of(
        self, depth: int, request: Request, scene: Scene, source: DiceSource
    ) -> HistoryChange:
        """Return the change that puts a decided request at that depth, and redoes what followed."""
        old = self._line[depth - 1]
        rerun = Rerun(self._fight, old, source, force=False)
        rerun.note(Redone(depth, old, rerun.replace(request, scene)))
        rerun.redo_all_after(depth)
        *earlier, last = rerun.steps
        dropped = [each.refusal for each in rerun.redone if each.refusal]
        notices = [Reminded("dropped", detail=str(each).rstrip(".")) for each in dropped]
        cursor = self._fight.history.cursor
        last = evolve(last, events=(*last.events, *notices), instead_of=cursor)
        return HistoryChange.adding(*earlier, last)
