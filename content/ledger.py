"""A party's ledger: one record for each of its fights, by the fight's id. Finishing fills one in; undo empties it."""

from collections.abc import Mapping
from pathlib import Path

from attrs import Factory, evolve

from fracas.content.documents import ContentError, file_stem, read_document
from fracas.content.writing import write_document
from fracas.rules.core import fields
from fracas.rules.core.errors import Refused
from fracas.rules.core.frozen import frozen
from fracas.rules.core.party import Carried

_FORMAT = 1


@frozen(kw_only=True)
class Record:
    """`after` holds the ids of the fights whose outcome this one began with."""

    id: str
    title: str = ""
    path: str = ""
    after: tuple[str, ...] = ()
    camp: bool = False
    counts: bool = False
    heroes: Mapping[str, Carried] = Factory(dict)


@frozen
class _Book:
    format: int
    party: str
    fights: tuple[Record, ...] = ()


class Ledger:
    """Records are in the order in which they came to count."""

    def __init__(self, library_folder: Path, system_id: str, party: str) -> None:
        self.path = library_folder.parent / "parties" / system_id / f"{file_stem(party)}.toml"
        self._party = party
        self.records = {each.id: each for each in self._read()}

    @property
    def carried(self) -> dict[str, Carried]:
        """Each hero as the last fight that they were in left them."""
        return {name: each for record in self.records.values() for name, each in record.heroes.items()}

    def open(self, fight_id: str) -> None:
        """From now on that fight belongs to the party. A fork's id is never entered, so it touches nothing."""
        latest = {name: record.id for record in self.records.values() for name in record.heroes}
        self.records.setdefault(fight_id, Record(id=fight_id, after=tuple(dict.fromkeys(latest.values()))))

    def enter(self, record: Record) -> list[Record]:
        """Updates a fight's record. It returns the later fights that began from what has now changed."""
        old = self.records[record.id]
        if record.counts and not old.counts:
            del self.records[record.id]
        self.records[record.id] = evolve(record, after=old.after)
        document = fields.write(_Book(_FORMAT, self._party, tuple(self.records.values())))
        write_document(self.path, document)
        has_changed = old.counts and (record.counts, record.heroes) != (True, old.heroes)
        return [each for each in self.records.values() if has_changed and record.id in each.after]

    def _read(self) -> tuple[Record, ...]:
        if not self.path.exists():
            return ()
        document = read_document(self.path)
        if document.get("format") != _FORMAT:
            raise ContentError(self.path, "A newer Fracas wrote this ledger. Upgrade Fracas.")
        try:
            return fields.read(_Book, document).fights
        except Refused as bad:
            raise ContentError(self.path, bad) from None
