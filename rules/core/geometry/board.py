"""The map, and the space that a creature takes up on it."""

from collections.abc import Iterable, Mapping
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
    "open": ".", "high": "^", "difficult": ":", "water": "~", "fog": "%", "cover": "o", "hazard": "!", "wall": "#",
}  # fmt: skip
Extent = Annotated[int, Between(1, limits.MAP_SIDE)]


@frozen
class Space:
    """Cells, from the level of `floor` up through `tall` levels."""

    cells: frozenset[Cell]
    floor: int = 0
    tall: int = 1


@frozen
class Board:
    """A cell may have several kinds of terrain, but a wall is nothing else."""

    width: int
    height: int
    hex: bool = False
    terrain: Mapping[str, frozenset[Cell]] = Factory(dict)
    levels: Mapping[Cell, int] = Factory(dict)

    @property
    def grid(self) -> Grid:
        return HEXES if self.hex else SQUARES

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def of(self, kind: Terrain) -> frozenset[Cell]:
        return self.terrain.get(kind, frozenset())

    def is_open(self, cells: Iterable[Cell]) -> bool:
        walls = self.of("wall")
        return all(cell in self and cell not in walls for cell in cells)

    def require(self, cell: Cell) -> Cell:
        if cell not in self:
            last = cell_name((self.width - 1, self.height - 1))
            raise Refused(f"{cell_name(cell)} is off the map, which runs from a1 to {last}.")
        return cell

    def patch(self, name: str) -> list[Cell]:
        """The cells of `c4`, or of the rectangle `b2:d5`."""
        (left, top), (right, bottom) = map(self.require, corners_named(name))
        return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]

    def distance(self, a: Space, b: Space) -> int:
        """Between their nearest cells, with height as a third axis."""
        flat = min(self.grid.distance(here, there) for here in a.cells for there in b.cells)
        return max(flat, a.floor - (b.floor + b.tall - 1), b.floor - (a.floor + a.tall - 1))

    def painted(self, kind: Terrain, cells: Iterable[Cell], level: int = 1) -> "Board":
        fresh = frozenset(cells)
        gives_way = self.terrain if kind in ("wall", "open") else ("wall",)
        terrain = {
            name: held - fresh if name in gives_way else held for name, held in self.terrain.items()
        }
        if kind != "open":
            terrain[kind] = terrain.get(kind, frozenset()) | fresh
        levels = {**self.levels, **dict.fromkeys(fresh if kind == "high" else (), level)}
        return evolve(
            self, terrain=terrain, levels={cell: levels[cell] for cell in terrain.get("high", ())}
        )

    def resized(self, width: int, height: int, *, hex: bool) -> "Board":
        bare = Board(width, height, hex)
        terrain = {
            kind: frozenset(cell for cell in cells if cell in bare)
            for kind, cells in self.terrain.items()
        }
        return evolve(
            bare,
            terrain=terrain,
            levels={cell: level for cell, level in self.levels.items() if cell in bare},
        )
