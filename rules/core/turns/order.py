"""What every turn order does: beginning and ending rounds and turns."""

from abc import ABC, abstractmethod
from typing import Generic

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import listed
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.display import Slot
from fracas.rules.core.events import TIME_RAN_OUT, RoundBegan, Triggered, TurnBegan, TurnEnded
from fracas.rules.core.mechanics.roster import bring_in_waves
from fracas.rules.core.state import Combatant, Effect, Id, SettingsT, SheetT, State

# Those who were picked together with whoever is active, and follow in order.
LINED_UP = WordsMark("lined_up", "round")


class TurnOrder(ABC, Generic[SheetT, SettingsT]):
    """Who acts when. Most games build on `Alternating` or on `Initiative`."""

    @abstractmethod
    def takes_turns(self, combatant: Combatant[SheetT]) -> bool:
        """Return whether the combatant has turns, as it now stands."""

    @abstractmethod
    def upcoming(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        """Return those whom the next `go` may pick, the suggested one first."""

    @abstractmethod
    def go(self, scene: Scene[SheetT, SettingsT], picks: tuple[Id, ...]) -> None:
        """End the running turn, and begin that of the first pick or of whoever is next."""

    @abstractmethod
    def queue(self, state: State[SheetT, SettingsT]) -> list[Slot]:
        """Return the rows of the queue."""

    def next_side(self, state: State[SheetT, SettingsT]) -> str | None:
        """Return the side that the next `go` picks from."""
        upcoming = self.upcoming(state)
        return upcoming[0].side if upcoming else None

    def waiting(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        """Return those who still have a turn to take this round."""
        acted = set(state.acted)
        unacted = [each for each in state.combatants.values() if each.id not in acted]
        return [each for each in unacted if self.takes_turns(each)]

    def keeping_time(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        """Return those whose effects will still run down in this round."""
        return self.waiting(state)

    def sharing_turn(self, state: State[SheetT, SettingsT], who: Id) -> list[Id]:
        """Return the others whose turn it is whenever it is this combatant's."""
        return []

    def is_on_turn(self, state: State[SheetT, SettingsT], who: Id) -> bool:
        """Return whether the running turn is this combatant's, alone or with others."""
        return who == state.active

    def begin_round(self, scene: Scene[SheetT, SettingsT]) -> None:
        """End the running round, if there is one, and begin the next with its waves."""
        if scene.state.round:
            scene.announce(Moment("round end"))
            scene.listener.resolve()
        scene.emit(RoundBegan(scene.state.round + 1))
        bring_in_waves(scene)
        with_a_turn = {each.id for each in self.keeping_time(scene.state)}

        def would_never_end(effect: Effect) -> bool:
            return effect.until is not None and effect.until.whose not in with_a_turn

        effects.lift_all(scene, would_never_end, TIME_RAN_OUT)
        if scene.state.round == 1:
            scene.announce(Moment("start"))
        scene.announce(Moment("round start"))
        scene.listener.resolve()

    def begin_turn(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Begin a turn: the effects end that lasted until then, and its start is announced."""
        state = scene.state
        others = [each for each in self.sharing_turn(state, who) if each not in state.acted]
        scene.emit(TurnBegan(who, tuple(others)))
        for each in (who, *others):
            effects.expire(scene, each, "start")
        for each in (who, *others):
            scene.announce(Moment("turn start", each))

    def end_turn(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """End a turn: its end is announced, saves are rolled, and effects run out."""
        for each in (who, *self.sharing_turn(scene.state, who)):
            scene.announce(Moment("turn end", each))
            scene.system.condition_rules.roll_saves(scene, each)
            self.after_saves(scene, each)
            effects.expire(scene, each, "end")
        scene.listener.resolve()
        scene.emit(TurnEnded(who))

    def after_saves(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        """Announce the very end of a turn, for a system's own rules."""
        scene.announce(Moment("after saves", who))

    def end(self, scene: Scene[SheetT, SettingsT]) -> None:
        """End the running turn, if there is one."""
        if scene.state.active is not None:
            self.end_turn(scene, scene.state.active)

    def delay(self, scene: Scene[SheetT, SettingsT]) -> None:
        """Put off the running turn until the end of the round, if the game has a way to."""
        raise Refused(f"{scene.system.name} has no initiative: a side picks who goes with `go`.")

    def lined_up(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        """Return those who were picked along with another, and have yet to follow."""
        following = LINED_UP.of(state)
        if not following:
            return []
        waiting = {each.id for each in self.waiting(state)}
        return [state[who] for who in following if who in waiting]

    def companions(self, state: State[SheetT, SettingsT], pick: Combatant[SheetT]) -> list[Id]:
        """Return those who are picked along with this combatant, and follow it."""
        return []

    def may_pick(self, state: State[SheetT, SettingsT], count: int) -> list[Combatant[SheetT]]:
        """Return those who may be among so many picked at once."""
        return self.upcoming(state)

    def pass_turn(self, scene: Scene[SheetT, SettingsT], picks: tuple[Id, ...]) -> None:
        """Begin the first pick's turn, or the suggested one, and line up the other picks."""
        candidates = self.may_pick(scene.state, len(picks) or 1)
        # A trigger never blocks the table, not even one that has just felled whoever was to act.
        if any(isinstance(event, Triggered) for event in scene.events):
            allowed = {each.id for each in self.may_pick(scene.beginning, len(picks) or 1)}
            felled = {who for who in allowed if not self.takes_turns(scene[who])}
            if picks and felled.issuperset(picks):
                return
            if not picks and not candidates:
                return
            picks = tuple(who for who in picks if who not in felled)
        else:
            allowed = set()
        if not candidates and not picks:
            raise Refused("Nobody is left to take a turn.")
        allowed.update(each.id for each in candidates)
        for who in picks:
            if who not in allowed:
                scene.forbid(self._why_not(scene.state, scene[who], candidates))
        first = picks[0] if picks else candidates[0].id
        companions = self.companions(scene.state, scene[first])
        following = dict.fromkeys([*LINED_UP.of(scene.state), *picks, *companions])
        following.pop(first, None)
        LINED_UP.set(scene, "", *following)
        self.begin_turn(scene, first)

    def _why_not(
        self,
        state: State[SheetT, SettingsT],
        pick: Combatant[SheetT],
        candidates: list[Combatant[SheetT]],
    ) -> str:
        if not self.takes_turns(pick):
            reason = f"{pick.name} is {pick.status} and has no turn."
        elif pick not in self.waiting(state):
            reason = f"{pick.name} has already acted this round."
        else:
            reason = f"It is not yet {pick.name}'s turn."
        return f"{reason} Next is {listed(each.name for each in candidates) or 'nobody'}."


def done_this_round(state: State) -> list[Id]:
    """Return those still here whose turn in this round is over, in the order of their turns."""
    acted = dict.fromkeys(state.acted)
    return [who for who in acted if who != state.active and who in state.combatants]
