"""Stances and upkeep: the actions that need no roll."""

from typing import Annotated, Literal

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import listed
from fracas.rules.core.commands import mapping
from fracas.rules.core.events import Acted
from fracas.rules.core.language.declaring import Command, Rest, Syntax
from fracas.rules.core.language.lookups import By
from fracas.rules.core.state import Clock, Effect
from fracas.rules.wizards import arms, movement, stats
from fracas.rules.wizards.commands.attacking import WeaponName
from fracas.rules.wizards.sheets import Fighter, Scene


def _take_stance(scene: Scene, fighter: Fighter, name: str, until: Clock) -> None:
    """Spend an action on a stance. (Book: Combat, actions.)"""
    # Disengage covers only the foes then beside you, so a new threat calls for another.
    if fighter.has(name) and name != "disengaged":
        scene.forbid(f"{fighter.name} is already {name.capitalize()}, which does not stack.")
    scene.system.budget.spend(scene, fighter.id, 1)
    scene.system.condition_rules.inflict(scene, fighter.id, Effect(name, until=until))


def require_condition(fighter: Fighter, *names: str) -> str:
    """Return the first of these conditions that the fighter has, or refuse."""
    for name in names:
        if fighter.has(name):
            return name
    raise Refused(f"{fighter.name} is not {listed(name.capitalize() for name in names)}.")


@frozen
class Defend(Command):
    """Hold your ground: more Defense (house rule), and a free Strike at a foe that leaves your
    reach.
    """

    verb = "defend"
    in_triggers = True
    key = "g"
    by: By = None

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(self.by)
        _take_stance(scene, fighter, "defending", effects.next_turn(fighter, "start"))


@frozen
class Steady(Command):
    """Take aim: a bonus to the next attack roll this activation (house rule)."""

    verb = "steady"
    in_triggers = True
    key = "y"

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(None)
        _take_stance(scene, fighter, "steady", effects.this_turn(fighter))


@frozen
class Disengage(Command):
    """A Maneuver with no roll: leave the foes now beside you without their free Strike."""

    verb = "disengage"

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(None)
        _take_stance(scene, fighter, "disengaged", effects.this_turn(fighter))


@frozen
class Move(mapping.Move):
    """Move up to your Speed, to a cell if there is a map. Leaving a Defending foe draws its free
    Strike.
    """

    key = "v"
    topic = "Actions"
    rolls = True

    def decide(self, scene: Scene) -> None:
        movement.move(scene, scene.actor(None).id, self.to)


@frozen
class Stand(Command):
    """Get up from Prone."""

    verb = "stand"
    in_triggers = True
    key = "s"

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(None)
        name = require_condition(fighter, "prone")
        scene.system.budget.spend(scene, fighter.id, 1)
        effects.lift(scene, fighter.id, name, "stood up")


@frozen
class Recover(Command):
    """Shake off Staggered or Weakened, one at a time."""

    verb = "recover"
    in_triggers = True
    condition: Annotated[Literal["staggered", "weakened"] | None, Syntax.BARE] = None

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(None)
        names = [self.condition] if self.condition else ["staggered", "weakened"]
        name = require_condition(fighter, *names)
        scene.system.budget.spend(scene, fighter.id, 1)
        effects.lift(scene, fighter.id, name, "recovered")


@frozen
class Interact(Command):
    """Spend an action on a door, a lever, a potion or the like."""

    verb = "interact"
    what: Rest = ""

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(None)
        scene.system.budget.spend(scene, fighter.id, 1)
        scene.emit(Acted(fighter.id, "interact", cause=self.what))


@frozen
class Draw(Command):
    """Take a weapon in hand, which also ends Disarmed."""

    verb = "draw"
    in_triggers = True
    weapon: Annotated[WeaponName, Syntax.BARE] = ""
    by: By = None

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(self.by)
        held = stats.in_hand(scene.state, fighter)
        weapons = (
            [arms.weapon_named(fighter, self.weapon)] if self.weapon else fighter.sheet.weapons
        )
        weapon = next((each for each in weapons if each.wielded and each != held), None)
        if weapon is None:
            raise Refused(f"{fighter.name} holds {held.name}, and has nothing else to draw.")
        arms.draw(scene, fighter.id, weapon, 1 if fighter.has("disarmed") else scene.settings.swap)


@frozen
class Reload(Command):
    """Spend one action towards reloading."""

    verb = "reload"
    in_triggers = True
    weapon: Annotated[WeaponName, Syntax.BARE] = ""
    by: By = None

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(self.by)
        arms.reload(
            scene, fighter.id, arms.weapon_named(fighter, self.weapon) if self.weapon else None
        )
