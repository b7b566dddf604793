"""Changing the GM's library."""

from itertools import count
from pathlib import Path
from typing import Any

from fracas.content.documents import ContentError, file_stem, read_document, tables
from fracas.content.library import STAT_BLOCKS, Entry, Library
from fracas.content.writing import write_document
from fracas.rules.core import fields
from fracas.rules.core.words import fold


def table_of(value: Any) -> dict[str, Any]:
    """As it stands in a file, where its heading says whether it is a hero."""
    return {key: each for key, each in {"name": value.name, **fields.write(value)}.items() if key != "hero"}


def entry_named(library: Library, kind: str, name: str) -> Entry | None:
    among = library.entries(STAT_BLOCKS if kind in STAT_BLOCKS else [kind])
    return next((each for each in among if fold(each.name) == fold(name)), None)


def free_name(library: Library, kind: str, name: str) -> str:
    names = (f"{name[:70]} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if entry_named(library, kind, each) is None)


def keep(library: Library, kind: str, value: Any, instead_of: str = "") -> Path:
    """Stores an entry in place of the GM's own of that name, or of `instead_of`. What we ship is only overruled."""
    assert library.folder is not None
    old = entry_named(library, kind, instead_of or value.name)
    if old and old.path.is_relative_to(library.folder):
        path = old.path
    else:
        path = library.folder / library.system.id / f"{kind}-{file_stem(value.name)}.toml"
    document = read_document(path) if path.exists() else {}
    if old and old.kind in document:
        document[old.kind] = [each for each in tables(document[old.kind]) if _name_in(each, path) != fold(old.name)]
    document[kind] = [*tables(document.get(kind, [])), table_of(value)]
    write_document(path, {key: each for key, each in document.items() if each != []})
    library.forget()
    return path


def _name_in(table: object, path: Path) -> str:
    if not isinstance(table, dict):
        raise ContentError(path, "One of its entries is not a table of fields.")
    return next((fold(str(each)) for key, each in table.items() if fields.key(key) == "name"), "")
