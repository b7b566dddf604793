"""Laying zones, saying who is in them where no map does, and setting countdowns."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from attrs import Factory, evolve

from fracas.rules.core import events as ev
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, pick
from fracas.rules.core.commands.triggering import (
    TOPIC,
    Do,
    TriggerKeys,
    marker_fields,
    read_changes,
)
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.fields import Name, Positive, Small
from fracas.rules.core.language.declaring import Command, Fields, Syntax
from fracas.rules.core.language.lookups import Context, Patch, Suggested, Who, Whom
from fracas.rules.core.state import Id
from fracas.rules.core.state.features import Countdown, StandingModifier, Trigger, Zone
from fracas.rules.core.system import System
from fracas.rules.core.triggers.checking import (
    check_commands,
    check_modifier,
    check_needs_no_owner,
    check_trigger,
)


def _zones(context: Context) -> Iterable[str]:
    return [zone.name for zone in context.state.zones.values()]


ZoneName = Annotated[str, Suggested("ZONE", _zones)]


def _zone_named(scene: Scene, name: str) -> Zone:
    names = [zone.name for zone in scene.state.zones.values()]
    return scene.state.zones[fold(pick(name, names, "zone"))]


def _require_room(held: Mapping[str, object], name: str, what: str) -> None:
    if fold(name) not in held and len(held) >= limits.ZONES:
        raise Refused(f"A fight holds at most {limits.ZONES} {what}.")


def _layer(scene: Scene) -> Id | None:
    """Return whose trigger is giving the command, if one is."""
    return scene.firing.source if scene.firing else None


@frozen
class LayZone(TriggerKeys, Command):
    """Lay a lasting place: zone Fire c1:e1 rounds=2 do="damage them 2 fire". It acts on whoever
    enters it for the first time in a round, or starts a turn in it."""

    verb = "zone"
    key = "Z"
    topic = TOPIC
    in_triggers = True
    name: Name
    cells: Annotated[tuple[Patch, ...], Syntax.BARE] = ()
    around: Annotated[Who | None, "It follows this creature, `within` so far, and spares it"] = None
    holds: Annotated[Whom, "Who is inside, where no map tells"] = ()
    rounds: Annotated[Positive | None, "How long it lasts"] = None
    spreads: Annotated[Small, "How far it spreads as each round starts"] = 0
    source: Annotated[Who | None, "Whose doing it is"] = None
    secret: Annotated[bool, "The players do not see it"] = False
    also: Annotated[bool, "Add this trigger or modifier to the zone, in place of replacing it"] = (
        False
    )
    changes: Fields = Factory(dict)

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        return marker_fields(context)

    def check(self, system: System) -> None:
        if self.cells and self.around:
            raise Refused("A zone has cells, or is around someone, but not both.")
        for trigger in self._triggers():
            check_trigger(system, trigger, in_a_zone=True)
        for modifier in self._modifiers():
            check_modifier(system, modifier)

    def decide(self, scene: Scene) -> None:
        self.check(scene.system)
        if self.also:
            zone = _zone_named(scene, self.name)
        else:
            _require_room(scene.state.zones, self.name, "zones")
            zone = self._bare_zone(scene)
        if zone.source is None:
            check_needs_no_owner([self.do], "zone")
        rules = (*zone.rules, *self._triggers())
        modifiers = (*zone.modifiers, *self._modifiers())
        scene.emit(ev.ZoneLaid(evolve(zone, rules=rules, modifiers=modifiers)))

    def _bare_zone(self, scene: Scene) -> Zone:
        return Zone(
            name=self.name,
            cells=self.cells,
            around=self.around,
            within=1 if self.within is None else self.within,
            holds=tuple(dict.fromkeys(self.holds)),
            source=self.source or self.around or _layer(scene),
            ends_at=scene.state.round_after(self.rounds) if self.rounds else 0,
            spreads=self.spreads,
            secret=self.secret,
        )

    def _triggers(self) -> list[Trigger]:
        # Here `within` is the size of the zone, and no test of the trigger's.
        return [evolve(self.trigger(self.name), within=None)] if self.has_trigger else []

    def _modifiers(self) -> list[StandingModifier]:
        if not self.changes:
            return []
        return [evolve(self.modifier(self.name, read_changes(self.changes)), within=None)]


@frozen
class Enter(Command):
    """Say that someone goes into a zone, where no map tells."""

    verb = "enter"
    topic = TOPIC
    in_triggers = True
    targets: Whom
    zone: ZoneName

    def decide(self, scene: Scene) -> None:
        for who in dict.fromkeys(self.targets):
            zone = _zone_named(scene, self.zone)
            holds = self.holds_after(scene, zone, who)
            scene.emit(ev.ZoneLaid(evolve(zone, holds=holds), "holds"))
            scene.announce(Moment("moves", who, words=frozenset([zone.name.casefold()])))

    def holds_after(self, scene: Scene, zone: Zone, who: Id) -> tuple[Id, ...]:
        """Return who is in the zone afterwards."""
        if who in zone.holds:
            raise Refused(f"{scene[who].name} is already in {zone.name}.")
        return (*zone.holds, who)


@frozen
class Leave(Enter):
    """Say that someone goes out of a zone, where no map tells."""

    verb = "leave"

    def holds_after(self, scene: Scene, zone: Zone, who: Id) -> tuple[Id, ...]:
        if who not in zone.holds:
            raise Refused(f"{zone.name} does not hold {scene[who].name}.")
        return tuple(each for each in zone.holds if each != who)


@frozen
class SetCountdown(Command):
    """Count down so many rounds, the running one included: countdown Roof 3 do="damage all 2d6" """

    verb = "countdown"
    topic = TOPIC
    in_triggers = True
    name: Name
    rounds: Positive
    do: Do = ""
    text: Annotated[str, "Words to show when it strikes"] = ""
    secret: Annotated[bool, "The players do not see it"] = False

    def check(self, system: System) -> None:
        check_commands(system, [self.do], "", has_them=False)

    def decide(self, scene: Scene) -> None:
        self.check(scene.system)
        if _layer(scene) is None:
            check_needs_no_owner([self.do], "countdown")
        _require_room(scene.state.countdowns, self.name, "countdowns")
        countdown = Countdown(
            name=self.name,
            strikes_at=scene.state.round_after(self.rounds),
            do=(self.do,) if self.do else (),
            text=self.text,
            source=_layer(scene),
            secret=self.secret,
        )
        scene.emit(ev.CountdownSet(countdown))
