"""How creatures use the map: sharing a space, the cost of a square, and carrying others along.

(Heroes: Space and movement; The seven modifiers.)
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Moved
from fracas.rules.core.geometry import paths
from fracas.rules.core.geometry.cells import Cell, block, cell_name
from fracas.rules.core.geometry.paths import Shove, StepCost
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.steel import actions, squads, stats
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Fighter, Scene, Sheet, State

# What is left of an Advance, which may be split around other actions.
SQUARES_LEFT = CountMark("squares_left", "turn")


def _rides(rider: Fighter, mount: Fighter) -> bool:
    seat = rider.effect("mounted")
    return seat is not None and seat.source == mount.id


def _obstacles(state: State, mover: Fighter) -> list[Fighter]:
    """Return those at its height whom it could be forced into, whatever their size."""
    found = []
    for other in ground.standing(state):
        if other.id == mover.id or _rides(mover, other) or _rides(other, mover):
            continue
        is_above = other.altitude >= mover.altitude + mover.sheet.span
        is_below = mover.altitude >= other.altitude + other.sheet.span
        if is_above or is_below:
            continue
        if ground.cells_of(other).isdisjoint(ground.cells_of(mover)):
            found.append(other)
    return found


def _cells_taken_by(creatures: Iterable[Fighter]) -> frozenset[Cell]:
    cells: set[Cell] = set()
    for each in creatures:
        cells |= ground.cells_of(each)
    return frozenset(cells)


def creature_hit(state: State, mover: Fighter, at: Cell) -> Fighter | None:
    """Return whom it hits if it is forced there. A mount is hit before its riders."""
    cells = block(at, mover.sheet.span)
    hit = [each for each in _obstacles(state, mover) if ground.cells_of(each) & cells]
    return min(hit, key=lambda each: each.has("mounted"), default=None)


class Footing(ground.Ground[Sheet, House]):
    """Where Draw Steel's use of the map differs from the usual."""

    unit = "square"

    def may_share(self, a: Fighter, b: Fighter) -> bool:
        """Return whether one rides the other, or they are at least two sizes apart."""
        return abs(a.sheet.bulk - b.sheet.bulk) >= 2 or _rides(a, b) or _rides(b, a)

    def speed(self, state: State, mover: Fighter) -> int:
        """Return its speed or, with no action left to move with, the rest of its Advance."""
        speed = stats.speed(state, mover)
        if squads.is_on_turn(state, mover.id) and not actions.paid_with(state, mover, "move"):
            return min(speed, SQUARES_LEFT.of(state, mover.id))
        return speed

    def toll(self, state: State, mover: Fighter) -> StepCost:
        board = ground.board_of(state)
        sheet = mover.sheet
        span = sheet.span
        afoot = not (sheet.fly or sheet.hover) or mover.has("prone")
        slow = _cells_taken_by(each for each in ground.standing(state) if each.side != mover.side)
        if afoot:
            slow |= board.of("difficult")
        if stats.has_switch(state, mover, "ignores_difficult"):
            slow = frozenset()
        least = 2 if mover.has("prone") else 1
        climbing = 1 if sheet.climb else 2
        water = board.of("water") if afoot and not sheet.swim else frozenset()
        approaches = ground.approaches_source(state, mover, "frightened")

        def toll(here: Cell, there: Cell) -> int | None:
            if approaches and approaches(here, there):
                return None
            cells = block(there, span)
            cost = least
            if not cells.isdisjoint(slow):
                cost += 1
            if water and not cells.isdisjoint(water):
                cost += 1
            if afoot and board.levels:
                rise = board.levels.get(there, 0) - board.levels.get(here, 0)
                if rise > 1:
                    # One level is a step up; more is a climb.
                    cost += (rise - 1) * climbing
            return cost

        return toll

    def hindrance(self, state: State, mover: Fighter) -> str:
        return " The Frightened cannot approach what they fear." if mover.has("frightened") else ""

    def shove(self, state: State, who: Fighter, course: Iterator[Cell], spaces: int) -> Shove:
        taken = _cells_taken_by(_obstacles(state, who))
        board = ground.board_of(state)
        return paths.shove(
            board, ground.cell_of(who), who.sheet.span, islice(course, spaces), taken
        )

    def put(self, scene: Scene, who: Id, cell: Cell | None, how: str = "", spaces: int = 0) -> None:
        """Move a creature, with its riders and those whom it holds, unless it teleports."""
        was = scene[who]
        before = scene.state
        super().put(scene, who, cell, how, spaces)
        if not any(each.effects for each in before.combatants.values()):
            return  # Nobody rides, and nobody is held.
        mount = stats.mount_of(before, was)
        if mount and not (cell and mount.cell and cell in ground.cells_of(mount)):
            effects.lift(scene, who, "mounted", "left its mount")
        if how != "teleport":
            for rider in stats.riders_of(before, was):
                _carry(scene, rider, was, spaces)
        if how in ("move", "shift") and cell and was.cell:
            for held in stats.grabbed_by(before, was):
                if held.cell and not _rides(held, was):
                    self._drag(scene, held, was, spaces)
        _end_broken_grabs(scene, before)

    def _drag(self, scene: Scene, held: Fighter, was: Fighter, spaces: int) -> None:
        """Move a held creature to its old place beside the grabber, or else to the nearest."""
        state = scene.state
        grabber = scene[was.id]
        beside = _along(held, was, grabber)
        is_open = ground.board_of(state).is_open(block(beside, held.sheet.span))
        if is_open and not self.in_the_way(state, held, beside):
            to: Cell | None = beside
        else:
            to = next(self.free_cells(state, held, ground.cell_of(grabber)), None)
        self.put(scene, held.id, to, "carried" if to else "", spaces)


