"""A party's ledger on disk: one record for each of its fights."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import unquote_to_bytes

from attrs import Factory, evolve

from fracas.content.files.documents import ContentError, file_stem, read_document
from fracas.content.files.writing import write_document
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import printable
from fracas.rules.core.state.party import Carried
from fracas.saves.errors import SaveError
from fracas.saves.reading import read_head

# Format 2 adds fields to format 1, whose records mean the same with those at their defaults.
_FORMAT = 2
_LOCK_SECONDS = 10
_URI_PREFIX = "file://"


@frozen(kw_only=True)
class Record:
    """A fight that took the heroes from `before` to `heroes`."""

    id: str
    title: str = ""
    path: str = ""
    # The fights whose outcome it began with.
    after: tuple[str, ...] = ()
    camp: bool = False
    counts: bool = False
    before: Mapping[str, Carried] = Factory(dict)
    heroes: Mapping[str, Carried] = Factory(dict)
    # Heroes who were made in this camp.
    recruits: tuple[str, ...] = ()
    # A copy's save has the original's id, which is this. Its record has another.
    copy_of: str = ""
    # How many `carry` commands must be in effect for it to count. A copy has yet to be given one.
    carries: int = 0
    awaits_carry: bool = False
    # It is not one of the party's fights at present, and is kept so as to be known again.
    aside: bool = False
    # The file as it was last read, which shows whether it has changed. See `stamp_of`.
    stamp: str = ""
    # How many steps the save had, and a sum of the last ones, by which it is known after a move.
    length: int = 0
    checksum: str = ""

    @property
    def fight_id(self) -> str:
        """The id in the head of its save."""
        return self.copy_of or self.id

    def is_in_place(self) -> bool:
        """Return whether the fight's save is still at `path`. A damaged one is taken to be."""
        try:
            return read_head(Path(self.path)).id == self.fight_id
        except SaveError:
            return Path(self.path).is_file()

    def is_unstarted(self) -> bool:
        """Return whether the fight was only opened, and never reached its first round."""
        if self.counts or self.camp:
            return False
        try:
            return not read_head(Path(self.path)).round
        except SaveError:
            return False

    def is_behind(self) -> bool:
        """Return whether the fight's save is at `path`, and has changed since this was written."""
        try:
            head = read_head(Path(self.path))
        except SaveError:
            return False
        if head.id != self.fight_id:
            return False
        if not self.stamp:
            return self.counts != (head.finished or head.camp)
        return self.stamp != stamp_of(Path(self.path))


def stamp_of(path: Path) -> str:
    """Return a text that changes whenever the save does, without reading its steps."""
    try:
        status = path.stat()
        head = read_head(path)
    except (OSError, SaveError):
        return "unread"
    return f"{status.st_mtime_ns} {status.st_size} {head.cursor} {head.length}"


def carried_after(records: Iterable[Record]) -> dict[str, Carried]:
    """Return what each hero carries once each of these fights has counted for what it changed."""
    carried: dict[str, Carried] = {}
    for record in records:
        for name, outcome in record.heroes.items():
            before = record.before.get(name, Carried())
            carried[name] = carried.get(name, Carried()).following(before, outcome)
    return carried


@frozen
class _Document:
    format: int
    party: str
    fights: tuple[Record, ...] = ()


def read_records(path: Path) -> dict[str, Record]:
    """Return a ledger's records by id, in the order in which they count, or raise ContentError."""
    try:
        if not path.exists():
            return {}
    except OSError as error:
        raise ContentError(path, f"{error.strerror}.") from None
    document = read_document(path)
    version = document.get("format")
    if not document:
        advice = "Restore it, or delete it to give the party a fresh start."
        raise ContentError(path, f"This ledger is empty. {advice}")
    if type(version) is not int or version < 1:
        raise ContentError(path, "This is not a party's ledger: it has no format version.")
    if version > _FORMAT:
        raise ContentError(path, "A newer Fracas wrote this ledger. Upgrade Fracas.")
    try:
        fights = fields.read(_Document, document).fights
    except Refused as bad:
        raise ContentError(path, bad) from None
    return {record.id: _with_real_path(record) for record in fights}


def _write_records(path: Path, party: str, records: Iterable[Record]) -> None:
    fights = tuple(_with_storable_path(record) for record in records)
    write_document(path, fields.write(_Document(_FORMAT, party, fights)))


def _with_storable_path(record: Record) -> Record:
    """Return the record with its path as a URI, if text would not keep that byte for byte."""
    if printable(record.path) == record.path:
        return record
    return evolve(record, path=Path(record.path).absolute().as_uri())


def _with_real_path(record: Record) -> Record:
    """Return a stored record with its path as the system spells it."""
    if not record.path.startswith(_URI_PREFIX):
        return record
    spelling = unquote_to_bytes(record.path.removeprefix(_URI_PREFIX))
    return evolve(record, path=os.fsdecode(spelling))


def ledger_path(library_folder: Path, system_id: str, party: str) -> Path:
    """Return where a party's ledger is kept."""
    return library_folder.parent / "parties" / system_id / f"{file_stem(party)}.toml"


@contextmanager
def changing_records(path: Path, party: str) -> Iterator[dict[str, Record]]:
    """Yield a ledger's records, and write back any change. Other processes wait meanwhile."""
    from filelock import FileLock  # It imports asyncio, which readers need not wait for.

    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS)
            held.enter_context(lock)
        except TimeoutError:
            raise ContentError(path, "Another Fracas is writing to it.") from None
        except OSError as error:
            raise ContentError(path, f"It cannot be saved: {error.strerror}.") from None
        records = read_records(path)
        as_read = tuple(records.values())
        yield records
        if tuple(records.values()) != as_read:
            _write_records(path, party, records.values())
