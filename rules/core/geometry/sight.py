"""Line of effect, cover, and opposite sides."""

from collections.abc import Iterable
from itertools import combinations, product

from fracas.rules.core.geometry import plane
from fracas.rules.core.geometry.board import Board, Space
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.geometry.grids import Grid
from fracas.rules.core.geometry.plane import Point, Segment

# Corners are drawn in by one part in this many, so that no line slips along the seam between two walls.
_INSET = 1000


def has_line_of_effect(board: Board, a: Space, b: Space) -> bool:
    """Whether some corner of one space joins some corner of the other without touching a wall."""
    walls = _around(board.of("wall"), a, b)
    if not walls:
        return True
    grid = board.grid
    # Every line lies within the outline of the two spaces, so no wall outside it matters.
    outline = plane.hull(corner for cell in a.cells | b.cells for corner in grid.corners(cell))
    solids = [
        grid.corners(wall, _INSET) for wall in walls if _overlaps(outline, grid.corners(wall))
    ]
    return any(
        not any(plane.meets(line, solid, grazing=True) for solid in solids)
        for line in product(_corners(grid, a), _corners(grid, b))
    )


def is_screened(board: Board, a: Space, b: Space) -> bool:
    """Whether the line between the two centres passes through cover, or through a wall, that lies between them."""
    scale = len(a.cells) * len(b.cells)
    line = _centres(board.grid, a, b)
    screens = [
        cell for kind in ("cover", "wall") for cell in _around(board.terrain.get(kind, ()), a, b)
    ]
    between = (
        board.grid.corners(cell, scale)
        for cell in screens
        if cell not in a.cells and cell not in b.cells
    )
    touched = [corners for corners in between if plane.meets(line, corners, grazing=True)]
    # A line along the seam between two screens is inside neither, yet goes through the thing that they make up.
    seams = (set(one) & set(other) for one, other in combinations(touched, 2))
    return any(plane.meets(line, corners, grazing=False) for corners in touched) or any(
        len(seam) == 2 and not any(plane.turn(*line, end) for end in seam) for seam in seams
    )


def has_cover(board: Board, target: Space, against: Space) -> bool:
    """Standing in cover is as good as standing behind it."""
    return target.cells <= board.of("cover") or is_screened(board, target, against)


def are_opposite(board: Board, a: Space, b: Space, enemy: Space) -> bool:
    """Whether the line between two centres crosses opposite sides of a third space. A corner is on both its sides."""
    scale = len(a.cells) * len(b.cells)
    line = _centres(board.grid, a, b)
    outline = plane.hull(
        corner for cell in enemy.cells for corner in board.grid.corners(cell, scale)
    )
    crossed = [
        side for side in plane.sides(outline) if plane.cross(side, line) and plane.touch(side, line)
    ]
    return any(plane.cross(one, other) == 0 for one, other in combinations(crossed, 2))


def _around(cells: Iterable[Cell], a: Space, b: Space) -> list[Cell]:
    columns, rows = zip(*(a.cells | b.cells), strict=True)
    left, right, top, bottom = min(columns) - 1, max(columns) + 1, min(rows) - 1, max(rows) + 1
    return [(x, y) for x, y in cells if left <= x <= right and top <= y <= bottom]


def _overlaps(outline: list[Point], polygon: list[Point]) -> bool:
    return all(
        any(plane.turn(*side, corner) >= 0 for corner in polygon) for side in plane.sides(outline)
    )


def _corners(grid: Grid, space: Space) -> list[Point]:
    return plane.hull(
        (x * _INSET + dx * (_INSET - 1), y * _INSET + dy * (_INSET - 1))
        for x, y in map(grid.centre, space.cells)
        for dx, dy in grid.outline
    )


def _centres(grid: Grid, a: Space, b: Space) -> Segment:
    """On a plane scaled by both spaces' counts of cells, where both centres are whole numbers."""

    def centre(space: Space, scale: int) -> Point:
        xs, ys = zip(*map(grid.centre, space.cells), strict=True)
        return sum(xs) * scale, sum(ys) * scale

    return centre(a, len(b.cells)), centre(b, len(a.cells))
