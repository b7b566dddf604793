"""Which fight is being played, and following it from another program."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from fracas.app.home.folders import home
from fracas.app.reports.snapshot import Snapshot
from fracas.saves.disk import real_path, write_file
from fracas.saves.errors import InUse, SaveError
from fracas.saves.lock import SaveLock
from fracas.saves.reading import load

if TYPE_CHECKING:
    from fracas.app.reports.players import View

# How often a follower looks at the save.
POLL_SECONDS = 0.02


def _pointer() -> Path:
    """Return the file that holds the path of the fight that is being played."""
    return home() / "playing.txt"


class Spotlight:
    """Marks a fight as the one that is being played.

    The first Fracas to do so keeps the mark until it lets go, so that a fight which is prepared in
    another window is not shown to the players.
    """

    def __init__(self) -> None:
        self._lock = SaveLock(_pointer())

    def turn_to(self, save: Path) -> None:
        """Mark that fight, unless another Fracas has marked one or the mark cannot be written."""
        with suppress(InUse, OSError):
            home().mkdir(parents=True, exist_ok=True)
            self._lock.hold()
            write_file(_pointer(), os.fsencode(real_path(save)), durable=False)

    def release(self) -> None:
        """Let another Fracas mark its fight. Until one does, the players still see this one."""
        self._lock.release()


class Follower:
    """Keeps the players' view of one save up to date, or of whichever fight is being played."""

    def __init__(self, save: Path | None) -> None:
        """Begin to follow. Raises SaveError if a save is named and cannot be read."""
        self.save = save
        self.view: View | None = None
        self._stamp: tuple[object, ...] = ()
        if save:
            load(save)

    @property
    def is_behind(self) -> bool:
        """Whether the fight has changed since it was last read."""
        return self._current_stamp() != self._stamp

    def catch_up(self) -> None:
        """Read the fight again. If that fails, the last good view stays."""
        from fracas.app.reports import players  # The GM's app does without it.

        self._stamp = self._current_stamp()
        snapshot = self.read()
        if snapshot:
            self.view = players.view(snapshot)

    def read(self) -> Snapshot | None:
        """Return the fight as it is on the disk, or None if there is none that can be read."""
        try:
            saved = load(self._path())
        except (SaveError, OSError):
            return None
        return Snapshot.of(saved.system, saved.history)

    def _path(self) -> Path:
        return self.save or Path(os.fsdecode(_pointer().read_bytes()))

    def _current_stamp(self) -> tuple[object, ...]:
        """Return values that change whenever the fight does."""
        try:
            path = self._path()
            status = path.stat()
        except OSError:
            return ()
        return path, status.st_ino, status.st_mtime_ns, status.st_size
