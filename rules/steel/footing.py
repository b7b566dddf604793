"""How Draw Steel's creatures use the map: sharing a space, the cost of a square, and carrying others along."""

from collections.abc import Iterator
from itertools import islice

from fracas.rules.core import effects
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.events import Moved
from fracas.rules.core.geometry import paths
from fracas.rules.core.geometry.cells import Cell, block, cell_name
from fracas.rules.core.geometry.paths import Shove, StepCost
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id
from fracas.rules.steel import actions, conditions, stats
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Fighter, Scene, Sheet, State

# What is left of an Advance, which may be split around other actions.
SQUARES_LEFT = CountMark("squares_left", "turn")


def _rides(rider: Fighter, mount: Fighter) -> bool:
    seat = rider.effect("mounted")
    return seat is not None and seat.source == mount.id


def _obstacles(state: State, mover: Fighter) -> list[Fighter]:
    """Whoever is at its height, even one so large or so small that the two could share a space willingly."""
    return [
        each
        for each in ground.standing(state)
        if each.id != mover.id and not _rides(mover, each) and not _rides(each, mover)
        if each.altitude < mover.altitude + mover.sheet.span
        and mover.altitude < each.altitude + each.sheet.span
        if ground.cells_of(each).isdisjoint(ground.cells_of(mover))
    ]


def struck(state: State, mover: Fighter, at: Cell) -> Fighter | None:
    """Whom it hits if it is forced there. A mount is hit before its riders."""
    hit = (
        each
        for each in _obstacles(state, mover)
        if ground.cells_of(each) & block(at, mover.sheet.span)
    )
    return min(hit, key=lambda each: each.has("mounted"), default=None)


class Footing(ground.Ground[Sheet, House]):
    unit = "square"

    def may_share(self, a: Fighter, b: Fighter) -> bool:
        return abs(a.sheet.bulk - b.sheet.bulk) >= 2 or _rides(a, b) or _rides(b, a)

    def speed(self, state: State, mover: Fighter) -> int:
        speed = stats.speed(state, mover)
        can_advance = not conditions.is_on_turn(state, mover.id) or actions.paid_with(
            state, mover, "move"
        )
        return speed if can_advance else min(speed, SQUARES_LEFT.of(state, mover.id))

    def toll(self, state: State, mover: Fighter) -> StepCost:
        board, sheet = ground.board_of(state), mover.sheet
        afoot = not (sheet.fly or sheet.hover) or mover.has("prone")
        enemies = (
            ground.cells_of(each) for each in ground.standing(state) if each.side != mover.side
        )
        slow = (board.of("difficult") if afoot else frozenset()).union(*enemies)
        water = board.of("water") if afoot and not sheet.swim else frozenset()
        approaches = ground.approaches_its_fear(state, mover)

        def toll(here: Cell, there: Cell) -> int | None:
            if approaches and approaches(here, there):
                return None
            cells = block(there, sheet.span)
            rise = board.levels.get(there, 0) - board.levels.get(here, 0)
            # One level is a step up; more is a climb.
            climb = (rise - 1) * (1 if sheet.climb else 2) if afoot and rise > 1 else 0
            return 1 + bool(cells & slow) + bool(cells & water) + mover.has("prone") + climb

        return toll

    def hindrance(self, state: State, mover: Fighter) -> str:
        return " The Frightened cannot approach what they fear." * mover.has("frightened")

    def shove(self, state: State, who: Fighter, course: Iterator[Cell], spaces: int) -> Shove:
        taken = frozenset(cell for each in _obstacles(state, who) for cell in ground.cells_of(each))
        return paths.shove(
            ground.board_of(state),
            ground.cell_of(who),
            who.sheet.span,
            islice(course, spaces),
            taken,
        )

    def put(self, scene: Scene, who: Id, cell: Cell | None, how: str = "", spaces: int = 0) -> None:
        """A mount carries its riders, and a grabber those whom it holds, unless it teleports."""
        was, state = scene[who], scene.state
        super().put(scene, who, cell, how, spaces)
        if not any(each.effects for each in state.combatants.values()):
            return  # Nobody rides, and nobody is held.
        mount = stats.mount_of(state, was)
        if mount and not (cell and mount.cell and cell in ground.cells_of(mount)):
            effects.lift(scene, who, "mounted", "left its mount")
        for rider in stats.riders_of(state, was) if how != "teleport" else ():
            _carry(scene, rider, was, spaces)
        for held in stats.grabbed_by(state, was) if how in ("move", "shift") else ():
            if cell and held.cell and was.cell and not _rides(held, was):
                self._drag(scene, held, was, spaces)
        _end_broken_grabs(scene, state)

    def _drag(self, scene: Scene, held: Fighter, was: Fighter, spaces: int) -> None:
        """It keeps its place beside the grabber, if there is room. A rider is pulled from its mount."""
        state, grabber = scene.state, scene[was.id]
        cell = _along(held, was, grabber)
        fits = ground.board_of(state).is_open(block(cell, held.sheet.span)) and not self.in_the_way(
            state, held, cell
        )
        to = cell if fits else next(self.free_cells(state, held, ground.cell_of(grabber)), None)
        self.put(scene, held.id, to, "carried" if to else "", spaces)


def seats(state: State, rider: Fighter, mount: Fighter) -> list[Cell]:
    """Each rider takes up squares of its own, within the mount's space."""
    others = (each for each in stats.riders_of(state, mount) if each.id != rider.id and each.cell)
    free = ground.cells_of(mount).difference(*map(ground.cells_of, others))
    return sorted(
        (cell for cell in free if block(cell, rider.sheet.span) <= free),
        key=lambda cell: cell[::-1],
    )


def first_seat(state: State, rider: Fighter, mount: Fighter) -> Cell:
    return next(iter(seats(state, rider, mount)), ground.cell_of(mount))


def _carry(scene: Scene, rider: Fighter, was: Fighter, spaces: int) -> None:
    """A rider keeps its square of the mount, and is given one if it had none, as when the mount was off the map."""
    mount = scene[was.id]
    if mount.cell:
        is_seated = rider.cell and was.cell and ground.cell_of(rider) in ground.cells_of(was)
        seat = _along(rider, was, mount) if is_seated else first_seat(scene.state, rider, mount)
        scene.emit(
            Moved(rider.id, cell_name(seat), "carried" if spaces else "", spaces, mount.altitude)
        )
    elif rider.cell:
        scene.emit(Moved(rider.id, None, "", spaces, 0))


def _along(load: Fighter, was: Fighter, now: Fighter) -> Cell:
    (x, y), (x1, y1), (x2, y2) = map(ground.cell_of, (load, was, now))
    return x + x2 - x1, y + y2 - y1


def _end_broken_grabs(scene: Scene, before: State) -> None:
    """A grab that was made at a longer reach holds until the two are moved farther apart."""
    for each in scene.state.combatants.values():
        grab = each.effect("grabbed")
        seen = (
            ground.relative_position(scene.state, each, scene[grab.source])
            if grab and grab.source
            else None
        )
        was = (
            ground.relative_position(before, before[each.id], before[grab.source])
            if grab and grab.source
            else None
        )
        if seen and seen.distance > max(1, was.distance if was else 1):
            effects.lift(scene, each.id, "grabbed", "they were parted")
