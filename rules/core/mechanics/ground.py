"""Combatants on the map: where they are, where they may stand, and how they get there."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Generic

from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Moved, Reminded
from fracas.rules.core.geometry import paths, sight
from fracas.rules.core.geometry.board import Board, Space
from fracas.rules.core.geometry.cells import Cell, block, cell_name, cell_named
from fracas.rules.core.geometry.paths import Routes, Shove, StepCost
from fracas.rules.core.state import GONE, Combatant, Id, SettingsT, SheetT, State

# How far a path is looked for when no speed limits it, or when a refusal should give its cost.
FAR = 400
# How much longer than the straight way a path is looked for, before it is looked for that far.
_DETOUR = 6


def board_of(state: State) -> Board:
    """Return the fight's map, or raise Refused if it has none."""
    if state.board is None:
        raise Refused("This fight has no map. `map 20x12` lays one.")
    return state.board


def cell_of(combatant: Combatant) -> Cell:
    """Return a combatant's top-left cell, or raise Refused if it is not on the map."""
    if combatant.cell is None:
        raise Refused(f"{combatant.name} is not on the map. `place` puts it there.")
    return cell_named(combatant.cell)


def space(board: Board, combatant: Combatant, at: Cell | None = None) -> Space:
    """Return the space that a combatant takes up, or would take up `at` another cell."""
    side = combatant.sheet.span
    cells = block(at or cell_of(combatant), side)
    ground = max(board.levels.get(cell, 0) for cell in cells) if board.levels else 0
    return Space(cells, ground + combatant.altitude, side)


def standing(state: State) -> list[Combatant]:
    """Return those who take up room on the map. The dead and the fled do not."""
    return [each for each in state.combatants.values() if _takes_up_room(each)]


def _takes_up_room(combatant: Combatant) -> bool:
    return combatant.cell is not None and combatant.status not in GONE


def cells_of(combatant: Combatant) -> frozenset[Cell]:
    """Return all the cells that a combatant covers."""
    return block(cell_of(combatant), combatant.sheet.span)


@frozen
class RelativePosition:
    """How one combatant stands to another."""

    board: Board
    own: Space
    other: Space

    @property
    def distance(self) -> int:
        """The distance between their nearest cells."""
        return self.board.distance(self.own, self.other)

    @property
    def is_clear(self) -> bool:
        """Whether they have line of effect to each other."""
        return sight.has_line_of_effect(self.board, self.own, self.other)

    @property
    def has_cover(self) -> bool:
        """Whether `other` has cover against `own`."""
        return sight.has_cover(self.board, self.other, self.own)

    def reaches(self, distance: int) -> bool:
        """Return whether `other` is within that distance, with line of effect."""
        return self.distance <= distance and self.is_clear


def relative_position(
    state: State, own: Combatant, other: Combatant, *, own_at: Cell | None = None
) -> RelativePosition | None:
    """Return how one combatant stands to another, or None unless both are on the map."""
    if state.board is None or not (own.cell and other.cell):
        return None
    return RelativePosition(state.board, space(state.board, own, own_at), space(state.board, other))


def require_within(
    scene: Scene, own: Combatant, other: Combatant, distance: int, what: str
) -> None:
    """Forbid `what` if the other is out of its reach, or behind a wall. Off the map, allow it."""
    position = relative_position(scene.state, own, other)
    if position is None or own.id == other.id:
        return
    if position.distance > distance:
        away = counted(position.distance, scene.system.ground.unit)
        scene.forbid(f"{other.name} is {away} away, and {what} reaches {distance}.")
    if not position.is_clear:
        scene.forbid(f"A wall stands between {own.name} and {other.name}.")


