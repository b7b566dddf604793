"""The turn order in which everyone has a fixed count, and the highest goes first."""

from abc import abstractmethod
from itertools import groupby
from typing import Literal

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.display import Slot
from fracas.rules.core.events import TurnBegan, TurnDelayed
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Combatant, Id, SettingsT, SheetT, State
from fracas.rules.core.turns.order import TurnOrder, done_this_round

_ROLLED = CountMark("initiative", "fight")
# Someone who arrived after their place in the order had passed.
_LATE = CountMark("late", "round")
# Those who have put off their turns, in the order in which they did.
_DELAYED = WordsMark("delayed", "round")


class Initiative(TurnOrder[SheetT, SettingsT]):
    """Everyone acts in the order of their counts. Equal counts go in the order of the roster."""

    # The name of a stop with which each round opens, before anyone's turn, if the game has one.
    opening_stop = ""

    @abstractmethod
    def roll_for(self, state: State[SheetT, SettingsT], who: Id) -> Roll | None:
        """Return the roll that gives this combatant its count, or None if it makes none."""

    def roll_count(self, scene: Scene[SheetT, SettingsT], who: Id) -> int | None:
        """Make this combatant's roll and return its count, or None if it makes none."""
        roll = self.roll_for(scene.state, who)
        if roll is None:
            return None
        return scene.roll(roll).total or 0

    def typed_count(self, combatant: Combatant[SheetT]) -> int | None:
        """Return the count that the GM has typed, if any. It takes the place of a roll."""
        return None

    def wins_ties(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> bool:
        """Return whether it goes before others of the same count."""
        return False

    def rank_in_ties(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> int:
        """Return a number by which, of those with the same count, the highest goes first."""
        return 1 if self.wins_ties(state, combatant) else 0

    def remark(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> str:
        """Return what the queue says beside its name."""
        return ""

    def has_begun_to_act(self, state: State[SheetT, SettingsT], who: Id) -> bool:
        """Return whether it has used some of its running turn, which it then cannot delay."""
        return False

    def count(self, state: State[SheetT, SettingsT], combatant: Combatant[SheetT]) -> int:
        """Return its initiative."""
        typed = self.typed_count(combatant)
        return _ROLLED.of(state, combatant.id) if typed is None else typed

    def enter(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Give someone a place. One whose place has already passed waits for the next round."""
        if self.typed_count(scene[who]) is None:
            count = self.roll_count(scene, who)
            if count is not None:
                _ROLLED.set(scene, who, count)
        state = scene.state
        # A delayed turn comes after every count, whatever its own.
        on_count = [each for each in state.acted if each not in _DELAYED.of(state)]
        if on_count and self._place(state, state[who]) < self._place(state, state[on_count[-1]]):
            _LATE.set(scene, who, 1)

    def is_at_opening_stop(self, state: State[SheetT, SettingsT]) -> bool:
        """Return whether the round has begun, and waits at its opening stop."""
        return bool(self.opening_stop and state.round) and not state.acted and not state.finished

    def waiting(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        in_time = [each for each in super().waiting(state) if not _LATE.of(state, each.id)]
        delayed = _DELAYED.of(state)
        on_count = [each for each in in_time if each.id not in delayed]
        put_off = [state[who] for who in delayed if state[who] in in_time]
        return [*self._in_order(state, on_count), *put_off]

    def delay(self, scene: Scene[SheetT, SettingsT]) -> None:
        delayer = scene.actor(None)
        if not self.waiting(scene.state):
            raise Refused(f"{delayer.name} is already the last to act in this round.")
        if delayer.id in _DELAYED.of(scene.state):
            raise Refused(f"{delayer.name} has already delayed in this round.")
        if self.has_begun_to_act(scene.state, delayer.id):
            scene.forbid(f"{delayer.name} has already begun to act.")
        scene.emit(TurnDelayed(delayer.id))
        _DELAYED.add(scene, "", delayer.id)
        self.pass_turn(scene, ())

    def begin_turn(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        if who in _DELAYED.of(scene.state):
            # All that happens as a turn starts has happened, before the delay.
            scene.emit(TurnBegan(who))
        else:
            super().begin_turn(scene, who)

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
    ) -> tuple[int, int]:
        return -self.count(state, combatant), -self.rank_in_ties(state, combatant)
