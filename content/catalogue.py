"""One system's stat blocks, parts and parties. The GM's win over ours on a shared name."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Self

from fracas.content import imported, readings
from fracas.content.files.documents import (
    SHIPPED,
    ContentError,
    read_document,
    tables,
    toml_files,
    with_plain_keys,
)
from fracas.content.game_files import SHIPPED_GAMES
from fracas.content.plugins import PLUGINS
from fracas.content.readings import OwnReading
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold, pick
from fracas.rules.core.fields import Name
from fracas.rules.core.state import StatBlock
from fracas.rules.core.state.party import Muster
from fracas.rules.core.system import System
from fracas.rules.core.triggers.checking import check_stat_block
from fracas.rules.systems import (
    SYSTEMS,
    first_system_id,
    is_system_id,
    sound_systems,
    system_ids,
    system_named,
)

STAT_BLOCKS = ("foe", "hero")
# The name that Fracas gives an entry's file ends in a checksum.
_STORED_ENTRY = f"*-{'[0-9a-f]' * 8}.toml"


@frozen
class Party:
    """A party as the library holds it: the names of its heroes."""

    name: Name
    heroes: tuple[Name, ...]


@frozen
class LibraryEntry:
    """An entry as a list shows it. An imported one is read only when its `value` is wanted."""

    kind: str
    name: str
    path: Path
    level: str
    role: str
    read: Callable[[], Any]

    @classmethod
    def of(cls, kind: str, value: Any, path: Path, system: System | None = None) -> "LibraryEntry":
        """Return the entry for a value. A stat block's system gives it a level and a role."""
        level = ""
        role = ""
        if system and kind in STAT_BLOCKS:
            level, role = system.level_and_role(value)
        return cls(kind, value.name, path, level=level, role=role, read=lambda: value)

    @property
    def is_imported(self) -> bool:
        """Whether an import stored it."""
        return imported.FOLDER in self.path.parts[-3:]

    @property
    def value(self) -> Any:
        """The stat block, part or party itself. Raises ContentError if it cannot be read."""
        return self.read()


@frozen
class WrittenReading:
    """One of the GM's own readings as a file has it, unchecked."""

    path: Path
    table: object


# Entries by the kind whose names they share, and by their folded name.
Entries = dict[tuple[str, str], LibraryEntry]


