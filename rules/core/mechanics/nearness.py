"""How near creatures are to one another and to zones. None stands for "no map can tell"."""

from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell, block, cell_named, corners_named
from fracas.rules.core.mechanics import ground
from fracas.rules.core.state import Combatant, State
from fracas.rules.core.state.features import Zone


def is_within(
    state: State, centre: Combatant, other: Combatant, distance: int, other_at: Cell | None = None
) -> bool | None:
    """Return whether `other`, where it stands or at a given cell, is so near to `centre`."""
    board = state.board
    if board is None or not (centre.cell and other.cell):
        return None
    there = other_at or cell_named(other.cell)
    # Most are far apart, which their corners show without working out their spaces.
    slack = 2 * (centre.sheet.span + other.sheet.span - 2)
    if board.grid.distance(cell_named(centre.cell), there) > distance + slack:
        return False
    gap = board.distance(ground.space(board, centre), ground.space(board, other, there))
    return gap <= distance


def is_in_zone(state: State, zone: Zone, who: Combatant, at: Cell | None = None) -> bool | None:
    """Return whether a creature, where it stands or at a given cell, is inside a zone."""
    if who.id == zone.around:
        return False
    if who.id in zone.holds:
        return True
    if zone.around:
        is_near = is_within(state, state[zone.around], who, zone.within + zone.spread, at)
        if is_near is None and zone.holds:
            return False
        return is_near
    if state.board is None or not who.cell:
        return False
    own = block(at or cell_named(who.cell), who.sheet.span)
    return not own.isdisjoint(zone_cells(state, zone))


def zone_cells(state: State, zone: Zone) -> frozenset[Cell]:
    """Return the cells that a zone covers on the map."""
    board = state.board
    if board is None:
        return frozenset()
    if zone.around is None:
        return _spread(board, _laid_cells(board, zone), zone.spread)
    centre = state[zone.around]
    if not centre.cell:
        return frozenset()
    own = ground.cells_of(centre)
    return _spread(board, own, zone.within + zone.spread, through_walls=True) - own


def _laid_cells(board: Board, zone: Zone) -> frozenset[Cell]:
    """Return the zone's own cells, less any that a smaller map no longer has."""
    cells: set[Cell] = set()
    for patch in zone.cells:
        (left, top), (right, bottom) = corners_named(patch)
        for y in range(top, min(bottom + 1, board.height)):
            cells.update((x, y) for x in range(left, min(right + 1, board.width)))
    return frozenset(cells)


def _spread(
    board: Board, cells: frozenset[Cell], distance: int, *, through_walls: bool = False
) -> frozenset[Cell]:
    """Return the cells together with all that are so many steps from them."""
    walls = frozenset() if through_walls else board.of("wall")
    reached = set(cells)
    edge = set(cells)
    for _ in range(distance):
        beside: set[Cell] = set()
        for cell in edge:
            beside.update(board.grid.neighbours(cell))
        edge = {cell for cell in beside - reached - walls if cell in board}
        reached |= edge
    return frozenset(reached)
