"""The stat blocks that an encounter file holds itself, which count in that encounter only."""

from functools import cached_property
from pathlib import Path
from typing import Any

from fracas.content.catalogue import Entries, LibraryEntry, entry_key, entry_label
from fracas.content.files.documents import ContentError, tables, with_plain_keys
from fracas.content.library import Library
from fracas.content.readings import OwnReading, with_own_readings
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.words import fold
from fracas.rules.core.fields import Name
from fracas.rules.core.state.party import Muster


class EncounterLibrary(Library):
    """The GM's library, with an encounter's own creatures in place of any of the same names."""

    def __init__(self, base: Library, path: Path, creatures: object) -> None:
        """Read the entries of `creatures`, or raise ContentError."""
        super().__init__(base.system, base.folder, base.further)
        self.base = base
        self.creatures = creatures
        self.own: list[LibraryEntry] = []
        self._only_shown: dict[str, tuple[str, ...]] = {}
        library_entries = dict(base.as_written)
        for number, table in enumerate(tables(creatures or []), 1):
            try:
                self.own.append(self._own_entry(path, table, library_entries))
            except (Refused, ValueError) as bad:
                raise ContentError(path, bad, entry_label("creatures", number, table)) from None
        # Only now are all the names known that a trigger may bring in.
        for entry in self.own:
            try:
                self.check_triggers(entry.value)
            except Refused as bad:
                raise ContentError(path, bad, f"creatures {entry.name}") from None

    def _own_entry(self, path: Path, written: object, known: Entries) -> LibraryEntry:
        if not isinstance(written, dict):
            raise BadField("This takes a table of fields.")
        table = with_plain_keys(written)
        kind = "hero" if fields.read(bool, table.pop("hero", False)) else "foe"
        only_shown = fields.reader(tuple[Name, ...])(table.pop("only_shown", []))
        entry = LibraryEntry.of(kind, self.read_table(kind, table, known), path, self.system)
        if fold(entry.name) in self._only_shown:
            raise BadField("This is given twice.")
        self._only_shown[fold(entry.name)] = only_shown
        return entry

    @cached_property
    def as_written(self) -> Entries:
        """The library's entries, and the encounter's own."""
        own = {entry_key(entry.kind, entry.name): entry for entry in self.own}
        return self.base.as_written | own

    def own_readings(self, entry: LibraryEntry) -> list[OwnReading]:
        """Return a stat block's readings. The GM's own are not meant for the encounter's."""
        if fold(entry.name) not in self._only_shown:
            return self.base.own_readings(entry)
        features = self._only_shown[fold(entry.name)]
        return [OwnReading(creature=entry.name, feature=each, only_shown=True) for each in features]

    def muster(self, party: str) -> Muster:
        """Return a party of the GM's, with none of its heroes replaced."""
        return self.base.muster(party)

    @cached_property
    def differing(self) -> list[str]:
        """The names of its own creatures for which the library has another stat block."""
        in_library = {fold(entry.name): entry for entry in self.base.stat_blocks()}
        names = []
        for entry in self.own:
            namesake = in_library.get(fold(entry.name))
            if namesake and not self._is_same(entry, namesake):
                names.append(entry.name)
        return names

    def _is_same(self, own: LibraryEntry, namesake: LibraryEntry) -> bool:
        try:
            return creature_table(self, own) == creature_table(self.base, namesake)
        except ContentError:
            return False


def with_creatures(library: Library, path: Path, creatures: object) -> Library:
    """Return the library as an encounter with these `creatures` sees it. Raises ContentError."""
    if isinstance(library, EncounterLibrary):
        if library.creatures == creatures:
            return library
        library = library.base
    return EncounterLibrary(library, path, creatures) if creatures else library


def without_creatures(library: Library) -> Library:
    """Return the GM's library itself."""
    return library.base if isinstance(library, EncounterLibrary) else library


def creature_table(library: Library, entry: LibraryEntry) -> dict[str, Any]:
    """Return an entry of `creatures`: a stat block with all that it takes from its library."""
    readings = library.own_readings(entry)
    sheet = with_own_readings(library.completed(entry), readings)
    table = {"name": sheet.name, **fields.write(sheet)}
    only_shown = [each.feature for each in readings if each.only_shown]
    if only_shown:
        table["only_shown"] = only_shown
    return table
