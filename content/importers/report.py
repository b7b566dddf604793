"""What an import tells the GM, and what a system's importer must provide."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from attrs import Factory, define

from fracas.content.importers.sources import SourceFile
from fracas.content.library import Library
from fracas.rules.core.display import Grade


class Importer(Protocol):
    """Turns other programs' files into one system's stat blocks."""

    @property
    def about(self) -> str:
        """A sentence that tells the GM where to find the files."""

    @property
    def published(self) -> str:
        """The web address of the game's published bestiary."""

    def read(self, files: Sequence[SourceFile], problems: list[str]) -> Sequence[Any]:
        """Return the stat blocks in the files, and add what is malformed to `problems`.

        It is given every file, JSON and text alike, and passes over those that are not for it.
        """

    def merged(
        self, sheets: Sequence[Any], earlier: Callable[[str], Any], problems: list[str]
    ) -> Sequence[Any]:
        """Return the stat blocks with what they keep from an earlier import, and say what that is.

        `earlier` returns the stat block that the library has under a name, or None.
        """

    def summary(self, sheets: Sequence[Any], changed: int, library: Library) -> list[str]:
        """Return the report's lines on the stored stat blocks, of which `changed` differ."""


@define
class Report:
    """How many stat blocks and encounters an import stored, and what it had to leave out."""

    arrived: int = 0
    changed: int = 0
    summary: list[str] = Factory(list)
    problems: list[str] = Factory(list)
    # The stat blocks, as they were stored.
    sheets: list[Any] = Factory(list)

    def lines(self) -> list[str]:
        """Return the sentences that sum up the import."""
        return self.summary


def grades_line(grades: Counter[Grade]) -> str:
    """Return a sentence on how many features have each grade."""
    return (
        f"Features: {grades['runs']} run, {grades['offered']} are offered, "
        f"{grades['reminded']} are shown at their moment, and {grades['text']} are only text."
    )
