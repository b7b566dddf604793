"""What the map says of an attack: reach, range and position. (Book: Combat, range and position.)"""

from collections.abc import Sequence

from fracas.rules.core.events import Reminded
from fracas.rules.core.geometry.cells import Cell, cell_named
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.wizards import costs, stats
from fracas.rules.wizards.sheets import Fighter, Scene, State, Weapon

_CLEAN_RANGE = {"short": 4, "medium": 8, "long": 12}
# How far a long shot carries beyond the clean range.
_LONG_SHOT = 4


def melee_reach(weapon: Weapon) -> int:
    """Return the spaces that a Strike reaches. A ranged weapon's range does not count."""
    return 2 if "reach" in weapon.keywords else 1


def clean_range(weapon: Weapon) -> int:
    """Return the spaces that a Shoot carries with no penalty."""
    if weapon.range:
        return _CLEAN_RANGE[weapon.range]
    if weapon.ranged and not weapon.inflicts:
        return _CLEAN_RANGE["medium"]
    return _CLEAN_RANGE["short"]


def farthest(weapon: Weapon, *, shoots: bool) -> int:
    """Return the greatest distance at which the weapon can Shoot, or Strike."""
    if shoots:
        return clean_range(weapon) + _LONG_SHOT
    return melee_reach(weapon)


def is_beyond(state: State, attacker: Fighter, target: Fighter, distance: int) -> bool:
    """Return whether the map puts the target out of that reach. Without one, the GM judges."""
    seen = ground.relative_position(state, attacker, target)
    return seen is not None and not seen.reaches(distance)


def threatens(state: State, guard: Fighter, target: Fighter, target_at: Cell | None = None) -> bool:
    """Return whether the guard is up, and the map puts the target within its reach."""
    seen = ground.relative_position(state, target, guard, own_at=target_at)
    if seen is None or not guard.up:
        return False
    return seen.reaches(melee_reach(stats.in_hand(state, guard)))


def require_beside(scene: Scene, who: Id, other: Id) -> None:
    """Forbid a deed for which the map puts the other too far to touch."""
    ground.require_within(scene, scene[who], scene[other], 1, "an arm")


def require_in_range(
    scene: Scene, attacker: Fighter, target: Fighter, weapon: Weapon, *, shoots: bool
) -> None:
    """Forbid an attack for which the map puts the target too far."""
    if ground.relative_position(scene.state, attacker, target) is not None:
        ground.require_within(scene, attacker, target, farthest(weapon, shoots=shoots), weapon.name)


def require_targets_in_range(
    scene: Scene,
    attacker: Fighter,
    targets: list[Id],
    weapon: Weapon,
    *,
    shoots: bool,
    is_an_area: bool,
) -> None:
    """Forbid a target that is too far. An area need only reach one, and spreads to the rest."""
    distance = farthest(weapon, shoots=shoots)
    is_too_far = [is_beyond(scene.state, attacker, scene[who], distance) for who in targets]
    if is_an_area and not all(is_too_far):
        return
    for who in targets:
        require_in_range(scene, attacker, scene[who], weapon, shoots=shoots)


def not_walled_off(scene: Scene, attacker: Fighter, targets: Sequence[Id]) -> list[Id]:
    """Return the targets without those whom a wall shelters, and tell the GM who those are.

    If it shelters them all, none is left out, and the attack is then forbidden.
    """
    sheltered = []
    for who in dict.fromkeys(targets):
        seen = ground.relative_position(scene.state, attacker, scene[who])
        if seen and not seen.is_clear:
            sheltered.append(who)
    exposed = [who for who in targets if who not in sheltered]
    if not exposed:
        return list(targets)
    for who in sheltered:
        scene.emit(Reminded("sheltered", who))
    return exposed


def flags_from_map(
    scene: Scene, attacker: Fighter, target: Fighter, weapon: Weapon, *, shoots: bool
) -> frozenset[str]:
    """Return the position flags that the map gives an attack.

    Call it before the attack is paid for, since paying forgets the Move that makes a charge.
    """
    state = scene.state
    seen = ground.relative_position(state, attacker, target)
    if seen is None:
        return frozenset()
    flags = set()
    if seen.reaches(melee_reach(weapon)):
        if not shoots and _came_from_afar(state, attacker, target, melee_reach(weapon)):
            flags.add("charge")
        if _is_threatened_by_an_ally(state, attacker, target):
            flags.add("flank")
    if seen.own.floor > seen.other.floor:
        flags.add("high")
    if seen.has_cover:
        flags.add("cover")
    if shoots and seen.distance > clean_range(weapon):
        flags.add("long")
    return frozenset(flags)


def _came_from_afar(state: State, attacker: Fighter, target: Fighter, distance: int) -> bool:
    """Return whether the last action was a Move from out of reach: our reading of a charge."""
    for name in costs.MOVED_FROM.of(state, attacker.id):
        seen = ground.relative_position(state, attacker, target, own_at=cell_named(name))
        if seen and not seen.reaches(distance):
            return True
    return False


def _is_threatened_by_an_ally(state: State, attacker: Fighter, target: Fighter) -> bool:
    """Return whether an ally has the target in reach too: our reading of outnumbering."""
    allies = [ally for ally in state.allies(attacker) if ally.id != target.id]
    return any(threatens(state, ally, target) for ally in allies)
