"""The library: one system's catalogue, and how each of its parties stands."""

from fracas.content.catalogue import STAT_BLOCKS, Catalogue
from fracas.content.files.documents import ContentError
from fracas.content.party.ledger import Ledger
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.state.party import Muster


class Library(Catalogue):
    """All that a fight can draw on: stat blocks, their parts, and parties with what they carry."""

    def muster(self, party: str) -> Muster:
        """Return a party's heroes, and what they carry from its earlier fights."""
        found = self.fetch(["party"], party)
        carried = {}
        if self.folder:
            try:
                carried = Ledger(self.folder, self.system.id, found.name).carried
            except ContentError as problem:
                raise Refused(str(problem)) from None
        heroes = tuple(self.fetch(STAT_BLOCKS, name) for name in found.heroes)
        return Muster(found.name, heroes, carried)
