"""Timed effects: winding their clocks, and ending them."""

from collections.abc import Callable
from typing import Literal

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import TIME_RAN_OUT, EffectEnded
from fracas.rules.core.state import Clock, Combatant, Effect, Id, State


@frozen
class Duration:
    """How long an effect is to last, as typed: `eot`, `save`, `3`, `start:WHO` or `end:WHO`."""

    turns: int = 1
    edge: Literal["start", "end"] = "end"
    whose: Id | None = None
    save: bool = False
    eot: bool = False
    ends_with: Literal["source", "round"] | None = None


def next_turn(whose: Combatant, edge: Literal["start", "end"] = "end", turns: int = 1) -> Clock:
    """Return a clock that runs out at an edge of someone's next turn, or of a later one."""
    return Clock(whose.id, edge, whose.turns + turns)


def this_turn(whose: Combatant) -> Clock:
    """Return a clock that runs out at the end of the turn that someone is taking."""
    return Clock(whose.id, "end", whose.turns)


def timed(state: State, bearer: Id, effect: Effect, duration: Duration | None) -> Effect:
    """Return the effect with the clock, or the save, that a typed duration asks for."""
    if duration is None:
        return effect
    if duration.ends_with:
        return evolve(effect, ends_with=duration.ends_with)
    if duration.save:
        return evolve(effect, save_ends=True)
    timekeeper = state[duration.whose or bearer]
    return evolve(effect, until=next_turn(timekeeper, duration.edge, duration.turns))


def lift(scene: Scene, who: Id, name: str, cause: str = "") -> None:
    """End every effect of that name on one bearer."""
    for effect in scene[who].effects:
        if effect.name == name:
            scene.emit(EffectEnded(who, name, effect.origin, cause))


def lift_all(scene: Scene, over: Callable[[Effect], bool], cause: str) -> None:
    """End the effects, on anyone, that are `over`."""
    for bearer in scene.state.combatants.values():
        for effect in bearer.effects:
            if over(effect):
                scene.emit(EffectEnded(bearer.id, effect.name, effect.origin, cause))


def is_due(effect: Effect, whose: Combatant, edge: Literal["start", "end"]) -> bool:
    """Return whether an effect runs out at this edge of someone's turn."""
    clock = effect.until
    return (
        clock is not None
        and clock.whose == whose.id
        and clock.edge == edge
        and clock.turn <= whose.turns
    )


def expire(scene: Scene, whose: Id, edge: Literal["start", "end"]) -> None:
    """End the effects, on anyone, that run out at this edge of someone's turn."""
    timekeeper = scene[whose]
    lift_all(scene, lambda effect: is_due(effect, timekeeper, edge), TIME_RAN_OUT)


def marker_bonuses(bearer: Combatant, to: str) -> list[Modifier]:
    """Return what markers such as `blessed rolls=+1` add to the field named by `to`."""
    if not bearer.effects:
        return []
    return [
        Modifier(effect.name.capitalize(), effect.modifiers[to])
        for effect in bearer.effects
        if to in effect.modifiers
    ]
