"""What a rest does to the party: in all before it is taken, and hero by hero afterwards."""

from collections import Counter

from fracas.app.reports.aftermath import pool_label
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import signed
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.questions import DiceWanted, ask
from fracas.rules.core.state import PARTY, Combatant, State
from fracas.rules.core.system import System


def foreseen(fight: Fight, line: str) -> str:
    """Return what a rest would do to the whole party, in words. Nothing changes."""
    try:
        change = fight.plan(parse(line, fight.context), ask)
    except Refused:
        return "would do nothing now"
    except DiceWanted:
        return "depends on the dice"
    after = fight.state
    for step in change.steps:
        for event in step.events:
            after = event.apply(after)
    changes = _changes(fight.system, fight.state.side(PARTY), after)
    return f"would change the party by {changes}" if changes else "would change no numbers"


def effects(system: System, before: State, after: State) -> list[str]:
    """Return a line for each hero whom a rest changed."""
    changes = {hero.name: _changes(system, [hero], after) for hero in before.side(PARTY)}
    return [f"{name}: {text}" for name, text in changes.items() if text]


def _changes(system: System, heroes: list[Combatant], after: State) -> str:
    """Return the sum of what each pool gained or lost, and then the conditions that ended."""
    amounts = Counter[str]()
    ended = []
    for hero in heroes:
        rested = after[hero.id]
        for name, pool in rested.pools.items():
            amounts[name] += pool.now - (hero.pools[name].now if name in hero.pools else 0)
        ended += [f"no more {name}" for name in hero.conditions if name not in rested.conditions]
    pools = [f"{pool_label(system, name)} {signed(by)}" for name, by in amounts.items() if by]
    return ", ".join([*pools, *dict.fromkeys(ended)])
