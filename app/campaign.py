"""Keeping a party's ledger in step with the fight that is being played."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from fracas.content.editing import entry_named, keep
from fracas.content.ledger import Ledger, Record
from fracas.content.library import Library
from fracas.rules.core.commands.party import carried_from, counters_from
from fracas.rules.core.errors import Refused
from fracas.rules.core.events import Mustered
from fracas.rules.core.fight import Fight
from fracas.rules.core.party import WHOLE_PARTY, Carried
from fracas.rules.core.state import PARTY
from fracas.rules.core.words import listed


def settle_up(fight: Fight, fight_id: str, path: Path, party: str, *, joins: bool = False) -> list[str]:
    """Writes what the party carries out of this fight, if it is over, and returns what the GM should know."""
    library, state = fight.shelf, fight.state
    if not isinstance(library, Library) or library.folder is None:
        return []
    ledger = Ledger(library.folder, fight.system.id, party)
    is_new = joins and fight_id not in ledger.records
    if joins:
        ledger.open(fight_id)
    counts = state.party == party and (state.finished or state.camp)
    if fight_id not in ledger.records:
        return [f"This is a fork, so {party} is not touched. The command `carry` makes it count."] * counts
    old = ledger.records[fight_id]
    record = Record(id=fight_id, title=state.title, path=str(path.resolve()), camp=state.camp, counts=counts)
    if counts:
        mustered = next(event for step in fight.history.line for event in step.all(Mustered))
        recruits = _recruit(fight, library, mustered, old.recruits) if state.camp else ()
        heroes = _carried(fight, library, (*mustered.heroes, *recruits))
        record = evolve(record, before=mustered.carried, heroes=heroes, recruits=recruits)
    ledger.enter(record)
    return list(_news(ledger, old, record, is_new=is_new))


def _news(ledger: Ledger, old: Record, new: Record, *, is_new: bool) -> Iterator[str]:
    others = [each for each in ledger.records.values() if each.id != new.id]
    if is_new and others and not others[-1].counts and not others[-1].camp:
        yield f"{_titles(others[-1:])} is not finished, so nothing of it is carried here. Finishing it later adds it."
    if (later := ledger.built_on(new.id)) and old.counts and (new.counts, new.heroes) != (True, old.heroes):
        yield f"{_titles(later)} began from this fight's old outcome, and stays as it was played. The party changes."
    elif later and new.camp:
        yield f"This camp came before {_titles(later)}. For the party as it is now, make camp from its screen."
    if new.counts and not old.counts and (overlapping := ledger.meanwhile(new.id)):
        yield f"{_titles(overlapping)} happened since this fight began. The party carries what each of them changed."
    for name in set(new.recruits) - set(old.recruits):
        yield f"{name} is now one of the party, and is kept in the library."


def _titles(records: Iterable[Record]) -> str:
    return listed(dict.fromkeys(each.title or "Another fight" for each in records), "and")


def _recruit(fight: Fight, library: Library, mustered: Mustered, earlier: tuple[str, ...]) -> tuple[str, ...]:
    """Whoever joins in camp is one of the party, for as long as that is not undone."""
    newcomers = [each.sheet for each in fight.state.side(PARTY) if each.sheet.name not in mustered.heroes]
    sheets = {each.name: each for each in newcomers if each.hero}
    if tuple(sheets) != earlier:
        for sheet in sheets.values():
            if entry_named(library, "hero", sheet.name) is None:
                keep(library, "hero", sheet)
        party = library.fetch(["party"], mustered.party)
        staying = (name for name in party.heroes if name not in earlier)
        keep(library, "party", evolve(party, heroes=tuple(dict.fromkeys((*staying, *sheets)))))
    return tuple(sheets)


def _carried(fight: Fight, library: Library, names: tuple[str, ...]) -> dict[str, Carried]:
    carried = {}
    for hero in reversed(list(fight.state.combatants.values())):
        if hero.sheet.name in names:
            in_library = hero.sheet
            with suppress(Refused):
                in_library = library.fetch(["hero", "foe"], hero.sheet.name)
            carried[hero.sheet.name] = carried_from(fight.system, fight.state, hero, in_library)
    counters = counters_from(fight.system, fight.state)
    return {**carried, WHOLE_PARTY: counters} if counters.pools else carried
