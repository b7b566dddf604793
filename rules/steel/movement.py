"""Willing movement: advancing, shifting, riding and teleporting."""

from itertools import pairwise

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import listed
from fracas.rules.core.events import Acted, Reminded
from fracas.rules.core.geometry.cells import Cell, block, cell_name
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.steel import actions, harm, hiding, stats, strikes
from fracas.rules.steel.footing import SQUARES_LEFT, first_seat, seats
from fracas.rules.steel.sheets import Fighter, Scene, State


def require_free(scene: Scene, mover: Fighter) -> None:
    if not stats.speed(scene.state, mover):
        scene.forbid(f"{mover.name}'s speed is 0.")
    if mount := stats.mount_of(scene.state, mover):
        scene.forbid(f"{mover.name} is riding {mount.name}: `ride`, or `dismount` first.")


def advance(scene: Scene, who: Id, to: Cell | None, *, granted: bool = False) -> None:
    """What is left of an Advance is used up before another move action is."""
    mover = scene[who]
    require_free(scene, mover)
    speed, left = stats.speed(scene.state, mover), SQUARES_LEFT.of(scene.state, who)
    path, cost = (
        scene.system.ground.plan(scene, mover, to, speed if granted else None)
        if to
        else ([], left + 1)
    )
    if not granted:
        if cost > left:
            actions.spend(scene, who, "move")
            left += speed
        SQUARES_LEFT.set(scene, who, max(0, left - cost) if to else 0)
    walk(scene, who, path, cost)


def walk(scene: Scene, who: Id, path: list[Cell], cost: int) -> None:
    """An opportunity attack is its maker's choice, so each is offered, and lands where the mover steps away."""
    mover, footing = scene[who], scene.system.ground
    if not path:
        scene.emit(Acted(who, "advance", cause=str(stats.speed(scene.state, mover))))
    chances = _chances(scene.state, mover, path)
    if chances:
        scene.emit(
            Reminded(
                "opportunity",
                who,
                "provokes",
                listed((scene[each].name for each in chances), "and"),
            )
        )
    taken: list[Id] = []
    while guard := scene.choose(
        "opportunity", who, tuple(each for each in chances if each not in taken)
    ):
        if path and guard not in chances:
            scene.forbid(f"{mover.name} gives {scene[guard].name} no opportunity.")
        taken.append(guard)
    done = 0
    for guard in sorted(dict.fromkeys(taken), key=lambda each: chances.get(each, 0)):
        if (at := chances.get(guard, 0)) > done:
            footing.travel(scene, who, path[done : at + 1], "move", at - done)
            cost, done = cost - (at - done), at
        strikes.opportunity_attack(scene, guard, who)
        if not stats.speed(scene.state, scene[who]):
            return
    if path:
        footing.travel(scene, who, path[done:], "move", cost)
        hiding.look_around(scene)


def _chances(state: State, mover: Fighter, path: list[Cell]) -> dict[Id, int]:
    """Each enemy that may attack, and after how many steps."""
    found: dict[Id, int] = {}
    for guard in state.enemies(mover) if path else ():
        beside = [
            bool(
                (seen := ground.relative_position(state, mover, guard, own_at=cell))
                and seen.reaches(1)
            )
            for cell in path
        ]
        leaves = next(
            (at for at, (here, there) in enumerate(pairwise(beside)) if here and not there), None
        )
        is_held = guard in stats.grabbed_by(state, mover)
        if (
            leaves is not None
            and not is_held
            and not strikes.why_no_opportunity(state, guard, mover)
        ):
            found[guard.id] = leaves
    return found


def shift(scene: Scene, who: Id, to: Cell | None, squares: int) -> None:
    """It never provokes."""
    mover = scene[who]
    require_free(scene, mover)
    if mover.has("slowed"):
        scene.forbid(f"{mover.name} is Slowed, and cannot shift.")
    if to is None:
        scene.emit(Acted(who, "shift", cause=str(squares)))
        return
    board = ground.board_of(scene.state)
    if block(to, mover.sheet.span) & (rough := board.of("difficult") | board.of("hazard")):
        scene.forbid(f"Nobody shifts into difficult or damaging terrain, as at {cell_name(to)}.")
    path, cost = scene.system.ground.plan(scene, mover, to, squares)
    if any(block(cell, mover.sheet.span) & rough for cell in path[:-1]):
        scene.forbid("Nobody shifts within difficult or damaging terrain.")
    scene.system.ground.travel(scene, who, path, "shift", cost)
    hiding.look_around(scene)


def teleport(scene: Scene, who: Id, to: Cell | None) -> None:
    """A rider and a mount teleport separately."""
    traveller, footing = scene[who], scene.system.ground
    riders = stats.riders_of(scene.state, traveller)
    for name in ("grabbed", "restrained", "mounted"):
        effects.lift(scene, who, name, "teleported")
    effects.lift_all(
        scene, lambda each: each.name == "grabbed" and each.source == who, "the grabber teleported"
    )
    if to is None:
        scene.emit(Acted(who, "teleport"))
    else:
        footing.require_room(scene, scene[who], to)
        footing.put(
            scene,
            who,
            to,
            "teleport",
            ground.board_of(scene.state).grid.distance(ground.cell_of(traveller), to),
        )
    for rider in riders:
        effects.lift(scene, rider.id, "mounted", "its mount teleported")
    hiding.look_around(scene)


def seat_for(scene: Scene, rider: Fighter, mount: Fighter, wanted: Cell | None) -> Cell | None:
    others = [each for each in stats.riders_of(scene.state, mount) if each.id != rider.id]
    if sum(each.sheet.span**2 for each in (*others, rider)) > mount.sheet.span**2:
        scene.forbid(f"{mount.name} has no room for another rider.")
    if not mount.cell:
        return None
    if wanted and wanted not in (free := seats(scene.state, rider, mount)):
        raise Refused(
            f"{cell_name(wanted)} is not a free square of {mount.name}'s. Try {listed(map(cell_name, free))}."
        )
    return wanted or first_seat(scene.state, rider, mount)


def get_off(scene: Scene, who: Id, to: Cell | None) -> None:
    if not scene[who].has("mounted"):
        raise Refused(f"{scene[who].name} is not mounted.")
    harm.dismount(scene, who, "dismounted")
    if to:
        scene.system.ground.require_room(scene, scene[who], to)
        scene.system.ground.put(scene, who, to)
