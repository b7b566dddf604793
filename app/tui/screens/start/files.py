"""What can be told of a file at a glance: its age, its title and its kind."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from fracas.app.home.deleted import DeletedFile
from fracas.app.home.folders import fights_folder, stem_for
from fracas.content.files.documents import ContentError, read_document, tables
from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.basics.words import printable, stage
from fracas.saves.reading import read_head, system_of


def _changed_at(path: Path) -> float:
    """Return when a file last changed, or 0 if that cannot be told."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def date_of(path: Path, pattern: str = "%d %b") -> str:
    """Return the date on which a file last changed. Another year's is given with its year."""
    moment = datetime.fromtimestamp(_changed_at(path))
    return moment.strftime(pattern if moment.year == datetime.now().year else "%d %b %Y")


def newest_first(path: Path) -> tuple[float, str]:
    """Return a key that sorts files with the newest first."""
    return -_changed_at(path), path.name


def describe_save(path: Path) -> tuple[str, tuple[str, ...]]:
    """Return a save's title, and its stage, its date and its game. No step is read."""
    try:
        head = read_head(path)
        system = system_of(path, head)
    except Problem:
        return printable(path.stem), ("cannot be read",)
    title = head.title or "Fight"
    # A fork or a second playing shares its title, and differs in the number of its file.
    stem, _, number = path.stem.rpartition("-")
    if stem == stem_for(title) and number.isdecimal() and number != "1":
        title = f"{title} {number}"
    reached = stage(head.round, finished=head.finished, camp=head.camp)
    return printable(title), (reached, date_of(path), system.name)


def describe_deleted(file: DeletedFile) -> tuple[str, str]:
    """Return whether a deleted file holds a fight, an encounter or a party, and its name."""
    if file.origin.parent == fights_folder():
        return "fight", describe_save(file.path)[0]
    with suppress(ContentError, LookupError, TypeError):
        document = read_document(file.path)
        if "title" in document:
            return "encounter", printable(str(document["title"]))
        return "party", printable(str(tables(document["party"])[0]["name"]))
    return "file", printable(file.path.name)
