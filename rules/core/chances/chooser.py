"""The general way to play: of the moves that can be made now, make the one that is worth most."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import TYPE_CHECKING

from fracas.rules.core.chances.moves import Move
from fracas.rules.core.chances.tactics import Tactic
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.language.best_aim import best_area
from fracas.rules.core.language.declaring import Command, Request
from fracas.rules.core.language.places import area_named
from fracas.rules.core.mechanics.ground import relative_position
from fracas.rules.core.state import GONE, Combatant, Id, SettingsT, SheetT, State

if TYPE_CHECKING:
    from fracas.rules.core.system import System

# Without a map an area is taken to catch a third of the enemies, but at least this many.
_LEAST_CAUGHT = 2
# How many ways to aim an area are tried against the map.
_AIMS_TRIED = 3
# What a point of healing counts for: for the fallen, at half health, and if it is only not wasted.
_NEED_WHEN_DOWN = 3
_NEED_AT_HALF = 0.75
_NEED_WHEN_HURT = 0.4


class Chooser(Tactic[SheetT, SettingsT]):
    """A tactic for any system that lists its creatures' moves, and gives each as a command."""

    focuses = True
    takes_offers = True
    # The pools that are good to have more of, each with what one point is worth in health.
    boons: Mapping[str, float] = {}
    # The slots in which one move can be made again in a turn, for as long as the rules allow it.
    repeatable: tuple[str, ...] = ()

    def __init__(self, system: "System[SheetT, SettingsT]", random: Random) -> None:
        super().__init__(system, random)
        # Who has tried which move, and in which of its turns.
        self._tried: set[tuple[Id, int, str]] = set()
        self._dangers: dict[str, float] = {}

    # What a system says.

    def repertoire(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> Iterable[Move]:
        """Return all the moves that a creature has, with no worth yet."""
        raise NotImplementedError

    def command(
        self,
        state: State[SheetT, SettingsT],
        me: Combatant[SheetT],
        move: Move,
        targets: tuple[Id, ...],
    ) -> Command:
        """Return the command that makes a move."""
        raise NotImplementedError

    def slots(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> Iterable[str]:
        """Return the kinds of action that it has left in its turn, in the order to use them."""
        raise NotImplementedError

    def can_make(self, state: State[SheetT, SettingsT], me: Combatant[SheetT], move: Move) -> bool:
        """Return whether a move is unspent, and can be paid for."""
        return True

    def toughness(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> int:
        """Return how much damage would bring it down."""
        return self.system.health(combatant).now

    # The choosing.

    def act(self, state: State[SheetT, SettingsT], me: Combatant[SheetT]) -> Iterator[Request]:
        for slot in self.slots(state, me):
            yield from self.best_moves(state, me, slot)

    def leaves_unused(self, combatant: Combatant[SheetT]) -> list[str]:
        return [move.name for move in self.moves_of(combatant) if not move.is_useful]

    def preference(self, state: State[SheetT, SettingsT], enemy: Combatant[SheetT]) -> float:
        """Put first whoever does most harm for the damage that it takes to stop them."""
        name = enemy.sheet.name
        if name not in self._dangers:
            self._dangers[name] = _danger(self.moves_of(enemy))
        return self.toughness(state, enemy) / self._dangers[name]

    def moves_of(self, combatant: Combatant[SheetT]) -> tuple[Move, ...]:
        """Return a creature's moves, with their worth."""
        return self.playbook.get(combatant.sheet.name, ())

    def open_moves(
        self, state: State[SheetT, SettingsT], me: Combatant[SheetT], slot: str
    ) -> list[Move]:
        """Return the useful moves of one slot that it can still make."""
        return [
            move
            for move in self.moves_of(me)
            if move.slot == slot
            and move.is_useful
            and (me.id, me.turns, move.name) not in self._tried
            and self.can_make(state, me, move)
        ]

    def best_moves(
        self, state: State[SheetT, SettingsT], me: Combatant[SheetT], slot: str
    ) -> Iterator[Request]:
        """Yield the moves of one slot that are worth their price just now, the best first."""
        moves = self.open_moves(state, me, slot)
        if not moves:
            return
        enemies = self.ranked_enemies(state, me)
        plans = []
        for move in moves:
            targets = self._targets_of(state, me, move, enemies)
            worth = sum(self._worth(state, state[who], me, move) for who in targets) - move.price
            if worth > 0:
                plans.append((worth, move, targets))
        plans.sort(key=lambda plan: -plan[0])
        for _, move, targets in plans:
            if slot not in self.repeatable:
                self._tried.add((me.id, me.turns, move.name))
            yield Request(self.command(state, me, move, targets))

    def closing_step(
        self,
        state: State[SheetT, SettingsT],
        me: Combatant[SheetT],
        slot: str,
        mount: Combatant[SheetT] | None = None,
    ) -> Cell | None:
        """Return where to move, or to ride, on a map if nobody is in reach of its best attack."""
        attacks = [each for each in self.open_moves(state, me, slot) if each.at == "enemies"]
        if not (state.board and me.cell and attacks):
            return None
        reach = max(attacks, key=lambda each: each.harm * each.count - each.price).reach
        enemies = self.enemies(state, me)
        if any(_reaches(state, me, each, reach) for each in enemies):
            return None
        return self.step_towards(state, mount or me, enemies, reach)

    def _targets_of(
        self,
        state: State[SheetT, SettingsT],
        me: Combatant[SheetT],
        move: Move,
        enemies: list[Combatant[SheetT]],
    ) -> tuple[Id, ...]:
        if move.at == "self":
            return (me.id,)
        if move.at == "allies":
            friends = [each for each in state.side(me.side) if each.status not in GONE]
            friends.sort(key=lambda each: (-self._need(each, move), each.id == me.id))
            candidates = friends
        else:
            candidates = enemies
        count = _likely_count(move, len(candidates))
        near: list[Id] = []
        for each in candidates:
            if len(near) < count and _reaches(state, me, each, move.reach):
                near.append(each.id)
        if near and move.area and move.at == "enemies" and state.board and me.cell:
            return self._caught(state, me, move)
        return tuple(near)

    def _caught(
        self, state: State[SheetT, SettingsT], me: Combatant[SheetT], move: Move
    ) -> tuple[Id, ...]:
        """Return those whom an area catches on the map, at the best of a few aims."""
        assert move.area and state.board
        area = best_area(state, state.board, me, move.area, _AIMS_TRIED)
        caught = area_named(state.but(active=me.id), area).catches(state)
        return tuple(who for who in caught if state[who].side != me.side or not move.spares_allies)

    def _worth(
        self,
        state: State[SheetT, SettingsT],
        target: Combatant[SheetT],
        me: Combatant[SheetT],
        move: Move,
    ) -> float:
        """Return what a move is worth for one of its targets."""
        if move.at != "enemies":
            return move.harm + move.other + move.healing * self._need(target, move)
        if target.side == me.side:
            return -move.harm
        if not self.is_a_target(target):
            return 0
        # What an area deals past its target's end is lost, even among minions.
        harm = min(move.harm, max(1, self.toughness(state, target))) if move.area else move.harm
        return harm + move.other

    def _need(self, friend: Combatant[SheetT], move: Move) -> float:
        health = self.system.health(friend)
        if not friend.up:
            return _NEED_WHEN_DOWN
        if 2 * health.now <= health.top:
            return _NEED_AT_HALF
        return _NEED_WHEN_HURT if health.top - health.now >= move.healing else 0


def _danger(moves: Iterable[Move]) -> float:
    """Return the worth of a turn's best free moves, one for each slot. It is at least 1."""
    best: dict[str, float] = {}
    for move in moves:
        if not move.price:
            worth = (move.harm + move.other) * min(move.count, _LEAST_CAUGHT)
            best[move.slot] = max(best.get(move.slot, 0), worth)
    return max(1, sum(best.values()))


def _likely_count(move: Move, enemies: int) -> int:
    """Return how many targets a move has or, for an area, is taken to catch without a map."""
    if move.area is None or move.at != "enemies":
        return move.count
    return max(_LEAST_CAUGHT, enemies // 3)


def _reaches(state: State, me: Combatant, other: Combatant, reach: int) -> bool:
    position = relative_position(state, me, other)
    return position is None or other.id == me.id or position.reaches(reach)
