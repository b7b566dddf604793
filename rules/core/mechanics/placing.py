"""Finding room on the map for many combatants, one after another."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Arrived, Moved
from fracas.rules.core.geometry import paths
from fracas.rules.core.geometry.cells import Cell, block
from fracas.rules.core.mechanics.ground import FAR, board_of, cells_of
from fracas.rules.core.state import Combatant, Id


class Crowd:
    """Who stands where, kept up to date as a scene goes on."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._events_seen = len(scene.events)
        # Everyone who has stood in each cell. One who has moved on is harmless here.
        self._visitors: defaultdict[Cell, list[Id]] = defaultdict(list)
        self._roster_order: dict[Id, int] = {}
        self._searches: dict[Cell, _Search] = {}
        self._effect_sources: set[Id | None] = set()
        for each in scene.state.everyone:
            self._effect_sources.update(effect.source for effect in each.effects)
        for who in scene.state.combatants:
            self._note(who)

    def around(self, mover: Combatant, at: Cell) -> list[Combatant]:
        """Return all who might be in the way of the mover at that cell, in the roster's order."""
        for event in self._scene.events[self._events_seen :]:
            if isinstance(event, Moved | Arrived):
                self._note(event.who)
        self._events_seen = len(self._scene.events)
        found = set()
        for cell in block(at, mover.sheet.span):
            found.update(self._visitors[cell])
        return [self._scene[who] for who in sorted(found, key=self._roster_order.__getitem__)]

    def nearest_free(self, mover: Combatant, near: Cell) -> Cell | None:
        """Return the first of the mover's `Ground.free_cells`, if there is one."""
        state = self._scene.state
        board = board_of(state)
        if near not in self._searches:
            self._searches[near] = _Search(paths.outward(board, near, FAR))
        search = self._searches[near]
        kind = self._kind(mover)
        # What had no room for the last mover has none for its like, unless one in the way moves.
        if kind != search.kind or mover.id in search.blockers:
            search.restart(kind)
        for cell in search.remaining():
            if not board.is_open(block(cell, mover.sheet.span)):
                continue
            blocker = self._scene.system.ground.in_the_way(
                state, mover, cell, self.around(mover, cell)
            )
            if blocker is None:
                return cell
            search.blockers.add(blocker.id)
        return None

    def _kind(self, mover: Combatant) -> object:
        """Return a value that is equal for movers who fit into the same cells."""
        if mover.id in self._effect_sources:
            return mover.id  # It may carry others, or share a cell with them.
        return mover.sheet, mover.side, mover.altitude, mover.effects

    def _note(self, who: Id) -> None:
        self._roster_order.setdefault(who, len(self._roster_order))
        combatant = self._scene[who]
        if combatant.cell:
            for cell in cells_of(combatant):
                self._visitors[cell].append(who)


class _Search:
    """A walk outward from one cell, which goes on from where it last stopped."""

    def __init__(self, cells: Iterator[Cell]) -> None:
        self._unseen = cells
        self._seen: list[Cell] = []
        self.restart(None)

    def restart(self, kind: object) -> None:
        """Go back to the first cell, for another kind of mover."""
        self.kind = kind
        self.blockers: set[Id] = set()
        self._position = 0

    def remaining(self) -> Iterator[Cell]:
        """Yield the cell at which the walk stopped, and those after it."""
        for position in count(self._position):
            if position == len(self._seen):
                cell = next(self._unseen, None)
                if cell is None:
                    return
                self._seen.append(cell)
            self._position = position
            yield self._seen[position]
