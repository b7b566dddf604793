"""Renaming, deleting and bringing back the GM's fights, encounters and parties.

Each function raises a Problem if it cannot be done, and then changes nothing.
"""

from contextlib import closing, suppress
from pathlib import Path

from fracas.app.home import deleted
from fracas.app.home.deleted import DeletedFile
from fracas.app.home.folders import fights_folder
from fracas.app.playing.session import Attempt, Session
from fracas.content.catalogue import LibraryEntry
from fracas.content.encounters import Encounter
from fracas.content.files.changes import changed
from fracas.content.files.documents import ContentError, read_document, tables
from fracas.content.files.writing import revise_document
from fracas.rules.core import fields
from fracas.saves.errors import SaveError
from fracas.saves.lock import SaveLock


def rename_fight(path: Path, title: str) -> None:
    """Give a saved fight another title, as the command `title` does. Its file keeps its name."""
    title = fields.reader(fields.Name)(title)
    with closing(Session.open(path)) as session:
        session.make(Attempt(session, f"title {title}").plan())
        if session.trouble:
            raise session.trouble


def rename_encounter(encounter: Encounter, title: str) -> None:
    """Give an encounter another title. The rest of its file stays as it is written."""
    before = {"title": encounter.plan.title}
    after = {"title": fields.reader(fields.Name)(title)}
    revise_document(encounter.path, lambda written: changed(written, before, after))


def delete_fight(path: Path) -> None:
    """Delete a save, unless another Fracas is playing it. Its party keeps the outcome."""
    _let_party_catch_up(path)
    lock = SaveLock(path)
    try:
        with suppress(OSError):  # Where no lock can be made, no other Fracas holds one.
            lock.hold()
        deleted.delete(path)
    finally:
        lock.release()


def delete_party(party: LibraryEntry) -> None:
    """Delete a party that has a file to itself. Its heroes, fights and ledger stay."""
    document = read_document(party.path)
    document.pop("system", None)
    if list(document) != ["party"] or len(tables(document["party"])) > 1:
        problem = f"It holds more than {party.name}. Take the party out of it in an editor."
        raise ContentError(party.path, problem)
    deleted.delete(party.path)


def bring_back(file: DeletedFile) -> Path:
    """Undo a deletion, and return where the file is."""
    path = deleted.restore(file)
    if path != file.origin and path.parent == fights_folder():
        _let_party_catch_up(path)
    return path


def _let_party_catch_up(save: Path) -> None:
    """Open and close a save, so that its party's ledger knows its place and its outcome."""
    with suppress(SaveError):
        Session.open(save).close()
