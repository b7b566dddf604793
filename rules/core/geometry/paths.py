"""Cheapest paths, straight ones, and being forced along one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell, block
from fracas.rules.core.geometry.grids import Grid
from fracas.rules.core.geometry.memory import remembered
from fracas.rules.core.geometry.plane import Point, turn

# What a step from one cell to the next costs, or None if it is not allowed.
StepCost = Callable[[Cell, Cell], int | None]


@frozen
class Routes:
    """The cheapest way from one cell to each that can be reached."""

    costs: Mapping[Cell, int]
    previous: Mapping[Cell, Cell]

    def to(self, cell: Cell) -> list[Cell]:
        """Return the path to a cell, with both its ends."""
        path = [cell]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return path[::-1]


def can_step(board: Board, here: Cell, there: Cell, side: int) -> bool:
    """Return whether a step keeps out of walls, on the map, and off the corners of either."""
    return all(
        board.is_open(block(cell, side)) for cell in (there, *board.grid.skirted(here, there))
    )


def _steps_from(board: Board, here: Cell, side: int) -> tuple[tuple[Cell, bool], ...]:
    """Return each cell to which the walls allow a step, and whether that step is diagonal."""
    steps = []
    for there in board.grid.neighbours(here):
        if can_step(board, here, there, side):
            is_diagonal = bool(board.grid.skirted(here, there))
            steps.append((there, is_diagonal))
    return tuple(steps)


def routes(
    board: Board,
    start: Cell,
    side: int,
    step_cost: StepCost,
    within: int,
    shunned: frozenset[Cell] = frozenset(),
) -> Routes:
    """Return the cheapest paths from the start that cost at most `within`.

    Of equally cheap paths it takes the one through the fewest `shunned` cells, and then the
    straightest. `side` is the width of the mover, in cells.
    """
    steps_from = remembered(_steps_from, board)
    # For each cell, the cost, the shunned cells and the diagonal steps of the best path so far.
    best: dict[Cell, tuple[int, int, int]] = {start: (0, 0, 0)}
    previous: dict[Cell, Cell] = {}
    frontier = [(best[start], start)]
    while frontier:
        score, here = heappop(frontier)
        cost, risks, diagonals = score
        if score != best[here] or cost >= within:
            continue
        for there, is_diagonal in steps_from(here, side):
            known = best.get(there)
            if known and known[0] <= cost:
                continue
            price = step_cost(here, there)
            if price is None or cost + price > within:
                continue
            is_risky = shunned and not shunned.isdisjoint(block(there, side))
            risks_there = risks + 1 if is_risky else risks
            diagonals_there = diagonals + 1 if is_diagonal else diagonals
            reached = (cost + price, risks_there, diagonals_there)
            if known is None or reached < known:
                best[there] = reached
                previous[there] = here
                heappush(frontier, (reached, there))
    return Routes({cell: reached[0] for cell, reached in best.items()}, previous)


def outward(board: Board, start: Cell, within: int) -> Iterator[Cell]:
    """Yield the cells that can be walked to, the nearest first, searching only as needed."""
    steps_from = remembered(_steps_from, board)
    seen = {start}
    # The cells at one distance, each with the fewest diagonal steps that reach it.
    ring = {start: 0}
    yield start
    for _ in range(within):
        following: dict[Cell, int] = {}
        for here in sorted(ring, key=lambda cell: (ring[cell], cell)):
            for there, is_diagonal in steps_from(here, 1):
                if there in seen:
                    continue
                diagonals = ring[here]
                if is_diagonal:
                    diagonals += 1
                following[there] = min(diagonals, following.get(there, diagonals))
        yield from following
        seen.update(following)
        ring = following


def ray(grid: Grid, start: Cell, through: Cell) -> Iterator[Cell]:
    """Yield the cells after the start on the straight way through another, and on for ever."""
    return heading(grid, start, grid.offset(start, through))


def heading(grid: Grid, start: Cell, direction: Point) -> Iterator[Cell]:
    """Yield the cells after the start in that direction, for ever, or none if it is (0, 0).

    Each is one farther from the start, and as near to the true line as such a cell can be.
    """
    if direction == (0, 0):
        return
    origin = grid.centre(start)
    ahead = (origin[0] + direction[0], origin[1] + direction[1])
    here = start
    steps = 0

    def is_onward(cell: Cell) -> bool:
        is_farther = grid.distance(start, cell) > steps
        return is_farther and grid.dot(grid.offset(here, cell), direction) > 0

    def straying(cell: Cell) -> tuple[int, int, int]:
        off_the_line = abs(turn(origin, ahead, grid.centre(cell)))
        corners_cut = len(grid.skirted(here, cell))
        # Of two hexes that tie, the one out of the start's column may be off the map.
        off_the_column = abs(cell[0] - start[0])
        return off_the_line, corners_cut, off_the_column

    while True:
        here = min(filter(is_onward, grid.neighbours(here)), key=straying)
        steps += 1
        yield here


@frozen
class Shove:
    """The path of forced movement. If it was cut short, `into` is the cell that stopped it."""

    path: tuple[Cell, ...]
    into: Cell | None = None


def shove(
    board: Board, start: Cell, side: int, course: Iterable[Cell], taken: frozenset[Cell]
) -> Shove:
    """Return how far a mover goes along a course before it meets a wall or a `taken` cell."""
    path = [start]
    for cell in course:
        if not can_step(board, path[-1], cell, side) or not taken.isdisjoint(block(cell, side)):
            return Shove(tuple(path), cell)
        path.append(cell)
    return Shove(tuple(path))