class Ground(Generic[SheetT, SettingsT]):
    """How a system's creatures use the map. The defaults suit a game with no rules of movement."""

    unit = "space"

    def may_share(self, a: Combatant[SheetT], b: Combatant[SheetT]) -> bool:
        """Return whether two combatants may stand in one cell."""
        return False

    def speed(self, state: State[SheetT, SettingsT], mover: Combatant[SheetT]) -> int | None:
        """Return how far the mover's next move may go, or None if there is no limit."""
        return None

    def toll(self, state: State[SheetT, SettingsT], mover: Combatant[SheetT]) -> StepCost:
        """Return the function that gives the cost of each of the mover's steps."""
        return lambda here, there: 1

    def shunned(self, state: State[SheetT, SettingsT], mover: Combatant[SheetT]) -> frozenset[Cell]:
        """Return the cells that the mover goes around when that costs no more."""
        return board_of(state).of("hazard")

    def hindrance(self, state: State[SheetT, SettingsT], mover: Combatant[SheetT]) -> str:
        """Return what to add to the refusal when there is no way through."""
        return ""

    def routes(
        self, state: State[SheetT, SettingsT], mover: Combatant[SheetT], within: int
    ) -> Routes:
        """Return the mover's cheapest paths that cost at most `within`."""
        return paths.routes(
            board_of(state),
            start=cell_of(mover),
            side=mover.sheet.span,
            step_cost=self.toll(state, mover),
            within=within,
            shunned=self.shunned(state, mover),
        )

    def in_the_way(
        self,
        state: State[SheetT, SettingsT],
        mover: Combatant[SheetT],
        at: Cell,
        among: Iterable[Combatant[SheetT]] | None = None,
    ) -> Combatant[SheetT] | None:
        """Return whoever keeps the mover from standing there. `among` narrows the search."""
        board = board_of(state)
        own = space(board, mover, at)
        if among is None:
            among = state.combatants.values()
        for each in among:
            if each.id == mover.id or not _takes_up_room(each):
                continue
            if own.cells.isdisjoint(cells_of(each)):
                continue
            if board.distance(own, space(board, each)) == 0 and not self.may_share(mover, each):
                return each
        return None

    def require_room(
        self,
        scene: Scene[SheetT, SettingsT],
        mover: Combatant[SheetT],
        at: Cell,
        among: Iterable[Combatant[SheetT]] | None = None,
    ) -> None:
        """Refuse a cell that is off the map, solid or taken."""
        board = board_of(scene.state)
        for cell in sorted(block(at, mover.sheet.span)):
            if board.require(cell) in board.of("wall"):
                raise Refused(f"{cell_name(cell)} is solid.")
        other = self.in_the_way(scene.state, mover, at, among)
        if other:
            scene.forbid(f"{cell_name(at)} is taken by {other.name}.")

    def free_cells(
        self, state: State[SheetT, SettingsT], mover: Combatant[SheetT], near: Cell
    ) -> Iterator[Cell]:
        """Yield the cells where the mover could stand, the nearest first."""
        board = board_of(state)
        for cell in paths.outward(board, near, FAR):
            fits = board.is_open(block(cell, mover.sheet.span))
            if fits and not self.in_the_way(state, mover, cell):
                yield cell

    def plan(
        self,
        scene: Scene[SheetT, SettingsT],
        mover: Combatant[SheetT],
        to: Cell,
        most: int | None = None,
    ) -> tuple[list[Cell], int]:
        """Return the path of a move by the rules, and its cost. `most` replaces the speed."""
        state = scene.state
        start = cell_of(mover)
        name = cell_name(to)
        self.require_room(scene, mover, to)
        if to == start:
            raise Incomplete(f"{mover.name} is at {name}. Choose where it goes.")
        speed = self.speed(state, mover) if most is None else most
        straight = board_of(state).grid.distance(start, to)
        if speed is not None and straight > speed:
            least = counted(straight, self.unit)
            scene.forbid(f"{name} takes at least {least}, and {mover.name} can move {speed}.")
        # A narrow search is quick, and most often enough.
        for within in dict.fromkeys((straight, max(speed or 0, straight + _DETOUR), FAR)):
            routes = self.routes(state, mover, within)
            if to not in routes.costs:
                continue
            cost = routes.costs[to]
            if speed is not None and cost > speed:
                needed = counted(cost, self.unit)
                scene.forbid(f"{name} takes {needed}, and {mover.name} can move {speed}.")
            return routes.to(to), cost
        hindrance = self.hindrance(state, mover)
        scene.forbid(f"There is no way for {mover.name} to get to {name}.{hindrance}")
        return [start, to], straight

    def put(
        self,
        scene: Scene[SheetT, SettingsT],
        who: Id,
        cell: Cell | None,
        how: str = "",
        spaces: int = 0,
    ) -> None:
        """Put a combatant in a cell, or off the map. Every change of place comes through here."""
        if cell is None:
            scene.emit(Moved(who, None, how, spaces, 0))
        else:
            scene.emit(Moved(who, cell_name(cell), how, spaces, scene[who].altitude))

    def travel(
        self,
        scene: Scene[SheetT, SettingsT],
        who: Id,
        path: list[Cell],
        how: str,
        spaces: int,
        by: Id | None = None,
    ) -> None:
        """Move a combatant along a path, and remind the GM of the first hazard that it enters.

        `how` is a word that triggers can test, such as forced. `by` is whoever forces the move.
        """
        self.put(scene, who, path[-1], how, spaces)
        if len(path) > 1:
            scene.announce(Moment("moves", who, by, frozenset([how]), spaces, path))
        hazards = board_of(scene.state).of("hazard")
        side = scene[who].sheet.span
        for cell in path[1:]:
            if hazards & block(cell, side):
                scene.emit(Reminded("hazard", who, detail=cell_name(cell)))
                return

    def shove(
        self,
        state: State[SheetT, SettingsT],
        who: Combatant[SheetT],
        course: Iterator[Cell],
        spaces: int,
    ) -> Shove:
        """Return the path of forced movement along a course, up to a collision."""
        taken: set[Cell] = set()
        for each in standing(state):
            if (
                each.id != who.id
                and each.altitude == who.altitude
                and not self.may_share(who, each)
            ):
                taken |= cells_of(each)
        return paths.shove(
            board_of(state),
            start=cell_of(who),
            side=who.sheet.span,
            course=islice(course, spaces),
            taken=frozenset(taken - cells_of(who)),
        )


def away_from(board: Board, source: Combatant, target: Combatant, sign: int = 1) -> Iterator[Cell]:
    """Yield the cells on the straight course of a push or, with a sign of −1, of a pull."""
    (x1, y1), (x2, y2) = sight.centre_line(board.grid, cells_of(source), cells_of(target))
    direction = (sign * (x2 - x1), sign * (y2 - y1))
    return paths.heading(board.grid, cell_of(target), direction)


def approaches_source(
    state: State, mover: Combatant, condition_name: str
) -> Callable[[Cell, Cell], bool] | None:
    """Return a test of whether a step brings the mover nearer to the source of its condition.

    Return None if the mover lacks the condition, or if its source is not on the map.
    """
    board = board_of(state)
    condition = mover.effect(condition_name)
    if condition is None or condition.source is None:
        return None
    source = state.combatants.get(condition.source)
    if source is None or not source.cell:
        return None
    source_space = space(board, source)

    def approaches(here: Cell, there: Cell) -> bool:
        before = board.distance(space(board, mover, here), source_space)
        after = board.distance(space(board, mover, there), source_space)
        return after < before

    return approaches
