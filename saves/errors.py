"""What can go wrong with a save. Every message names the file."""

from pathlib import Path

from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.basics.words import printable


class SaveError(Problem):
    """A save that cannot be read or written, with its path and the reason."""

    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(printable(f"{path}: {problem}"))
        self.path = path


class Damaged(SaveError):
    """A save that is cut short or garbled. Part of it may still be read."""


class NotAFight(SaveError):
    """A file that is good TOML, but holds no fight."""


class InUse(SaveError):
    """A save that another Fracas is writing to."""