def seats(state: State, rider: Fighter, mount: Fighter) -> list[Cell]:
    """Return where in the mount's space the rider would have squares of its own, row by row."""
    free = ground.cells_of(mount)
    for other in stats.riders_of(state, mount):
        if other.id != rider.id and other.cell:
            free -= ground.cells_of(other)
    fitting = [cell for cell in free if block(cell, rider.sheet.span) <= free]
    return sorted(fitting, key=lambda cell: (cell[1], cell[0]))


def first_seat(state: State, rider: Fighter, mount: Fighter) -> Cell:
    """Return the first free seat, or the mount's own cell if there is none."""
    free = seats(state, rider, mount)
    return free[0] if free else ground.cell_of(mount)


def _carry(scene: Scene, rider: Fighter, was: Fighter, spaces: int) -> None:
    """Move a rider with its mount. It keeps its square of the mount, or is given one."""
    mount = scene[was.id]
    if mount.cell:
        is_seated = rider.cell and was.cell and ground.cell_of(rider) in ground.cells_of(was)
        seat = _along(rider, was, mount) if is_seated else first_seat(scene.state, rider, mount)
        how = "carried" if spaces else ""
        scene.emit(Moved(rider.id, cell_name(seat), how, spaces, mount.altitude))
    elif rider.cell:
        scene.emit(Moved(rider.id, None, "", spaces, 0))


def _along(load: Fighter, was: Fighter, now: Fighter) -> Cell:
    """Return where a load ends up if it moves just as its carrier has."""
    x, y = ground.cell_of(load)
    old_x, old_y = ground.cell_of(was)
    new_x, new_y = ground.cell_of(now)
    return x + new_x - old_x, y + new_y - old_y


def _end_broken_grabs(scene: Scene, before: State) -> None:
    """End each grab whose two have been parted. One made at a longer reach holds at that reach."""
    for held in scene.state.combatants.values():
        grab = held.effect("grabbed")
        if grab is None or not grab.source:
            continue
        now = ground.relative_position(scene.state, held, scene[grab.source])
        was = ground.relative_position(before, before[held.id], before[grab.source])
        reach = max(1, was.distance) if was else 1
        if now and now.distance > reach:
            effects.lift(scene, held.id, "grabbed", "they were parted")
