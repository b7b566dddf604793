"""What a deed costs: one of a turn's attacks, or a Sovereign Action."""

from typing import Literal

from fracas.rules.core.basics.words import counted
from fracas.rules.core.deciding.marks import CountMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Acted
from fracas.rules.core.mechanics.budget import Budget
from fracas.rules.core.state import Id
from fracas.rules.sovereigns import conditions, intents, stats
from fracas.rules.sovereigns.condition_rules import OWED
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Ability, Fighter, Scene, Sheet, State

# An attack, or a declaration or a maneuver that takes the place of one.
Deed = Literal["attack", "ability"]

ATTACKS_MADE = CountMark("attacks", "turn")
# How many turns of this round had been taken when the Sovereign last spent an Action.
_SPENT_AFTER = CountMark("spent_after", "round")


class SovereignsBudget(Budget[Sheet, House, Deed]):
    """On its own turn, each deed takes one of a creature's attacks. (Book: Monster Statline.)"""

    def require_able(self, scene: Scene, actor: Fighter) -> None:
        if not actor.up:
            scene.forbid(f"{actor.name} is {actor.status}, and cannot act.")
        elif actor.sheet.wall:
            scene.forbid(f"{actor.name} is a wall, and cannot act.")
        require_wits(scene, actor)

    def why_unaffordable(self, scene: Scene, actor: Fighter, cost: Deed) -> str:
        if attacks_left(scene.state, actor) == 0:
            attacks = counted(stats.attacks(actor.sheet) or 0, "attack")
            return f"{actor.name} has made its {attacks} this turn."
        due = reserved_for(scene.state, actor)
        if due and cost == "attack":
            return f"{due.name} takes the place of this attack: `resolve` it."
        return ""

    def record(self, scene: Scene, who: Id, cost: Deed) -> None:
        ATTACKS_MADE.add(scene, who)

    def spend_out_of_turn(self, scene: Scene, who: Id, cost: Deed) -> None:
        """Spend a Sovereign's Action. Anyone else pays nothing. (Book: Sovereign Actions.)"""
        state = scene.state
        if not (state.round and scene[who].sheet.is_sovereign):
            return
        if state.active:
            scene.forbid(
                "A Sovereign Action comes between turns: "
                f"`end` {state[state.active].name}'s, or use `sovereign`."
            )
        reason = why_no_sovereign_action(state, scene[who])
        if reason:
            scene.forbid(reason)
        scene.emit(Acted(who, "sovereign action"))
        actions = scene[who].pools["sovereign_actions"]
        scene.fill(who, "sovereign_actions", max(0, actions.now - 1))
        _SPENT_AFTER.set(scene, who, len(state.acted))


def require_wits(scene: Scene, actor: Fighter) -> None:
    """Forbid any deed, even a trigger's, by someone who bears a lost turn or a removal."""
    effect = conditions.disabling(actor)
    if effect:
        scene.forbid(f"{actor.name} is {effect.name.capitalize()}, and cannot act.")


def refresh_actions(scene: Scene, moment: Moment) -> None:
    """Refill each Sovereign's Actions, less those owed.

    (Book: Sovereign Actions; Sovereign Protection.)
    """
    for fighter in scene.state.combatants.values():
        if not fighter.sheet.is_sovereign:
            continue
        owed = OWED.of(scene.state, fighter.id)
        actions = max(0, fighter.pools["sovereign_actions"].top - owed)
        cause = "owed to Protection" if owed else ""
        scene.fill(fighter.id, "sovereign_actions", actions, cause)
        OWED.set(scene, fighter.id, 0)


def pay_actions(scene: Scene, who: Id, amount: int, trigger_name: str) -> None:
    """Pay for a trigger with Sovereign Actions."""
    _pay(scene, scene[who], "sovereign_actions", amount, trigger_name)


def pay_vigor(scene: Scene, who: Id, amount: int, trigger_name: str) -> None:
    """Pay for a trigger with Vigor. It is no damage, but a Minor can break by it."""
    _pay(scene, scene[who], "vigor", amount, trigger_name)
    if scene[who].sheet.is_minor:
        scene.system.settle(scene, who)


COSTS = {"sovereign_action": pay_actions, "vigor": pay_vigor}


def _pay(scene: Scene, payer: Fighter, pool: str, amount: int, trigger_name: str) -> None:
    require_wits(scene, payer)
    held = payer.pools.get(pool)
    if held is None or held.now < amount:
        scene.forbid(f"{payer.name} cannot pay for {trigger_name}.")
    else:
        scene.fill(payer.id, pool, held.now - amount, trigger_name)


def attacks_left(state: State, fighter: Fighter) -> int | None:
    """Return how many attacks the fighter has left in this turn, or None if it has no limit."""
    most = stats.attacks(fighter.sheet)
    if most is None:
        return None
    return max(0, most - ATTACKS_MADE.of(state, fighter.id))


def reserved_for(state: State, fighter: Fighter) -> Ability | None:
    """Return the due declaration for which the turn's last attack is kept. (Book: Declarations.)"""
    if attacks_left(state, fighter) == 1:
        return intents.due_declaration(state, fighter)
    return None


def why_no_sovereign_action(state: State, sovereign: Fighter) -> str:
    """Return why it could not spend an Action once any running turn has ended, or "" if it could.

    (Book: Sovereign Actions.)
    """
    if not state.acted:
        return "A Sovereign Action follows a turn, and none has been taken this round."
    if state.acted[-1] == sovereign.id:
        return f"A Sovereign Action never follows {sovereign.name}'s own turn."
    if _SPENT_AFTER.of(state, sovereign.id) == len(state.acted):
        return f"{sovereign.name} has already spent a Sovereign Action after this turn."
    if not sovereign.pools["sovereign_actions"].now:
        return f"{sovereign.name} has no Sovereign Action left this round."
    return ""
