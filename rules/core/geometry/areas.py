"""Bursts, cubes, lines and walls, as sets of cells. An area stops at solid barriers."""

from collections.abc import Iterable
from itertools import islice, takewhile

from fracas.rules.core.geometry.board import Board, Space
from fracas.rules.core.geometry.cells import Cell, block
from fracas.rules.core.geometry.paths import ray
from fracas.rules.core.geometry.sight import has_line_of_effect


def burst(board: Board, origin: Space, radius: int) -> frozenset[Cell]:
    columns, rows = zip(*origin.cells, strict=True)
    around = (
        (x, y)
        for x in range(max(0, min(columns) - radius), min(board.width, max(columns) + radius + 1))
        for y in range(max(0, min(rows) - radius), min(board.height, max(rows) + radius + 1))
    )
    near = (
        cell
        for cell in around
        if any(board.grid.distance(cell, own) <= radius for own in origin.cells)
    )
    return _reached(board, origin, near)


def cube(board: Board, corner: Cell, side: int, seen_from: Space | None = None) -> frozenset[Cell]:
    """It spreads from the nearest cell that its maker can see, or else from its top-left corner."""
    maker = seen_from or Space(frozenset([corner]))
    cells = [cell for cell in block(corner, side) if board.is_open([cell])]
    away = {
        cell: min(board.grid.remoteness(own, cell) for own in maker.cells)
        for cell in _reached(board, maker, cells) or cells
    }
    least = min(away.values(), default=None)
    origins = (Space(frozenset([cell])) for cell in away if away[cell] == least)
    return frozenset(cell for origin in origins for cell in _reached(board, origin, cells))


def line(
    board: Board, origin: Space, towards: Cell, length: int, width: int = 1
) -> frozenset[Cell]:
    """From beside the origin. A wide one is widened to the south, or to the east if it runs more down than across."""
    start = min(origin.cells, key=lambda cell: (board.grid.remoteness(cell, towards), cell))
    spine = list(
        islice(
            (cell for cell in ray(board.grid, start, towards) if cell not in origin.cells), length
        )
    )
    is_level = abs(towards[0] - start[0]) >= abs(towards[1] - start[1])
    offsets = range(-((width - 1) // 2), width // 2 + 1)
    lanes = ([(x, y + by) if is_level else (x + by, y) for x, y in spine] for by in offsets)
    walls = board.of("wall")
    cells = {cell for lane in lanes for cell in takewhile(lambda cell: cell not in walls, lane)}
    return _reached(board, origin, cells - origin.cells)


def wall(board: Board, start: Cell, end: Cell) -> frozenset[Cell]:
    """From one cell to another, each joined to the next by a side. It is the same from either end."""
    start, end = sorted((start, end))
    cells = [start]
    for cell in islice(ray(board.grid, start, end), board.grid.distance(start, end)):
        cells += [*board.grid.skirted(cells[-1], cell)[:1], cell]
    return frozenset(cell for cell in cells if board.is_open([cell]))


def _reached(board: Board, origin: Space, cells: Iterable[Cell]) -> frozenset[Cell]:
    open_cells = (cell for cell in cells if board.is_open([cell]))
    return frozenset(
        cell for cell in open_cells if has_line_of_effect(board, origin, Space(frozenset([cell])))
    )
