"""Finding the triggers that a moment sets off."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import pairwise

from attrs import evolve

from fracas.rules.core import events as ev
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import OF_THE_FIGHT, Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.mechanics.features import is_related, tests_pass, zone_acts_on
from fracas.rules.core.mechanics.nearness import is_in_zone, is_within
from fracas.rules.core.state import GONE, Combatant, Effect, Id
from fracas.rules.core.state.features import Firing, Trigger, Zone
from fracas.rules.core.system import System

# What a creature has already entered in this round.
_ENTERED = WordsMark("entered", "round")
# A move is what sets these off.
_CROSSINGS = ("enters", "leaves")


@frozen
class Heard:
    """A firing that a moment has set off. It is not sure where only a map could have told."""

    firing: Firing
    is_sure: bool = True


def triggers_of(
    system: System, owner: Combatant, ended: Effect | None = None, on: Container[str] | None = None
) -> Iterator[Firing]:
    """Yield the triggers of a creature's stat block and of its conditions, with no `them` yet.

    `ended` is a condition that it has just lost, and `on` keeps to the triggers of those moments.
    """
    for trigger in owner.sheet.rules:
        if on is None or trigger.on in on:
            yield Firing(trigger=trigger, owner=owner.id, source=owner.id)
    borne = owner.effects
    if ended and ended not in borne:
        borne = (*borne, ended)
    # A condition that is borne twice still acts once.
    names = set()
    for effect in borne:
        for trigger in (*system.condition_triggers.get(effect.name, ()), *effect.rules):
            if on is not None and trigger.on not in on:
                continue
            if (effect.name, trigger.name, trigger.on) not in names:
                names.add((effect.name, trigger.name, trigger.on))
                yield Firing(
                    trigger=trigger, holder="condition", owner=owner.id, source=effect.source
                )


class Listeners:
    """An index of who listens to which moment, so that one that nobody hears costs little."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        # How often a creature's or a zone's triggers have been held against a moment.
        self.tried = 0
        # By moment: who has a trigger on their own, and who has one that watches more.
        self._own: dict[str, set[Id]] = defaultdict(set)
        self._watchers: dict[str, set[Id]] = defaultdict(set)
        for each in scene.state.combatants.values():
            if each.sheet.rules or each.effects:
                self._enter(each)

    def notice(self, event: ev.Event) -> None:
        """Add whoever has just gained triggers. Those who lose some are simply left in."""
        if isinstance(event, ev.Joined):
            self._enter(event.combatant)
        elif isinstance(event, ev.Arrived | ev.Restatted | ev.EffectBegan | ev.EffectExtended):
            self._enter(self._scene[event.who])

    def may_hear(self, moment: Moment) -> bool:
        """Return whether anything might listen to the moment. Mostly nothing does."""
        name = moment.name
        return name in self._own or name in self._watchers or bool(self._scene.state.zones)

    def set_off_by(self, moment: Moment) -> list[Heard]:
        """Return what the moment sets off: creatures' triggers in roster order, then zones'."""
        state = self._scene.state
        owners = set(self._watchers.get(moment.name, ()))
        if moment.subject and moment.subject in self._own.get(moment.name, ()):
            owners.add(moment.subject)
        self.tried += len(owners) + len(state.zones)
        on = (moment.name, *_CROSSINGS) if moment.name == "moves" else (moment.name,)
        heard: list[Heard] = []
        for owner in self._in_roster_order(owners):
            ended = moment.effect if owner.id == moment.subject else None
            for firing in triggers_of(self._scene.system, owner, ended, on):
                heard += self._of_a_creature(firing, owner, moment)
        for zone in state.zones.values():
            for trigger in zone.rules:
                heard += self._of_a_zone(zone, trigger, moment)
        return heard

    def _enter(self, owner: Combatant) -> None:
        system = self._scene.system
        triggers = list(owner.sheet.rules)
        for effect in owner.effects:
            triggers += [*system.condition_triggers.get(effect.name, ()), *effect.rules]
        for trigger in triggers:
            if trigger.on in _CROSSINGS:
                self._watchers["moves"].add(owner.id)
            elif trigger.who != "self" or trigger.on in OF_THE_FIGHT:
                self._watchers[trigger.on].add(owner.id)
            else:
                self._own[trigger.on].add(owner.id)

    def _in_roster_order(self, ids: set[Id]) -> list[Combatant]:
        present = self._scene.state.combatants
        among = present if len(ids) > 1 else ids
        return [present[who] for who in among if who in ids and who in present]

    def _subjects(self, moment: Moment) -> Iterable[Combatant]:
        """Return whose moment it is. One of the whole fight is that of all who are still in it."""
        if moment.subject:
            return [self._scene[moment.subject]]
        return [each for each in self._scene.state.combatants.values() if each.status not in GONE]

    def _of_a_creature(self, firing: Firing, owner: Combatant, moment: Moment) -> Iterator[Heard]:
        trigger = firing.trigger
        if trigger.on in _CROSSINGS and moment.name == "moves":
            yield from self._crossing_a_reach(firing, owner, moment)
        elif trigger.who == "self":
            if moment.subject in (None, owner.id):
                yield from self._if_near(evolve(firing, them=moment.other), owner, moment)
        else:
            for subject in self._subjects(moment):
                if is_related(trigger.who, owner, subject):
                    cast = evolve(firing, them=subject.id, cause=moment.other)
                    yield from self._if_near(cast, owner, moment)

    def _if_near(self, firing: Firing, owner: Combatant, moment: Moment) -> Iterator[Heard]:
        state = self._scene.state
        distance = firing.trigger.within
        if distance is None:
            yield from self._if_tests_pass(firing, moment, True)
        elif firing.them:
            is_near = is_within(state, owner, state[firing.them], distance)
            yield from self._if_tests_pass(firing, moment, is_near)

    def _if_tests_pass(self, firing: Firing, moment: Moment, holds: bool | None) -> Iterator[Heard]:
        """Yield the firing, unless what `holds` of positions or its own tests rule it out."""
        if holds is False:
            return
        if tests_pass(self._scene.state, firing.trigger, roles_of(firing), moment.words):
            yield Heard(firing, is_sure=bool(holds))

    def _crossing_a_reach(
        self, firing: Firing, owner: Combatant, moment: Moment
    ) -> Iterator[Heard]:
        """Yield the firing if the mover has come within its reach, or gone out of it."""
        state = self._scene.state
        trigger = firing.trigger
        mover = state[moment.subject or ""]
        relation = "other" if trigger.who == "self" else trigger.who
        if not is_related(relation, owner, mover):
            return
        distance = 1 if trigger.within is None else trigger.within
        inside = [is_within(state, owner, mover, distance, cell) for cell in moment.path]
        has_crossed = self._has_crossed(trigger.on, inside, mover, f"{owner.id} {trigger.name}")
        cast = evolve(firing, them=mover.id, cause=moment.other)
        yield from self._if_tests_pass(cast, moment, has_crossed)

    def _of_a_zone(self, zone: Zone, trigger: Trigger, moment: Moment) -> Iterator[Heard]:
        """Yield a zone's firings. A trigger with no moment is for entering it or starting in it."""
        state = self._scene.state
        moments = (trigger.on,) if trigger.on else ("enters", "turn start")
        is_crossing = moment.name == "moves" and moments[0] in _CROSSINGS
        if not is_crossing and moment.name not in moments:
            return
        for subject in self._subjects(moment):
            if not zone_acts_on(state, zone.source, trigger, subject):
                continue
            if is_crossing:
                holds = self._crosses_zone(zone, trigger, moments[0], subject, moment)
            else:
                holds = is_in_zone(state, zone, subject)
            firing = Firing(
                trigger=trigger,
                holder="zone",
                owner=zone.source,
                them=subject.id,
                cause=moment.other,
                source=zone.source,
            )
            yield from self._if_tests_pass(firing, moment, holds)

    def _crosses_zone(
        self, zone: Zone, trigger: Trigger, way: str, mover: Combatant, moment: Moment
    ) -> bool | None:
        state = self._scene.state
        what = f"{zone.name} {zone.rules.index(trigger)}"
        if zone.name.casefold() in moment.words:
            # The GM has said so, with `enter` or `leave`.
            is_inside = mover.id in zone.holds
            return self._has_crossed(way, [not is_inside, is_inside], mover, what)
        if not moment.path:
            return False
        inside = [is_in_zone(state, zone, mover, cell) for cell in moment.path]
        return self._has_crossed(way, inside, mover, what)

    def _has_crossed(
        self, way: str, inside: Sequence[bool | None], mover: Combatant, what: str
    ) -> bool | None:
        """Return whether a path leaves something, or enters it for the first time in a round."""
        if not inside or None in inside:
            return None
        if way == "leaves":
            return (True, False) in pairwise(inside)
        if (False, True) not in pairwise(inside):
            return False
        if what in _ENTERED.of(self._scene.state, mover.id):
            return False
        _ENTERED.add(self._scene, mover.id, what)
        return True


def roles_of(firing: Firing) -> dict[str, Id | None]:
    """Return who plays each role in a firing."""
    return {
        "self": firing.owner,
        "them": firing.them,
        "cause": firing.cause,
        "source": firing.source,
    }
