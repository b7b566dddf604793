"""Values in words, for the log and the screen: sums, settings, and effects with their clocks."""

from collections.abc import Iterable

from fracas.rules.core.basics.words import counted, signed
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Rolled
from fracas.rules.core.state import Effect, Id, State
from fracas.rules.core.state.features import Zone


def bracketed(text: str) -> str:
    """Return the text in brackets after a space, or "" if there is no text."""
    return f" ({text})" if text else ""


def arithmetic(terms: Iterable[Modifier]) -> str:
    """Return the terms of a sum, each with its sign and its label."""
    return " ".join(map(str, terms))


def roll_sum(roll: Rolled) -> str:
    """Return how a roll came to its total, or what the player called out."""
    if roll.called:
        text = "called"
        if roll.total is not None:
            text += f" {roll.total}"
        if roll.natural is not None:
            text += f" (dice {roll.natural})"
        return text
    if roll.total is None:
        return "no roll"
    if roll.modifiers:
        terms = arithmetic(roll.modifiers)
        if roll.natural is None:
            return f"{terms.removeprefix('+')} = {roll.total}"
        return f"{roll.natural} {terms} = {roll.total}"
    if roll.result:
        return str(roll.natural)
    return f"{roll.natural} on {roll.dice}"


def shown(value: object) -> str:
    """Return a setting or a label as the GM would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ",".join(map(str, value)) or "none"
    return str(value) or "none"


def effect_title(effect: Effect) -> str:
    """Return an effect's name with its value, its kind and its modifiers."""
    title = effect.name.capitalize()
    if effect.value:
        title += f" {effect.value}"
    details = [effect.kind] if effect.kind else []
    for name, value in effect.modifiers.items():
        details.append(f"{name} {signed(value)}")
    return title + bracketed(", ".join(details))


def effect_words(state: State, effect: Effect) -> dict[str, object]:
    """Return what fills the places in the texts of an effect's `Condition`."""
    kind = effect.kind or "one kind of harm"
    return {"value": effect.value, "kind": kind, "settings": state.settings}


def lasting(state: State, bearer: Id, effect: Effect) -> str:
    """Return how long an effect has yet to run, or "" if neither a clock nor a save ends it."""
    if effect.ends_with == "round":
        return "until the round ends"
    if effect.ends_with == "source" and effect.source:
        return f"while {state[effect.source].name} fights on"
    clock = effect.until
    if clock is None:
        return "until a save ends it" if effect.save_ends else ""
    turns_left = clock.turn - state[clock.whose].turns
    whose = "its" if clock.whose == bearer else f"{state[clock.whose].name}'s"
    if turns_left > 1:
        return f"for {turns_left} more of {whose} turns"
    if turns_left == 1:
        return f"until the {clock.edge} of {whose} next turn"
    return f"until the {clock.edge} of this turn"


def zone_in_words(state: State, zone: Zone) -> str:
    """Return where a zone is and how long it lasts. What it does is left out."""
    parts = []
    if zone.around:
        parts.append(f"within {zone.within + zone.spread} of {state[zone.around].name}")
    elif zone.cells:
        parts.append(f"at {', '.join(zone.cells)}")
        if zone.spread:
            parts.append(f"spread by {zone.spread}")
    if zone.holds:
        parts.append(f"on {', '.join(state[who].name for who in zone.holds)}")
    if zone.ends_at:
        parts.append(f"for {counted(state.rounds_before(zone.ends_at), 'round')}")
    return ", ".join(parts) or "with nobody in it"
