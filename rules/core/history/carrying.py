"""Taking from a fight what its party carries on."""

from attrs import evolve

from fracas.rules.core import fields
from fracas.rules.core.state import Combatant, StatBlock, State
from fracas.rules.core.state.party import (
    FEATURE_LISTS,
    WHOLE_PARTY,
    Carried,
    Change,
    level,
    without,
)
from fracas.rules.core.system import System


def stat_block_before(joined: StatBlock, carried: Carried, in_library: StatBlock) -> StatBlock:
    """Return the stat block that a hero joined with, less the changes that they carried in.

    A change that the library has been told of is left in, since it is the library's own.
    """
    written = fields.write(joined, defaults=True)
    told = fields.write(in_library, defaults=True)
    undone: dict[str, object] = {}
    for name, change in carried.changes.items():
        if name in FEATURE_LISTS:
            kept = without(written[name], without(change.come, told[name]))
            restored = [each for each in change.gone if each in told[name]]
            undone[name] = kept + without(restored, kept)
        elif written.get(name) == change.now and told.get(name) != change.now:
            undone[name] = change.was
    return fields.revise(joined, undone)


def counters_from(system: System, state: State) -> Carried:
    """Return the lasting counters that belong to the whole party."""
    marks = {name: state.marks.get((name, WHOLE_PARTY)) for name in system.lasting}
    return Carried(pools={name: mark.count for name, mark in marks.items() if mark})


def carried_from(system: System, state: State, hero: Combatant, original: StatBlock) -> Carried:
    """Return how a hero differs from a fresh one who has the `original` stat block."""
    fresh = system.pools(hero.sheet, state.settings)
    basis = {name: fresh[name] for name in system.lasting if name in hero.pools and name in fresh}
    levels = {}
    tops = {}
    for name, pool in basis.items():
        levels[name] = level(hero.pools[name], pool) - level(pool, pool)
        tops[name] = (hero.pools[name].max or 0) - (pool.max or 0)
    effects = [each for each in hero.effects if each.name in system.lasting]
    marks = {name: state.marks.get((name, hero.id)) for name in system.lasting}
    changes = _changes(original, hero.sheet)
    return Carried(
        status="up" if hero.status in ("fled", "yielded", "broken") else hero.status,
        pools={name: shift for name, shift in levels.items() if shift},
        tops={name: shift for name, shift in tops.items() if shift},
        effects=tuple(evolve(each, source=None, until=None) for each in effects),
        marks=tuple(name for name, mark in marks.items() if mark and mark.count),
        changes={name: each for name, each in changes.items() if name not in system.for_one_fight},
        basis=basis,
    )


def _changes(original: StatBlock, latest: StatBlock) -> dict[str, Change]:
    """Return the fields in which the two differ."""
    was = fields.write(original, defaults=True)
    changes = {}
    for name, now in fields.write(latest, defaults=True).items():
        change = Change(was[name], now)
        if name in FEATURE_LISTS:
            change = Change(without(was[name], now), without(now, was[name]))
        if change.was != change.now:
            changes[name] = change
    return changes
