"""A turn's main action, maneuver and move action, and the round's triggered and villain actions."""

from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Reminded
from fracas.rules.core.mechanics.budget import Budget
from fracas.rules.core.state import Id
from fracas.rules.steel import stats, vocabulary
from fracas.rules.steel.house import House
from fracas.rules.steel.sheets import Ability, Fighter, Scene, Sheet, State, Usage

# What each of this turn's actions was paid with, in order. A further main action is "extra".
_SPENT = WordsMark("spent", "turn")
_EXTRA_MAIN = CountMark("extra_main", "turn")
_EXTRA_MANEUVER = CountMark("extra_maneuver", "turn")
_EXTRA_ACTIONS = {"extra": _EXTRA_MAIN, "extra maneuver": _EXTRA_MANEUVER}
TRIGGERED = CountMark("triggered", "round")
VILLAIN_ACTIONS_USED = WordsMark("villainy", "fight")
_VILLAIN_ACTED = CountMark("villain_acted", "round")
_TURN_ACTIONS = {"main": "main action", "maneuver": "maneuver", "move": "move action"}
_TRIGGERED_ACTIONS = ("triggered", "free triggered")


class SteelBudget(Budget[Sheet, House, Usage]):
    """Three actions a turn, and a triggered action a round. (Heroes: Rounds and turns.)"""

    def require_able(self, scene: Scene, actor: Fighter) -> None:
        is_working_terrain = actor.sheet.terrain and actor.up
        if not (stats.can_act(actor) or is_working_terrain):
            scene.forbid(f"{actor.name} cannot act.")

    def why_unaffordable(self, scene: Scene, actor: Fighter, cost: Usage) -> str:
        if cost in _TRIGGERED_ACTIONS and stats.has_switch(scene.state, actor, "cannot_react"):
            return f"{actor.name} can use no triggered actions just now."
        if cost in _TRIGGERED_ACTIONS and not stats.can_react(scene.state, actor):
            return f"{actor.name} is Dazed or surprised, and has no triggered actions."
        if cost == "free maneuver" and actor.has("dazed"):
            return f"{actor.name} is Dazed, and has no free maneuvers."
        if cost in _TURN_ACTIONS and not paid_with(scene.state, actor, cost):
            action = _TURN_ACTIONS[cost]
            why = ", being Dazed" if actor.has("dazed") else ""
            return f"{actor.name} has no {action} left{why}. `go` begins the next turn."
        return ""

    def record(self, scene: Scene, who: Id, cost: Usage) -> None:
        actor = scene[who]
        if cost in _TURN_ACTIONS:
            _SPENT.add(scene, who, paid_with(scene.state, actor, cost) or cost)
        elif cost == "triggered":
            count_triggered_action(scene, actor)

    def spend_out_of_turn(self, scene: Scene, who: Id, cost: Usage) -> None:
        """Pay as usual, except that one of a turn's three actions is taken to have been granted."""
        if cost in _TURN_ACTIONS:
            return
        reason = self.why_unaffordable(scene, scene[who], cost)
        if reason:
            scene.forbid(reason)
        self.record(scene, who, cost)


def count_triggered_action(scene: Scene, actor: Fighter) -> None:
    """Count one of its triggered actions of the round, and forbid one too many."""
    if scene.state.round:
        refusal = f"{actor.name} has no triggered action left this round."
        TRIGGERED.use(scene, actor.id, actor.sheet.triggers, refusal)


def left(state: State, fighter: Fighter) -> list[str]:
    """Return the actions that it has yet to take this turn. The Dazed take one of the three."""
    spent = _SPENT.of(state, fighter.id)
    extras = []
    for name, given in _EXTRA_ACTIONS.items():
        extras += [name] * (given.of(state, fighter.id) - spent.count(name))
    if fighter.has("dazed") and any(each not in _EXTRA_ACTIONS for each in spent):
        return extras
    # A minion's maneuver takes the place of its main action. (Monsters: Minions.)
    usual = ["main", "move"] if fighter.sheet.is_minion else ["main", "maneuver", "move"]
    return extras + [each for each in usual if each not in spent]


def paid_with(state: State, fighter: Fighter, usage: str) -> str | None:
    """Return the action that would pay for this one. A main action can stand in for the others."""
    unspent = left(state, fighter)
    if usage == "maneuver" and "extra maneuver" in unspent:
        return "extra maneuver"
    if usage != "main" and usage in unspent:
        return usage
    for main_action in ("extra", "main"):
        if main_action in unspent:
            return main_action
    return None


def has_spent_nothing(state: State, fighter: Fighter) -> bool:
    """Return whether it has yet to take any action this turn."""
    return not _SPENT.of(state, fighter.id)


def exert(scene: Scene, who: Id, usage: Usage = "trait", *, physical: bool = False) -> None:
    """Announce, once, that a main or a triggered action is done, or a `physical` roll is made.

    That is one of Might or Agility. What a trigger does is no action, and if the trigger cost one,
    that was announced as it was paid.
    """
    is_an_action = usage == "main" or usage in _TRIGGERED_ACTIONS
    firing = scene.firing
    if firing:
        is_an_action = False
        if firing.owner == who and any(each in firing.trigger.cost for each in _TRIGGERED_ACTIONS):
            return
    if physical or is_an_action:
        scene.announce(Moment(vocabulary.EXERTS, who))


def critical_hit(scene: Scene, attackers: list[Id]) -> None:
    """Give each attacker another main action. (Heroes: Power roll.)"""
    scene.emit(Reminded("critical", attackers[0]))
    for who in attackers:
        add_action(scene, who, "main")


def add_action(scene: Scene, who: Id, usage: str) -> None:
    """Give one more main action or maneuver for this turn. Out of turn, neither is counted."""
    if scene.system.order.is_on_turn(scene.state, who):
        _EXTRA_ACTIONS["extra" if usage == "main" else "extra maneuver"].add(scene, who)


def why_no_villain_action(state: State, villain: Fighter, ability: Ability) -> str:
    """Return why it cannot be used now, or "". (Monsters: Malice, leaders and solos.)"""
    if ability.name in VILLAIN_ACTIONS_USED.of(state, villain.id):
        return f"{ability.name} is used once in an encounter."
    if _VILLAIN_ACTED.of(state):
        return "There has already been a villain action this round."
    if not state.acted or state.acted[-1] == villain.id:
        return "A villain action comes as another creature's turn ends."
    return ""


def usable_villain_actions(state: State, villain: Fighter) -> list[Ability]:
    """Return those of its villain actions that it could use now."""
    own = [each for each in villain.sheet.abilities if each.usage == "villain"]
    if not own or not stats.can_act(villain):
        return []
    return [each for each in own if not why_no_villain_action(state, villain, each)]


def begin_villain_action(scene: Scene, who: Id, ability: Ability) -> None:
    """End the running turn for a villain action, and count it as used."""
    reason = why_no_villain_action(scene.state, scene[who], ability)
    if reason:
        scene.forbid(reason)
    if scene.state.active != who:
        scene.system.order.end(scene)
    VILLAIN_ACTIONS_USED.add(scene, who, ability.name)
    _VILLAIN_ACTED.set(scene, "", 1)
