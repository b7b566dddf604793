"""The end of a fight: what is still unsettled, what the party gained, and how it may rest."""

from collections.abc import Iterator
from itertools import product

from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core import fields
from fracas.rules.core.basics.words import capitalised, listed, signed
from fracas.rules.core.events import Counted, Event, Finished, PoolChanged, Reminded
from fracas.rules.core.language.declaring import BETWEEN_FIGHTS, Syntax, parameters
from fracas.rules.core.log.narration import Narrator
from fracas.rules.core.state import PARTY, Combatant, State
from fracas.rules.core.system import System


def foes_standing(system: System, state: State) -> list[Combatant]:
    """Return the foes who still fight. A party that is beaten leaves none to be settled."""
    fighting = [each for each in state.combatants.values() if system.fights_on(each)]
    if not any(each.side == PARTY for each in fighting):
        return []
    return [each for each in fighting if each.side != PARTY]


def dying_heroes(system: System, state: State) -> list[Combatant]:
    """Return those of the party whose lives are still in doubt."""
    party = state.side(PARTY)
    return [each for each in party if each.status == "dying" or system.is_in_doubt(each)]


def pool_label(system: System, name: str) -> str:
    """Return what the game calls a pool or a counter, with a capital."""
    label = system.phrases.get(f"pool: {name}", name.replace("_", " "))
    return capitalised(label)


def gains(snapshot: Snapshot) -> list[str]:
    """Return a line for each thing that the ending gave the party, such as `Fame +1: Ada`."""
    system = snapshot.system
    names_by_gain: dict[str, list[str]] = {}
    counters = []
    for state, event in _ending(snapshot):
        # A change without a cause is upkeep, which the log leaves out too.
        if isinstance(event, PoolChanged) and event.cause and state[event.who].side == PARTY:
            hero = state[event.who]
            before = hero.pools.get(event.pool)
            amount = event.to.now - (before.now if before else 0)
            if amount:
                gain = f"{pool_label(system, event.pool)} {signed(amount)}"
                names_by_gain.setdefault(gain, []).append(hero.name)
        elif isinstance(event, Counted) and event.cause:
            counters += [line.text for line in Narrator(system, state).tell([event])]
    return [f"{gain}: {listed(names, 'and')}" for gain, names in names_by_gain.items()] + counters


def closing_reminders(snapshot: Snapshot) -> list[str]:
    """Return what the rules left to the GM as the fight ended."""
    return [
        Narrator(snapshot.system, state).reminder(event)
        for state, event in _ending(snapshot)
        if isinstance(event, Reminded)
    ]


def _ending(snapshot: Snapshot) -> Iterator[tuple[State, Event]]:
    """Yield each event of the step that finished the fight, after the state that it met."""
    if not snapshot.state.finished:
        return
    step = next(each for each in snapshot.backwards() if each.all(Finished))
    state = snapshot.history.state_after(step.parent)
    for event in step.events:
        yield state, event
        state = event.apply(state)


def rests(system: System) -> list[str]:
    """Return the lines with which the whole party rests, in the order of their declaration.

    They are the commands between fights that name nobody, and either take nothing at all or may
    be limited to some heroes. One that needs a word, such as a length, gives a line for each.
    """
    lines = []
    for command in system.commands:
        if command.topic != BETWEEN_FIGHTS:
            continue
        taken = parameters(command)
        is_for_all = any(each.aims and each.many and each.form is Syntax.BARE for each in taken)
        if taken and not is_for_all:
            continue
        words = [fields.allowed(each.annotation) for each in taken if each.form is Syntax.REQUIRED]
        lines += [" ".join([command.verb, *chosen]) for chosen in product(*words)]
    return lines
