"""Whether a side takes a trigger that is on offer in a forecast, and on whom."""

import re
from random import Random

from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.state import Combatant, Id, State
from fracas.rules.core.state.features import Firing
from fracas.rules.core.system import System
from fracas.rules.core.triggers.script import commands_in
from fracas.rules.core.triggers.wording import wording_of

# Without a map, someone is taken to be within so many cells half of the time.
_NEAR = 2
# A blow that is smaller than this is not worth a reaction.
_LEAST_BLOW = 3
_ADJACENT = re.compile(r"\b(near|enemies|allies):1\b")


def is_worth_taking(
    system: System,
    state: State,
    firing: Firing,
    moment: Moment | None,
    healing_verbs: tuple[str, ...],
) -> bool:
    """Return whether taking an offer would do some good. `moment` is the one that it interrupts."""
    trigger = firing.trigger
    if firing.owner is None or not trigger.optional:
        return True
    if moment and moment.name == "would take damage" and moment.amount < _LEAST_BLOW:
        return False
    owner = state[firing.owner]
    verbs = {line.split()[0] for line in commands_in(trigger.do)}
    if verbs == {"use"} and wording_of(state).is_by_hand(owner.sheet, trigger.name):
        return False
    if verbs.isdisjoint(healing_verbs):
        return True
    patients = [state[who] for who in (firing.them, *firing.candidates) if who]
    friends = [each for each in patients if each.side == owner.side] or [owner]
    return any(_share_of_health(system, each) <= 1 / 2 for each in friends)


def seems_near(state: State, firing: Firing, random: Random) -> bool:
    """Return whether a trigger's creature is near enough, as a toss of a coin if no map tells."""
    within = firing.trigger.within
    if state.board or within is None or within > _NEAR or firing.them == firing.owner:
        return True
    return random.random() < 1 / 2


def picks(
    system: System, state: State, firing: Firing, moment: Moment | None, random: Random
) -> tuple[Id, ...]:
    """Return whom to take an offer on: enemies who still fight, or else its owner's own side."""
    side = state[firing.owner].side if firing.owner else ""
    candidates = [state[who] for who in firing.candidates]
    chosen = [each for each in candidates if each.side != side and system.fights_on(each)]
    random.shuffle(chosen)
    chosen.sort(key=lambda each: not each.up)
    if not chosen:
        chosen = [each for each in candidates if each.side == side]
        # Whoever is named in an interrupt takes a blow, and anyone else is helped.
        chosen.sort(key=lambda each: _share_of_health(system, each), reverse=moment is not None)
    return tuple(each.id for each in chosen[: firing.most or _likely_near(firing)])


def _likely_near(firing: Firing) -> int:
    """Return how many are taken to be near enough with no map: one beside it, or else two."""
    return 1 if any(_ADJACENT.search(line) for line in firing.trigger.do) else 2


def _share_of_health(system: System, combatant: Combatant) -> float:
    health = system.health(combatant)
    return health.now / max(1, health.top)
