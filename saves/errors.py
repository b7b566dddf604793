"""What can go wrong with a save. Every message names the file."""

from pathlib import Path

from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.basics.words import printable


class SaveError(Problem):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(printable(f"{path}: {problem}"))
        self.path = path


class Damaged(SaveError):
    """Cut short or garbled. Part of it may still be read."""


class NotAFight(SaveError):
    """Good TOML, but something else."""


class InUse(SaveError):
    """Another Fracas is writing to it."""
