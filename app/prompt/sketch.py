"""What a half-typed line means on the map. The cursor is simply the last cell in the line."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fracas.app.views.battle_map import Sketch
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.commands.zones import LayZone
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell, cell_name, cell_named
from fracas.rules.core.language.completion import complete
from fracas.rules.core.language.declaring import BaseCommand, parameters
from fracas.rules.core.language.lookups import Context, OnTheMap
from fracas.rules.core.language.parsing import PartialRequest
from fracas.rules.core.language.places import SHAPES, area_named, is_area
from fracas.rules.core.language.tokens import tokens
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.nearness import zone_cells
from fracas.rules.core.state import Combatant, Id, State
from fracas.rules.core.state.features import Zone

_LAST_CELL = re.compile(r"(?<=[ :,=])[a-z]{1,2}\d{1,3}$", re.IGNORECASE | re.ASCII)
_LAST_AREA = re.compile(rf"(?<=[ ,])({'|'.join(SHAPES)}):(\w{{1,7}}):(\w+)$", re.ASCII)
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_GROWTH = {"larger": 1, "smaller": -1}
# For a mover with no speed: how far a path is looked for, and how far out of the direct way.
_LONGEST_PATH = 30
_DETOUR = 4


def sketch(line: str, context: Context) -> Sketch | None:
    """Return what the line lays over the map, or None if it has nothing to do with the map."""
    state = context.state
    words = list(tokens(line))
    if state.board is None or not words:
        return None
    cursor = _cursor(line, context)
    area: frozenset[Cell] = frozenset()
    for word in words[1:]:
        for part in word.parts:
            area |= _cells_named(state, state.board, part)
    command = context.system.verbs.get(words[0].text.casefold())
    if command is LayZone:
        area |= _zone_so_far(line, words[-1].start, context)
    if command and command.walks:
        given = _given(line, context)
        mover = given.get("by") or state.active
        if mover and state[mover].cell:
            reach, path = _walk(context, state.board, state[mover], cursor, given.get("squares"))
            return Sketch(cursor, reach=reach, path=path, area=area)
    if area or _wants_a_cell(line, context):
        return Sketch(cursor, area=area)
    return None


def _cells_named(state: State, board: Board, text: str) -> frozenset[Cell]:
    """Return the cells of an area or a rectangle. Any other text has none."""
    with suppress(Refused):
        if is_area(text):
            return frozenset(area_named(state, text).cells)
        if ":" in text:
            return frozenset(board.patch(text))
    return frozenset()


def _zone_so_far(line: str, last_word: int, context: Context) -> frozenset[Cell]:
    """Return the cells of the zone that a line lays, even if its last word is unfinished."""
    for text in (line, line[:last_word]):
        with suppress(Refused):
            values = PartialRequest.of(text, context).values
            shape = {key: values[key] for key in ("cells", "around", "within") if key in values}
            given = {key: value for key, value in shape.items() if value is not None}
            return zone_cells(context.state, Zone(name="", **given))
    return frozenset()


def _walk(
    context: Context, board: Board, mover: Combatant, cursor: Cell | None, allowed: int | None
) -> tuple[frozenset[Cell], frozenset[Cell]]:
    """Return the cells that a mover can reach, and those of its path to the cursor."""
    speed = context.system.ground.speed(context.state, mover) if allowed is None else allowed
    if speed is not None:
        limit = speed
    elif cursor:
        limit = min(board.grid.distance(ground.cell_of(mover), cursor) + _DETOUR, _LONGEST_PATH)
    else:
        limit = 0
    routes = context.system.ground.routes(context.state, mover, limit)
    reach = frozenset() if speed is None else frozenset(routes.costs)
    path = routes.to(cursor) if cursor and cursor in routes.costs else []
    return reach, frozenset(path[1:])


def takes_arrows(line: str, context: Context) -> bool:
    """Return whether the arrow keys move a cursor on the map, rather than in the line."""
    if context.state.board is None:
        return False
    return bool(_LAST_AREA.search(line)) or _wants_a_cell(line, context)


def after_key(line: str, key: str, context: Context, aimed_at: Id | None) -> str | None:
    """Return the line once a key has moved its cursor or shaped its area, or else None."""
    board = context.state.board
    if board is None:
        return None
    if key == "shape":
        return _with_next_shape(line, context, board)
    if key in _GROWTH:
        return _resized(line, _GROWTH[key])
    if key in _ARROWS and takes_arrows(line, context):
        return _with_cursor_moved(line, _ARROWS[key], board, _start(context.state, board, aimed_at))
    return None


def _with_next_shape(line: str, context: Context, board: Board) -> str | None:
    """Change the shape of the line's last area, or begin an area where one could stand."""
    area = _LAST_AREA.search(line)
    if area:
        shape, size, cell = area.groups()
        shape = SHAPES[(SHAPES.index(shape) + 1) % len(SHAPES)]
        if shape == "wall":
            size = cell  # A wall has two ends in place of a size.
        elif not size.isdecimal():
            size = "1"
        return f"{line[: area.start()]}{shape}:{size}:{cell}"
    parameter = complete(line, context).parameter
    if parameter and parameter.aims and parameter.many and line.endswith((" ", ",")):
        shape = _own_shape(line, context) or f"{SHAPES[0]}:1"
        return f"{line}{shape}:{cell_name(_start(context.state, board, None))}"
    return None


