"""Imported stat blocks: a file each, and an index, so that hundreds can be listed without reading any."""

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
    toml_files,
)
from fracas.content.files.writing import revise_document, write_text
from fracas.rules.core import fields

FOLDER = "imported"
_INDEX = ".index.json"
# A stat block's kind, name, level and role.
Listed = tuple[str, str, str, str]


def facets(value: Any) -> tuple[str, str]:
    """Its level or Tier, and its role, in whatever fields its system keeps them."""
    role = "hero" if getattr(value, "hero", False) else getattr(value, "role", "")
    level = (
        getattr(value, "level", "") if role == "hero" or not hasattr(value, "tier") else value.tier
    )
    return str(level or getattr(value, "tier", level)), role if isinstance(role, str) else " ".join(
        role
    )


def _listed(sheet: Any) -> Listed:
    return "hero" if sheet.hero else "foe", sheet.name, *facets(sheet)


def _stamp(path: Path) -> list[int]:
    with explained(path):
        status = path.stat()
    return [status.st_mtime_ns, status.st_size]


def _index(folder: Path) -> dict[str, Any]:
    """It is only a cache: one that cannot be read is made again."""
    with suppress(OSError, ValueError):
        if isinstance(index := json.loads((folder / _INDEX).read_text("utf-8")), dict):
            return index
    return {}


def _write_index(folder: Path, index: dict[str, Any]) -> None:
    if index != _index(folder):
        with suppress(ContentError):
            write_text(folder / _INDEX, json.dumps(index), durable=False)


def listing(
    library: Path, system_id: str, read: Callable[[Path], Any], problems: list[ContentError]
) -> list[tuple[Path, Listed]]:
    """A file that the GM has changed or added is read again."""
    folder, index = library / system_id / FOLDER, dict[str, Any]()
    known = _index(folder)
    paths = {path.relative_to(folder).as_posix(): path for path in toml_files(folder)}
    for name, path in paths.items():
        try:
            stamp = _stamp(path)
            index[name] = (
                known[name]
                if known.get(name, [None])[0] == stamp
                else [stamp, list(_listed(read(path)))]
            )
        except ContentError as problem:
            problems.append(problem)
    _write_index(folder, index)
    return [(paths[name], tuple(listed)) for name, (_, listed) in index.items()]


def _import_again(path: Path, text: str) -> bool:
    """Bring a file up to date, with any comments that the GM gave it. Return whether it changed."""
    document = tomli.loads(text)
    try:
        old = read_document(path)
    except ContentError:
        write_text(path, text, durable=False)
        return True
    if old != document:
        revise_document(path, lambda _: document, durable=False)
    return old != document


class Store:
    def __init__(self, library: Path, system_id: str) -> None:
        self._folder = library / system_id / FOLDER
        self._index = _index(self._folder)

    def path(self, name: str) -> Path:
        return self._folder / f"{file_stem(name)}.toml"

    def put(self, sheet: Any) -> bool:
        """Whether anything changed."""
        table, path, listed = fields.write(sheet), self.path(sheet.name), _listed(sheet)
        table.pop("hero", None)
        text = tomli_w.dumps({listed[0]: [table]})
        if not os.path.lexists(path):
            write_text(path, text, durable=False)
        elif not _import_again(path, text):
            return False
        self._index[path.name] = [_stamp(path), list(listed)]
        return True

    def close(self) -> None:
        _write_index(self._folder, self._index)
