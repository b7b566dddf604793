"""One system's stat blocks, parts and parties: those we ship, then the GM's, which win on a shared name."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from fracas.content import imported
from fracas.content.files.documents import (
    SHIPPED,
    ContentError,
    read_document,
    tables,
    toml_files,
    with_plain_keys,
)
from fracas.content.party.ledger import Ledger
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold, pick
from fracas.rules.core.fields import Name
from fracas.rules.core.state.party import Muster
from fracas.rules.core.system import System
from fracas.rules.systems import SYSTEMS, system_named

STAT_BLOCKS = ("foe", "hero")


@frozen
class Party:
    name: Name
    heroes: tuple[Name, ...]


@frozen
class LibraryEntry:
    """What a list needs is at hand. An imported stat block's `value` is read only when it is wanted."""

    kind: str
    name: str
    path: Path
    level: str
    role: str
    read: Callable[[], Any]

    @classmethod
    def of(cls, kind: str, value: Any, path: Path) -> "LibraryEntry":
        return cls(kind, value.name, path, *imported.facets(value), lambda: value)

    @property
    def is_imported(self) -> bool:
        return imported.FOLDER in self.path.parts[-3:]

    @property
    def value(self) -> Any:
        return self.read()


def documents(
    system_id: str, folder: Path | None, problems: list[ContentError], further: Sequence[Path] = ()
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """A file belongs to the system that it names, or else to the one whose folder it is in."""
    homes = {
        path: folder_system(path.relative_to(root))
        for root in (SHIPPED, folder)
        if root
        for path in toml_files(root, skipping=imported.FOLDER)
    }
    for path, home in {**{path: folder_system(path) for path in further}, **homes}.items():
        if home not in ("", system_id):
            continue
        try:
            document = read_document(path)
            named = system_of(path, document, home)
            if home not in ("", named):
                raise ContentError(path, f"It is for {named}, and lies in the folder for {home}.")
            if named == system_id:
                yield path, document
        except ContentError as problem:
            problems.append(problem)


def folder_system(path: Path) -> str:
    return next((name for name in reversed(path.parent.parts) if name in SYSTEMS), "")


def system_of(path: Path, document: dict[str, Any], folder: str = "") -> str:
    name = fold(str(document.pop("system", folder)))
    if name not in SYSTEMS:
        raise ContentError(
            path,
            f'It must name its system, as in system = "{next(iter(SYSTEMS))}".{advice(name, SYSTEMS)}',
        )
    return name


class Library:
    """Nothing is read until something is asked for, so opening a fight costs no time here."""

    def __init__(
        self, system: System, folder: Path | None = None, further: Sequence[Path] = ()
    ) -> None:
        self.system = system
        self.folder = folder
        self._further = further
        self.problems: list[ContentError] = []

    @classmethod
    def of(cls, system_id: str, folder: Path | None = None) -> "Library":
        return cls(system_named(system_id), folder)

    def forget(self) -> None:
        """The files have changed, so they are read again when they are next wanted."""
        for name in ("_entries", "_imported"):
            vars(self).pop(name, None)

    def entries(self, kinds: Sequence[str]) -> list[LibraryEntry]:
        # Only stat blocks are imported, so nothing else waits for their index.
        every = (
            {**self._imported, **self._entries} if set(kinds) & set(STAT_BLOCKS) else self._entries
        )
        return [entry for entry in every.values() if entry.kind in kinds]

    def names(self, kinds: Sequence[str]) -> list[str]:
        return [entry.name for entry in self.entries(kinds)]

    def fetch(self, kinds: Sequence[str], name: str) -> Any:
        found = {entry.name: entry for entry in self.entries(kinds)}
        try:
            return found[
                name if name in found else pick(name, list(found), " or ".join(kinds))
            ].value
        except ContentError as problem:
            raise Refused(str(problem)) from None
        except Refused as unknown:
            broken = (
                f" Part of the library cannot be read: {self.problems[0]}" if self.problems else ""
            )
            raise Refused(f"{unknown}{broken}") from None

    def muster(self, party: str) -> Muster:
        """A party's heroes, and what they carry from its earlier fights."""
        found = self.fetch(["party"], party)
        try:
            carried = Ledger(self.folder, self.system.id, found.name).carried if self.folder else {}
        except ContentError as problem:
            raise Refused(str(problem)) from None
        return Muster(
            found.name, tuple(self.fetch(STAT_BLOCKS, name) for name in found.heroes), carried
        )

    @cached_property
    def _entries(self) -> dict[tuple[str, str], LibraryEntry]:
        kinds = [*self.system.parts, *STAT_BLOCKS, "party"]
        files = [
            each
            for each in documents(self.system.id, self.folder, self.problems, self._further)
            if "title" not in each[1]
        ]
        for path, document in files:
            for stray in document.keys() - kinds:
                self.problems.append(
                    ContentError(
                        path, f"There is no kind of entry called “{stray}”.{advice(stray, kinds)}"
                    )
                )
        entries: dict[tuple[str, str], LibraryEntry] = {}
        # Parts come first, since a stat block may name one in place of spelling it out.
        for kind in kinds:
            for path, document in files:
                for number, table in enumerate(tables(document.get(kind, [])), 1):
                    try:
                        entry = LibraryEntry.of(kind, self._read(kind, table, entries), path)
                    except (Refused, ValueError) as bad:
                        self.problems.append(
                            ContentError(path, bad, _describe(kind, number, table))
                        )
                    else:
                        entries[_shelf(kind), fold(entry.name)] = entry
        return entries

    @cached_property
    def _imported(self) -> dict[tuple[str, str], LibraryEntry]:
        listed = (
            imported.listing(self.folder, self.system.id, self._read_file, self.problems)
            if self.folder
            else []
        )
        return {
            (_shelf(kind), fold(name)): LibraryEntry(
                kind, name, path, level, role, cache(partial(self._read_file, path))
            )
            for path, (kind, name, level, role) in listed
        }

    def interpret(self, kind: str, table: object) -> Any:
        """An entry from its table, which may name the library's parts."""
        return self._read(kind, table, self._entries)

    def _read_file(self, path: Path) -> Any:
        """The one stat block of an imported file."""
        document = read_document(path)
        kind = "hero" if "hero" in document else "foe"
        try:
            (table,) = tables(document.get(kind, []))
            return self.interpret(kind, table)
        except Refused as bad:
            raise ContentError(path, bad) from None
        except ValueError:
            raise ContentError(
                path, "An imported file holds one stat block, each field once."
            ) from None

    def _read(self, kind: str, table: object, known: dict[tuple[str, str], LibraryEntry]) -> object:
        if not isinstance(table, dict):
            raise BadField("This takes a table of fields.")
        table = with_plain_keys(table)
        if "name" not in table:
            raise BadField("This lacks a name.")
        if kind == "party":
            return fields.read(Party, table)
        if kind in self.system.parts:
            return fields.read(self.system.parts[kind].kind, table)
        for part_kind, part in self.system.parts.items():
            if part.field in table:
                pieces = table[part.field]
                pieces = pieces.split(",") if isinstance(pieces, str) else tables(pieces)
                table[part.field] = [_named(part_kind, each, known) for each in pieces]
        blank = fields.read(self.system.sheet, {"name": table.pop("name"), "hero": kind == "hero"})
        return self.system.revise(blank, table)


def _shelf(kind: str) -> str:
    """`add` takes heroes and foes alike, so they share their names."""
    return "foe" if kind in STAT_BLOCKS else kind


def _named(kind: str, piece: object, known: dict[tuple[str, str], LibraryEntry]) -> object:
    if not isinstance(piece, str):
        return piece
    if entry := known.get((kind, fold(piece))):
        return entry.value
    names = [entry.name for entry in known.values() if entry.kind == kind]
    raise BadField(f"There is no {kind} called “{piece}”.{advice(piece, names)}")


def _describe(kind: str, number: int, table: object) -> str:
    names = (
        [value for key, value in table.items() if fold(key) == "name"]
        if isinstance(table, dict)
        else []
    )
    return f"{kind} {names[0] if names else number}"
