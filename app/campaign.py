"""Keeping a party's ledger in step with the fight that is being played."""

from contextlib import suppress
from pathlib import Path

from fracas.content.ledger import Ledger, Record
from fracas.content.library import Library
from fracas.rules.core.commands.party import carried_from
from fracas.rules.core.errors import Refused
from fracas.rules.core.events import Mustered
from fracas.rules.core.fight import Fight
from fracas.rules.core.party import Carried
from fracas.rules.core.words import listed


def settle_up(fight: Fight, fight_id: str, path: Path, party: str, *, joins: bool = False) -> str:
    """Writes what the party carries out of this fight, if it is over, and returns any warning for the GM."""
    library, state = fight.shelf, fight.state
    if not isinstance(library, Library) or library.folder is None:
        return ""
    ledger = Ledger(library.folder, fight.system.id, party)
    if joins:
        ledger.open(fight_id)
    counts = state.party == party and (state.finished or state.camp)
    if fight_id not in ledger.records:
        return f"This is a fork, so {party} is not touched. The command `carry` makes it count." * counts
    heroes = _carried(fight, library) if counts else {}
    record = Record(
        id=fight_id, title=state.title, path=str(path.resolve()), camp=state.camp, counts=counts, heroes=heroes
    )
    if later := ledger.enter(record):
        titles = listed((each.title or "a later fight" for each in later), "and")
        return f"{titles} began from this fight's old outcome, and will not change. Put it right there, with `set`."
    return ""


def _carried(fight: Fight, library: Library) -> dict[str, Carried]:
    names = next(event.heroes for step in fight.history.line for event in step.all(Mustered))
    carried = {}
    for hero in reversed(list(fight.state.combatants.values())):
        if hero.sheet.name in names:
            in_library = hero.sheet
            with suppress(Refused):
                in_library = library.fetch(["hero", "foe"], hero.sheet.name)
            carried[hero.sheet.name] = carried_from(fight.system, fight.state, hero, in_library)
    return carried
