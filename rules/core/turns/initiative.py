"""The turn order in which everyone has a fixed count, and the highest goes first."""

from abc import abstractmethod
from itertools import groupby
from typing import Literal

from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.display import Slot
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Combatant, Id, SettingsT, SheetT, State
from fracas.rules.core.turns.order import TurnOrder, done_this_round

_ROLLED = CountMark("initiative", "fight")
# Someone who arrived after their place in the order had passed.
_LATE = CountMark("late", "round")


class Initiative(TurnOrder[SheetT, SettingsT]):
    """Everyone acts in the order of their counts. Equal counts go in the order of the roster."""

    # The name of a stop with which each round opens, before anyone's turn, if the game has one.
    opening_stop = ""

    @abstractmethod
    def roll_for(self, state: State[SheetT, SettingsT], who: Id) -> Roll | None:
        """Return the roll that gives this combatant its count, or None if it makes none."""

    def typed_count(self, combatant: Combatant[SheetT]) -> int | None:
        """Return the count that the GM has typed, if any. It takes the place of a roll."""
        return None

    def wins_ties(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> bool:
        """Return whether it goes before others of the same count."""
        return False

    def remark(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> str:
        """Return what the queue says beside its name."""
        return ""

    def count(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> int:
        """Return its initiative."""
        typed = self.typed_count(combatant)
        return _ROLLED.of(state, combatant.id) if typed is None else typed

    def enter(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Give someone a place. One whose place has already passed waits for the next round."""
        if self.typed_count(scene[who]) is None:
            roll = self.roll_for(scene.state, who)
            if roll:
                _ROLLED.set(scene, who, scene.roll(roll).total or 0)
        state = scene.state
        if state.acted:
            last = state[state.acted[-1]]
            if self._place(state, state[who]) < self._place(state, last):
                _LATE.set(scene, who, 1)

    def is_at_opening_stop(self, state: State[SheetT, SettingsT]) -> bool:
        """Return whether the round has begun, and waits at its opening stop."""
        return bool(self.opening_stop and state.round) and not state.acted and not state.finished

    def waiting(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        in_time = [each for each in super().waiting(state) if not _LATE.of(state, each.id)]
        return self._in_order(state, in_time)

    def may_pick(self, state: State[SheetT, SettingsT], count: int) -> list[Combatant[SheetT]]:
        return (self.lined_up(state) or self.waiting(state))[:count]

    def upcoming(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        this_round = self.may_pick(state, 1)
        if this_round:
            return this_round
        everyone = [each for each in state.combatants.values() if self.takes_turns(each)]
        return self._in_order(state, everyone)[:1]

    def go(self, scene: Scene[SheetT, SettingsT], picks: tuple[Id, ...]) -> None:
        self.end(scene)
        if scene.state.acted and not self.waiting(scene.state):
            self.begin_round(scene)
            if self.opening_stop and not picks:
                return
        self.pass_turn(scene, picks)

    def queue(self, state: State[SheetT, SettingsT]) -> list[Slot]:
        waiting = self.waiting(state)
        slots = []
        if self.is_at_opening_stop(state):
            slots.append(Slot("now", "now", remark=self.opening_stop))
        if state.active:
            slots += self._slots(state, "now", "now", [state[state.active]])
        slots += self._slots(state, "next", "next", waiting[:1])
        slots += self._slots(state, "then", "later", waiting[1:])
        if self.opening_stop and state.acted:
            slots.append(Slot("" if waiting else "next", "later", remark=self.opening_stop))
        done = [state[who] for who in done_this_round(state)]
        slots += self._slots(state, "done", "done", done)
        return slots

    def _slots(
        self,
        state: State[SheetT, SettingsT],
        label: str,
        standing: Literal["now", "next", "later", "done"],
        combatants: list[Combatant[SheetT]],
    ) -> list[Slot]:
        """Return a row for each run of combatants with one remark. The first has the label."""
        slots: list[Slot] = []
        for remark, run in groupby(combatants, lambda each: self.remark(state, each)):
            ids = tuple(each.id for each in run)
            slots.append(Slot("" if slots else label, standing, ids, remark))
        return slots

    def _in_order(
        self, state: State[SheetT, SettingsT], combatants: list[Combatant[SheetT]]
    ) -> list[Combatant[SheetT]]:
        return sorted(combatants, key=lambda each: self._place(state, each))

    def _place(
        self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]
    ) -> tuple[int, bool]:
        return -self.count(state, combatant), not self.wins_ties(state, combatant)
