"""Cheapest paths, straight ones, and being forced along one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heappop, heappush

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell, block
from fracas.rules.core.geometry.grids import Grid
from fracas.rules.core.geometry.plane import Point, turn

# What a step from one cell to the next costs, or None if it is not allowed.
StepCost = Callable[[Cell, Cell], int | None]


@frozen
class Routes:
    """The cheapest way from one cell to each that can be reached."""

    costs: Mapping[Cell, int]
    previous: Mapping[Cell, Cell]

    def to(self, cell: Cell) -> list[Cell]:
        """Both ends are included."""
        path = [cell]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return path[::-1]


def can_step(board: Board, here: Cell, there: Cell, side: int) -> bool:
    """Nobody goes into a wall, off the map, or across the corner of either."""
    return all(
        board.is_open(block(cell, side)) for cell in (there, *board.grid.skirted(here, there))
    )


def routes(
    board: Board,
    start: Cell,
    side: int,
    toll: StepCost,
    within: int,
    shunned: frozenset[Cell] = frozenset(),
) -> Routes:
    """Of equally cheap paths it takes the one through the fewest `shunned` cells, and then the straightest."""
    best: dict[Cell, tuple[int, int, int]] = {start: (0, 0, 0)}
    previous: dict[Cell, Cell] = {}
    frontier = [(best[start], start)]
    while frontier:
        (cost, risks, diagonals), here = heappop(frontier)
        if (cost, risks, diagonals) != best[here] or cost >= within:
            continue
        for there in board.grid.neighbours(here):
            if (there in best and best[there][0] <= cost) or not can_step(board, here, there, side):
                continue
            if (price := toll(here, there)) is None or cost + price > within:
                continue
            risky, diagonal = (
                not shunned.isdisjoint(block(there, side)),
                bool(board.grid.skirted(here, there)),
            )
            reached = (cost + price, risks + risky, diagonals + diagonal)
            if there not in best or reached < best[there]:
                best[there], previous[there] = reached, here
                heappush(frontier, (reached, there))
    return Routes({cell: reached[0] for cell, reached in best.items()}, previous)


def outward(board: Board, start: Cell, within: int) -> Iterator[Cell]:
    """Yields the cells that can be walked to, the nearest first, searching only as needed."""
    seen = {start}
    # The cells at one distance, each with the fewest diagonal steps that reach it.
    ring = {start: 0}
    yield start
    for _ in range(within):
        following: dict[Cell, int] = {}
        for here in sorted(ring, key=lambda cell: (ring[cell], cell)):
            for there in board.grid.neighbours(here):
                if there in seen or not can_step(board, here, there, 1):
                    continue
                diagonals = ring[here]
                if board.grid.skirted(here, there):
                    diagonals += 1
                following[there] = min(diagonals, following.get(there, diagonals))
        yield from following
        seen.update(following)
        ring = following


def ray(grid: Grid, start: Cell, through: Cell) -> Iterator[Cell]:
    """The cells of the straight way from one cell through another, and on for ever. The first is left out."""
    (x1, y1), (x2, y2) = grid.centre(start), grid.centre(through)
    return heading(grid, start, (x2 - x1, y2 - y1))


def heading(grid: Grid, start: Cell, direction: Point) -> Iterator[Cell]:
    """Each cell is one farther from the start, and as near to the true line as such a cell can be."""
    origin, here = grid.centre(start), start
    ahead = (origin[0] + direction[0], origin[1] + direction[1])

    def progress(cell: Cell) -> int:
        (x1, y1), (x2, y2) = grid.centre(here), grid.centre(cell)
        return grid.dot((x2 - x1, y2 - y1), direction)

    def straying(cell: Cell) -> tuple[int, int, int]:
        # Of two hexes as near to the line, the one in the start's column: the other may be off the map.
        return (
            abs(turn(origin, ahead, grid.centre(cell))),
            len(grid.skirted(here, cell)),
            abs(cell[0] - start[0]),
        )

    while direction != (0, 0):
        farther = grid.distance(start, here) + 1
        onward = [
            cell
            for cell in grid.neighbours(here)
            if grid.distance(start, cell) == farther and progress(cell) > 0
        ]
        here = min(onward, key=straying)
        yield here


@frozen
class Shove:
    """Where forced movement ended. If it was cut short, `into` is the cell that could not be entered."""

    path: tuple[Cell, ...]
    into: Cell | None = None


def shove(
    board: Board, start: Cell, side: int, course: Iterable[Cell], taken: frozenset[Cell]
) -> Shove:
    path = [start]
    for cell in course:
        if not can_step(board, path[-1], cell, side) or not taken.isdisjoint(block(cell, side)):
            return Shove(tuple(path), cell)
        path.append(cell)
    return Shove(tuple(path))