def documents(
    system_id: str, folder: Path | None, problems: list[ContentError], further: Sequence[Path] = ()
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Yield each of a system's files with its data. Faults are added to `problems`.

    A file belongs to the system that it names, or else to the one whose folder it is in.
    """
    homes = {path: folder_system(path, system_id) for path in further}
    for path in shipped_files(system_id):
        homes[path] = system_id
    if folder:
        for path in toml_files(folder, skipping=imported.FOLDER):
            home = folder_system(path.relative_to(folder), system_id)
            homes[path] = home or missing_game(path, folder)
    for path, home in homes.items():
        is_anothers = home not in ("", system_id)
        if is_anothers and home in SYSTEMS:
            continue
        try:
            document = read_document(path)
            named = system_of(path, document, home, system_id)
            require_right_folder(path, named, home)
            if named == system_id:
                yield path, document
        except ContentError as problem:
            if not is_anothers:
                problems.append(problem)


def shipped_files(system_id: str) -> list[Path]:
    """Return the files of content that come with a system."""
    is_ours = system_id in SYSTEMS or system_id in SHIPPED_GAMES.ids()
    if is_ours and (SHIPPED / system_id).is_dir():
        return toml_files(SHIPPED / system_id)
    folder = PLUGINS.content_folder(system_id)
    return toml_files(folder) if folder else []


def folder_system(path: Path, in_play: str = "") -> str:
    """Return the id of the system whose folder a file is in, or "" if there is none.

    `in_play` counts as an id too, since a fight outlives its game's file.
    """
    names = path.parent.parts[::-1]
    if in_play in names and not any(name in SYSTEMS for name in names):
        return in_play
    return first_system_id(names)


def missing_game(path: Path, library: Path) -> str:
    """Return the id of the game, now gone, in whose folder of the library a file lies, or "".

    Such a folder is known by the files that Fracas stored in it. They wait for the game's return.
    """
    name, *below = path.relative_to(library).parts
    if not below:
        return ""
    has_entries = any((library / name).glob(_STORED_ENTRY))
    return name if has_entries or (library / name / imported.FOLDER).is_dir() else ""


def require_right_folder(path: Path, system_id: str, folder: str) -> None:
    """Raise ContentError if a system's file lies in the folder for another.

    Only the folders of `SYSTEMS` bind: any other may be older than the game that shares its name.
    """
    if folder in SYSTEMS and folder != system_id:
        raise ContentError(path, f"It is for {system_id}, and lies in the folder for {folder}.")


def system_of(path: Path, document: dict[str, Any], folder: str = "", in_play: str = "") -> str:
    """Take the system's id out of a file's data, and return it. It defaults to `folder`."""
    name = fold(str(document.pop("system", folder)))
    if name and (name == in_play or is_system_id(name)):
        return name
    example = next(iter(SYSTEMS))
    problem = f'It must name its system, as in system = "{example}".'
    if name:
        problem = f"There is no game called “{name}”. {problem}"
    raise ContentError(path, problem + advice(name, system_ids()))


class Catalogue:
    """The entries of one system: those we ship, those in `folder`, and those in `further` files.

    Nothing is read until something is asked for. What cannot be read is listed in `problems`.
    """

    def __init__(
        self, system: System, folder: Path | None = None, further: Sequence[Path] = ()
    ) -> None:
        self.system = system
        self.folder = folder
        self.further = further
        self.problems: list[ContentError] = []
        # Each stat block as it is stored, and as the system has prepared it.
        self._prepared: dict[tuple[str, str], tuple[Any, Any]] = {}

    @classmethod
    def of(cls, system_id: str, folder: Path | None = None) -> Self:
        """Return the entries of the system with that id."""
        return cls(system_named(system_id), folder)

    @classmethod
    def of_every_system(cls, folder: Path | None, problems: list[str]) -> list[Self]:
        """Return the entries of each sound system. What is wrong with the rest joins `problems`."""
        return [cls(system, folder) for system in sound_systems(problems)]

    def forget(self) -> None:
        """Drop what has been read, so that the files are read again when they are next wanted."""
        for name in ("_files", "as_written", "_entries", "_imported", "written_readings"):
            vars(self).pop(name, None)
        self._prepared.clear()

    def entries(self, kinds: Sequence[str]) -> list[LibraryEntry]:
        """Return the entries of those kinds."""
        # Only stat blocks are imported, so nothing else waits for their index.
        if any(kind in STAT_BLOCKS for kind in kinds):
            every = self._imported | self._entries
        else:
            every = self._entries
        return [entry for entry in every.values() if entry.kind in kinds]

    def names(self, kinds: Sequence[str]) -> list[str]:
        """Return the names of the entries of those kinds."""
        return [entry.name for entry in self.entries(kinds)]

    def fetch(self, kinds: Sequence[str], name: str) -> Any:
        """Return the value of the entry whose name is or starts with `name`, or raise Refused."""
        by_name = {entry.name: entry for entry in self.entries(kinds)}
        try:
            if name not in by_name:
                name = pick(name, list(by_name), " or ".join(kinds))
            return self.prepared(by_name[name])
        except ContentError as problem:
            raise Refused(str(problem)) from None
        except Refused as unknown:
            message = str(unknown)
            if self.problems:
                message += f" Part of the library cannot be read: {self.problems[0]}"
            raise Refused(message) from None

    def prepared(self, entry: LibraryEntry) -> Any:
        """Return an entry's value as a fight gets it. Raises ContentError if it cannot be read."""
        if entry.kind not in STAT_BLOCKS:
            return entry.value
        key = entry_key(entry.kind, entry.name)
        stored, prepared = self._prepared.get(key, (None, None))
        if stored is not entry.value:
            own = self.own_readings(entry)
            sheet = readings.with_own_readings(self.completed(entry), own)
            only_shown = [each.feature for each in own if each.only_shown]
            prepared = self.system.prepared(sheet, self._stat_block_names, only_shown)
            self._prepared[key] = (entry.value, prepared)
        return prepared

    def completed(self, entry: LibraryEntry) -> Any:
        """Return a stat block with what it takes from others of the library."""
        return self.system.completed(entry.value, self._stat_blocks_named)

    def _stat_blocks_named(self, word: str) -> Iterator[Any]:
        """Yield the stat blocks that have the word in their names, the imported ones first."""
        for entry in self.stat_blocks():
            if has_word(entry.name, word):
                with suppress(ContentError):
                    yield entry.value

    @cached_property
    def written_readings(self) -> dict[tuple[str, str], WrittenReading]:
        """The GM's own readings, by the folded names of creature and feature. The last one wins."""
        written = {}
        for path, document in self._files:
            for table in tables(document.get(readings.KIND, [])):
                written[readings.subject_of(table)] = WrittenReading(path, table)
        return written

    def own_readings(self, entry: LibraryEntry) -> list[OwnReading]:
        """Return the GM's readings of a stat block. Raises ContentError if one has a mistake."""
        return [
            self._checked(written)
            for (creature, _), written in self.written_readings.items()
            if creature == fold(entry.name)
        ]

    def interpret_reading(self, table: object) -> OwnReading:
        """Return the reading in a table, or refuse its first mistake."""
        reading = OwnReading.read(table)
        by_name = {entry.name: entry for entry in self.stat_blocks()}
        name = readings.exact_name(reading.creature, list(by_name), "stat block")
        sheet = self.completed(by_name[name])
        reading = reading.of_feature([each.name for each in self.system.features(sheet)])
        self.check_triggers(readings.with_own_readings(sheet, [reading]))
        return reading

    def _checked(self, written: WrittenReading) -> OwnReading:
        try:
            return self.interpret_reading(written.table)
        except (Refused, ValueError) as bad:
            raise ContentError(written.path, bad, readings.KIND) from None

    @cached_property
    def _entries(self) -> Entries:
        """Every entry that is not imported, and whose triggers have no mistake."""
        entries = {}
        for key, entry in self.as_written.items():
            try:
                self.check_triggers(entry.value)
            except Refused as bad:
                self.problems.append(ContentError(entry.path, bad, f"{entry.kind} {entry.name}"))
            else:
                entries[key] = entry
        for written in self.written_readings.values():
            try:
                self._checked(written)
            except ContentError as problem:
                self.problems.append(problem)
        return entries

    @cached_property
    def as_written(self) -> Entries:
        """Every entry that is not imported, unchecked: a trigger may name any of them."""
        entries: Entries = {}
        for kind in self._kinds:
            for path, document in self._files:
                for number, table in enumerate(tables(document.get(kind, [])), 1):
                    try:
                        value = self.read_table(kind, table, entries)
                    except (Refused, ValueError) as bad:
                        label = entry_label(kind, number, table)
                        self.problems.append(ContentError(path, bad, label))
                    else:
                        entry = LibraryEntry.of(kind, value, path, self.system)
                        entries[entry_key(kind, entry.name)] = entry
        return entries

    @property
    def _kinds(self) -> list[str]:
        # Parts come first, since a stat block may name one in place of spelling it out.
        return [*self.system.parts, *STAT_BLOCKS, "party"]

    @cached_property
    def _files(self) -> list[tuple[Path, dict[str, Any]]]:
        """The files that are not encounters. Any unknown kind of entry in them is a problem."""
        kinds = [*self._kinds, readings.KIND]
        every = documents(self.system.id, self.folder, self.problems, self.further)
        files = [(path, document) for path, document in every if "title" not in document]
        for path, document in files:
            for stray in document.keys() - kinds:
                problem = f"There is no kind of entry called “{stray}”.{advice(stray, kinds)}"
                self.problems.append(ContentError(path, problem))
        return files

    @cached_property
    def _imported(self) -> Entries:
        """Every imported stat block, as the index lists it."""
        if not self.folder:
            return {}
        entries = {}
        listing = imported.listing(self.folder, self.system, self.read_imported, self.problems)
        for path, (kind, name, level, role) in listing:
            read = cache(partial(self._read_and_check_file, path))
            entry = LibraryEntry(kind, name, path, level=level, role=role, read=read)
            entries[entry_key(kind, name)] = entry
        return entries

    def interpret(self, kind: str, table: object) -> Any:
        """Return the value of an entry's table, which may name the library's parts."""
        value = self.read_table(kind, table, self.as_written)
        self.check_triggers(value)
        return value

    def check_triggers(self, value: object) -> None:
        """Refuse the first mistake in a stat block's triggers and modifiers."""
        if isinstance(value, StatBlock):
            check_stat_block(self.system, value, _Names(self.system, self._stat_block_names))

    def stat_blocks(self) -> list[LibraryEntry]:
        """Return every hero and foe, unchecked."""
        every = self._imported | self.as_written
        return [entry for entry in every.values() if entry.kind in STAT_BLOCKS]

    def _stat_block_names(self) -> list[str]:
        return [entry.name for entry in self.stat_blocks()]

    def _read_and_check_file(self, path: Path) -> Any:
        sheet = self.read_imported(path)
        try:
            self.check_triggers(sheet)
        except Refused as bad:
            raise ContentError(path, bad) from None
        return sheet

    def read_imported(self, path: Path) -> Any:
        """Return the one stat block of an imported file, unchecked. Raises ContentError."""
        document = read_document(path)
        kind = "hero" if "hero" in document else "foe"
        try:
            (table,) = tables(document.get(kind, []))
            return self.read_table(kind, table, self.as_written)
        except Refused as bad:
            raise ContentError(path, bad) from None
        except ValueError:
            problem = "An imported file holds one stat block, each field once."
            raise ContentError(path, problem) from None

    def read_table(self, kind: str, table: object, known: Entries) -> object:
        """Return a table's value, unchecked. The parts that it names come from `known`."""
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


@frozen
class _Names:
    """A library as a check of triggers sees it: every name is there, with a blank stat block.

    Nothing is read, so creatures that summon each other do not check each other for ever.
    """

    system: System
    listing: Callable[[], list[str]]

    def names(self, kinds: Sequence[str]) -> list[str]:
        return self.listing()

    def fetch(self, kinds: Sequence[str], name: str) -> Any:
        return self.system.sheet(name=pick(name, self.listing(), "stat block"))

    def muster(self, party: str) -> Muster:
        raise Refused("A trigger cannot bring in a party.")


def has_word(name: str, word: str) -> bool:
    """Return whether a name holds the whole word: "goblin" is in no Hobgoblin's."""
    return f" {fold(word)} " in f" {fold(name)} "


def entry_key(kind: str, name: str) -> tuple[str, str]:
    """Return an entry's key. `add` takes heroes and foes alike, so they share their names."""
    if kind in STAT_BLOCKS:
        return "foe", fold(name)
    return kind, fold(name)


def _named(kind: str, piece: object, known: Entries) -> object:
    """Return the part that a piece names, or the piece itself if it is spelt out."""
    if not isinstance(piece, str):
        return piece
    key = entry_key(kind, piece)
    if key in known:
        return known[key].value
    names = [entry.name for entry in known.values() if entry.kind == kind]
    raise BadField(f"There is no {kind} called “{piece}”.{advice(piece, names)}")


def entry_label(kind: str, number: int, table: object) -> str:
    """Return what a problem calls an entry: its kind, and its name or else its number."""
    if isinstance(table, dict):
        for key, value in table.items():
            if fold(key) == "name":
                return f"{kind} {value}"
    return f"{kind} {number}"
