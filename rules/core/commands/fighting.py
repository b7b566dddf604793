"""Turns, blows and conditions: what every game has, whatever its rules make of them."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from attrs import Factory, evolve

from fracas.rules.core import effects, fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, nearest, pick
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Finished, Reminded, TurnEnded
from fracas.rules.core.fields import Amount, Shift, Word
from fracas.rules.core.language.declaring import Bonus, Command, Fields, Syntax
from fracas.rules.core.language.lookups import (
    BorneName,
    ConditionName,
    Context,
    Side,
    Until,
    Who,
    Whom,
    conditions_on,
)
from fracas.rules.core.state import Effect, Id


def each_once(targets: Whom) -> list[Id]:
    """Return the targets in order, without repeats."""
    return list(dict.fromkeys(targets))


def dealer(scene: Scene, victim: Id) -> Id | None:
    """Return whom to credit with damage that the GM enters.

    That is whoever is active, unless it falls on their own side.
    """
    active = scene.state.active
    if active and scene[active].side != scene[victim].side:
        return active
    return None


def require_unstarted(scene: Scene) -> None:
    """Refuse unless the fight is ready to start and has not yet done so."""
    if scene.state.round:
        raise Refused("The fight has already started. `go` begins the next turn.")
    if scene.state.camp:
        raise Refused(
            "This is the party's camp. Start a fight from the party's screen, or from an encounter."
        )
    if not scene.state.combatants:
        raise Refused("Nobody is here yet. Bring someone in with add, hero or foe.")


@frozen
class Start(Command):
    """Begin round 1."""

    verb = "start"
    topic = "Turns"
    first: Annotated[Side | None, "The side that opens"] = None
    surprised: Annotated[Side | None, "The side that is caught unready"] = None


@frozen
class Go(Command):
    """End this turn and begin the next. Several names act one after another."""

    verb = "go"
    topic = "Turns"
    who: Annotated[Whom, Syntax.BARE] = ()

    def beginning_the_turn_of(self, who: Id) -> Command:
        return Go(self.who or (who,))

    def decide(self, scene: Scene) -> None:
        if not scene.state.round:
            raise Refused("The fight has not started. `start` begins round 1.")
        if scene.state.finished:
            scene.forbid("The fight is over. `undo` takes the ending back.")
        scene.system.order.go(scene, self.who)


@frozen
class End(Command):
    """End this turn without beginning another."""

    verb = "end"
    key = "e"
    topic = "Turns"

    def decide(self, scene: Scene) -> None:
        if scene.state.active is None:
            raise Refused("Nobody is acting. `go` begins a turn.")
        scene.system.order.end(scene)


@frozen
class Finish(Command):
    """End the fight, and see its summary."""

    verb = "finish"
    key = "F"
    at_once = True
    topic = "Turns"

    def decide(self, scene: Scene) -> None:
        if scene.state.finished:
            raise Refused("The fight is already over.")
        if not scene.state.round:
            raise Refused("The fight has not started.")
        if scene.state.active:
            scene.emit(TurnEnded(scene.state.active))
        scene.emit(Finished())


@frozen
class Attack(Command):
    """Attack. A number at the end is the table's dice."""

    verb = "attack"
    key = "a"
    rolls = True
    targets: Whom
    by: Annotated[Who | None, "The attacker, out of turn"] = None
    bonus: Bonus = 0
    dealt: Annotated[
        Amount | None, "The damage that the player calls out, before the target's defences"
    ] = None

    def again(self) -> Self:
        """Return the same attack, without what held only the first time."""
        return evolve(self, dealt=None)


@frozen
class Damage(Command):
    """Deal damage. Armor, resistances and the like apply."""

    verb = "damage"
    key = "d"
    topic = "Harm and conditions"
    targets: Whom
    amount: Amount
    kind: Annotated[tuple[Word, ...], Syntax.BARE, "A kind of harm, such as fire"] = ()
    raw: Annotated[bool, "Nothing reduces or raises it"] = False


@frozen
class Heal(Command):
    """Heal, up to the maximum."""

    verb = "heal"
    key = "h"
    topic = "Harm and conditions"
    targets: Whom
    amount: Amount

    def decide(self, scene: Scene) -> None:
        for who in each_once(self.targets):
            if scene[who].status == "dead":
                scene.forbid(f"{scene[who].name} is dead, and past healing.")
            self.restore(scene, who)

    def restore(self, scene: Scene, who: Id) -> None:
        """Heal one of the targets."""
        scene.system.heal(scene, who, self.amount)


@frozen
class Cond(Command):
    """Give a condition, at no action cost. Any other name is a marker, which may carry modifiers:
    rolls=+1.
    """

    verb = "cond"
    key = "c"
    topic = "Harm and conditions"
    targets: Whom
    name: ConditionName
    value: Annotated[Amount, Syntax.BARE] = 0
    until: Annotated[Until | None, "How long it lasts"] = None
    source: Annotated[Who | None, "Who causes it"] = None
    kind: Annotated[Word, "A kind of harm, such as fire"] = ""
    modifiers: Fields = Factory(dict)

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        return dict.fromkeys(context.system.marker_fields, Shift)

    def effect(self, scene: Scene) -> Effect:
        """Return the effect to give, with a reminder if a marker's name is nearly a condition's."""
        known = scene.system.marker_fields
        unknown = [name for name in self.modifiers if name not in known]
        if unknown:
            hint = advice(unknown[0], (*known, "until", "source", "kind"))
            raise BadField(f"A marker cannot change “{unknown[0]}”.{hint}")
        if self.name not in scene.system.conditions:
            near = nearest(self.name, scene.system.conditions, 0.7)
            if near:
                scene.emit(Reminded("marker", detail=near.capitalize()))
        modifiers = fields.reader(Mapping[str, Shift])(dict(self.modifiers))
        return Effect(self.name, self.value, self.source, kind=self.kind, modifiers=modifiers)

    def decide(self, scene: Scene) -> None:
        effect = self.effect(scene)
        for who in each_once(self.targets):
            scene.system.inflict(scene, who, effect, self.until)


@frozen
class Clear(Command):
    """Lift a condition or a marker, at no action cost."""

    verb = "clear"
    key = "x"
    topic = "Harm and conditions"
    targets: Whom
    name: BorneName

    def decide(self, scene: Scene) -> None:
        targets = each_once(self.targets)
        borne = conditions_on(scene[who] for who in targets)
        if not borne:
            raise Refused(f"{scene[targets[0]].name} has no condition to clear.")
        name = pick(self.name, borne, f"condition on {scene[targets[0]].name}")
        for who in targets:
            self.lift(scene, who, name)

    def lift(self, scene: Scene, who: Id, name: str) -> None:
        """Lift the condition from one of the targets."""
        effects.lift(scene, who, name, "cleared")
