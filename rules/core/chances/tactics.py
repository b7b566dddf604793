"""How a side plays in a forecast. A tactic only suggests ordinary commands; the rules decide."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from random import Random
from typing import TYPE_CHECKING, Generic

from fracas.rules.core.chances import offers
from fracas.rules.core.chances.moves import Playbook
from fracas.rules.core.commands.triggering import Take
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.geometry.grids import Grid
from fracas.rules.core.geometry.paths import Routes
from fracas.rules.core.language.declaring import Request
from fracas.rules.core.mechanics import ground
from fracas.rules.core.questions import Answer, Choice, Decision
from fracas.rules.core.state import PARTY, Combatant, SettingsT, SheetT, State
from fracas.rules.core.state.features import Firing
from fracas.rules.core.triggers.paying import can_fire

if TYPE_CHECKING:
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
    # Whether it focuses only for the party, and plays foes as a GM does: they spread their blows.
    spreads_for_foes = False
    # Whether it goes for those who are down, as well as those who stand.
    finishes_off = False
    # Whether it takes the triggers that are on offer, and which of their commands heal.
    takes_offers = False
    healing_verbs: tuple[str, ...] = ("heal",)

    def __init__(self, system: "System[SheetT, SettingsT]", random: Random) -> None:
        self.system = system
        self.random = random
        self.playbook: Playbook = {}
        self._weighed: list[Firing] = []

    def act(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> Iterator[Request]:
        """Yield what a combatant might do in its own turn, the best first."""
        raise NotImplementedError

    def interject(self, state: State[SheetT, SettingsT], side: str) -> Iterator[Request]:
        """Yield what the side might do between turns."""
        return iter(())

    def may_interject(self, state: State[SheetT, SettingsT], side: str) -> bool:
        """Return whether the side might do anything once the running turn has ended."""
        return self.interjects

    def follow_up(self, state: State[SheetT, SettingsT], side: str) -> Iterator[Request]:
        """Yield the side's ways to take what the last command has offered it.

        What must happen is taken by any tactic, since it is offered only for want of a map.
        """
        if not state.offers:
            self._weighed.clear()
        for firing in state.offers:
            whose = firing.owner or firing.them
            # Each is weighed once, so that no coin is tossed twice for it.
            is_new = not any(each is firing for each in self._weighed)
            if whose and state[whose].side == side and is_new:
                self._weighed.append(firing)
                decision = self.decision_on(state, firing, None)
                if decision and can_fire(self.system, state, firing):
                    name = firing.trigger.name
                    yield Request(Take(name, decision.targets, firing.owner, firing.them))

    def decision_on(
        self, state: State[SheetT, SettingsT], firing: Firing, moment: Moment | None
    ) -> Decision | None:
        """Return the decision to take an offer, or None. `moment` is the one that it interrupts."""
        if firing.trigger.optional and not self.takes_offers:
            return None
        if not offers.is_worth_taking(self.system, state, firing, moment, self.healing_verbs):
            return None
        targets = offers.picks(self.system, state, firing, moment, self.random)
        if (firing.candidates and not targets) or not offers.seems_near(state, firing, self.random):
            return None
        return Decision(firing.trigger.name, firing.owner, firing.them, True, targets)

    def answer_to(self, state: State[SheetT, SettingsT], side: str, choice: Choice) -> str:
        """Return the side's answer to a choice as it comes up, or "" to leave it."""
        return ""

    def react(
        self, state: State[SheetT, SettingsT], side: str, request: Request
    ) -> tuple[Answer, ...]:
        """Return the side's answers to the choices in another side's command."""
        return ()

    def begin(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> tuple[Answer, ...]:
        """Return a combatant's answers to the choices with which its turn begins.

        It is asked only once someone has fallen.
        """
        return ()

    def tend(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> Iterator[Request]:
        """Yield what a winner might do in its turn, while someone's life is still in doubt."""
        return iter(())

    @staticmethod
    def unused(sheet: SheetT) -> list[str]:
        """Return the abilities that this tactic does not know how to use."""
        return []

    def leaves_unused(self, combatant: Combatant[SheetT]) -> list[str]:
        """Return a combatant's abilities that go unused in this fight."""
        return self.unused(combatant.sheet)

    def caveat(self, state: State[SheetT, SettingsT]) -> str:
        """Return which way a party that plays so is known to err in such a fight, or ""."""
        return ""

    def is_a_target(self, enemy: Combatant[SheetT]) -> bool:
        """Return whether an enemy is worth attacking."""
        if self.finishes_off and enemy.status in ("dying", "stable"):
            return True
        return self.system.fights_on(enemy)

    def enemies(
        self, state: State[SheetT, SettingsT], me: Combatant[SheetT]
    ) -> list[Combatant[SheetT]]:
        """Return the enemies who are worth attacking."""
        everyone = state.combatants.values()
        enemies = [each for each in everyone if each.side != me.side and self.is_a_target(each)]
        if self.spreads_for_foes:
            # In some games the dying fight on. They are left alone while anyone stands.
            return [each for each in enemies if each.up] or enemies
        return enemies

    def is_focusing(self, me: Combatant[SheetT]) -> bool:
        """Return whether this combatant's side goes for one enemy at a time."""
        return self.focuses and (me.side == PARTY or not self.spreads_for_foes)

    def preference(self, state: State[SheetT, SettingsT], enemy: Combatant[SheetT]) -> float:
        """Return a number by which, of the enemies to focus on, the lowest comes first."""
        return self.system.health(enemy).now

    def ranked_enemies(
        self, state: State[SheetT, SettingsT], me: Combatant[SheetT]
    ) -> list[Combatant[SheetT]]:
        """Return the enemies who are worth attacking: the best first, or else from a random one."""
        enemies = self.enemies(state, me)
        if self.is_focusing(me):
            enemies.sort(key=lambda each: self.preference(state, each))
        elif enemies:
            at = self.random.randrange(len(enemies))
            enemies = enemies[at:] + enemies[:at]
        return enemies

    def targets(
        self, state: State[SheetT, SettingsT], me: Combatant[SheetT], reach: int
    ) -> list[Combatant[SheetT]]:
        """Return the enemies who still fight, the best first.

        On a map, those within reach come first, and then the nearest.
        """
        enemies = self.ranked_enemies(state, me)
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
    return min(map(grid.distance, repeat(cell), others))


def _reaches_any(
    state: State, me: Combatant, at: Cell, others: Iterable[Combatant], reach: int
) -> bool:
    for other in others:
        position = ground.relative_position(state, me, other, own_at=at)
        if position and position.reaches(reach):
            return True
    return False
