"""Moving, and the deeds that change how."""

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands import mapping
from fracas.rules.core.events import Acted, Moved
from fracas.rules.core.language.declaring import Command
from fracas.rules.games import budget, movement
from fracas.rules.games.sheets import Action, Scene


@frozen
class Move(mapping.Move):
    """Move whoever is active, by the cheapest path and as far as its speed has left."""

    def decide(self, scene: Scene) -> None:
        mover = scene.actor(None)
        super().decide(scene)
        walk = next(each for each in scene.events if isinstance(each, Moved))
        movement.MOVED.add(scene, mover.id, walk.spaces * mover.sheet.GAME.map.cell)
        budget.close_legendary_chances(scene)


@frozen
class Dash(Command):
    """Spend the action to move as far again."""

    verb = "dash"
    topic = "The map"

    def decide(self, scene: Scene) -> None:
        mover = scene.actor(None)
        scene.system.budget.spend(scene, mover.id, Action(name="Dash"))
        scene.emit(Acted(mover.id, "dash"))
        movement.DASHES.add(scene, mover.id)


@frozen
class Disengage(Command):
    """Spend the action to invite no attack by moving in this turn."""

    verb = "disengage"
    topic = "The map"
    in_triggers = True

    def decide(self, scene: Scene) -> None:
        mover = scene.actor(None)
        scene.system.budget.spend(scene, mover.id, Action(name="Disengage"))
        scene.emit(Acted(mover.id, "disengage"))
        movement.DISENGAGED.set(scene, mover.id, 1)


@frozen
class Stand(Command):
    """Stand up, for half of the turn's speed."""

    verb = "stand"
    key = "s"

    def decide(self, scene: Scene) -> None:
        fighter = scene.actor(None)
        if not movement.lying_down(fighter):
            raise Refused(f"{fighter.name} is already standing.")
        movement.stand_up(scene, fighter)
