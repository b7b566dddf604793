"""The lock that gives a save one writer at a time."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from fracas.saves.disk import real_path, remove_drafts
from fracas.saves.errors import InUse

if TYPE_CHECKING:
    from filelock import BaseFileLock

_IN_USE = (
    "Another Fracas is playing this fight. "
    "Close it, or watch with `fracas view` or `fracas replay`."
)


class SaveLock:
    """A lock on `.NAME.lock`. The operating system holds it, so a process that dies lets go."""

    def __init__(self, save: Path) -> None:
        self._save = save
        self._lock: BaseFileLock | None = None
        self._locked_file: os.stat_result | None = None

    def hold(self) -> None:
        """Take the lock, or take it again if its file has gone. Raises InUse or OSError."""
        from filelock import FileLock  # It imports asyncio, which readers need not wait for.

        target = real_path(self._save)
        path = target.with_name(f".{target.name}.lock")
        if self._holds(path):
            return
        self.release()
        lock = FileLock(path, timeout=0, thread_local=False)
        try:
            lock.acquire()
        except TimeoutError:
            raise InUse(self._save, _IN_USE) from None
        self._lock = lock
        self._locked_file = path.stat()
        remove_drafts(target)

    def release(self) -> None:
        """Let go of the lock, if it is held."""
        if self._lock is not None:
            self._lock.release()
        self._lock = None
        self._locked_file = None

    def _holds(self, path: Path) -> bool:
        """Return whether that is the very file we locked: a deleted one keeps nobody out."""
        if self._locked_file is None:
            return False
        try:
            return os.path.samestat(path.stat(), self._locked_file)
        except FileNotFoundError:
            return False
