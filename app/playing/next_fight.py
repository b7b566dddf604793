"""The fights that may follow one: the party's prepared encounters, and an empty fight."""

from random import Random

from fracas.app.playing.session import Session
from fracas.content.encounters import Encounter, encounters
from fracas.content.library import Library
from fracas.content.party.ledger import Ledger
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import seeded
from fracas.rules.core.state import PARTY


def prepared(library: Library, party: str) -> list[Encounter]:
    """Return the GM's own encounters, less those that are meant for another party."""
    # A file that cannot be read is reported by the start screen.
    found = encounters(library.system.id, library.folder, [])
    own = [each for each in found if not each.is_sample]
    return [each for each in own if not party or each.plan.party in (None, party)]


def unplayed(library: Library, party: str) -> list[Encounter]:
    """Return the prepared encounters that the party has not finished, by their titles.

    Raises ContentError if its ledger cannot be read.
    """
    if not (party and library.folder):
        return []
    records = Ledger(library.folder, library.system.id, party).records.values()
    played = {record.title for record in records if record.counts}
    return [each for each in prepared(library, party) if each.plan.title not in played]


def begin(library: Library, party: str, encounter: Encounter | None = None) -> Session:
    """Begin an encounter, or else an empty fight. The party joins unless heroes are there."""
    dice = seeded(Random())
    if encounter:
        fight = encounter.fight(library, dice)
    else:
        fight = Fight.new(library.system, library)
        fight.perform("title New fight", dice)
    has_heroes = any(each.sheet.hero for each in fight.state.side(PARTY))
    if party and not (fight.state.party or has_heroes):
        fight.perform(f"party {quote(party)}", dice)
    return Session.begin(fight)
