"""Areas as arguments: a shape on the map that stands for those whom it catches."""

import re

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.geometry import areas
from fracas.rules.core.geometry.board import Board, Extent, Space
from fracas.rules.core.geometry.cells import Cell, cell_named
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id, State

SHAPES = ("burst", "cube", "line", "cone", "wall")
_AREA = re.compile(rf"({'|'.join(SHAPES)}):(.*)", re.IGNORECASE)
_USAGE = (
    "An area is burst:N, burst:N:CELL, cube:N:CELL, line:LENGTH:CELL, "
    "line:LENGTHxWIDTH:CELL, cone:LENGTH:CELL or wall:CELL:CELL."
)


@frozen
class Area:
    """The cells that a shape covers on the map."""

    cells: frozenset[Cell]
    # Whoever a burst comes from is not caught in it.
    spares: Id | None = None
    # The levels that it fills. Only a burst says how high it is,
    # so any other catches whoever is over its cells.
    levels: range | None = None

    @classmethod
    def burst(cls, board: Board, origin: Space, radius: int, spares: Id | None = None) -> "Area":
        """Return the area within `radius` of a space, in height as well."""
        levels = range(origin.floor - radius, origin.floor + origin.tall + radius)
        return cls(areas.burst(board, origin, radius), spares, levels)

    def catches(self, state: State) -> list[Id]:
        """Return everyone who is in the area."""
        board = ground.board_of(state)
        caught = []
        for each in ground.standing(state):
            if each.id == self.spares or self.cells.isdisjoint(ground.cells_of(each)):
                continue
            if self._reaches_height_of(ground.space(board, each)):
                caught.append(each.id)
        return caught

    def _reaches_height_of(self, space: Space) -> bool:
        if self.levels is None:
            return True
        return self.levels.start - space.tall < space.floor < self.levels.stop


# The area that was last read, by its text. One key press asks for the same one several times over:
# to draw it, to preview it and to parse it.
_LATEST: dict[str, tuple[State, Area]] = {}


def is_area(text: str) -> bool:
    """Return whether a word is meant as an area, such as `burst:2`."""
    return bool(_AREA.fullmatch(text))


def area_named(state: State, text: str) -> Area:
    """Return the area that a word names.

    A burst with no cell, a line and a cone start from whoever is active.
    """
    if text in _LATEST:
        latest_state, area = _LATEST[text]
        if latest_state is state:
            return area
    area = _read_area(state, text)
    _LATEST.clear()
    _LATEST[text] = (state, area)
    return area


def _read_area(state: State, text: str) -> Area:
    board = ground.board_of(state)
    origin = None
    if state.active and state[state.active].cell:
        origin = ground.space(board, state[state.active])
    match _shape_sizes_and_cells(board, text):
        case "burst", [radius], [centre] if origin is None or centre not in origin.cells:
            centre_space = Space(frozenset([centre]), board.levels.get(centre, 0))
            return Area.burst(board, centre_space, radius)
        case "burst", [radius], [] | [_] if origin:
            return Area.burst(board, origin, radius, spares=state.active)
        case "cube", [side], [corner]:
            return Area(areas.cube(board, corner, side, origin))
        case "line", [length], [towards] if origin:
            return Area(areas.line(board, origin, towards, length))
        case "line", [length, width], [towards] if origin:
            return Area(areas.line(board, origin, towards, length, width))
        case "cone", [length], [towards] if origin:
            return Area(areas.cone(board, origin, towards, length))
        case "wall", _, [start, end]:
            return Area(areas.wall(board, start, end))
    if origin:
        raise Refused(_USAGE)
    raise Refused(f"{_USAGE} Nobody on the map is acting, for one to start from.")


def _shape_sizes_and_cells(board: Board, text: str) -> tuple[str, list[int], list[Cell]]:
    """Split an area's text into its parts. A wall has no size, and every other shape has."""
    shape, *words = text.lower().split(":")
    numbers = []
    if shape != "wall":
        numbers = words.pop(0).split("x")
    cells = [board.require(cell_named(name)) for name in words]
    sizes = [fields.reader(Extent)(number) for number in numbers]
    return shape, sizes, cells
