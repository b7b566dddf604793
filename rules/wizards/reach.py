"""What the map says of an attack: reach, range, and the modifiers for position."""

from fracas.rules.core.geometry.cells import Cell, cell_named
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.wizards import costs, stats
from fracas.rules.wizards.sheets import Fighter, Scene, State, Weapon

_CLEAN_RANGE = {"short": 4, "medium": 8, "long": 12}
_LONG_SHOT = 4


def reach(weapon: Weapon) -> int:
    """A ranged weapon's range is not reach."""
    return 2 if "reach" in weapon.keywords else 1


def clean_range(weapon: Weapon) -> int:
    return _CLEAN_RANGE[
        weapon.range or ("medium" if weapon.ranged and not weapon.inflicts else "short")
    ]


def farthest(weapon: Weapon, *, shoots: bool) -> int:
    return clean_range(weapon) + _LONG_SHOT if shoots else reach(weapon)


def is_beyond(state: State, attacker: Fighter, target: Fighter, distance: int) -> bool:
    """False without a map, where the GM judges."""
    seen = ground.relative_position(state, attacker, target)
    return seen is not None and not seen.reaches(distance)


def threatens(state: State, guard: Fighter, target: Fighter, target_at: Cell | None = None) -> bool:
    seen = ground.relative_position(state, target, guard, own_at=target_at)
    return guard.up and seen is not None and seen.reaches(reach(stats.in_hand(state, guard)))


def require_beside(scene: Scene, who: Id, other: Id) -> None:
    ground.require_within(scene, scene[who], scene[other], 1, "an arm")


def survey(
    scene: Scene, attacker: Fighter, target: Fighter, weapon: Weapon, *, shoots: bool
) -> frozenset[str]:
    """The flags that the map gives, or a refusal if the target is too far. It comes before the attack is paid for."""
    state = scene.state
    if (seen := ground.relative_position(state, attacker, target)) is None:
        return frozenset()
    ground.require_within(scene, attacker, target, farthest(weapon, shoots=shoots), weapon.name)
    in_reach = seen.reaches(reach(weapon))
    flags = {
        "charge": in_reach
        and not shoots
        and _came_from_afar(state, attacker, target, reach(weapon)),
        "flank": in_reach
        and any(
            threatens(state, ally, target)
            for ally in state.allies(attacker)
            if ally.id != target.id
        ),
        "high": seen.own.floor > seen.other.floor,
        "cover": seen.has_cover,
        "long": shoots and seen.distance > clean_range(weapon),
    }
    return frozenset(flag for flag, holds in flags.items() if holds)


def _came_from_afar(state: State, attacker: Fighter, target: Fighter, distance: int) -> bool:
    before = [
        ground.relative_position(state, attacker, target, own_at=cell_named(name))
        for name in costs.MOVED_FROM.of(state, attacker.id)
    ]
    return any(seen and not seen.reaches(distance) for seen in before)
