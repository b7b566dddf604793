"""An encounter as one file for another GM, who has neither our library nor our party."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from attrs import evolve

from fracas.content import plans
from fracas.content.catalogue import STAT_BLOCKS
from fracas.content.creatures import creature_table, with_creatures
from fracas.content.encounters import Encounter, Plan
from fracas.content.files.documents import ContentError, tables
from fracas.content.library import Library
from fracas.rules.core.basics.words import fold
from fracas.rules.core.questions import seeded
from fracas.rules.core.triggers.summons import summons_of


def hand_over(encounter: Encounter, library: Library, path: Path) -> Path:
    """Write the encounter to a new file, and return its path. Raises ContentError."""
    if path.suffix.lower() != ".toml":
        path = path.with_name(f"{path.name}.toml")
    return plans.create(encounter.system, self_contained(encounter, library), [path])


def self_contained(encounter: Encounter, library: Library) -> Plan:
    """Return the plan with its creatures in it, and without the party. Raises ContentError.

    A line of `setup` that cannot do without the party becomes a note.
    """
    plan = evolve(
        encounter.plan,
        creatures=_creatures(encounter, library),
        party=None,
        without=(),
        each_hero=(),
        hero_cells=(),
        setup=[],
    )
    bare = with_creatures(Library(library.system), encounter.path, plan.creatures)
    evolve(encounter, plan=plan).fight(bare, seeded(Random()))
    for line in tables(encounter.plan.setup or []):
        with_line = evolve(plan, setup=[*tables(plan.setup), line])
        try:
            evolve(encounter, plan=with_line).fight(bare, seeded(Random()))
        except ContentError:
            plan = evolve(plan, notes=[*tables(plan.notes or []), f"Set up by hand: {line}"])
        else:
            plan = with_line
    return plan


def _creatures(encounter: Encounter, library: Library) -> list[dict[str, Any]]:
    """Return a table for each stat block that the encounter adds, or that its triggers may."""
    library = with_creatures(library, encounter.path, encounter.plan.creatures)
    state = encounter.fight(library, seeded(Random())).state
    party: Sequence[Any] = ()
    if encounter.plan.party:
        party = library.muster(encounter.plan.party).heroes
    heroes = {sheet.name for sheet in party}
    others = {who: each for who, each in state.combatants.items() if each.name not in heroes}
    state = state.but(combatants=others)
    names = [each.sheet.name for each in state.expected]
    names += summons_of(state, library).names(STAT_BLOCKS)
    entries = {fold(entry.name): entry for entry in library.entries(STAT_BLOCKS)}
    # One that `setup` makes on the spot is in no library.
    wanted = [name for name in dict.fromkeys(map(fold, names)) if name in entries]
    return [creature_table(library, entries[name]) for name in wanted]
