"""Square and hex grids. Stretching a plane changes no crossing, so a hex is drawn on whole numbers too."""

from abc import ABC, abstractmethod

from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.geometry.plane import Point


class Grid(ABC):
    # A cell's corners about its centre, in the order of `plane.hull`.
    outline: tuple[Point, ...]
    # What a squared difference in y counts for, beside one in x, in a true length.
    stretch: tuple[int, int]

    @abstractmethod
    def centre(self, cell: Cell) -> Point: ...

    @abstractmethod
    def distance(self, a: Cell, b: Cell) -> int: ...

    @abstractmethod
    def neighbours(self, cell: Cell) -> list[Cell]: ...

    def corners(self, cell: Cell, scale: int = 1) -> list[Point]:
        x, y = self.centre(cell)
        return [((x + dx) * scale, (y + dy) * scale) for dx, dy in self.outline]

    def dot(self, u: Point, v: Point) -> int:
        return self.stretch[0] * u[0] * v[0] + self.stretch[1] * u[1] * v[1]

    def remoteness(self, a: Cell, b: Cell) -> tuple[int, int]:
        """For sorting: the distance, and then the square of the true length, which parts most of its ties."""
        (x1, y1), (x2, y2) = self.centre(a), self.centre(b)
        return self.distance(a, b), self.dot((x2 - x1, y2 - y1), (x2 - x1, y2 - y1))

    def skirted(self, a: Cell, b: Cell) -> tuple[Cell, ...]:
        """The cells whose corner a step from `a` to `b` cuts."""
        return ()


class _Squares(Grid):
    outline = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    stretch = (1, 1)

    def centre(self, cell: Cell) -> Point:
        return 2 * cell[0], 2 * cell[1]

    def distance(self, a: Cell, b: Cell) -> int:
        return max(abs(a[0] - b[0]), abs(a[1] - b[1]))

    def neighbours(self, cell: Cell) -> list[Cell]:
        x, y = cell
        return [
            (x + dx, y + dy)
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
        ]

    def skirted(self, a: Cell, b: Cell) -> tuple[Cell, ...]:
        return ((a[0], b[1]), (b[0], a[1])) if a[0] != b[0] and a[1] != b[1] else ()


class _Hexes(Grid):
    """Points up, with rows 2, 4, 6… set half a hex to the right."""

    outline = ((-1, -1), (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1))
    stretch = (3, 1)

    def centre(self, cell: Cell) -> Point:
        return 2 * cell[0] + cell[1] % 2, 3 * cell[1]

    def distance(self, a: Cell, b: Cell) -> int:
        across, down = abs(self.centre(a)[0] - self.centre(b)[0]), abs(a[1] - b[1])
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


SQUARES, HEXES = _Squares(), _Hexes()
