"""Combatants on the map: where they are, where they may stand, and how they get there."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Generic

from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Moved, Reminded
from fracas.rules.core.geometry import paths, sight
from fracas.rules.core.geometry.board import Board, Space
from fracas.rules.core.geometry.cells import Cell, block, cell_name, cell_named
from fracas.rules.core.geometry.paths import Routes, Shove, StepCost
from fracas.rules.core.state import GONE, Combatant, Id, SettingsT, SheetT, State

# How far a path is looked for when no Speed limits it, or when the refusal should say what it would cost.
FAR = 400


def board_of(state: State) -> Board:
    if state.board is None:
        raise Refused("This fight has no map. `map 20x12` lays one.")
    return state.board


def cell_of(combatant: Combatant) -> Cell:
    if combatant.cell is None:
        raise Refused(f"{combatant.name} is not on the map. `place` puts it there.")
    return cell_named(combatant.cell)


def space(board: Board, combatant: Combatant, at: Cell | None = None) -> Space:
    side = combatant.sheet.span
    cells = block(at or cell_of(combatant), side)
    ground = max(board.levels.get(cell, 0) for cell in cells) if board.levels else 0
    return Space(cells, ground + combatant.altitude, side)


def standing(state: State) -> list[Combatant]:
    """Those who take up room. The dead and the fled do not."""
    return [each for each in state.combatants.values() if _takes_up_room(each)]


def _takes_up_room(combatant: Combatant) -> bool:
    return combatant.cell is not None and combatant.status not in GONE


def cells_of(combatant: Combatant) -> frozenset[Cell]:
    return block(cell_of(combatant), combatant.sheet.span)


@frozen
class RelativePosition:
    """How one combatant stands to another."""

    board: Board
    own: Space
    other: Space

    @property
    def distance(self) -> int:
        return self.board.distance(self.own, self.other)

    @property
    def is_clear(self) -> bool:
        return sight.has_line_of_effect(self.board, self.own, self.other)

    @property
    def has_cover(self) -> bool:
        """The other has, that is."""
        return sight.has_cover(self.board, self.other, self.own)

    def reaches(self, distance: int) -> bool:
        return self.distance <= distance and self.is_clear


def relative_position(
    state: State, own: Combatant, other: Combatant, *, own_at: Cell | None = None
) -> RelativePosition | None:
    """None unless both are on the map: the GM's flags must then do."""
    if state.board is None or not (own.cell and other.cell):
        return None
    return RelativePosition(state.board, space(state.board, own, own_at), space(state.board, other))


def require_within(
    scene: Scene, own: Combatant, other: Combatant, distance: int, what: str
) -> None:
    if (seen := relative_position(scene.state, own, other)) is None or own.id == other.id:
        return
    if seen.distance > distance:
        scene.forbid(
            f"{other.name} is {counted(seen.distance, scene.system.ground.unit)} away, and {what} reaches {distance}."
        )
    if not seen.is_clear:
        scene.forbid(f"A wall stands between {own.name} and {other.name}.")


