"""What hands can do for someone else, or to the helpless."""

from typing import Annotated, Literal

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Acted, Rolled, StatusChanged
from fracas.rules.core.language.declaring import Bonus, Command, Syntax
from fracas.rules.core.language.lookups import By, Who
from fracas.rules.wizards import conditions, ladder, reach, stats
from fracas.rules.wizards.commands.upkeep import require_condition
from fracas.rules.wizards.maneuvers import maneuvering
from fracas.rules.wizards.position import Position
from fracas.rules.wizards.sheets import Scene


@frozen
class Escape(Command):
    """Break yourself or an ally out of a Grab or a snare, with a Maneuver."""

    verb = "escape"
    in_triggers = True
    rolls = True
    target: Annotated[Who | None, Syntax.BARE] = None
    condition: Annotated[Literal["grabbed", "entangled"] | None, Syntax.BARE] = None
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        who = scene.actor(self.by).id
        held = scene[self.target or who]
        names = [self.condition] if self.condition else ["grabbed", "entangled"]
        name = require_condition(held, *names)
        grab = held.effect("grabbed") if name == "grabbed" else None
        reach.require_beside(scene, who, held.id)
        cause = "to break free" if held.id == who else "to free an ally"
        grabber = grab.source if grab else None
        with maneuvering(scene, who, grabber, Position(bonus=self.bonus), cause) as result:
            if result != "miss":
                effects.lift(scene, held.id, name, "broke free")


@frozen
class Tend(Command):
    """End an Ongoing, whatever its size, or a Weakened: your own or an ally's."""

    verb = "tend"
    in_triggers = True
    key = "t"
    target: Annotated[Who | None, Syntax.BARE] = None
    condition: Annotated[Literal["ongoing", "weakened"] | None, Syntax.BARE] = None
    by: By = None

    def decide(self, scene: Scene) -> None:
        who = scene.actor(self.by).id
        patient = scene[self.target or who]
        names = [self.condition] if self.condition else ["ongoing", "weakened"]
        name = require_condition(patient, *names)
        reach.require_beside(scene, who, patient.id)
        scene.system.budget.spend(scene, who, 1)
        scene.emit(Acted(who, "tend", patient.id))
        effects.lift(scene, patient.id, name, "tended")


@frozen
class Rearm(Command):
    """Put a weapon back in a Disarmed ally's hand."""

    verb = "rearm"
    target: Who
    by: By = None

    def decide(self, scene: Scene) -> None:
        who = scene.actor(self.by).id
        name = require_condition(scene[self.target], "disarmed")
        reach.require_beside(scene, who, self.target)
        scene.system.budget.spend(scene, who, 1)
        scene.emit(Acted(who, "rearm", self.target))
        effects.lift(scene, self.target, name, "rearmed")


@frozen
class Aid(Command):
    """Give first aid to the Dying, with Wits, or rouse the knocked-out, with no roll
    (house rule).
    """

    verb = "aid"
    in_triggers = True
    key = "A"
    rolls = True
    target: Who
    bonus: Bonus = 0
    by: By = None

    def decide(self, scene: Scene) -> None:
        healer = scene.actor(self.by)
        patient = scene[self.target]
        house = scene.settings
        if patient.status not in ("dying", "stable", "out"):
            raise Refused(
                f"{patient.name} is not Down. `tend` ends an Ongoing, and `heal` restores Hit "
                "Points."
            )
        reach.require_beside(scene, healer.id, patient.id)
        scene.system.budget.spend(scene, healer.id, 1)
        if patient.status == "out":
            scene.emit(Acted(healer.id, "rouse", patient.id))
            scene.system.harm.rise(scene, patient.id, "roused")
            return
        terms = [
            stats.best(healer.sheet, ["wits"]),
            *conditions.roll_modifiers(scene.state, healer),
            Modifier("GM", self.bonus),
        ]
        total = _reached(
            ladder.check(scene, ladder.build_roll("first aid", healer.id, terms, patient.id)).rolled
        )
        if total >= house.aid_revives:
            scene.system.harm.heal(scene, patient.id, 1, "first aid")
        elif total >= house.aid_stabilizes and patient.status == "dying":
            scene.emit(StatusChanged(patient.id, "stable", healer.id, "first aid"))


def _reached(rolled: Rolled) -> int:
    """Return the total, or the least of its band if that is more, as for a called result."""
    return max(rolled.total or 0, ladder.LEAST_TOTAL[rolled.result])


@frozen
class Slay(Command):
    """Finish someone who is helpless. There is no roll."""

    verb = "slay"
    in_triggers = True
    target: Who
    by: By = None

    def decide(self, scene: Scene) -> None:
        who = scene.actor(self.by).id
        victim = scene[self.target]
        if victim.status == "dead":
            raise Refused(f"{victim.name} is already dead.")
        if victim.status not in ("dying", "stable", "out", "yielded"):
            scene.forbid(f"{victim.name} is not helpless.")
        reach.require_in_range(
            scene, scene[who], victim, stats.in_hand(scene.state, scene[who]), shoots=False
        )
        scene.system.budget.spend(scene, who, 1)
        scene.emit(Acted(who, "slay", victim.id))
        scene.fill(victim.id, "hp", 0)
        scene.system.harm.go_down(scene, victim.id, "dead", who)
