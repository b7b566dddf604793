"""A folder of game files, each of which is a system."""

import os
from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path
from typing import Any

from fracas.content import imported
from fracas.content.files.documents import SHIPPED, ContentError, explained, read_document
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold
from fracas.rules.core.system import System
from fracas.rules.systems import SYSTEMS, require_usable_id

FOLDER = "games"


@frozen
class _Reading:
    """What a file held when it had that stamp."""

    stamp: tuple[int, ...]
    table: dict[str, Any]
    like: str
    # The system made from it, by the system that it is like, which may change by itself.
    systems: dict[System | None, System]


class GameFiles:
    """The systems in a folder, where `ID.toml` is the one with that id."""

    def __init__(
        self, folder: Callable[[], Path], taken: Callable[[], Collection[str]] = tuple
    ) -> None:
        """Follow a folder. `taken` gives the ids of further systems, which no file may have."""
        self._folder = folder
        self._taken = taken
        self._readings: dict[Path, _Reading] = {}

    @property
    def folder(self) -> Path:
        """The folder, which need not exist."""
        return self._folder()

    def paths(self) -> dict[str, Path]:
        """Return each game's file, by its id. A file with no usable id is left out."""
        return self._listing([])

    def ids(self) -> list[str]:
        """Return the ids of the games, without reading any."""
        return list(self.paths())

    def left_out(self) -> list[str]:
        """Return a line for each file whose name cannot be a game's id."""
        problems: list[str] = []
        self._listing(problems)
        return problems

    def system(self, system_id: str) -> System:
        """Return a game's system, or raise Refused with the file and the key that is wrong."""
        try:
            return self.read(system_id, self.paths()[system_id])
        except ContentError as problem:
            raise Refused(str(problem)) from None

    def check(self, path: Path) -> System:
        """Return the system in a file that may lie anywhere, or raise ContentError."""
        beside = {} if path.parent != self.folder else self.paths()
        try:
            self.require_free_id(fold(path.stem), beside, path)
        except Refused as refusal:
            raise ContentError(path, f"{refusal} Rename the file.") from None
        return self.read(fold(path.stem), path)

    def require_free_id(self, system_id: str, games: dict[str, Path], path: Path) -> None:
        """Raise Refused unless the game at that path can have the id, beside those games."""
        require_usable_id(system_id)
        if system_id == imported.FOLDER:
            raise Refused(f"“{system_id}” cannot be a game's id, since the library uses that name.")
        if system_id in (*SYSTEMS, *SHIPPED_GAMES.ids(), *self._taken()):
            raise Refused(f"Another game already has the id “{system_id}”.")
        if games.get(system_id, path) != path:
            raise Refused(f"{games[system_id].name} already has the id “{system_id}”.")

    def read(self, system_id: str, path: Path, waiting: tuple[str, ...] = ()) -> System:
        """Return the system in a file, or raise ContentError.

        `waiting` holds the games that are being read, each of which is like the next.
        """
        from fracas.rules.games.reading import read_game

        reading = self._reading_of(path)
        try:
            like = self._game_named(reading.like, (*waiting, system_id), path.parent)
            if like not in reading.systems:
                definition = like.definition if like else {}
                reading.systems[like] = read_game(system_id, reading.table, definition)
        except Refused as mistake:
            raise ContentError(path, mistake) from None
        return reading.systems[like]

    def _listing(self, problems: list[str]) -> dict[str, Path]:
        games: dict[str, Path] = {}
        for path in _files_in(self.folder):
            try:
                self.require_free_id(fold(path.stem), games, path)
            except Refused as refusal:
                problems.append(str(ContentError(path, f"{refusal} Rename the file.")))
            else:
                games[fold(path.stem)] = path
        return games

    def _reading_of(self, path: Path) -> _Reading:
        """Return what a file holds, reading it only if it has changed since the last time."""
        with explained(path):
            status = path.stat()
        stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if path not in self._readings or self._readings[path].stamp != stamp:
            table = read_document(path)
            like = fold(str(table.pop("like", "")))
            self._readings[path] = _Reading(stamp, table, like, systems={})
        return self._readings[path]

    def _game_named(self, name: str, waiting: tuple[str, ...], folder: Path) -> System | None:
        """Return the game that a file in that folder is like, if it names one."""
        if not name:
            return None
        if name in waiting:
            circle = " is like ".join([*waiting[waiting.index(name) :], name])
            raise BadField(f"A game cannot be like itself, and {circle}.", ("like",))
        if name in SHIPPED_GAMES.paths():
            return SHIPPED_GAMES.read(name, SHIPPED_GAMES.paths()[name], waiting)
        games = self.paths() | GameFiles(lambda: folder).paths()
        if name not in games:
            others = [each for each in (*SHIPPED_GAMES.ids(), *games) if each not in waiting]
            suggestion = advice(name, others)
            raise BadField(f"There is no game file called “{name}”.{suggestion}", ("like",))
        return self.read(name, games[name], waiting)


def _files_in(folder: Path) -> list[Path]:
    """Return the TOML files of a folder, sorted. A folder that cannot be listed has none."""
    _, _, names = next(os.walk(folder), ("", [], []))
    names = [name for name in names if name.lower().endswith(".toml")]
    return [folder / name for name in sorted(names) if not name.startswith(".")]


class _ShippedGames(GameFiles):
    """The game files that come with Fracas, the simplest first."""

    def paths(self) -> dict[str, Path]:
        return self._paths

    def left_out(self) -> list[str]:
        return []

    @cached_property
    def _paths(self) -> dict[str, Path]:
        # Backwards by name, so that `plain` comes before `fifth`.
        return {path.stem: path for path in reversed(_files_in(self.folder))}


SHIPPED_GAMES: GameFiles = _ShippedGames(lambda: SHIPPED / FOLDER)
