"""A folder of game files, each of which is a system."""

from collections.abc import Callable
from pathlib import Path

from fracas.content.files.documents import SHIPPED, ContentError, read_document
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.words import advice, fold
from fracas.rules.core.system import System
from fracas.rules.systems import SYSTEMS, system_ids, system_named

FOLDER = "games"


class GameFiles:
    """The systems in a folder, where `ID.toml` is the one with that id."""

    def __init__(self, folder: Callable[[], Path]) -> None:
        self._folder = folder
        # The games that are being read, each waiting for the one that it is like.
        self._reading: list[str] = []

    def paths(self) -> dict[str, Path]:
        """Return each game's file, by its id."""
        files = sorted(self._folder().glob("[!.]*.[tT][oO][mM][lL]"), reverse=True)
        return {fold(path.stem): path for path in files}

    def ids(self) -> list[str]:
        """Return the ids of the games, without reading any."""
        return list(self.paths())

    def system(self, system_id: str) -> System:
        """Return a game's system, or raise Refused with the file and the key that is wrong."""
        path = self.paths()[system_id]
        try:
            return self.read(system_id, path)
        except ContentError as problem:
            raise Refused(str(problem)) from None

    def read(self, system_id: str, path: Path) -> System:
        """Return the system in a file, or raise ContentError."""
        from fracas.rules.games.reading import read_game

        table = read_document(path)
        self._reading.append(system_id)
        try:
            like = self._game_named(fold(str(table.pop("like", ""))))
            return read_game(system_id, table, like.definition if like else {})
        except Refused as mistake:
            raise ContentError(path, mistake) from None
        finally:
            self._reading.pop()

    def _game_named(self, name: str) -> System | None:
        """Return the game that another is like, if it names one."""
        if not name:
            return None
        if name in self._reading:
            circle = " is like ".join([*self._reading[self._reading.index(name) :], name])
            raise BadField(f"A game cannot be like itself, and {circle}.", ("like",))
        games = [each for each in system_ids() if each not in SYSTEMS]
        if name not in games:
            raise BadField(
                f"There is no game file called “{name}”.{advice(name, games)}", ("like",)
            )
        return system_named(name)


SHIPPED_GAMES = GameFiles(lambda: SHIPPED / FOLDER)
