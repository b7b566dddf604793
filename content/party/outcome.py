"""What a party takes out of one fight, read from the fight's history."""

from contextlib import suppress

from attrs import evolve

from fracas.content.catalogue import STAT_BLOCKS, Catalogue
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.events import Joined, Mustered
from fracas.rules.core.history.carrying import carried_from, counters_from, stat_block_before
from fracas.rules.core.history.steps import History
from fracas.rules.core.state import PARTY, Combatant, Id, StatBlock
from fracas.rules.core.state.party import WHOLE_PARTY, Carried


def muster_of(history: History) -> Mustered:
    """Return the event that brought in the fight's party. The fight must have one."""
    for step in history.line:
        for event in step.all(Mustered):
            return event
    raise LookupError("The fight has no party.")


def outcome_of(
    library: Catalogue, history: History, recruits: tuple[str, ...]
) -> dict[str, Carried]:
    """Return what each hero carries out of the fight, by name, whether or not they were removed."""
    state = history.state
    mustered = muster_of(history)
    heroes: dict[str, Combatant] = {}
    for each in [*state.combatants.values(), *reversed(list(state.removed.values()))]:
        if each.sheet.name in (*mustered.heroes, *recruits) and not each.arrives:
            heroes.setdefault(each.sheet.name, each)

    outcome = {}
    for name, hero in heroes.items():
        joined = _as_joined(history, hero.id)
        in_library = joined
        with suppress(Refused):
            in_library = library.fetch(STAT_BLOCKS, name)
        original = stat_block_before(joined, mustered.carried.get(name, Carried()), in_library)
        outcome[name] = carried_from(library.system, state, hero, original)
    counters = counters_from(library.system, state)
    if counters.pools:
        outcome[WHOLE_PARTY] = counters
    return outcome


def recruits_of(history: History) -> dict[str, StatBlock]:
    """Return the stat blocks of the heroes who joined the party in this camp, by name."""
    if not history.state.camp:
        return {}
    members = muster_of(history).heroes
    return {
        each.sheet.name: _as_joined(history, each.id)
        for each in history.state.side(PARTY)
        if each.sheet.hero and each.sheet.name not in members
    }


def change_members(
    library: Catalogue, party_name: str, joining: dict[str, StatBlock], leaving: set[str]
) -> None:
    """Rewrite the party's entry in the library, and keep any stat block that the library lacks."""
    from fracas.content.editing import entry_named, keep  # Few fights need it.

    library.forget()  # Another process may have changed the party.
    for name, sheet in joining.items():
        if entry_named(library, "hero", name) is None:
            keep(library, "hero", sheet)
    party = library.fetch(["party"], party_name)
    staying = [name for name in party.heroes if name not in leaving]
    keep(library, "party", evolve(party, heroes=tuple(dict.fromkeys([*staying, *joining]))))


def _as_joined(history: History, who: Id) -> StatBlock:
    """Return the stat block with which a combatant entered the fight."""
    for step in history.line:
        for event in step.all(Joined):
            if event.combatant.id == who:
                sheet: StatBlock = event.combatant.sheet
                return sheet
    raise LookupError(f"Combatant {who} never joined the fight.")
