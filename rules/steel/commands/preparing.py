"""What the Director puts into an encounter besides creatures: terrain, and an objective."""

from collections.abc import Mapping
from typing import Annotated

from attrs import evolve

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.commands import roster
from fracas.rules.core.events import Reminded
from fracas.rules.core.fields import Name, Small
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import Expected, Suggested
from fracas.rules.core.mechanics.ground import board_of
from fracas.rules.core.state import StatBlock
from fracas.rules.steel import objectives
from fracas.rules.steel.objectives import TITLES, Kind, Objective, Outcome
from fracas.rules.steel.sheets import Scene, Sheet

_SUGGESTIONS = ("met", "failed", *TITLES.values())


@frozen
class Add(roster.Add):
    """Add from the library. For someone new, type :foe or :hero."""

    def enlist(self, scene: Scene, sheet: StatBlock, count: int, typed: Mapping[str, str]) -> None:
        """Bring in creatures as usual. An area of terrain covers the cells of `at` instead."""
        if not (isinstance(sheet, Sheet) and sheet.terrain and sheet.terrain.area):
            roster.Add.enlist(self, scene, sheet, count, typed)
            return
        rest = {fields.key(name): text for name, text in typed.items()}
        patches = [each.strip() for each in rest.pop("at", "").split(",") if each.strip()]
        for patch in patches:
            board_of(scene.state).patch(patch)  # Refuses a cell that is off the map.
        if count > 1 and patches and len(patches) != count:
            raise Refused(f"Give each {sheet.name} one cell or rectangle: at=b2,d2:e3")
        if count > 1 and patches:
            for patch in patches:
                roster.Add.enlist(self, scene, evolve(sheet, covers=(patch,)), 1, rest)
        else:
            roster.Add.enlist(self, scene, evolve(sheet, covers=tuple(patches)), count, rest)


@frozen
class SetObjective(Command):
    """Say what wins the encounter: objective "Keep the bridge" kind=hold rounds=5. Later, say
    `objective met` or `objective failed`; `objective none` takes it away.
    """

    verb = "objective"
    in_triggers = True
    topic = "Turns"
    text: Annotated[Name, Suggested("TEXT", lambda context: _SUGGESTIONS)]
    kind: Annotated[Kind | None, "Which of the book's objectives it is"] = None
    targets: Annotated[Expected, "Who must be defeated, or what must be destroyed"] = ()
    rounds: Annotated[Small, "The encounter's duration"] = 0
    harder: Annotated[bool, "It makes the encounter one difficulty harder"] = False
    easier: Annotated[bool, "It makes the encounter one difficulty easier"] = False

    def decide(self, scene: Scene) -> None:
        if scene.state.finished:
            raise Refused("The fight is over. `undo` takes its ending back.")
        match fold(self.text):
            case "none":
                objectives.set_to(scene, None)
            case "met":
                _settle(scene, "met")
            case "failed":
                _settle(scene, "failed")
            case _:
                objectives.set_to(scene, self._objective())
        objective = objectives.current(scene.state)
        words = objective.in_words(scene.state) if objective else "none"
        scene.emit(Reminded("objective", detail=words.rstrip(".")))

    def _objective(self) -> Objective:
        if self.harder and self.easier:
            raise Refused("An objective is `harder` or `easier`, but not both.")
        kind = self.kind or self._implied_kind()
        if self.targets and kind not in ("defeat", "destroy"):
            raise Refused("Only an objective with kind=defeat or kind=destroy has targets.")
        steps = 0
        if self.harder:
            steps = 1
        elif self.easier:
            steps = -1
        return Objective(self.text, kind, tuple(dict.fromkeys(self.targets)), self.rounds, steps)

    def _implied_kind(self) -> Kind:
        """Return the kind whose name the text is, or else the one that the targets suggest."""
        for kind, title in TITLES.items():
            if fold(self.text).rstrip("!") in (kind, fold(title)):
                return kind
        return "defeat" if self.targets else "diminish"


def _settle(scene: Scene, outcome: Outcome) -> None:
    if objectives.current(scene.state) is None:
        raise Refused('This encounter has no objective. Give it one: objective "Keep the bridge"')
    objectives.settle(scene, outcome)
