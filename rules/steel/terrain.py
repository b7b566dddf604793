"""Dynamic terrain in a fight: an object, with a zone if creatures can walk into it.

(Monsters: Dynamic terrain.)
"""

from collections.abc import Callable, Iterable
from math import ceil

from attrs import evolve

from fracas.rules.core import events as ev
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold
from fracas.rules.core.geometry.cells import cell_name
from fracas.rules.core.mechanics.nearness import zone_cells
from fracas.rules.core.state import Id, Pool
from fracas.rules.core.state.features import Trigger, Zone
from fracas.rules.steel.sheets import Fighter, Scene, Sheet, State, Terrain

# An area's encounter value buys a patch of 10 by 10.
_SQUARES_IN_A_PATCH = 100


def lay(scene: Scene, who: Id) -> None:
    """Hide a terrain object that starts hidden, and lay the zones of one that is an area."""
    piece = scene[who]
    terrain = piece.sheet.terrain
    if terrain is None:
        return
    if terrain.hidden and not piece.hidden:
        scene.emit(ev.Relabelled(who, {"hidden": True}))
    if terrain.area:
        _lay_area(scene, scene[who], terrain)


def clear_away(scene: Scene, who: Id) -> None:
    """End the zones of a terrain object that is destroyed or removed."""
    if scene[who].sheet.terrain:
        for zone in _zones_of(scene.state, who):
            scene.emit(ev.ZoneEnded(zone.name))


def patches(state: State, piece: Fighter) -> int:
    """Return how many times its encounter value is paid: once, or for each patch of an area."""
    if not (piece.sheet.terrain and piece.sheet.terrain.per_patch):
        return 1
    squares = len(zone_cells(state, Zone(name=piece.name, cells=piece.sheet.covers)))
    return max(1, ceil(squares / _SQUARES_IN_A_PATCH))


def with_effects_read(sheet: Sheet, read: Callable[[Sheet], Sheet]) -> Sheet:
    """Return a terrain object with what `read` makes of its abilities' effects.

    Its traits tell how to build, upgrade and disarm it, and its own triggers say when it acts, so
    neither is given to the reader.
    """
    actions = [each for each in sheet.abilities if each.usage != "trait"]
    untriggered = tuple(evolve(each, usage="main", trigger="") for each in actions)
    activations = [each for each in sheet.rules if each.on not in ("affects", "uses")]
    others = tuple(each for each in sheet.rules if each not in activations)
    as_read = read(evolve(sheet, abilities=untriggered, rules=others))
    effects = {each.name: each.effects for each in as_read.abilities}
    abilities = [
        evolve(each, effects=effects[each.name]) if each in actions else each
        for each in sheet.abilities
    ]
    return evolve(as_read, abilities=tuple(abilities), rules=(*activations, *as_read.rules))


def _zones_of(state: State, who: Id) -> list[Zone]:
    return [zone for zone in state.zones.values() if zone.source == who]


def _lay_area(scene: Scene, piece: Fighter, terrain: Terrain) -> None:
    board = scene.state.board
    cells = piece.sheet.covers if board else ()
    zone = Zone(name=piece.name, cells=cells, source=piece.id, secret=piece.hidden)
    _lay_zone(scene, zone, terrain.inside)
    squares = zone_cells(scene.state, zone)
    if not squares:
        return
    if terrain.beside:
        rim = zone_cells(scene.state, evolve(zone, spread=1)) - squares
        names = tuple(map(cell_name, sorted(rim)))
        name = f"Beside {piece.name}"[: limits.NAME_LENGTH]
        _lay_zone(scene, evolve(zone, name=name, cells=names), terrain.beside)
    if terrain.difficult:
        scene.emit(ev.Painted("difficult", cells))
    if terrain.per_square:
        stamina = min(piece.sheet.stamina * len(squares), limits.NUMBER)
        scene.emit(ev.PoolChanged(piece.id, "stamina", Pool.full(stamina)))


def _lay_zone(scene: Scene, zone: Zone, rules: Iterable[Trigger]) -> None:
    zones = scene.state.zones
    if fold(zone.name) in zones:
        raise Refused(f"There is already a zone called {zone.name}. Give this another name=.")
    if len(zones) >= limits.ZONES:
        raise Refused(f"A fight holds at most {limits.ZONES} zones.")
    scene.emit(ev.ZoneLaid(evolve(zone, rules=tuple(rules))))
