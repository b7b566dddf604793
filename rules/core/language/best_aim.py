"""Where an ability is first aimed: at all whom it takes, or where it catches the most enemies."""

from itertools import combinations, product

from fracas.rules.core.display import Aim
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell, block, cell_name
from fracas.rules.core.language.places import area_named
from fracas.rules.core.language.several import several
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Combatant, State

# Only so many of the likeliest cells are tried against the walls, so that a key stays quick.
_MOST_TRIED = 48
_MOST_PAIRED = 6


def first_targets(state: State, user: Combatant, aim: Aim) -> str:
    """Return the word for an ability's likely targets, or "" if the GM must name them."""
    if aim.area and state.board and user.cell:
        best = best_area(state, state.board, user, aim, _MOST_TRIED)
        if user.id == state.active:
            return best
        # A typed area starts from whoever acts, so another's is given as those whom it catches.
        return _names(state, area_named(state.but(active=user.id), best).catches(state))
    if not aim.each:
        return ""
    # A word for several is counted from whoever acts.
    if user.id == state.active:
        return aim.each
    return _names(state, several(state, aim.each, user.id).ids)


def _names(state: State, ids: list[str]) -> str:
    return ",".join(quote(state[who].name) for who in ids)


def best_area(state: State, board: Board, user: Combatant, aim: Aim, most_tried: int) -> str:
    """Return the likely area that catches the most of those wanted, and then the fewest others."""
    as_its_turn = state.but(active=user.id)
    wanted = set(several(state, aim.each or "enemies", user.id).ids)

    def merit(area: str) -> tuple[int, int]:
        caught = set(area_named(as_its_turn, area).catches(state))
        return len(caught & wanted), -len(caught - wanted)

    if aim.area.startswith("burst") and not aim.within:
        areas = [aim.area]
    else:
        marks = [ground.cells_of(each) for each in ground.standing(state) if each.id in wanted]
        cells = _likely_cells(board, user, aim, marks, most_tried) or [ground.cell_of(user)]
        areas = [f"{aim.area}:{cell_name(cell)}" for cell in cells]
    return max(areas, key=merit) if len(areas) > 1 else areas[0]


def _midpoints(cells: list[Cell]) -> list[Cell]:
    """Return the cell halfway between each two."""
    return [((x1 + x2) // 2, (y1 + y2) // 2) for (x1, y1), (x2, y2) in combinations(cells, 2)]


def _likely_cells(
    board: Board, user: Combatant, aim: Aim, marks: list[frozenset[Cell]], most: int
) -> list[Cell]:
    """Return the cells at which the area might be aimed, the likeliest first."""
    shape, _, sizes = aim.area.partition(":")
    size = int(sizes.partition("x")[0])
    own = ground.cells_of(user)

    def away(cells: frozenset[Cell]) -> int:
        return min(board.grid.distance(a, b) for a, b in product(own, cells))

    if shape in ("line", "cone"):
        nearest_first = sorted(marks, key=away)
        direct = [min(mark) for mark in nearest_first]
        beside = [cell for mark in direct for cell in board.grid.neighbours(mark)]
        between = _midpoints(direct[:_MOST_PAIRED]) if shape == "cone" else []
        cells = dict.fromkeys([*direct, *between, *beside])
        return [cell for cell in cells if board.is_open([cell]) and cell not in own][:most]
    # A cube is aimed by its corner, and a burst by its middle.
    back = size - 1 if shape == "cube" else size
    side = size if shape == "cube" else 2 * size + 1
    catches: dict[Cell, int] = {}
    for mark in marks:
        aims: set[Cell] = set()
        for x, y in mark:
            aims |= block((x - back, y - back), side)
        for cell in aims:
            catches[cell] = catches.get(cell, 0) + 1
    in_range = []
    for cell in sorted(catches, key=lambda cell: (-catches[cell], cell)):
        start = block(cell, size) if shape == "cube" else frozenset([cell])
        if board.is_open([cell]) and away(start) <= max(1, aim.within):
            in_range.append(cell)
        if len(in_range) == most:
            break
    return in_range
