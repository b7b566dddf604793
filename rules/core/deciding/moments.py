"""The moments that rules announce on a scene, to which triggers and a system's rules listen."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from attrs import Factory, define

from fracas.rules.core import events as ev
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.dice import Modifier
from fracas.rules.core.geometry.cells import Cell
from fracas.rules.core.questions import Choice, Decision
from fracas.rules.core.state import Effect, Id, State
from fracas.rules.core.state.features import Firing

# These come before what they name, and can change it. A trigger on any other waits until the
# command, or the start or end of a turn or round, is done.
INTERRUPTS = ("targeted", "would take damage", "would fall", "fails a save")
# These belong to the whole fight, and to no one creature.
OF_THE_FIGHT = ("start", "round start", "round end")
MOMENTS = (
    *OF_THE_FIGHT,
    "turn start",
    "turn end",
    *INTERRUPTS,
    "hit",
    "hits",
    "takes damage",
    "falls",
    "acts",
    "healed",
    "moves",
    "enters",
    "leaves",
)
# These are followed by the name of a condition.
CONDITION_MOMENTS = ("gains", "loses")

# The events that amount to a moment, or that change who has triggers.
TELLING_EVENTS = frozenset(
    [
        ev.Harmed,
        ev.Healed,
        ev.StatusChanged,
        ev.EffectBegan,
        ev.EffectExtended,
        ev.EffectEnded,
        ev.Joined,
        ev.Arrived,
        ev.Restatted,
        ev.Removed,
    ]
)

_FALLEN = ("dying", "stable", "out", "dead")


@define
class Moment:
    """Something that happens to the `subject`, or is about to. `other` is the other party.

    `words` are what a trigger's `if` can test: kinds of damage, keywords and flags. The fields
    after `effect` are for an interrupt to fill in, and for whoever announced it to obey.
    """

    name: str
    subject: Id | None = None
    other: Id | None = None
    words: frozenset[str] = frozenset()
    amount: int = 0
    # The cells of a move, from where it began. Without a map there are none.
    path: Sequence[Cell] = ()
    # The condition that was gained or lost.
    effect: Effect | None = None
    # The terms by which the damage has been lowered.
    reductions: list[Modifier] = Factory(list)
    redirected_to: Id | None = None
    # Whether the fall, or the failure of the save, is called off.
    is_averted: bool = False


@frozen
class Rule:
    """One of a system's own rules, as a function of the scene and the moment.

    It runs as soon as its moment is announced, as part of whatever is happening. In a condition's
    `rules` it runs for the bearer, who is then the moment's subject.
    """

    name: str
    on: str
    run: Callable[[Any, Any], None]


@frozen
class OpenFiring:
    """A firing on which the GM may yet decide: to take it or, if it `has_run`, to skip it."""

    firing: Firing
    has_run: bool


class Listener(Protocol):
    """Whatever runs the triggers of a scene."""

    def notice(self, event: ev.Event) -> None:
        """Take note of an event that may have brought new triggers into the fight."""

    def hear(self, moment: Moment) -> None:
        """Run the triggers that interrupt the moment, and line up those that follow it."""

    def resolve(self) -> None:
        """Run the triggers that are lined up, and those that they set off."""

    def take(self, firing: Firing, targets: tuple[Id, ...]) -> None:
        """Run a firing that was offered."""


class StandIn(Protocol):
    """Whatever decides at once, in a forecast, what a GM is offered after a command."""

    def decision_on(self, state: State, firing: Firing, moment: Moment) -> Decision | None:
        """Return the decision to take an optional interrupt, or None to let it pass."""

    def answer_to(self, state: State, choice: Choice) -> str:
        """Return the answer to a choice, or "" for its default."""


class NoTriggers:
    """The listener of a scene that is only a trial, in which no trigger runs."""

    def notice(self, event: ev.Event) -> None:
        pass

    def hear(self, moment: Moment) -> None:
        pass

    def resolve(self) -> None:
        pass

    def take(self, firing: Firing, targets: tuple[Id, ...]) -> None:
        pass


def moments_of(
    event: ev.Event, before: State, after: State, last_harm: ev.Harmed | None, doer: Id | None
) -> Iterator[Moment]:
    """Yield the moments that an event itself amounts to, so that no rule need announce them.

    `doer` is whose trigger or turn it is. Healing names no healer, so it is put down to them.
    """
    match event:
        case ev.Harmed() if event.amount:
            kinds = frozenset(event.kinds)
            yield Moment("takes damage", event.who, event.by, kinds, event.amount)
        case ev.Healed() if event.amount:
            healer = None if doer == event.who else doer
            yield Moment("healed", event.who, healer, amount=event.amount)
        case ev.StatusChanged() if last_harm and _is_a_fall(event, before):
            yield Moment("falls", event.who, event.by, frozenset(last_harm.kinds))
        case ev.EffectBegan(effect=effect) if not before[event.who].has(effect.name):
            yield Moment(f"gains {effect.name}", event.who, effect.source, effect=effect)
        case ev.EffectEnded() if not after[event.who].has(event.effect):
            ended = before[event.who].effect(event.effect)
            if ended:
                how = frozenset([event.cause])
                yield Moment(f"loses {ended.name}", event.who, ended.source, how, effect=ended)


def _is_a_fall(event: ev.StatusChanged, before: State) -> bool:
    """Return whether harm took the status from up. Any other change of status names its cause."""
    return before[event.who].up and event.status in _FALLEN and not event.cause
