"""Line of effect, cover, and opposite sides."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, product

from fracas.rules.core.geometry import plane
from fracas.rules.core.geometry.board import Board, Space
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.geometry.grids import Grid
from fracas.rules.core.geometry.memory import remembered
from fracas.rules.core.geometry.plane import Point, Segment

# Corners are drawn in by one part in this many, so that no line slips between two walls.
_INSET = 1000


def has_line_of_effect(board: Board, a: Space, b: Space) -> bool:
    """Return whether some corner of one space joins some corner of the other, touching no wall."""
    return remembered(_has_line_past_walls, board)(a.cells, b.cells)


def has_line_past(board: Board, obstacles: Iterable[Cell], a: Space, b: Space) -> bool:
    """Return whether some line from corner to corner touches none of these cells."""
    return _has_line(board.grid, obstacles, a.cells, b.cells)


def _has_line_past_walls(board: Board, a: frozenset[Cell], b: frozenset[Cell]) -> bool:
    return _has_line(board.grid, board.of("wall"), a, b)


def _has_line(
    grid: Grid, obstacles: Iterable[Cell], a: frozenset[Cell], b: frozenset[Cell]
) -> bool:
    walls = _around(obstacles, a | b)
    if not walls:
        return True
    solids = [grid.corners(wall, _INSET) for wall in walls]
    for line in product(_inset_corners(grid, a), _inset_corners(grid, b)):
        blocker = _first_met(line, solids)
        if blocker is None:
            return True
        # What stopped this line is likely to stop the next, so it is tried first.
        solids.remove(blocker)
        solids.insert(0, blocker)
    return False


def _first_met(line: Segment, solids: list[list[Point]]) -> list[Point] | None:
    for solid in solids:
        if plane.meets(line, solid, grazing=True):
            return solid
    return None


def is_screened(board: Board, a: Space, b: Space) -> bool:
    """Return whether the line between two centres passes through cover or a wall between them."""
    scale = len(a.cells) * len(b.cells)
    line = centre_line(board.grid, a.cells, b.cells)
    ends = a.cells | b.cells
    touched = []
    for cell in _around(board.of("cover"), ends) + _around(board.of("wall"), ends):
        if cell in ends:
            continue
        corners = board.grid.corners(cell, scale)
        if plane.meets(line, corners, grazing=True):
            touched.append(corners)
    if any(plane.meets(line, corners, grazing=False) for corners in touched):
        return True
    # A line along the seam between two screens is inside neither, yet goes through the whole.
    return any(_runs_along_seam(line, one, other) for one, other in combinations(touched, 2))


def _runs_along_seam(line: Segment, one: list[Point], other: list[Point]) -> bool:
    seam = set(one) & set(other)
    return len(seam) == 2 and all(plane.turn(*line, end) == 0 for end in seam)


def has_cover(board: Board, target: Space, against: Space) -> bool:
    """Return whether the target stands in cover, or behind it as seen from `against`."""
    return target.cells <= board.of("cover") or is_screened(board, target, against)


def are_opposite(board: Board, a: Space, b: Space, enemy: Space) -> bool:
    """Return whether the line between two centres crosses opposite sides of a third space.

    A corner counts as being on both its sides.
    """
    scale = len(a.cells) * len(b.cells)
    line = centre_line(board.grid, a.cells, b.cells)
    sides = plane.sides(_outline(board.grid, enemy.cells, scale))
    crossed = [side for side in sides if plane.cross(side, line) and plane.touch(side, line)]
    return any(plane.cross(one, other) == 0 for one, other in combinations(crossed, 2))


def centre_line(grid: Grid, a: frozenset[Cell], b: frozenset[Cell]) -> Segment:
    """Return the segment between the centres of two sets of cells.

    The plane is enlarged by both their counts, so that both centres are whole numbers.
    """

    def centre(cells: frozenset[Cell], scale: int) -> Point:
        xs, ys = zip(*map(grid.centre, cells), strict=True)
        return sum(xs) * scale, sum(ys) * scale

    return centre(a, len(b)), centre(b, len(a))


def _around(cells: Iterable[Cell], ends: frozenset[Cell]) -> list[Cell]:
    """Return those of the cells that lie in or beside the rectangle around `ends`."""
    columns, rows = zip(*ends, strict=True)
    left = min(columns) - 1
    right = max(columns) + 1
    top = min(rows) - 1
    bottom = max(rows) + 1
    return [(x, y) for x, y in cells if left <= x <= right and top <= y <= bottom]


def _outline(grid: Grid, cells: Iterable[Cell], scale: int = 1) -> list[Point]:
    corners = []
    for cell in cells:
        corners += grid.corners(cell, scale)
    return plane.hull(corners)


@lru_cache(maxsize=1024)
def _inset_corners(grid: Grid, cells: frozenset[Cell]) -> tuple[Point, ...]:
    """Return a space's corners, each drawn in a little, on a plane enlarged `_INSET` times."""
    corners = []
    for x, y in map(grid.centre, cells):
        for dx, dy in grid.outline:
            corners.append((x * _INSET + dx * (_INSET - 1), y * _INSET + dy * (_INSET - 1)))
    return tuple(plane.hull(corners))
