"""Bursts, cubes, lines, cones and walls, as sets of cells. An area stops at solid barriers."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product

from fracas.rules.core.geometry.board import Board, Space
from fracas.rules.core.geometry.cells import Cell, block
from fracas.rules.core.geometry.grids import Grid
from fracas.rules.core.geometry.paths import ray
from fracas.rules.core.geometry.plane import turn
from fracas.rules.core.geometry.sight import has_line_of_effect


def burst(board: Board, origin: Space, radius: int) -> frozenset[Cell]:
    """Return the cells within the radius of a space that it has line of effect to."""
    columns, rows = zip(*origin.cells, strict=True)
    across = range(max(0, min(columns) - radius), min(board.width, max(columns) + radius + 1))
    down = range(max(0, min(rows) - radius), min(board.height, max(rows) + radius + 1))
    near = []
    for cell in product(across, down):
        if any(board.grid.distance(cell, own) <= radius for own in origin.cells):
            near.append(cell)
    return _reached(board, origin, near)


def cube(board: Board, corner: Cell, side: int, seen_from: Space | None = None) -> frozenset[Cell]:
    """Return the cells of a square area with that top-left corner.

    It spreads from the nearest cells that its maker can see, or from its corner if it has no maker.
    """
    maker = seen_from or Space(frozenset([corner]))
    cells = [cell for cell in block(corner, side) if board.is_open([cell])]
    seen = _reached(board, maker, cells)
    remoteness = {}
    for cell in seen or cells:
        remoteness[cell] = min(board.grid.remoteness(own, cell) for own in maker.cells)
    least = min(remoteness.values(), default=None)
    area: set[Cell] = set()
    for cell, away in remoteness.items():
        if away == least:
            area |= _reached(board, Space(frozenset([cell])), cells)
    return frozenset(area)


def line(
    board: Board, origin: Space, towards: Cell, length: int, width: int = 1
) -> frozenset[Cell]:
    """Return the cells of a line that starts beside the origin.

    A wide one is widened to the south, or to the east if it runs more down than across.
    """
    start = _nearest(board, origin, towards)
    spine = _spine(board.grid, origin.cells, start, towards, length)
    runs_across = abs(towards[0] - start[0]) >= abs(towards[1] - start[1])
    walls = board.of("wall")
    cells = set()
    for offset in range(-((width - 1) // 2), width // 2 + 1):
        for x, y in spine:
            cell = (x, y + offset) if runs_across else (x + offset, y)
            if cell in walls:
                break
            cells.add(cell)
    return _reached(board, origin, cells - origin.cells)


def cone(board: Board, origin: Space, towards: Cell, length: int) -> frozenset[Cell]:
    """Return the cells of a cone that starts beside the origin, and is N cells wide at distance N.

    Those are the cells nearest to its middle line. Of two as near, it takes the more southern, or
    else the more eastern.
    """
    grid = board.grid
    start = _nearest(board, origin, towards)
    middle = grid.offset(start, towards)
    length = min(length, board.width + board.height)
    # For each distance, the cells ahead with the slope at which they leave the middle line.
    rings: dict[int, dict[Cell, float]] = defaultdict(dict)
    for cell in block((start[0] - length, start[1] - length), 2 * length + 1):
        offset = grid.offset(start, cell)
        ahead = grid.dot(middle, offset)
        if ahead > 0:
            aside = abs(turn((0, 0), middle, offset))
            rings[grid.distance(start, cell)][cell] = aside / ahead
    cells: set[Cell] = set()
    for distance in range(1, length + 1):
        ranked = sorted((slope, -y, -x) for (x, y), slope in rings[distance].items())
        cells |= {(-x, -y) for _, y, x in ranked[:distance]}
    return _reached(board, origin, cells - origin.cells)


def wall(board: Board, start: Cell, end: Cell) -> frozenset[Cell]:
    """Return the cells from one to another, each joined to the next by a side.

    The wall is the same from either end.
    """
    start, end = sorted((start, end))
    cells = [start]
    for cell in islice(ray(board.grid, start, end), board.grid.distance(start, end)):
        corners = board.grid.skirted(cells[-1], cell)
        if corners:
            cells.append(corners[0])
        cells.append(cell)
    return frozenset(cell for cell in cells if board.is_open([cell]))


@lru_cache(maxsize=4096)
def _spine(
    grid: Grid, origin: frozenset[Cell], start: Cell, towards: Cell, length: int
) -> tuple[Cell, ...]:
    """Return the middle cells of a line. They are kept, since a forecast aims many lines alike."""
    outside = (cell for cell in ray(grid, start, towards) if cell not in origin)
    return tuple(islice(outside, length))


def _nearest(board: Board, origin: Space, towards: Cell) -> Cell:
    """Return the cell of a space that is nearest to another."""
    return min(origin.cells, key=lambda cell: (board.grid.remoteness(cell, towards), cell))


def _reached(board: Board, origin: Space, cells: Iterable[Cell]) -> frozenset[Cell]:
    """Return those of the cells that are open, and that the origin has line of effect to."""
    open_cells = (cell for cell in cells if board.is_open([cell]))
    return frozenset(
        cell for cell in open_cells if has_line_of_effect(board, origin, Space(frozenset([cell])))
    )
