"""Whether a trigger can fire now, and what firing it uses up."""

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.mechanics.features import is_in_the_fight, is_switched_off
from fracas.rules.core.questions import lowest
from fracas.rules.core.state import GONE, State
from fracas.rules.core.state.features import Firing, Trigger
from fracas.rules.core.system import System

# The triggers that an owner has used, for each `limit`.
_USED_THIS_TURN = WordsMark("used_this_turn", "turn")
_USED_THIS_ROUND = WordsMark("used_this_round", "round")
_USED_THIS_FIGHT = WordsMark("used_this_fight", "fight")
_USED = {"turn": _USED_THIS_TURN, "round": _USED_THIS_ROUND, "fight": _USED_THIS_FIGHT}


def can_fire(system: System, state: State, firing: Firing) -> bool:
    """Return whether its owner is able, it is switched on, and its limit and cost allow it."""
    if not _owner_is_able(state, firing):
        return False
    if is_switched_off(state, firing.owner, firing.trigger.name) or is_spent(state, firing):
        return False
    if not firing.trigger.cost:
        return True
    try:
        _pay_costs(Scene(system, state, lowest), firing)
    except Refused:
        return False
    return True


def is_spent(state: State, firing: Firing) -> bool:
    """Return whether the trigger has been used as often as its `limit` allows."""
    limit = firing.trigger.limit
    return limit is not None and firing.trigger.name in _USED[limit].of(state, _user(firing))


def pay(scene: Scene, firing: Firing) -> None:
    """Count the use against the trigger's limit, and pay its costs."""
    count_use(scene, firing)
    _pay_costs(scene, firing)


def count_use(scene: Scene, firing: Firing) -> None:
    """Count one use against the trigger's limit, if it has one."""
    if firing.trigger.limit:
        _USED[firing.trigger.limit].add(scene, _user(firing), firing.trigger.name)


def costs_of(trigger: Trigger) -> list[tuple[str, int]]:
    """Return each cost with its amount: `stress:2` is 2, and a bare word is 1."""
    costs = []
    for cost in trigger.cost:
        name, _, amount = cost.partition(":")
        costs.append((name, int(amount) if amount.isdecimal() else 1))
    return costs


def _user(firing: Firing) -> str:
    """Return whose count a use goes on. A zone keeps one for each creature."""
    if firing.holder == "zone":
        return firing.them or ""
    return firing.owner or ""


def _owner_is_able(state: State, firing: Firing) -> bool:
    if firing.owner is None or firing.holder in ("zone", "countdown"):
        return True
    owner = state[firing.owner]
    if firing.trigger.on == "falls" and firing.trigger.who == "self":
        return True
    if firing.holder == "condition":
        return owner.id in state.combatants and owner.status not in GONE
    return is_in_the_fight(state, owner)


def _pay_costs(scene: Scene, firing: Firing) -> None:
    for name, amount in costs_of(firing.trigger):
        if firing.owner and name in scene.system.costs:
            scene.system.costs[name](scene, firing.owner, amount, firing.trigger.name)
