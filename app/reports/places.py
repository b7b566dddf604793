"""Zones, auras and countdowns as plain values."""

from collections.abc import Iterator
from itertools import cycle

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.events import Reminded
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.history.steps import Step
from fracas.rules.core.mechanics.features import is_in_the_fight, is_switched_off
from fracas.rules.core.mechanics.ground import cells_of
from fracas.rules.core.mechanics.nearness import is_in_zone, zone_cells
from fracas.rules.core.state import GONE, Combatant, State
from fracas.rules.core.state.features import Feature, Trigger, Zone

# What zones are hatched with, in turn. None of them is a sign of terrain.
_ZONE_SIGNS = "▒/\\=|×"
AURA_SIGN = "+"
# A trigger with a reach is an aura if merely being there, or coming there, sets it off.
_AURA_MOMENTS = ("turn start", "turn end", "round start", "round end", "enters")


@frozen
class Place:
    """A zone or an aura. `rounds` counts the running round, and is None for one that lasts."""

    name: str
    sign: str
    cells: frozenset[Cell]
    around: str | None = None
    inside: tuple[str, ...] = ()
    rounds: int | None = None
    secret: bool = False

    @property
    def caption(self) -> str:
        """Its name, with whom it follows and how long it lasts."""
        name = f"{self.name} around {self.around}" if self.around else self.name
        return f"{name}: {counted(self.rounds, 'round')} left" if self.rounds else name


@frozen
class Timer:
    """A countdown. `rounds` counts the running round, and is 0 for one that has just struck."""

    name: str
    rounds: int
    secret: bool = False

    @property
    def caption(self) -> str:
        """Its name, with how soon it strikes."""
        if not self.rounds:
            return f"Now: {self.name}"
        return f"{self.name} in {counted(self.rounds, 'round')}"


def timers(state: State) -> tuple[Timer, ...]:
    """Return the countdowns, the soonest first."""
    due = sorted(state.countdowns.values(), key=lambda each: each.strikes_at)
    return tuple(
        Timer(each.name, state.rounds_before(each.strikes_at), each.secret) for each in due
    )


def struck(step: Step | None) -> tuple[Timer, ...]:
    """Return the countdowns that struck in a step, each with its words for the GM."""
    reminders = step.all(Reminded) if step else []
    return tuple(Timer(each.detail, 0) for each in reminders if each.kind == "countdown")


def zones(state: State) -> tuple[Place, ...]:
    """Return the zones, each with the sign that it is drawn in."""
    signed = zip(state.zones.values(), cycle(_ZONE_SIGNS))
    return tuple(_place(state, zone, sign) for zone, sign in signed)


def is_secret(state: State, zone: Zone) -> bool:
    """Return whether a zone is kept from the players: by the GM's word, or with its creature."""
    if zone.around and state[zone.around].hidden:
        return True
    return zone.secret


def _place(state: State, zone: Zone, sign: str) -> Place:
    cells = zone_cells(state, zone)
    return Place(
        name=zone.name,
        sign=sign,
        cells=cells,
        around=state[zone.around].name if zone.around else None,
        inside=tuple(each.name for each in _inside(state, zone, cells)),
        rounds=state.rounds_before(zone.ends_at) if zone.ends_at else None,
        secret=is_secret(state, zone),
    )


def _inside(state: State, zone: Zone, cells: frozenset[Cell]) -> Iterator[Combatant]:
    for each in state.combatants.values():
        # Working out a zone's cells is slow, so only those who may be in it are asked about.
        stands_there = bool(each.cell) and not cells.isdisjoint(cells_of(each))
        may_be_inside = stands_there or each.id in zone.holds
        if may_be_inside and each.status not in GONE and is_in_zone(state, zone, each):
            yield each


def auras(state: State, side: str | None = None) -> tuple[Place, ...]:
    """Return the reach, on the map, of each creature's auras, or only of those of one side."""
    found = []
    for owner in state.combatants.values():
        if not owner.cell or side not in (None, owner.side):
            continue
        for name, reach in _reaches(state, owner).items():
            cells = zone_cells(state, Zone(name=name, around=owner.id, within=reach))
            found.append(Place(name, AURA_SIGN, cells, around=owner.name))
    return tuple(found)


def _reaches(state: State, owner: Combatant) -> dict[str, int]:
    """Return how far each of a creature's working auras reaches, by name."""
    features: list[Feature] = [*owner.sheet.rules, *owner.sheet.modifiers]
    for effect in owner.effects:
        features += [*effect.rules, *effect.standing]
    reaches = {}
    for feature in features:
        if not (feature.within and _is_an_aura(feature) and is_in_the_fight(state, owner)):
            continue
        if not is_switched_off(state, owner.id, feature.name):
            reaches[feature.name] = feature.within
    return reaches


def _is_an_aura(feature: Feature) -> bool:
    if not isinstance(feature, Trigger):
        return feature.who != "self"
    return feature.on in _AURA_MOMENTS and not feature.optional
