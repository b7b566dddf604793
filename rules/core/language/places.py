"""Arguments that name a part of the map: a cell, a rectangle, or an area that stands for those whom it catches."""

import re

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.geometry import areas
from fracas.rules.core.geometry.board import Board, Extent, Space
from fracas.rules.core.geometry.cells import Cell, cell_named
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id, State

SHAPES = ("burst", "cube", "line", "wall")
_AREA = re.compile(rf"({'|'.join(SHAPES)}):(.*)", re.IGNORECASE)
_USAGE = "An area is burst:N, burst:N:CELL, cube:N:CELL, line:LENGTH:CELL, line:LENGTHxWIDTH:CELL or wall:CELL:CELL."


@frozen
class Area:
    cells: frozenset[Cell]
    # Whoever a burst comes from is not caught in it.
    spares: Id | None = None
    # The levels that it fills. Only a burst says how high it is, so any other catches whoever is over its cells.
    levels: range | None = None

    @classmethod
    def burst(cls, board: Board, origin: Space, radius: int, spares: Id | None = None) -> "Area":
        levels = range(origin.floor - radius, origin.floor + origin.tall + radius)
        return cls(areas.burst(board, origin, radius), spares, levels)

    def catches(self, state: State) -> list[Id]:
        board = ground.board_of(state)
        over = (
            each
            for each in ground.standing(state)
            if not self.cells.isdisjoint(ground.cells_of(each))
        )
        return [
            each.id
            for each in over
            if each.id != self.spares and self._is_level(ground.space(board, each))
        ]

    def _is_level(self, space: Space) -> bool:
        return (
            self.levels is None or self.levels.start - space.tall < space.floor < self.levels.stop
        )


_LATEST: dict[str, tuple[State, Area]] = {}


def is_area(text: str) -> bool:
    return bool(_AREA.fullmatch(text))


def area_named(state: State, text: str) -> Area:
    """A burst with no cell, and a line, start from whoever is active."""
    # One key press asks for the same area several times over: to draw it, to preview it and to parse it.
    if _LATEST.get(text, (None,))[0] is not state:
        area = _area_named(state, text)
        _LATEST.clear()
        _LATEST[text] = state, area
    return _LATEST[text][1]


def _area_named(state: State, text: str) -> Area:
    board, (shape, size, *places) = ground.board_of(state), text.lower().split(":")
    active = state[state.active] if state.active and state[state.active].cell else None
    own = ground.space(board, active) if active else None
    cells = [
        board.require(cell_named(name)) for name in ([size, *places] if shape == "wall" else places)
    ]
    sizes = [] if shape == "wall" else [fields.reader(Extent)(number) for number in size.split("x")]
    match shape, sizes, cells:
        case "burst", [radius], [centre] if own is None or centre not in own.cells:
            return Area.burst(
                board, Space(frozenset([centre]), board.levels.get(centre, 0)), radius
            )
        case "burst", [radius], [] | [_] if own and active:
            return Area.burst(board, own, radius, active.id)
        case "cube", [side], [corner]:
            return Area(areas.cube(board, corner, side, own))
        case "line", [_] | [_, _], [towards] if own:
            return Area(areas.line(board, own, towards, *sizes))
        case "wall", _, [start, end]:
            return Area(areas.wall(board, start, end))
    raise Refused(
        _USAGE if own else f"{_USAGE} Nobody on the map is acting, for one to start from."
    )
