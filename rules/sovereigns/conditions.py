"""The conditions, and which of them take a turn or remove their bearer from the fight."""

from typing import Literal

from fracas.rules.core.display import Condition
from fracas.rules.core.state import Combatant, Effect

Seizes = Literal["turn", "fight"]

# An effect that the GM marks as one of these two carries it as its `kind`.
_KINDS: dict[Seizes, str] = {"turn": "lost turn", "fight": "removal"}
_LESSER = ("prone", "restrained", "frightened")
_LOST_TURNS = ("stunned", "unconscious", "commanded", "dominated")
_REMOVALS = (
    "banished",
    "imprisoned",
    "petrified",
    "transformed",
    "sealed",
    "turned",
    "fleeing",
    "slain",
)
CONDITIONS = {
    **dict.fromkeys(_LESSER, Condition("Its rules are in another chapter", "")),
    **dict.fromkeys(_LOST_TURNS, Condition("A lost turn: it cannot attack", "")),
    **dict.fromkeys(_REMOVALS, Condition("A removal: it takes no part in the fight", "")),
}


def kind_for(takes: Seizes | None) -> str:
    """Return the `kind` that marks an effect as a lost turn or a removal, or "" for neither."""
    return _KINDS[takes] if takes else ""


def takes_a_turn(effect: Effect) -> bool:
    """Return whether the effect is a lost turn. (Book: Sovereign Protection.)"""
    return effect.name in _LOST_TURNS or effect.kind == _KINDS["turn"]


def removes(effect: Effect) -> bool:
    """Return whether the effect is a removal. (Book: Sovereign Protection.)"""
    return effect.name in _REMOVALS or effect.kind == _KINDS["fight"]


def disables(effect: Effect) -> bool:
    """Return whether the effect keeps its bearer from acting."""
    return takes_a_turn(effect) or removes(effect)


def removal(fighter: Combatant) -> Effect | None:
    """Return the first effect that keeps the fighter out of the fight, if there is one."""
    for effect in fighter.effects:
        if removes(effect):
            return effect
    return None


def is_present(fighter: Combatant) -> bool:
    """Return whether the fighter is up, and bears no removal."""
    return fighter.up and not removal(fighter)


def disabling(fighter: Combatant) -> Effect | None:
    """Return the first effect that keeps the fighter from acting, if there is one."""
    for effect in fighter.effects:
        if disables(effect):
            return effect
    return None


def is_able(fighter: Combatant) -> bool:
    """Return whether the fighter is up, and no effect keeps it from acting."""
    return fighter.up and not disabling(fighter)
