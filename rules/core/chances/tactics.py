"""How a side plays in a forecast. A tactic only suggests ordinary commands; the rules decide."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING, Generic

from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.geometry.grids import Grid
from fracas.rules.core.geometry.paths import Routes
from fracas.rules.core.mechanics import ground
from fracas.rules.core.questions import Answer
from fracas.rules.core.state import Combatant, SettingsT, SheetT, State

if TYPE_CHECKING:
    from fracas.rules.core.language.declaring import Request
    from fracas.rules.core.system import System

# How far ahead a way to a target is looked for.
_HORIZON = 60
# How far a combatant moves if its system gives it no speed.
_DEFAULT_SPEED = 5


class Tactic(Generic[SheetT, SettingsT]):
    """A way for a side to play.

    Of the requests that it yields, the first that the rules allow is performed, and then it is
    asked again.
    """

    name: str
    about: str
    # Whether it has anything to do between turns.
    interjects = False
    # Whether its targets are the most hurt, and not whoever comes to hand.
    focuses = False

    def __init__(self, system: "System[SheetT, SettingsT]", random: Random) -> None:
        self.system = system
        self.random = random

    def act(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> Iterator["Request"]:
        """Yield what a combatant might do in its own turn, the best first."""
        raise NotImplementedError

    def interject(self, state: State[SheetT, SettingsT], side: str) -> Iterator["Request"]:
        """Yield what the side might do between turns."""
        return iter(())

    def react(
        self, state: State[SheetT, SettingsT], side: str, request: "Request"
    ) -> tuple[Answer, ...]:
        """Return the side's answers to the choices in another side's command."""
        return ()

    def begin(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> tuple[Answer, ...]:
        """Return a combatant's answers to the choices with which its turn begins.

        It is asked only once someone has fallen.
        """
        return ()

    def tend(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> Iterator["Request"]:
        """Yield what a winner might do in its turn, while someone's life is still in doubt."""
        return iter(())

    @staticmethod
    def unused(sheet: SheetT) -> list[str]:
        """Return the abilities that this tactic does not know how to use."""
        return []

    def targets(
        self, state: State[SheetT, SettingsT], me: Combatant[SheetT], reach: int
    ) -> list[Combatant[SheetT]]:
        """Return the enemies who still fight, the best first.

        On a map, those within reach come first, and then the nearest.
        """
        enemies = [
            each
            for each in state.combatants.values()
            if each.side != me.side and self.system.fights_on(each)
        ]
        if self.focuses:
            enemies.sort(key=lambda each: self.system.health(each).now)
        elif enemies:
            at = self.random.randrange(len(enemies))
            enemies = enemies[at:] + enemies[:at]
        if state.board and me.cell:
            enemies.sort(key=lambda each: _gap(state, me, each, reach))
        return enemies

    def step_towards(
        self,
        state: State[SheetT, SettingsT],
        me: Combatant[SheetT],
        others: Iterable[Combatant[SheetT]],
        reach: int,
    ) -> Cell | None:
        """Return where one move ends, on the cheapest way to having one of the others in reach."""
        placed = [each for each in others if each.cell]
        if state.board is None or not me.cell or not placed:
            return None
        grid = state.board.grid
        speed = self.system.ground.speed(state, me) or _DEFAULT_SPEED
        their_cells: set[Cell] = set()
        for each in placed:
            their_cells |= ground.cells_of(each)

        def is_goal(cell: Cell) -> bool:
            is_near = _least_distance(grid, cell, their_cells) < reach + me.sheet.span
            if not is_near or not _reaches_any(state, me, cell, placed, reach):
                return False
            return not self.system.ground.in_the_way(state, me, cell)

        for limit in (speed, _HORIZON):
            routes = self.system.ground.routes(state, me, limit)
            for cell in sorted(routes.costs, key=routes.costs.__getitem__):
                if is_goal(cell):
                    return self._last_stop(state, me, routes, cell, speed)

        def closeness(cell: Cell) -> tuple[int, int]:
            return _least_distance(grid, cell, their_cells), routes.costs[cell]

        return self._last_stop(state, me, routes, min(routes.costs, key=closeness), speed)

    def _last_stop(
        self,
        state: State[SheetT, SettingsT],
        me: Combatant[SheetT],
        routes: Routes,
        goal: Cell,
        speed: int,
    ) -> Cell | None:
        """Return the last free cell on the way to the goal that one move can reach."""
        for cell in reversed(routes.to(goal)[1:]):
            if routes.costs[cell] <= speed and not self.system.ground.in_the_way(state, me, cell):
                return cell
        return None


def within(state: State, me: Combatant, other: Combatant, reach: int) -> bool:
    """Return whether the other is within reach. Without a map, everyone is."""
    return _gap(state, me, other, reach) == 0


def _gap(state: State, me: Combatant, other: Combatant, reach: int) -> int:
    """Return the distance to the other, or 0 if it is within reach or not on the map."""
    position = ground.relative_position(state, me, other)
    if position is None or position.reaches(reach):
        return 0
    return position.distance


def _least_distance(grid: Grid, cell: Cell, others: Iterable[Cell]) -> int:
    return min(grid.distance(cell, other) for other in others)


def _reaches_any(
    state: State, me: Combatant, at: Cell, others: Iterable[Combatant], reach: int
) -> bool:
    for other in others:
        position = ground.relative_position(state, me, other, own_at=at)
        if position and position.reaches(reach):
            return True
    return False
