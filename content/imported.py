"""Imported stat blocks: a file each, and an index that lists them without reading any."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli
import tomli_w

from fracas.content.files.documents import (
    ContentError,
    explained,
    file_stem,
    read_document,
    read_text,
    toml_files,
)
from fracas.content.files.writing import revise_document, write_text
from fracas.rules.core import fields
from fracas.rules.core.system import System
from fracas.rules.systems import system_named

FOLDER = "imported"
_INDEX = ".index.json"
# A stat block's kind, name, level and role.
Listed = tuple[str, str, str, str]


def _kind(sheet: Any) -> str:
    return "hero" if sheet.hero else "foe"


def _listed(system: System, sheet: Any) -> list[str]:
    """Return what the index says of a stat block, in the order of `Listed`."""
    level, role = system.level_and_role(sheet)
    return [_kind(sheet), sheet.name, level, role]


def _stamp(path: Path) -> list[int]:
    """Return numbers that change whenever the file does."""
    with explained(path):
        status = path.stat()
    return [status.st_mtime_ns, status.st_size]


def _index(folder: Path) -> dict[str, Any]:
    """Return each file's stamp and listing, by name. An index that cannot be read is empty."""
    try:
        index = json.loads((folder / _INDEX).read_text("utf-8"))
    except (OSError, ValueError):
        return {}
    return index if isinstance(index, dict) else {}


def _write_index(folder: Path, index: dict[str, Any]) -> None:
    if index != _index(folder):
        with suppress(ContentError):
            write_text(folder / _INDEX, json.dumps(index), durable=False)


def listing(
    library: Path, system: System, read: Callable[[Path], Any], problems: list[ContentError]
) -> list[tuple[Path, Listed]]:
    """Return each imported file with its listing. Only changed and added files are read."""
    folder = library / system.id / FOLDER
    known = _index(folder)
    index = {}
    found = []
    for path in toml_files(folder):
        name = path.relative_to(folder).as_posix()
        try:
            stamp = _stamp(path)
            if name in known and known[name][0] == stamp:
                listed = known[name][1]
            else:
                listed = _listed(system, read(path))
        except ContentError as problem:
            problems.append(problem)
            continue
        index[name] = [stamp, listed]
        found.append((path, tuple(listed)))
    _write_index(folder, index)
    return found


def _import_again(path: Path, text: str) -> bool:
    """Bring a file up to date, with any comments that the GM gave it. Return whether it changed."""
    try:
        if read_text(path) == text:
            return False
        old = read_document(path)
    except ContentError:
        write_text(path, text, durable=False)
        return True
    document = tomli.loads(text)
    if old != document:
        revise_document(path, lambda _: document, durable=False)
    return old != document


class Store:
    """Writes one system's imported stat blocks. Close it to write their index."""

    def __init__(self, library: Path, system_id: str) -> None:
        self._system = system_named(system_id)
        self._folder = library / system_id / FOLDER
        self._index = _index(self._folder)

    def path(self, name: str) -> Path:
        """Return the file for the stat block of that name."""
        return self._folder / f"{file_stem(name)}.toml"

    def put(self, sheet: Any) -> bool:
        """Store a stat block, and return whether anything changed."""
        path = self.path(sheet.name)
        table = fields.write(sheet)
        table.pop("hero", None)
        text = tomli_w.dumps({_kind(sheet): [table]})
        if not os.path.lexists(path):
            write_text(path, text, durable=False)
        elif not _import_again(path, text):
            return False
        self._index[path.name] = [_stamp(path), _listed(self._system, sheet)]
        return True

    def close(self) -> None:
        """Write the index."""
        _write_index(self._folder, self._index)
