"""Checking that steps name only what the fight holds. A garbled name can still be good TOML."""

from collections.abc import Iterator

from fracas.rules.core import events as ev
from fracas.rules.core.history.steps import History, Step, Unplayable
from fracas.rules.core.state import Combatant, Effect, Id, State
from fracas.rules.core.system import System
from fracas.rules.core.turns.order import LINED_UP

_ID_FIELDS = ("who", "by", "target")


def audit(system: System, history: History, line: list[Step]) -> None:
    """Raise Unplayable unless these steps, which follow one another, are sound. It runs no rule."""
    if not line:
        return
    state = history.state_after(line[0].parent)
    for step in line:
        try:
            for event in step.events:
                state = event.apply(state)
                _look_up_names(system, state, event)
            for event in step.all(ev.Restatted):
                _require_pools(system, state[event.who])
        except KeyError as unknown:
            problem = f"Step {step.number} names {unknown}, which the fight does not have."
            raise Unplayable(problem) from None


def _look_up_names(system: System, state: State, event: ev.Event) -> None:
    """Raise KeyError for the first combatant or pool that the event needs and the state lacks."""
    for who in _named_by(system, event):
        if who and who not in state.combatants and who not in state.removed:
            raise KeyError(who)
    if isinstance(event, ev.Joined):
        _require_pools(system, event.combatant)


def _named_by(system: System, event: ev.Event) -> Iterator[Id | None]:
    for name in _ID_FIELDS:
        yield getattr(event, name, None)
    if isinstance(event, ev.EffectBegan):
        yield from _named_by_effect(event.effect)
    if isinstance(event, ev.Marked) and event.mark in (LINED_UP.name, *system.id_marks):
        yield from event.words


def _named_by_effect(effect: Effect) -> Iterator[Id | None]:
    yield effect.source
    if effect.until:
        yield effect.until.whose


def _require_pools(system: System, combatant: Combatant) -> None:
    for name in system.saved_pools(combatant.sheet):
        if name not in combatant.pools:
            raise KeyError(name)