def _given(line: str, context: Context) -> Mapping[str, Any]:
    """Return the arguments that a half-typed line has, or none if it cannot be read."""
    with suppress(Refused):
        return PartialRequest.of(line, context).values
    return {}


def _own_shape(line: str, context: Context) -> str:
    """Return the shape of the ability that the line uses, or ""."""
    command = context.system.verbs.get(next(tokens(line)).text.casefold())
    return command.area_shape(_given(line, context), context.state) if command else ""


def _resized(line: str, growth: int) -> str | None:
    area = _LAST_AREA.search(line)
    if area is None:
        return None
    shape, size, cell = area.groups()
    if not size.isdecimal():
        return None
    return f"{line[: area.start()]}{shape}:{max(1, int(size) + growth)}:{cell}"


def _with_cursor_moved(line: str, way: tuple[int, int], board: Board, start: Cell) -> str | None:
    """Move the line's last cell, or add one next to `start` if the line waits for one."""
    found = _LAST_CELL.search(line.rstrip(":,"))
    x, y = cell_named(found[0]) if found else start
    across, down = way
    x = max(0, min(board.width - 1, x + across))
    y = max(0, min(board.height - 1, y + down))
    return _ending_in(line, (x, y))


def with_cursor_at(line: str, cell: Cell, context: Context) -> str | None:
    """Return the line with its cursor on a cell, or None if it has no use for one."""
    return _ending_in(line, cell) if takes_arrows(line, context) else None


def _ending_in(line: str, cell: Cell) -> str | None:
    """Add the cell if the line waits for one, or else put it in place of the last."""
    if line.endswith((" ", ":", ",", "=")):
        return line + cell_name(cell)
    found = _LAST_CELL.search(line)
    return line[: found.start()] + cell_name(cell) if found else None


def is_a_brush(command: type[BaseCommand]) -> bool:
    """Return whether a command that repeats does so on the map."""
    return any(isinstance(each.lookup, OnTheMap) for each in parameters(command))


def next_stroke(line: str) -> str:
    """Return the line with which a brush goes on: the same, with only the last of its cells."""
    *head, last = line.split()
    return " ".join([*head, re.split("[:,]", last)[-1]])


def _wants_a_cell(line: str, context: Context) -> bool:
    parameter = complete(line, context).parameter
    return bool(parameter and isinstance(parameter.lookup, OnTheMap))


def _cursor(line: str, context: Context) -> Cell | None:
    found = _LAST_CELL.search(line)
    return cell_named(found[0]) if found and takes_arrows(line, context) else None


def _start(state: State, board: Board, aimed_at: Id | None) -> Cell:
    """Return where a cursor begins: on the target, on whoever acts, or in the middle."""
    for who in (aimed_at, state.active):
        if who and state[who].cell:
            return ground.cell_of(state[who])
    return board.width // 2, board.height // 2
