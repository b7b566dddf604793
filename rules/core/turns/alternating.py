"""The turn order in which sides take turns to pick."""

from abc import abstractmethod

from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.display import Slot
from fracas.rules.core.state import Combatant, Id, SettingsT, SheetT, State
from fracas.rules.core.turns.order import TurnOrder, done_this_round


class Alternating(TurnOrder[SheetT, SettingsT]):
    """Sides take turns to pick anyone who has not acted. The longer side finishes in a row."""

    @abstractmethod
    def opener(self, state: State[SheetT, SettingsT], *, this_round: bool) -> str:
        """Return the side that opens this round, or the next."""

    def suggested(self, candidates: list[Combatant[SheetT]]) -> list[Combatant[SheetT]]:
        """Return the candidates with those who are down last, so an ally may reach them first."""
        return sorted(candidates, key=lambda each: not each.up)

    def upcoming(self, state: State[SheetT, SettingsT]) -> list[Combatant[SheetT]]:
        following = self.lined_up(state)
        if following:
            return following
        waiting = self.waiting(state)
        sides = self._sides_in_order(state, round_goes_on=bool(waiting))
        if not waiting:
            waiting = [each for each in state.combatants.values() if self.takes_turns(each)]
        for side in sides:
            candidates = [each for each in waiting if each.side == side]
            if candidates:
                return self.suggested(candidates)
        return []

    def go(self, scene: Scene[SheetT, SettingsT], picks: tuple[Id, ...]) -> None:
        self.end(scene)
        if not self.waiting(scene.state):
            self.begin_round(scene)
        self.pass_turn(scene, picks)

    def queue(self, state: State[SheetT, SettingsT]) -> list[Slot]:
        waiting = self.waiting(state)
        upcoming = tuple(each.id for each in self.upcoming(state))
        next_up = set(upcoming)
        later = tuple(each.id for each in self.suggested(waiting) if each.id not in next_up)
        done = tuple(done_this_round(state))
        slots = []
        if state.active:
            slots.append(Slot("now", "now", (state.active,)))
        if upcoming:
            remark = "" if waiting else f"round {state.round + 1}"
            slots.append(Slot("next", "next", upcoming, remark))
        if later:
            slots.append(Slot("later", "later", later))
        if done:
            slots.append(Slot("done", "done", done))
        return slots

    def _sides_in_order(self, state: State[SheetT, SettingsT], *, round_goes_on: bool) -> list[str]:
        """Return the sides, beginning with the one whose pick it is."""
        sides = state.sides
        if round_goes_on and state.acted:
            last = state[state.acted[-1]].side
            first = sides.index(last) + 1 if last in sides else 0
        else:
            opener = self.opener(state, this_round=round_goes_on)
            first = sides.index(opener) if opener in sides else 0
        return sides[first:] + sides[:first]