class Ground(Generic[SheetT, SettingsT]):
    """How a system's creatures use the map. As it stands, it suits a game with no rules of movement."""

    unit = "space"

    def may_share(self, a: Combatant[SheetT], b: Combatant[SheetT]) -> bool:
        return False

    def speed(self, state: State[SheetT, SettingsT], mover: Combatant[SheetT]) -> int | None:
        """How far its next move may go."""
        return None

    def toll(self, state: State[SheetT, SettingsT], mover: Combatant[SheetT]) -> StepCost:
        return lambda here, there: 1

    def shunned(self, state: State[SheetT, SettingsT], mover: Combatant[SheetT]) -> frozenset[Cell]:
        return board_of(state).of("hazard")

    def hindrance(self, state: State[SheetT, SettingsT], mover: Combatant[SheetT]) -> str:
        """What to add when there is no way through."""
        return ""

    def routes(
        self, state: State[SheetT, SettingsT], mover: Combatant[SheetT], within: int
    ) -> Routes:
        toll, shunned = self.toll(state, mover), self.shunned(state, mover)
        return paths.routes(
            board_of(state), cell_of(mover), mover.sheet.span, toll, within, shunned
        )

    def in_the_way(
        self,
        state: State[SheetT, SettingsT],
        mover: Combatant[SheetT],
        at: Cell,
        among: Iterable[Combatant[SheetT]] | None = None,
    ) -> Combatant[SheetT] | None:
        """Returns whoever keeps the mover from standing there. `among` narrows the search."""
        board = board_of(state)
        own = space(board, mover, at)
        for each in state.combatants.values() if among is None else among:
            if each.id == mover.id or not _takes_up_room(each):
                continue
            overlaps = (
                not own.cells.isdisjoint(cells_of(each))
                and board.distance(own, space(board, each)) == 0
            )
            if overlaps and not self.may_share(mover, each):
                return each
        return None

    def require_room(
        self,
        scene: Scene[SheetT, SettingsT],
        mover: Combatant[SheetT],
        at: Cell,
        among: Iterable[Combatant[SheetT]] | None = None,
    ) -> None:
        """Refuses a cell that is off the map, solid or taken."""
        board = board_of(scene.state)
        for cell in sorted(block(at, mover.sheet.span)):
            if board.require(cell) in board.of("wall"):
                raise Refused(f"{cell_name(cell)} is solid.")
        if other := self.in_the_way(scene.state, mover, at, among):
            scene.forbid(f"{cell_name(at)} is taken by {other.name}.")

    def free_cells(
        self, state: State[SheetT, SettingsT], mover: Combatant[SheetT], near: Cell
    ) -> Iterator[Cell]:
        """Yields the cells where the mover could stand, the nearest first."""
        board = board_of(state)
        for cell in paths.outward(board, near, FAR):
            if board.is_open(block(cell, mover.sheet.span)) and not self.in_the_way(
                state, mover, cell
            ):
                yield cell

    def plan(
        self,
        scene: Scene[SheetT, SettingsT],
        mover: Combatant[SheetT],
        to: Cell,
        most: int | None = None,
    ) -> tuple[list[Cell], int]:
        """The path of a move by the rules, and its cost. `most` stands in for the mover's own speed."""
        state, start, name = scene.state, cell_of(mover), cell_name(to)
        self.require_room(scene, mover, to)
        if to == start:
            raise Incomplete(f"{mover.name} is at {name}. Choose where it goes.")
        speed = self.speed(state, mover) if most is None else most
        straight = board_of(state).grid.distance(start, to)
        if speed is not None and straight > speed:
            scene.forbid(
                f"{name} takes at least {counted(straight, self.unit)}, and {mover.name} can move {speed}."
            )
        for within in dict.fromkeys((straight, max(speed or 0, straight + 6), FAR)):
            if to in (found := self.routes(state, mover, within)).costs:
                if speed is not None and found.costs[to] > speed:
                    scene.forbid(
                        f"{name} takes {counted(found.costs[to], self.unit)}, and {mover.name} can move {speed}."
                    )
                return found.to(to), found.costs[to]
        scene.forbid(
            f"There is no way for {mover.name} to get to {name}.{self.hindrance(state, mover)}"
        )
        return [start, to], straight

    def put(
        self,
        scene: Scene[SheetT, SettingsT],
        who: Id,
        cell: Cell | None,
        how: str = "",
        spaces: int = 0,
    ) -> None:
        """Every change of place comes through here."""
        scene.emit(
            Moved(
                who,
                cell_name(cell) if cell else None,
                how,
                spaces,
                scene[who].altitude if cell else 0,
            )
        )

    def travel(
        self, scene: Scene[SheetT, SettingsT], who: Id, path: list[Cell], how: str, spaces: int
    ) -> None:
        self.put(scene, who, path[-1], how, spaces)
        hazards, side = board_of(scene.state).of("hazard"), scene[who].sheet.span
        if entered := next((cell for cell in path[1:] if hazards & block(cell, side)), None):
            scene.emit(Reminded("hazard", who, detail=cell_name(entered)))

    def shove(
        self,
        state: State[SheetT, SettingsT],
        who: Combatant[SheetT],
        course: Iterator[Cell],
        spaces: int,
    ) -> Shove:
        """Forced movement, up to a collision."""
        others = (
            each for each in standing(state) if each.id != who.id and not self.may_share(who, each)
        )
        taken = frozenset(
            cell for each in others if each.altitude == who.altitude for cell in cells_of(each)
        )
        return paths.shove(
            board_of(state),
            cell_of(who),
            who.sheet.span,
            islice(course, spaces),
            taken - cells_of(who),
        )


def away_from(board: Board, source: Combatant, target: Combatant, sign: int = 1) -> Iterator[Cell]:
    """The straight course of a push or, with a sign of −1, of a pull."""

    def centre(of: Combatant, scale: int) -> tuple[int, int]:
        xs, ys = zip(*map(board.grid.centre, cells_of(of)), strict=True)
        return sum(xs) * scale, sum(ys) * scale

    (x1, y1), (x2, y2) = centre(source, target.sheet.span**2), centre(target, source.sheet.span**2)
    return paths.heading(board.grid, cell_of(target), (sign * (x2 - x1), sign * (y2 - y1)))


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


def approaches_its_fear(state: State, mover: Combatant) -> Callable[[Cell, Cell], bool] | None:
    """Whether a step brings the mover nearer to what has frightened it. None if nothing on the map has."""
    fear, board = mover.effect("frightened"), board_of(state)
    feared = state.combatants.get(fear.source or "") if fear else None
    if not (feared and feared.cell):
        return None
    there_it_is = space(board, feared)
    return lambda here, there: (
        board.distance(space(board, mover, there), there_it_is)
        < board.distance(space(board, mover, here), there_it_is)
    )
