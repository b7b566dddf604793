"""Turns, blows and conditions: what every game has, whatever its rules make of them."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from attrs import Factory, evolve

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import likely_slip_for, pick
from fracas.rules.core.commands.triggering import TriggerKeys, marker_fields, read_changes
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Finished, Reminded, TurnEnded
from fracas.rules.core.fields import Amount, Word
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
from fracas.rules.core.system import System
from fracas.rules.core.triggers.checking import check_changes, check_modifier, check_trigger


def each_once(targets: Whom) -> list[Id]:
    """Return the targets in order, without repeats."""
    return list(dict.fromkeys(targets))


def dealer(scene: Scene, victim: Id) -> Id | None:
    """Return whom to credit with damage that the GM enters.

    That is whoever is active, unless it falls on their own side. In a trigger it is the source.
    """
    if scene.firing:
        return scene.firing.source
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
    in_triggers = True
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
    in_triggers = True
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
class Cond(TriggerKeys, Command):
    """Give a condition, at no action cost. Any other name is a marker, which may carry modifiers:
    rolls=+1. Either may carry a trigger: on="turn start" do="damage self 1d6 fire".
    """

    verb = "cond"
    in_triggers = True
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
        return marker_fields(context)

    def check(self, system: System) -> None:
        changes = read_changes(self.modifiers)
        check_changes(system, changes)
        if self.has_trigger:
            check_trigger(system, self.trigger(self.name))
        elif self._is_standing:
            check_modifier(system, self.modifier(self.name, changes))

    def effect(self, scene: Scene) -> Effect:
        """Return the effect to give, with a reminder if a marker's name is nearly a condition's."""
        self.check(scene.system)
        near = likely_slip_for(self.name, scene.system.conditions)
        if near and not scene.firing:
            scene.emit(Reminded("marker", detail=near.capitalize()))
        effect = Effect(self.name, self.value, self._source(scene), kind=self.kind)
        title = self.name.capitalize()
        changes = read_changes(self.modifiers)
        if self.has_trigger:
            return evolve(effect, modifiers=changes, rules=(self.trigger(title),))
        if self._is_standing:
            return evolve(effect, standing=(self.modifier(title, changes),))
        return evolve(effect, modifiers=changes)

    @property
    def _is_standing(self) -> bool:
        """Whether its modifiers hold only at times, or reach others."""
        return bool(self.if_ or self.unless) or self.who != "self" or self.within is not None

    def _source(self, scene: Scene) -> Id | None:
        if self.source:
            return self.source
        if scene.firing:
            return scene.firing.source
        if self.until and self.until.ends_with == "source":
            if scene.state.active is None:
                raise Refused("Say whose doing it is, with source=WHO.")
            return scene.state.active
        return None

    def decide(self, scene: Scene) -> None:
        effect = self.effect(scene)
        for who in each_once(self.targets):
            scene.system.inflict(scene, who, effect, self.until)


@frozen
class Clear(Command):
    """Lift a condition or a marker, at no action cost."""

    verb = "clear"
    in_triggers = True
    key = "x"
    topic = "Harm and conditions"
    targets: Whom
    name: BorneName

    def decide(self, scene: Scene) -> None:
        targets = each_once(self.targets)
        borne = conditions_on(scene[who] for who in targets)
        if scene.firing and self.name not in borne:
            return  # A trigger clears what is there, and need not know what is.
        if not borne:
            raise Refused(f"{scene[targets[0]].name} has no condition to clear.")
        name = pick(self.name, borne, f"condition on {scene[targets[0]].name}")
        for who in targets:
            self.lift(scene, who, name)

    def lift(self, scene: Scene, who: Id, name: str) -> None:
        """Lift the condition from one of the targets."""
        effects.lift(scene, who, name, "cleared")
