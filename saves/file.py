"""A save that is open for play. It follows the fight, and destroys nothing that others wrote."""

import os
from itertools import count
from pathlib import Path

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable
from fracas.rules.core.history.steps import History, HistoryChange, Step
from fracas.rules.core.system import System
from fracas.saves import disk
from fracas.saves.checkpoint import Checkpoint
from fracas.saves.errors import SaveError
from fracas.saves.format import game_text, head_of, head_text, step_text
from fracas.saves.lock import SaveLock
from fracas.saves.reading import Saved, load, read_head

# Bytes kept free for the head to grow by: the longest title, and a few digits.
_HEAD_GROWTH = 1_000


def _around(whole: bytes, middle: bytes) -> list[bytes]:
    """Return the whole in parts, of which `middle` itself is one if the whole holds it."""
    start = whole.find(middle)
    if start < 0:
        return [whole]
    return [whole[:start], middle, whole[start + len(middle) :]]


class SaveFile:
    """The one writer of a fight's file, which holds its lock until it is closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # Why a fight that has just been opened will not be saved, if that is known already.
        self.unwritable: SaveError | None = None
        # Lines for the GM. Whoever shows them empties the list.
        self.notices: list[str] = []
        self._lock = SaveLock(path)
        self._id = ""
        # The text of the steps, in the pieces in which it was read or made.
        self._steps: list[bytes] = []
        self._steps_size = 0
        self._step_count = 0
        self._checkpoint = Checkpoint()
        self._head_size = 0
        # The steps that `require_room` last measured, by number, each with its text.
        self._measured: dict[int, tuple[Step, bytes]] = {}
        # The file as we last wrote or opened it, and the last other version that we set aside.
        # Ours is in parts that it shares with `_steps`, so that a long save is held only once.
        self._ours: list[bytes] | None = None
        self._set_aside: bytes | None = None

    @property
    def id(self) -> str:
        """The fight's id, which stays the same if the file is renamed."""
        return self._id

    def create(self, system: System, history: History, fight_id: str = "") -> None:
        """Begin the file. It never overwrites another."""
        self._id = fight_id or os.urandom(8).hex()
        try:
            self.write(system, history)
        except SaveError:
            self.close()
            raise

    def open(self) -> Saved:
        """Return the fight. One that cannot be saved still opens, and `unwritable` says why."""
        try:
            read_head(self.path)  # No lock is left beside what is not a fight.
            self._try_lock()
            # Read first: a change that lands during the load then counts as another's.
            found = self._on_disk()
            saved = load(self.path)
        except OSError as error:
            self.close()
            raise SaveError(self.path, f"{error.strerror}.") from None
        except SaveError:
            self.close()
            raise
        self._id = saved.id
        self._steps = [saved.text.encode()]
        self._steps_size = len(self._steps[0])
        self._ours = None if found is None else _around(found, self._steps[0])
        self._step_count = len(saved.history.steps) if saved.text else 0
        self._checkpoint = saved.checkpoint
        return saved

    def is_current(self) -> bool:
        """Return whether the file on disk is the one that we last wrote or opened."""
        try:
            return self._ours is not None and disk.holds(self.path, *self._ours)
        except OSError:
            return False

    def require_room(self, system: System, history: History, change: HistoryChange) -> None:
        """Raise Refused if that change would take the save past the size that can be opened.

        Undo and redo add no step, so there is always room for them.
        """
        if not change.steps:
            return
        self._catch_up(history)
        self._measured = {step.number: (step, self._text_of(step)) for step in change.steps}
        if not self._head_size:
            self._head_size = len(self._head(system, history))
        added = sum(len(text) for _, text in self._measured.values())
        if self._head_size + _HEAD_GROWTH + self._steps_size + added > limits.FILE_BYTES:
            raise Refused(
                f"This fight's save is full: a save has at most {limits.FILE_BYTES:,} bytes. "
                "Go on in a new fight."
            )

    def write(self, system: System, history: History) -> None:
        """Put the history on the disk, or raise SaveError and leave the file as it is."""
        parts = self._contents(system, history)
        try:
            self._lock.hold()
            with disk.replacing(self.path, *parts):
                was_missing = self._make_way()
        except OSError as error:
            raise self._cannot_save(error) from None
        self._ours = parts
        self._set_aside = None
        if was_missing:
            self._notify("It was moved or deleted while it was open, so it is saved here again.")

    def close(self) -> None:
        """Release the lock, so that another Fracas may play the fight."""
        self._lock.release()

    def _contents(self, system: System, history: History) -> list[bytes]:
        self._catch_up(history)
        self._checkpoint = self._checkpoint.kept_up(history, self._steps)
        parts = [self._head(system, history), *self._steps, self._checkpoint.text.encode()]
        if sum(map(len, parts)) > limits.FILE_BYTES:
            parts.pop()  # The checkpoint is only a short cut.
        return parts

    def _head(self, system: System, history: History) -> bytes:
        return (head_text(head_of(system, history, self._id)) + game_text(system)).encode()

    def _catch_up(self, history: History) -> None:
        """Add the text of the steps that were made since this was last called."""
        for number in range(self._step_count + 1, history.next_number):
            self._steps.append(self._text_of(history.steps[number]))
            self._steps_size += len(self._steps[-1])
        self._step_count = len(history.steps)

    def _text_of(self, step: Step) -> bytes:
        measured, text = self._measured.get(step.number, (None, b""))
        if measured is step:
            return text
        return step_text(step).encode()

    def _on_disk(self) -> bytes | None:
        """Return the file's bytes, or None if it is gone. Sizes and times can hide a change."""
        try:
            with self.path.open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                return file.read(min(size, limits.FILE_BYTES) + 1)
        except FileNotFoundError:
            return None

    def _make_way(self) -> bool:
        """Set aside a version that another program wrote, and return whether ours has vanished."""
        if self._ours is None:
            if self.path.exists():
                raise SaveError(self.path, "It already exists.")
            return False
        if self.is_current():
            return False
        found = self._on_disk()
        if found is None:
            return True
        if found not in (b"".join(self._ours), self._set_aside):
            copy = self._keep_beside(found)
            self._set_aside = found
            self._notify(f"Another program changed it. That version is kept as {copy.name}.")
        return False

    def _keep_beside(self, data: bytes) -> Path:
        """Write the data beside the save under a free name, and return its path."""
        names = (f"{self.path.stem}-other-{number}{self.path.suffix}" for number in count(1))
        paths = map(self.path.with_name, names)
        return next(path for path in paths if disk.create_file(path, data))

    def _notify(self, notice: str) -> None:
        self.notices.append(printable(f"{self.path}: {notice}"))

    def _try_lock(self) -> None:
        try:
            if self.path.is_file():
                self._lock.hold()
                disk.require_writable(self.path)
        except OSError as error:
            self.unwritable = self._cannot_save(error)

    def _cannot_save(self, error: OSError) -> SaveError:
        return SaveError(self.path, f"It cannot be saved: {error.strerror}.")
