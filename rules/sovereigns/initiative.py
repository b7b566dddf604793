"""The order of turns, and what happens as a round or a turn begins and ends."""

from fracas.rules.core.dice import Dice
from fracas.rules.core.display import Slot, pips
from fracas.rules.core.events import Reminded
from fracas.rules.core.questions import Roll
from fracas.rules.core.state import Id
from fracas.rules.core.turns import Initiative
from fracas.rules.sovereigns import conditions, intents, phases, stats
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
        # A removal that a clock or a save ends needs its bearer's turns, to run down.
        return not any(
            conditions.removes(effect) and not (effect.until or effect.save_ends)
            for effect in combatant.effects
        )

    def begin_round(self, scene: Scene) -> None:
        """Begin the next round, and refresh each Sovereign's Actions."""
        super().begin_round(scene)
        for fighter in scene.state.combatants.values():
            if fighter.sheet.is_sovereign:
                _refresh_actions(scene, fighter)

    def begin_turn(self, scene: Scene, who: Id) -> None:
        """Begin a turn: Vigor moves with Heart, and the GM is reminded of what the turn holds."""
        super().begin_turn(scene, who)
        fighter = scene[who]
        if fighter.status == "dying":
            scene.emit(Reminded("death_timer", who))
            return
        _move_vigor(scene, fighter)
        _remind_of_turn(scene, fighter)
        _remind_of_auras(scene, fighter)

    def end_turn(self, scene: Scene, who: Id) -> None:
        """End a turn. What was due in it and was not resolved lapses first."""
        intents.lapse(scene, who)
        super().end_turn(scene, who)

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


def _refresh_actions(scene: Scene, sovereign: Fighter) -> None:
    """Refill its Actions, less those owed. (Book: Sovereign Actions; Sovereign Protection.)"""
    owed = OWED.of(scene.state, sovereign.id)
    actions = max(0, sovereign.pools["sovereign_actions"].top - owed)
    cause = "owed to Protection" if owed else ""
    scene.fill(sovereign.id, "sovereign_actions", actions, cause)
    OWED.set(scene, sovereign.id, 0)


def _move_vigor(scene: Scene, fighter: Fighter) -> None:
    """Move Vigor by 1 the way that Heart points. (Book: Monster Statline.)

    A Minor's never moves, and a hero's does by house rule.
    """
    sheet = fighter.sheet
    if sheet.is_minor or (sheet.hero and not scene.settings.hero_heart):
        return
    vigor = fighter.pools["vigor"].now
    if sheet.heart > 0:
        vigor += 1
    elif sheet.heart < 0:
        vigor -= 1
    scene.fill(fighter.id, "vigor", max(0, vigor), "Heart")


def _remind_of_turn(scene: Scene, fighter: Fighter) -> None:
    """Remind the GM that the turn is lost, or else of what is due in it."""
    effect = conditions.disabling(fighter)
    if effect:
        scene.emit(Reminded("lost_turn", fighter.id, detail=effect.name.capitalize()))
        return
    for ability in intents.due_abilities(scene.state, fighter):
        scene.emit(Reminded(ability.type, fighter.id, topic="due", detail=ability.name))


def _remind_of_auras(scene: Scene, fighter: Fighter) -> None:
    for enemy in scene.state.enemies(fighter):
        if not enemy.up:
            continue
        for aura in phases.usable(scene.state, enemy, "aura"):
            scene.emit(Reminded("aura", fighter.id, detail=f"{enemy.name}'s {aura.name}"))


def _actions_row(state: State, sovereign: Fighter) -> Slot:
    actions = sovereign.pools["sovereign_actions"]
    remark = f"{sovereign.tag} Actions {pips(actions.now, actions.top)}"
    owed = OWED.of(state, sovereign.id)
    if owed:
        remark += f" −{owed}"
    return Slot("boss", "next", remark=remark)
