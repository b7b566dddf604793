"""Turn orders: who may go next, and what `go` and `end` do."""

from abc import ABC, abstractmethod
from typing import Generic

from fracas.rules.core import effects
from fracas.rules.core.display import Slot
from fracas.rules.core.errors import Refused
from fracas.rules.core.events import RoundBegan, TurnBegan, TurnEnded
from fracas.rules.core.marks import Memo
from fracas.rules.core.roster import bring_in_waves
from fracas.rules.core.scene import Scene
from fracas.rules.core.state import Combatant, Id, SettingsT, SheetT, State
from fracas.rules.core.words import listed

# Those who were picked together with whoever is active, and follow in order.
LINED_UP = Memo("lined_up", "round")


class TurnOrder(ABC, Generic[SheetT, SettingsT]):
    @abstractmethod
    def takes_turns(self, combatant: Combatant[SheetT]) -> bool: ...

    @abstractmethod
    def upcoming(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        """Those whom the next `go` may pick, the suggested one first."""

    @abstractmethod
    def go(self, scene: Scene[SheetT, SettingsT], picks: tuple[Id, ...]) -> None: ...

    @abstractmethod
    def queue(self, state: State[SheetT, SettingsT]) -> list[Slot]: ...

    def next_side(self, state: State[SheetT, SettingsT]) -> str | None:
        return next((each.side for each in self.upcoming(state)), None)

    def waiting(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        """Those who still have a turn to take this round."""
        acted = set(state.acted)
        return [each for each in state.combatants.values() if each.id not in acted and self.takes_turns(each)]

    def begin_round(self, scene: Scene[SheetT, SettingsT]) -> None:
        scene.emit(RoundBegan(scene.state.round + 1))
        bring_in_waves(scene)
        # A clock that follows someone who has no more turns would never strike.
        ticking = {each.id for each in self.waiting(scene.state)}
        effects.lift_all(scene, lambda effect: bool(effect.until and effect.until.whose not in ticking), "time")

    def begin_turn(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        scene.emit(TurnBegan(who))
        effects.expire(scene, who, "start")

    def end_turn(self, scene: Scene[SheetT, SettingsT], who: Id) -> None:
        effects.expire(scene, who, "end")
        scene.emit(TurnEnded(who))

    def end(self, scene: Scene[SheetT, SettingsT]) -> None:
        if scene.state.active is not None:
            self.end_turn(scene, scene.state.active)

    def lined_up(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        following = LINED_UP.of(state)
        waiting = {each.id for each in self.waiting(state)} if following else ()
        return [state[who] for who in following if who in waiting]

    def companions(self, state: State[SheetT, SettingsT], pick: Combatant[SheetT]) -> list[Id]:
        """Those who are picked along with it, and follow it."""
        return []

    def may_pick(self, state: State[SheetT, SettingsT], count: int) -> list[Combatant[SheetT]]:
        """Those who may be among so many picked at once."""
        return self.upcoming(state)

    def pass_turn(self, scene: Scene[SheetT, SettingsT], picks: tuple[Id, ...]) -> None:
        """Begins the first pick's turn, or the suggested one, and lines up the other picks."""
        candidates = self.may_pick(scene.state, len(picks) or 1)
        if not candidates and not picks:
            raise Refused("Nobody is left to take a turn.")
        for who in picks:
            if not any(each.id == who for each in candidates):
                scene.forbid(self._why_not(scene.state, scene[who], candidates))
        first, *rest = picks or (candidates[0].id,)
        rest += self.companions(scene.state, scene[first])
        following = [who for who in (*LINED_UP.of(scene.state), *rest) if who != first]
        LINED_UP.set(scene, "", *dict.fromkeys(following))
        self.begin_turn(scene, first)

    def _why_not(
        self, state: State[SheetT, SettingsT], pick: Combatant[SheetT], candidates: list[Combatant[SheetT]]
    ) -> str:
        if not self.takes_turns(pick):
            reason = f"{pick.name} is {pick.status} and has no turn."
        elif pick not in self.waiting(state):
            reason = f"{pick.name} has already acted this round."
        else:
            reason = f"It is not yet {pick.name}'s turn."
        return f"{reason} Next is {listed(each.name for each in candidates) or 'nobody'}."


class Alternating(TurnOrder[SheetT, SettingsT]):
    """Sides take turns to pick anyone who has not acted; the longer side finishes in a row."""

    @abstractmethod
    def opener(self, state: State[SheetT, SettingsT], *, this_round: bool) -> str:
        """The side that opens this round, or the next."""

    def suggested(self, candidates: list[Combatant[SheetT]]) -> list[Combatant[SheetT]]:
        """Those who are down come last, so that an ally may reach them first."""
        return sorted(candidates, key=lambda each: not each.up)

    def upcoming(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        if following := self.lined_up(state):
            return following
        waiting, sides = self.waiting(state), state.sides
        if waiting and state.acted:
            last = state[state.acted[-1]].side
            first = sides.index(last) + 1 if last in sides else 0
        else:
            opener = self.opener(state, this_round=bool(waiting))
            first = sides.index(opener) if opener in sides else 0
            waiting = waiting or [each for each in state.combatants.values() if self.takes_turns(each)]
        for side in sides[first:] + sides[:first]:
            if candidates := [each for each in waiting if each.side == side]:
                return self.suggested(candidates)
        return []

    def go(self, scene: Scene[SheetT, SettingsT], picks: tuple[Id, ...]) -> None:
        self.end(scene)
        if not self.waiting(scene.state):
            self.begin_round(scene)
        self.pass_turn(scene, picks)

    def queue(self, state: State[SheetT, SettingsT]) -> list[Slot]:
        waiting, upcoming = self.waiting(state), self.upcoming(state)
        slots = [Slot("now", "now", (state.active,))] if state.active else []
        if upcoming:
            remark = "" if waiting else f"round {state.round + 1}"
            slots.append(Slot("next", "next", tuple(each.id for each in upcoming), remark))
        listed_already = {each.id for each in upcoming}
        if later := [each.id for each in self.suggested(waiting) if each.id not in listed_already]:
            slots.append(Slot("later", "later", tuple(later)))
        if done := [who for who in dict.fromkeys(state.acted) if who != state.active and who in state.combatants]:
            slots.append(Slot("done", "done", tuple(done)))
        return slots
