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
    """A fight took the heroes from `before` to `heroes`. It began with the outcome of the fights that it is `after`."""

    id: str
    title: str = ""
    path: str = ""
    after: tuple[str, ...] = ()
    camp: bool = False
    counts: bool = False
    before: Mapping[str, Carried] = Factory(dict)
    heroes: Mapping[str, Carried] = Factory(dict)
    # Heroes who were made in this camp.
    recruits: tuple[str, ...] = ()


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
        self.records = {each.id: each for each in _read(self.path)}

    @property
    def carried(self) -> dict[str, Carried]:
        """Each fight counts for what it changed, so one that is finished late, or taken back, spares the others."""
        carried: dict[str, Carried] = {}
        for record in self.records.values():
            for name, outcome in record.heroes.items():
                carried[name] = carried.get(name, Carried()).following(record.before.get(name, Carried()), outcome)
        return carried

    def open(self, fight_id: str) -> None:
        """From now on that fight belongs to the party. A fork's id is never entered, so it touches nothing."""
        counting = tuple(each.id for each in self.records.values() if each.counts)
        self.records.setdefault(fight_id, Record(id=fight_id, after=counting))

    def enter(self, record: Record) -> None:
        old = self.records[record.id]
        if record.counts and not old.counts:
            del self.records[record.id]
        self.records[record.id] = evolve(record, after=old.after)
        write_document(self.path, fields.write(_Book(_FORMAT, self._party, tuple(self.records.values()))))

    def built_on(self, fight_id: str) -> list[Record]:
        return [each for each in self.records.values() if fight_id in each.after]

    def meanwhile(self, fight_id: str) -> list[Record]:
        """The fights that count, and that this one neither began from nor led to."""
        after = self.records[fight_id].after
        return [
            each
            for each in self.records.values()
            if each.counts and each.id not in (fight_id, *after) and fight_id not in each.after
        ]


def check_ledger(path: Path) -> None:
    """Raise ContentError unless the file is a ledger that this Fracas can read."""
    _read(path)


def _read(path: Path) -> tuple[Record, ...]:
    if not path.exists():
        return ()
    document = read_document(path)
    version = document.get("format")
    if not document:
        raise ContentError(path, "This ledger is empty. Restore it, or delete it to give the party a fresh start.")
    if type(version) is not int or version < 1:
        raise ContentError(path, "This is not a party's ledger: it has no format version.")
    if version > _FORMAT:
        raise ContentError(path, "A newer Fracas wrote this ledger. Upgrade Fracas.")
    try:
        return fields.read(_Book, document).fights
    except Refused as bad:
        raise ContentError(path, bad) from None
