"""The map, and the space that a creature takes up on it."""

from collections.abc import Iterable, Mapping
from itertools import product, starmap
from typing import Annotated, Literal

from attrs import Factory, evolve

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Between
from fracas.rules.core.geometry.cells import Cell, cell_name, corners_named
from fracas.rules.core.geometry.grids import HEXES, SQUARES, Grid

Terrain = Literal["wall", "cover", "difficult", "water", "fog", "high", "hazard", "open"]
# How each is drawn, in a file and on the screen. Of several in one cell, the last shows.
SIGNS: Mapping[Terrain, str] = {
    "open": ".",
    "high": "^",
    "difficult": ":",
    "water": "~",
    "fog": "%",
    "cover": "o",
    "hazard": "!",
    "wall": "#",
}
Extent = Annotated[int, Between(1, limits.MAP_SIDE)]


@frozen
class Space:
    """The room that something takes up: its cells, from level `floor` up through `tall` levels."""

    cells: frozenset[Cell]
    floor: int = 0
    tall: int = 1


@frozen
class Board:
    """The map. A cell may have several kinds of terrain, but a wall is nothing else."""

    width: int
    height: int
    hex: bool = False
    terrain: Mapping[str, frozenset[Cell]] = Factory(dict)
    levels: Mapping[Cell, int] = Factory(dict)

    @property
    def grid(self) -> Grid:
        """The shape of its cells."""
        return HEXES if self.hex else SQUARES

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def of(self, kind: Terrain) -> frozenset[Cell]:
        """Return the cells that have that kind of terrain."""
        return self.terrain.get(kind, frozenset())

    def is_open(self, cells: Iterable[Cell]) -> bool:
        """Return whether all the cells are on the map, and none is a wall."""
        walls = self.of("wall")
        return all(cell in self and cell not in walls for cell in cells)

    def require(self, cell: Cell) -> Cell:
        """Return the cell, or raise Refused if it is off the map."""
        if cell not in self:
            last = cell_name((self.width - 1, self.height - 1))
            raise Refused(f"{cell_name(cell)} is off the map, which runs from a1 to {last}.")
        return cell

    def patch(self, name: str) -> list[Cell]:
        """Return the cells of `c4`, or of the rectangle `b2:d5`, row by row."""
        first, last = corners_named(name)
        left, top = self.require(first)
        right, bottom = self.require(last)
        cells: list[Cell] = []
        for y in range(top, bottom + 1):
            cells.extend((x, y) for x in range(left, right + 1))
        return cells

    def distance(self, a: Space, b: Space) -> int:
        """Return the distance between the spaces' nearest cells, with height as a third axis."""
        flat = min(starmap(self.grid.distance, product(a.cells, b.cells)))
        a_above = a.floor - (b.floor + b.tall - 1)
        b_above = b.floor - (a.floor + a.tall - 1)
        return max(flat, a_above, b_above)

    def painted(self, kind: Terrain, cells: Iterable[Cell], level: int = 1) -> "Board":
        """Return the map with that terrain in those cells. `level` is the height of high ground."""
        fresh = frozenset(cells)
        terrain = dict(self.terrain)
        for name, held in self.terrain.items():
            if kind in ("wall", "open") or name == "wall":
                terrain[name] = held - fresh
        if kind != "open":
            terrain[kind] = terrain.get(kind, frozenset()) | fresh
        levels = dict(self.levels)
        if kind == "high":
            levels.update(dict.fromkeys(fresh, level))
        still_high = {cell: levels[cell] for cell in terrain.get("high", ())}
        return evolve(self, terrain=terrain, levels=still_high)

    def resized(self, width: int, height: int, *, hex: bool) -> "Board":
        """Return a map of that size and grid, with as much of this one's terrain as fits."""
        bare = Board(width, height, hex)
        terrain = {}
        for kind, cells in self.terrain.items():
            terrain[kind] = frozenset(cell for cell in cells if cell in bare)
        levels = {cell: level for cell, level in self.levels.items() if cell in bare}
        return evolve(bare, terrain=terrain, levels=levels)
