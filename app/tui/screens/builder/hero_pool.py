"""The pool of each hero on which a game's budget depends, as a draft has it."""

from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.content.encounters import Plan
from fracas.content.plans import plain_table
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused


def is_set(draft: EncounterDraft) -> bool:
    """Return whether the plan sets the pool, in place of what the party carries."""
    return draft.library.system.building.hero_pool in plain_table(draft.plan.each_hero)


def average(draft: EncounterDraft) -> int:
    """Return the heroes' average as the fight begins, rounded down."""
    name = draft.library.system.building.hero_pool
    plan = draft.plan
    party = Plan(title="Party", party=plan.party, without=plan.without, each_hero=plan.each_hero)
    try:
        fight, _ = draft.staged(party)
    except Refused:  # The budget tells of it.
        return 0
    levels = [each.pools[name].now for each in fight.state.everyone if name in each.pools]
    return sum(levels) // max(1, len(levels))


def set_to(draft: EncounterDraft, raw: object) -> None:
    """Set the pool, or raise Refused. Empty text leaves it as the party has it."""
    name = draft.library.system.building.hero_pool
    values = plain_table(draft.plan.each_hero)
    values.pop(name, None)
    if raw != "":
        values[name] = fields.reader(fields.Small)(raw)
    draft.change(each_hero=values or ())
