"""Deleting a file of Fracas's folder so that it can be brought back, even after a restart.

Each deletion has a numbered folder in `deleted/`, in which the file lies under its old path:
`deleted/3/fights/ford-1.toml`. So no list has to be kept in step with the files.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from fracas.app.home.folders import deleted_folder, free_paths, home
from fracas.content.files.documents import ContentError
from fracas.rules.core.basics.frozen import frozen


@frozen
class DeletedFile:
    """A file that lies at `path`, and was at `origin`. The latest has the highest `number`."""

    number: int
    path: Path
    origin: Path


def deleted_files() -> list[DeletedFile]:
    """Return all that can be brought back, the latest first."""
    files = []
    for number in sorted(_numbers(), reverse=True):
        root = deleted_folder() / str(number)
        for folder, _, names in os.walk(root):
            paths = [Path(folder, name) for name in names if not name.startswith(".")]
            files += [DeletedFile(number, path, home() / path.relative_to(root)) for path in paths]
    return files


def delete(path: Path) -> None:
    """Move a file of Fracas's folder among the deleted, or raise ContentError and leave it."""
    try:
        deleted_folder().mkdir(exist_ok=True)
        _move(path, _new_folder() / path.relative_to(home()))
    except OSError as error:
        raise ContentError(path, f"It cannot be deleted: {error.strerror}.") from None


def restore(file: DeletedFile) -> Path:
    """Put a file back, beside any that has taken its place, and return where it is."""
    place = file.origin
    if os.path.lexists(place):
        place = next(free_paths(place.parent, place.stem.rstrip("0123456789")))
    try:
        _move(file.path, place)
    except OSError as error:
        raise ContentError(file.path, f"It cannot be brought back: {error.strerror}.") from None
    with suppress(OSError):
        os.removedirs(file.path.parent)  # It removes only folders that are empty.
    return place


def _numbers() -> list[int]:
    try:
        return [int(each.name) for each in deleted_folder().iterdir() if each.name.isdecimal()]
    except OSError:
        return []


def _new_folder() -> Path:
    """Make and return the folder for one more deletion."""
    number = max(_numbers(), default=0)
    while True:
        number += 1
        with suppress(FileExistsError):  # Another Fracas has just taken that number.
            (deleted_folder() / str(number)).mkdir()
            return deleted_folder() / str(number)


def _move(source: Path, target: Path) -> None:
    """Move a file with its date, even to another disk. A link is moved, and not what it names."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        shutil.move(source, target)
    except OSError:
        # A move that fails halfway may have left a copy.
        if os.path.lexists(source):
            target.unlink(missing_ok=True)
        raise
