"""How a side plays when nobody is at the table. A tactic only suggests ordinary commands; the rules decide."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import TYPE_CHECKING, Generic

from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.mechanics import ground
from fracas.rules.core.questions import Answer
from fracas.rules.core.state import Combatant, SettingsT, SheetT, State

if TYPE_CHECKING:
    from fracas.rules.core.language.declaring import Request
    from fracas.rules.core.system import System

# How far ahead a way to a target is looked for.
_HORIZON = 60


class Tactic(Generic[SheetT, SettingsT]):
    """Of the orders that it yields, the first that the rules allow is given, and then it is asked again."""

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
        """In its own turn."""
        raise NotImplementedError

    def interject(self, state: State[SheetT, SettingsT], side: str) -> Iterator["Request"]:
        return iter(())

    def react(
        self, state: State[SheetT, SettingsT], side: str, order: "Request"
    ) -> tuple[Answer, ...]:
        """Its answers to the choices in another side's command."""
        return ()

    def begin(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> tuple[Answer, ...]:
        """Its answers to the choices with which a turn of its own begins. It is asked once anyone has fallen."""
        return ()

    def tend(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> Iterator["Request"]:
        """In its turn once the fight is won, while someone's life is still in doubt."""
        return iter(())

    @staticmethod
    def unused(sheet: SheetT) -> list[str]:
        """The abilities that it does not know how to use."""
        return []

    def targets(
        self, state: State[SheetT, SettingsT], me: Combatant[SheetT], reach: int
    ) -> list[Combatant[SheetT]]:
        """Enemies who still fight, the best first. On a map, those within reach come before the nearest."""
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
        """Where one move takes it, on the cheapest way to having any of the others in reach."""
        terrain, board, placed = (
            self.system.ground,
            state.board,
            [each for each in others if each.cell],
        )
        if (
            board is None
            or not me.cell
            or not placed
            or not (speed := terrain.speed(state, me) or 5)
        ):
            return None

        def distance(cell: Cell) -> int:
            return min(
                board.grid.distance(cell, there)
                for each in placed
                for there in ground.cells_of(each)
            )

        def is_in_reach(cell: Cell) -> bool:
            bearings = (ground.relative_position(state, me, each, own_at=cell) for each in placed)
            return distance(cell) < reach + me.sheet.span and any(
                seen and seen.reaches(reach) for seen in bearings
            )

        for within in (speed, _HORIZON):
            routes = terrain.routes(state, me, within)
            goals = (
                cell
                for cell in sorted(routes.costs, key=routes.costs.__getitem__)
                if is_in_reach(cell)
            )
            if goal := next(
                (cell for cell in goals if not terrain.in_the_way(state, me, cell)), None
            ):
                break
        else:
            goal = min(routes.costs, key=lambda cell: (distance(cell), routes.costs[cell]))
        stops = (cell for cell in reversed(routes.to(goal)[1:]) if routes.costs[cell] <= speed)
        return next((cell for cell in stops if not terrain.in_the_way(state, me, cell)), None)


def within(state: State, me: Combatant, other: Combatant, reach: int) -> bool:
    """Without a map, everyone is."""
    return _gap(state, me, other, reach) == 0


def _gap(state: State, me: Combatant, other: Combatant, reach: int) -> int:
    seen = ground.relative_position(state, me, other)
    return 0 if seen is None or seen.reaches(reach) else seen.distance
