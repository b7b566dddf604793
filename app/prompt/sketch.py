"""What a half-typed line means on the map. The cursor is simply the last cell in the line."""

import re
from contextlib import suppress

from fracas.app.views.battle_map import Sketch
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell, cell_name, cell_named
from fracas.rules.core.language.completion import complete
from fracas.rules.core.language.lookups import Context, OnTheMap
from fracas.rules.core.language.places import SHAPES, area_named, is_area
from fracas.rules.core.language.tokens import tokens
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Id, State

_LAST_CELL = re.compile(r"(?<=[ :,=])[a-z]{1,2}\d{1,3}$", re.IGNORECASE | re.ASCII)
_LAST_AREA = re.compile(rf"(?<=[ ,])({'|'.join(SHAPES)}):(\w{{1,7}}):(\w+)$", re.ASCII)
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_GROWTH = {"larger": 1, "smaller": -1}
# How far a mover with no Speed is shown a path.
_SHOWN = 30


def sketch(line: str, context: Context) -> Sketch | None:
    """None if the line has nothing to do with the map."""
    state, board = context.state, context.state.board
    words = list(tokens(line))
    if board is None or not words:
        return None
    cursor, area = _cursor(line, context), frozenset[Cell]()
    for part in (part for word in words[1:] for part in word.parts):
        with suppress(Refused):
            area |= (
                area_named(state, part).cells
                if is_area(part)
                else set(board.patch(part) if ":" in part else ())
            )
    verb = context.system.verbs.get(words[0].text.casefold())
    if not (verb and verb.walks and state.active and state[state.active].cell):
        return Sketch(cursor, area=area) if area or _wants_a_cell(line, context) else None
    mover, terrain = state[state.active], context.system.ground
    speed = terrain.speed(state, mover)
    to_cursor = board.grid.distance(ground.cell_of(mover), cursor) + 4 if cursor else 0
    routes = terrain.routes(state, mover, min(to_cursor, _SHOWN) if speed is None else speed)
    path = routes.to(cursor) if cursor and cursor in routes.costs else []
    return Sketch(
        cursor, frozenset(() if speed is None else routes.costs), frozenset(path[1:]), area
    )


def takes_arrows(line: str, context: Context) -> bool:
    return context.state.board is not None and (
        _wants_a_cell(line, context) or bool(_LAST_AREA.search(line))
    )


def after_key(line: str, key: str, context: Context, aimed_at: Id | None) -> str | None:
    """The line once an arrow has moved its cursor or an area's action has shaped it; None if the key is only itself."""
    state, board = context.state, context.state.board
    if board is None:
        return None
    if area := _LAST_AREA.search(line):
        shape, size, cell = area.groups()
        if key == "shape":
            shape = SHAPES[(SHAPES.index(shape) + 1) % len(SHAPES)]
            return f"{line[: area.start()]}{shape}:{cell if shape == 'wall' else size if size.isdecimal() else 1}:{cell}"
        if key in _GROWTH and size.isdecimal():
            return f"{line[: area.start()]}{shape}:{max(1, int(size) + _GROWTH[key])}:{cell}"
    parameter = complete(line, context).parameter
    if (
        key == "shape"
        and parameter
        and parameter.aims
        and parameter.many
        and line.endswith((" ", ","))
    ):
        return f"{line}{SHAPES[0]}:1:{cell_name(_start(state, board, None))}"
    if key not in _ARROWS or not takes_arrows(line, context):
        return None
    found = _LAST_CELL.search(line.rstrip(":,"))
    x, y = cell_named(found[0]) if found else _start(state, board, aimed_at)
    moved = (
        max(0, min(board.width - 1, x + _ARROWS[key][0])),
        max(0, min(board.height - 1, y + _ARROWS[key][1])),
    )
    if line.endswith((" ", ":", ",", "=")):
        return line + cell_name(moved)
    return line[: found.start()] + cell_name(moved) if found else None


def next_stroke(line: str) -> str:
    """The line with which a brush goes on: the same, but for the last of its cells alone."""
    *head, last = line.split()
    return " ".join([*head, re.split("[:,]", last)[-1]])


def _wants_a_cell(line: str, context: Context) -> bool:
    parameter = complete(line, context).parameter
    return bool(parameter and isinstance(parameter.lookup, OnTheMap))


def _cursor(line: str, context: Context) -> Cell | None:
    found = _LAST_CELL.search(line)
    return cell_named(found[0]) if found and takes_arrows(line, context) else None


def _start(state: State, board: Board, aimed_at: Id | None) -> Cell:
    placed = (state[who] for who in (aimed_at, state.active) if who and state[who].cell)
    return next(map(ground.cell_of, placed), (board.width // 2, board.height // 2))
