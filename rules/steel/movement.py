"""Willing movement: advancing, shifting, riding and teleporting. (Heroes: Space and movement.)"""

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Acted
from fracas.rules.core.geometry.cells import Cell, block, cell_name
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.steel import harm, hiding, stats, vocabulary
from fracas.rules.steel.footing import SQUARES_LEFT, first_seat, seats
from fracas.rules.steel.forced import TELEPORTED
from fracas.rules.steel.sheets import Fighter, Scene


def require_free(scene: Scene, mover: Fighter) -> None:
    """Forbid movement by whoever has no speed, or is riding."""
    if not stats.speed(scene.state, mover):
        scene.forbid(f"{mover.name}'s speed is 0.")
    mount = stats.mount_of(scene.state, mover)
    if mount:
        scene.forbid(f"{mover.name} is riding {mount.name}: `ride`, or `dismount` first.")


def walk_granted(scene: Scene, who: Id, to: Cell | None, squares: int) -> None:
    """Move up to so many squares, which takes no action and nothing from an Advance."""
    require_free(scene, scene[who])
    path: list[Cell] = []
    cost = 0
    if to:
        path, cost = scene.system.ground.plan(scene, scene[who], to, squares)
    _walk(scene, who, path, cost, squares)


def advance(scene: Scene, who: Id, to: Cell | None, *, granted: bool = False) -> None:
    """Move up to its speed. What is left of an Advance is used up before another move action."""
    mover = scene[who]
    require_free(scene, mover)
    speed = stats.speed(scene.state, mover)
    left = SQUARES_LEFT.of(scene.state, who)
    path: list[Cell] = []
    cost = 0
    if to:
        path, cost = scene.system.ground.plan(scene, mover, to, speed if granted else None)
    if not granted:
        # With no cell to go to, the move takes a whole action.
        if not to or cost > left:
            scene.system.budget.spend(scene, who, "move")
            left += speed
        SQUARES_LEFT.set(scene, who, max(0, left - cost) if to else 0)
    _walk(scene, who, path, cost, speed)


def charge(scene: Scene, mover: Fighter, to: Cell) -> None:
    """Move in a straight line, up to its speed. (Heroes: Rounds and turns.)"""
    require_free(scene, mover)
    speed = stats.speed(scene.state, mover)
    path, cost = scene.system.ground.plan(scene, mover, to, speed)
    if len(path) - 1 > ground.board_of(scene.state).grid.distance(path[0], to):
        scene.forbid("A charge goes in a straight line.")
    _walk(scene, mover.id, path, cost, speed)


def _walk(scene: Scene, who: Id, path: list[Cell], cost: int, most: int) -> None:
    """Move along a path, or as much of it as is left once the rules have had their say."""
    if not path:
        scene.emit(Acted(who, "advance", cause=str(most)))
    rest = scene.announce(Moment(vocabulary.WOULD_MOVE, who, amount=cost, path=path))
    if rest.is_averted:
        return
    if path:
        scene.system.ground.travel(scene, who, list(rest.path), "move", rest.amount)
        hiding.look_around(scene)
    else:
        scene.announce(Moment("moves", who, words=frozenset(["move"])))


def shift(scene: Scene, who: Id, to: Cell | None, squares: int) -> None:
    """Shift up to so many squares, which never provokes."""
    mover = scene[who]
    require_free(scene, mover)
    if mover.has("slowed"):
        scene.forbid(f"{mover.name} is Slowed, and cannot shift.")
    if stats.has_switch(scene.state, mover, "cannot_shift"):
        scene.forbid(f"{mover.name} cannot shift just now.")
    if to is None:
        scene.emit(Acted(who, "shift", cause=str(squares)))
        scene.announce(Moment("moves", who, words=frozenset(["shift"]), amount=squares))
        return
    board = ground.board_of(scene.state)
    rough = board.of("hazard")
    if not stats.has_switch(scene.state, mover, "ignores_difficult"):
        rough |= board.of("difficult")
    if block(to, mover.sheet.span) & rough:
        scene.forbid(f"Nobody shifts into difficult or damaging terrain, as at {cell_name(to)}.")
    path, cost = scene.system.ground.plan(scene, mover, to, squares)
    if any(block(cell, mover.sheet.span) & rough for cell in path[:-1]):
        scene.forbid("Nobody shifts within difficult or damaging terrain.")
    scene.system.ground.travel(scene, who, path, "shift", cost)
    hiding.look_around(scene)


def teleport(scene: Scene, who: Id, to: Cell | None) -> None:
    """Teleport a creature out of any grab or restraint, and apart from its mount or riders."""
    traveller = scene[who]
    footing = scene.system.ground
    riders = stats.riders_of(scene.state, traveller)
    for name in ("grabbed", "restrained", "mounted"):
        effects.lift(scene, who, name, TELEPORTED)
    effects.lift_all(
        scene, lambda each: each.name == "grabbed" and each.source == who, "the grabber teleported"
    )
    moves = Moment("moves", who, words=frozenset(["teleport"]))
    if to is None:
        scene.emit(Acted(who, "teleport"))
    else:
        footing.require_room(scene, scene[who], to)
        distance = ground.board_of(scene.state).grid.distance(ground.cell_of(traveller), to)
        footing.put(scene, who, to, "teleport", distance)
        moves.path = [ground.cell_of(traveller), to]
    scene.announce(moves)
    for rider in riders:
        effects.lift(scene, rider.id, "mounted", "its mount teleported")
    hiding.look_around(scene)


def seat_for(scene: Scene, rider: Fighter, mount: Fighter, wanted: Cell | None) -> Cell | None:
    """Return the mount's square that the rider takes, or None if the mount is off the map."""
    others = [each for each in stats.riders_of(scene.state, mount) if each.id != rider.id]
    if sum(each.sheet.span**2 for each in (*others, rider)) > mount.sheet.span**2:
        scene.forbid(f"{mount.name} has no room for another rider.")
    if not mount.cell:
        return None
    if not wanted:
        return first_seat(scene.state, rider, mount)
    free = seats(scene.state, rider, mount)
    if wanted not in free:
        names = listed(map(cell_name, free))
        raise Refused(f"{cell_name(wanted)} is not a free square of {mount.name}'s. Try {names}.")
    return wanted


def get_off(scene: Scene, who: Id, to: Cell | None) -> None:
    """Dismount willingly, into the cell named or the nearest free space."""
    if not scene[who].has("mounted"):
        raise Refused(f"{scene[who].name} is not mounted.")
    harm.dismount(scene, who, "dismounted")
    if to:
        scene.system.ground.require_room(scene, scene[who], to)
        scene.system.ground.put(scene, who, to)
