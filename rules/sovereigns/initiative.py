"""The order of turns."""

from fracas.rules.core import effects
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.dice import Dice
from fracas.rules.core.display import Slot, pips
from fracas.rules.core.events import TurnBegan, TurnEnded
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Clock, Id
from fracas.rules.core.turns import Initiative
from fracas.rules.sovereigns import budget, conditions, intents, stats
from fracas.rules.sovereigns.condition_rules import OWED
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Fighter, Scene, Sheet, State


class SovereignsInitiative(Initiative[Sheet, House]):
    """Fixed initiative, by house rule. In our reading the Enemy Tactical Phase opens each round."""

    opening_stop = "Tactical phase"

    def roll_for(self, state: State, who: Id) -> Roll | None:
        if state[who].sheet.wall:
            return None
        return Roll("initiative", Dice(1, state.settings.initiative_die), who)

    def typed_count(self, combatant: Fighter) -> int | None:
        return combatant.sheet.init

    def wins_ties(self, state: State, combatant: Fighter) -> bool:
        return combatant.sheet.hero and state.settings.heroes_win_ties

    def remark(self, state: State, combatant: Fighter) -> str:
        """Return its declaration after a "!", and its harmful maneuver after a "+"."""
        words = []
        declared = intents.declaration(state, combatant)
        if declared:
            words.append(f"!{declared.name}")
        named = intents.harmful_maneuver(state, combatant)
        if named:
            words.append(f"+{named.name}")
        return " ".join(words)

    def takes_turns(self, combatant: Fighter) -> bool:
        if combatant.status not in ("up", "dying") or combatant.sheet.wall:
            return False
        return not _misses_its_turn(combatant)

    def keeping_time(self, state: State) -> list[Fighter]:
        return [*self.waiting(state), *_due_to_sit_out(state)]

    def has_begun_to_act(self, state: State, who: Id) -> bool:
        return bool(budget.ATTACKS_MADE.of(state, who))

    def delay(self, scene: Scene) -> None:
        """Put off the running turn. Whatever is due in it waits with it."""
        if self.is_at_opening_stop(scene.state):
            raise Refused("The Enemy Tactical Phase is nobody's turn. `go` begins the first.")
        delayer = scene.actor(None)
        budget.require_wits(scene, delayer)
        intents.PUT_OFF.set(scene, delayer.id, 1)
        super().delay(scene)

    def go(self, scene: Scene, picks: tuple[Id, ...]) -> None:
        self.end(scene)
        self._pass_over_the_absent(scene)
        super().go(scene, picks)

    def pass_turn(self, scene: Scene, picks: tuple[Id, ...]) -> None:
        self._pass_over_the_absent(scene)
        super().pass_turn(scene, picks)

    def _pass_over_the_absent(self, scene: Scene) -> None:
        """Let time pass for each absent creature whose count comes before the next turn."""
        for absent in self._in_order(scene.state, _due_to_sit_out(scene.state)):
            state = scene.state
            waiting = self.waiting(state)
            if waiting and self._place(state, waiting[0]) < self._place(state, absent):
                return
            _sit_out(scene, absent.id)

    def queue(self, state: State) -> list[Slot]:
        """Return the rows of the queue, with each Sovereign's Actions under the running turn."""
        slots = super().queue(state)
        now = [slot for slot in slots if slot.label == "now"]
        actions = [_actions_row(state, each) for each in stats.sovereigns_up(state)]
        return [*now, *actions, *slots[len(now) :]]


ORDER = SovereignsInitiative()


def in_tactical_phase(state: State) -> bool:
    """Return whether the round waits at the Enemy Tactical Phase."""
    return ORDER.is_at_opening_stop(state)


def will_be_back(fighter: Fighter) -> bool:
    """Return whether the fighter is out of the fight only until a clock or a save ends it."""
    removals = [effect for effect in fighter.effects if conditions.removes(effect)]
    if not (removals and fighter.up):
        return False
    return all(effect.until or effect.save_ends for effect in removals)


def _misses_its_turn(fighter: Fighter) -> bool:
    """Return whether the fighter bears a removal that outlasts the start of its next turn."""
    if not fighter.effects:
        return False
    next_start = Clock(whose=fighter.id, turn=fighter.turns + 1, edge="start")
    return any(conditions.removes(each) and each.until != next_start for each in fighter.effects)


def _due_to_sit_out(state: State) -> list[Fighter]:
    """Return the absent whose removals have yet to run down in this round."""
    absent = [each for each in state.combatants.values() if _misses_its_turn(each)]
    return [each for each in absent if will_be_back(each) and each.id not in state.acted]


def _sit_out(scene: Scene, who: Id) -> None:
    """Count a turn in which nothing happens but that effects run down, and saves are rolled."""
    scene.emit(TurnBegan(who))
    effects.expire(scene, who, "start")
    intents.lose_turn(scene, Moment("turn start", who))
    scene.system.condition_rules.roll_saves(scene, who)
    effects.expire(scene, who, "end")
    scene.emit(TurnEnded(who))


def _actions_row(state: State, sovereign: Fighter) -> Slot:
    actions = sovereign.pools["sovereign_actions"]
    remark = f"{sovereign.tag} Actions {pips(actions.now, actions.top)}"
    owed = OWED.of(state, sovereign.id)
    if owed:
        remark += f" −{owed}"
    return Slot("boss", "next", remark=remark)
