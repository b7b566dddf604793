"""Square and hex grids.

Stretching a plane changes no crossing, so a hex too is drawn with its corners on whole numbers.
"""

from abc import ABC, abstractmethod

from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.geometry.plane import Point

_SQUARE_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


class Grid(ABC):
    """How cells lie on the plane, and which of them touch."""

    # A cell's corners about its centre, in the order of `plane.hull`.
    outline: tuple[Point, ...]
    # What squared differences in x and in y each count for in a true length.
    stretch: tuple[int, int]

    @abstractmethod
    def centre(self, cell: Cell) -> Point:
        """Return the point at the middle of a cell."""

    @abstractmethod
    def distance(self, a: Cell, b: Cell) -> int:
        """Return the fewest steps from one cell to another."""

    @abstractmethod
    def neighbours(self, cell: Cell) -> list[Cell]:
        """Return the cells one step away, whether or not they are on the map."""

    def corners(self, cell: Cell, scale: int = 1) -> list[Point]:
        """Return a cell's corners, on a plane enlarged `scale` times."""
        x, y = self.centre(cell)
        return [((x + dx) * scale, (y + dy) * scale) for dx, dy in self.outline]

    def dot(self, u: Point, v: Point) -> int:
        """Return the dot product of two vectors, in their true proportions."""
        return self.stretch[0] * u[0] * v[0] + self.stretch[1] * u[1] * v[1]

    def remoteness(self, a: Cell, b: Cell) -> tuple[int, int]:
        """Return a key that sorts by distance, and breaks most ties by the true length."""
        offset = self.offset(a, b)
        return self.distance(a, b), self.dot(offset, offset)

    def offset(self, a: Cell, b: Cell) -> Point:
        """Return the vector from the centre of one cell to that of another."""
        x1, y1 = self.centre(a)
        x2, y2 = self.centre(b)
        return x2 - x1, y2 - y1

    def skirted(self, a: Cell, b: Cell) -> tuple[Cell, ...]:
        """Return the cells whose corner a step from `a` to `b` cuts."""
        return ()


class _Squares(Grid):
    """Squares, on which a diagonal step counts as one."""

    outline = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    stretch = (1, 1)

    def centre(self, cell: Cell) -> Point:
        return 2 * cell[0], 2 * cell[1]

    def distance(self, a: Cell, b: Cell) -> int:
        across = abs(a[0] - b[0])
        down = abs(a[1] - b[1])
        # This is asked very often, and a call of `max` would double its time.
        return across if across > down else down

    def neighbours(self, cell: Cell) -> list[Cell]:
        x, y = cell
        return [(x + dx, y + dy) for dx, dy in _SQUARE_STEPS]

    def skirted(self, a: Cell, b: Cell) -> tuple[Cell, ...]:
        if a[0] == b[0] or a[1] == b[1]:
            return ()
        return (a[0], b[1]), (b[0], a[1])


class _Hexes(Grid):
    """Hexes with their points up, and rows 2, 4, 6… set half a hex to the right."""

    outline = ((-1, -1), (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1))
    stretch = (3, 1)

    def centre(self, cell: Cell) -> Point:
        return 2 * cell[0] + cell[1] % 2, 3 * cell[1]

    def distance(self, a: Cell, b: Cell) -> int:
        across = abs(self.centre(a)[0] - self.centre(b)[0])
        down = abs(a[1] - b[1])
        return down + max(0, (across - down) // 2)

    def neighbours(self, cell: Cell) -> list[Cell]:
        x, y = cell
        left = x - 1 + y % 2
        return [
            (x + 1, y),
            (left + 1, y + 1),
            (left, y + 1),
            (x - 1, y),
            (left, y - 1),
            (left + 1, y - 1),
        ]


SQUARES = _Squares()
HEXES = _Hexes()
