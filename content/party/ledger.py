"""How a party stands, by what its saved fights say."""

from contextlib import suppress
from pathlib import Path

from fracas.content.files.documents import ContentError
from fracas.content.party.records import (
    Record,
    carried_after,
    changing_records,
    ledger_path,
    read_records,
)
from fracas.rules.core.state.party import Carried

__all__ = ["Ledger", "Record", "check_ledger"]


class Ledger:
    """A party's fights by id, in the order in which they count. It may raise ContentError."""

    def __init__(self, library_folder: Path, system_id: str, party: str) -> None:
        self.path = ledger_path(library_folder, system_id, party)
        records = read_records(self.path)
        if any(each.is_behind() for each in records.values()):
            records = self._caught_up(library_folder, party)
        self.records = {key: each for key, each in records.items() if not each.aside}

    @property
    def carried(self) -> dict[str, Carried]:
        """What each hero takes into the next fight, by name."""
        return carried_after(self.records.values())

    def _caught_up(self, library_folder: Path, party: str) -> dict[str, Record]:
        from fracas.content.party.settling import catch_up  # Few launches need it.

        with suppress(ContentError), changing_records(self.path, party) as records:
            catch_up(library_folder, party, records)
            return records
        # A ledger that cannot be written still follows its saves, in memory.
        records = read_records(self.path)
        catch_up(library_folder, party, records)
        return records


def check_ledger(path: Path) -> None:
    """Raise ContentError unless the file is a ledger that this Fracas can read."""
    read_records(path)
