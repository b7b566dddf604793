"""The one writer of a save: it holds the lock, and replaces the file atomically."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from fracas.rules.core import fields
from fracas.rules.core.history import History
from fracas.rules.core.system import System
from fracas.saves.checkpoint import Checkpoint
from fracas.saves.errors import InUse, SaveError
from fracas.saves.format import VERSION, Head, head_text, step_text
from fracas.saves.reading import Saved, load, read_head


class SaveFile:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # It imports asyncio, which readers need not wait for.

        self.path = path
        self._target = path.resolve()
        # The operating system holds this lock, so a process that dies lets go of it.
        self._lock = FileLock(self._beside("lock"), timeout=0, thread_local=False)
        # Why a fight that has just been opened will not be saved, if that is known already.
        self.unwritable: SaveError | None = None
        self._id = ""
        self._steps = bytearray()
        self._written = 0
        self._checkpoint = Checkpoint()
        self._as_opened: tuple[int, int] | None = None

    def create(self, system: System, history: History, fight_id: str = "") -> None:
        """Begins the file. It never overwrites another."""
        self._id = fight_id or os.urandom(8).hex()
        try:
            self.write(system, history)
        except SaveError:
            self.close()
            raise

    def open(self) -> Saved:
        """In a folder that cannot be written to the fight still opens, and `unwritable` says what is wrong."""
        try:
            read_head(self.path)  # No lock is left beside what is not a fight.
            self._try_lock()
            self._as_opened = self._signature()
            saved = load(self.path)
        except SaveError:
            self.close()
            raise
        self._id = saved.id
        self._steps = bytearray(saved.text.encode())
        self._written = len(saved.history.steps) if saved.text else 0
        self._checkpoint = saved.checkpoint
        return saved

    @property
    def id(self) -> str:
        return self._id

    def write(self, system: System, history: History) -> None:
        for number in range(self._written + 1, history.next_number):
            self._steps += step_text(history.steps[number]).encode()
        self._written = len(history.steps)
        self._checkpoint = self._checkpoint.kept_up(history, self._steps)
        state = history.state
        head = Head(
            format=VERSION,
            id=self._id,
            system=system.id,
            title=state.title,
            round=state.round,
            finished=state.finished,
            camp=state.camp,
            cursor=history.cursor,
            tip=history.tip,
            length=self._written,
            settings=fields.write(history.beginning.settings, defaults=True),
        )
        try:
            self._claim()
            self._replace(head_text(head).encode())
        except OSError as error:
            raise self._cannot_save(error) from None

    def close(self) -> None:
        self._lock.release()

    def _beside(self, suffix: str) -> Path:
        return self._target.with_name(f".{self._target.name}.{suffix}")

    def _signature(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self._target.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def _acquire(self) -> None:
        try:
            self._lock.acquire()
        except TimeoutError:
            problem = "Another Fracas is playing this fight. Close it, or watch with `fracas view` or `fracas replay`."
            raise InUse(self.path, problem) from None

    def _try_lock(self) -> None:
        try:
            if self.path.is_file():
                self._acquire()
                self._require_writable()
        except OSError as error:
            self.unwritable = self._cannot_save(error)

    def _cannot_save(self, error: OSError) -> SaveError:
        return SaveError(self.path, f"It cannot be saved: {error.strerror}.")

    def _require_writable(self) -> None:
        # Replacing needs only the folder's leave, but a file marked read-only is meant to stay as it is.
        if self._target.exists() and not os.access(self._target, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")

    def _claim(self) -> None:
        if self._lock.is_locked:
            return
        self._acquire()
        if self._signature() != self._as_opened:
            self.close()
            raise SaveError(self.path, "It has changed on disk." if self._as_opened else "It already exists.")

    def _replace(self, head: bytes) -> None:
        self._require_writable()
        draft = self._beside("tmp")
        try:
            with draft.open("wb") as file:
                file.write(head)
                file.write(self._steps)
                file.write(self._checkpoint.text.encode())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._target)
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise
