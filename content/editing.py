"""Changing the GM's library."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from fracas.content import readings
from fracas.content.catalogue import STAT_BLOCKS, Catalogue, LibraryEntry
from fracas.content.files.changes import changed, name_in
from fracas.content.files.documents import file_stem, tables, with_plain_keys
from fracas.content.files.writing import Section, revise_sections, write_document
from fracas.content.readings import OwnReading
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold


def table_of(value: Any) -> dict[str, Any]:
    """Return an entry as it stands in a file, where its heading says whether it is a hero."""
    table = {"name": value.name, **fields.write(value)}
    table.pop("hero", None)
    return table


def entry_named(library: Catalogue, kind: str, name: str) -> LibraryEntry | None:
    """Return the entry with that name, if any. Heroes and foes share their names."""
    kinds = STAT_BLOCKS if kind in STAT_BLOCKS else (kind,)
    for entry in library.entries(kinds):
        if fold(entry.name) == fold(name):
            return entry
    return None


def free_name(library: Catalogue, kind: str, name: str) -> str:
    """Return the name, with a number after it if an entry already has it."""
    candidate = name
    number = 1
    while entry_named(library, kind, candidate):
        number += 1
        candidate = f"{name[:70]} ({number})"
    return candidate


def keep(library: Catalogue, kind: str, value: Any, instead_of: str = "") -> Path:
    """Store an entry over the GM's own of that name, or of `instead_of`, and return its path.

    What we ship is only overruled. In the GM's file, only the fields that differ are touched.
    """
    assert library.folder is not None
    old = entry_named(library, kind, instead_of or value.name)
    if old and old.path.is_relative_to(library.folder):
        path = old.path
    else:
        path = library.folder / library.system.id / f"{kind}-{file_stem(value.name)}.toml"
    if os.path.lexists(path):
        revise_sections(path, partial(_put, library, kind, value, old))
    else:
        write_document(path, {kind: [table_of(value)]})
    library.forget()
    return path


def keep_reading(library: Catalogue, reading: OwnReading) -> None:
    """Store the GM's reading of a feature, in place of any that it had."""
    _replace_reading(library, reading.creature, reading.feature, [reading.table()])


def drop_reading(library: Catalogue, creature: str, feature: str) -> None:
    """Take away the GM's reading of a feature, so that Fracas reads it again."""
    _replace_reading(library, creature, feature, [])


def _replace_reading(library: Catalogue, creature: str, feature: str, new: list[Any]) -> None:
    assert library.folder is not None
    subject = (fold(creature), fold(feature))
    old = library.written_readings.get(subject)
    path = old.path if old else library.folder / library.system.id / "readings.toml"
    if os.path.lexists(path):
        revise_sections(path, partial(_put_reading, subject, new))
    elif new:
        write_document(path, {readings.KIND: new})
    library.forget()


def _put_reading(subject: tuple[str, str], new: list[Any], sections: list[Section]) -> None:
    """Put the new table, if any, where the subject's first stands, and take its others away."""
    for section, key in list(_lists_of(sections, readings.KIND)):
        for table in tables(section[key]):
            if readings.subject_of(table) == subject:
                _replace(section, key, table, new)
                new = []
    for table in new:
        _append(sections, readings.KIND, table)


def _put(
    library: Catalogue, kind: str, value: Any, old: LibraryEntry | None, sections: list[Section]
) -> None:
    """Put the entry into a file's sections, where the old one stands or else at the end."""
    places = list(_places(sections, old)) if old else []
    if old and places and old.kind == kind:
        # Of entries that share a name, the last is the one in use.
        section, key, written = places.pop()
        _replace(section, key, written, [_revised(library, old, written, value)])
    else:
        _append(sections, kind, table_of(value))
    for section, key, written in places:
        _replace(section, key, written, [])


def _places(sections: list[Section], entry: LibraryEntry) -> Iterator[tuple[Section, str, Any]]:
    """Yield each table that has the entry's kind and name, with its section and its key there."""
    for section, key in _lists_of(sections, entry.kind):
        for table in tables(section[key]):
            if name_in(table) == fold(entry.name):
                yield section, key, table


def _lists_of(sections: list[Section], kind: str) -> Iterator[tuple[Section, str]]:
    for section in sections:
        for key in section:
            if fields.key(key) == kind:
                yield section, key


def _revised(library: Catalogue, old: LibraryEntry, written: Any, value: Any) -> Any:
    """Return the table with the GM's own spelling, wherever that still gives the value."""
    table = changed(written, table_of(old.value), table_of(value))
    with suppress(Refused, ValueError):
        if library.interpret(old.kind, table) == value:
            return table
    # One field's default can follow from another's, so every field is spelt out.
    return changed(written, with_plain_keys(written), table_of(value))


def _replace(section: Section, key: str, written: Any, replacements: list[Any]) -> None:
    entries = []
    for table in tables(section[key]):
        if table is written:
            entries += replacements
        else:
            entries.append(table)
    if not entries:
        del section[key]
    elif isinstance(section[key], list):
        section[key] = entries
    else:
        section[key] = entries[0]


def _append(sections: list[Section], kind: str, table: dict[str, Any]) -> None:
    lists = list(_lists_of(sections, kind))
    if lists:
        section, key = lists[-1]
        section[key] = [*tables(section[key]), table]
    else:
        sections[-1][kind] = [table]
