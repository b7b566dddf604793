"""What an import tells the GM, and what a system's importer must provide."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from attrs import Factory, define

from fracas.content.importers.sources import SourceFile
from fracas.content.library import Library


class Importer(Protocol):
    """Turns other programs' files into one system's stat blocks."""

    @property
    def about(self) -> str:
        """A sentence that tells the GM where to find the files."""

    @property
    def published(self) -> str:
        """The web address of the game's published bestiary."""

    def read(self, files: Sequence[SourceFile], problems: list[str]) -> Sequence[Any]:
        """Return the stat blocks in the files, and add what is malformed to `problems`."""

    def merged(
        self, sheets: Sequence[Any], earlier: Callable[[str], Any], problems: list[str]
    ) -> Sequence[Any]:
        """Return the stat blocks with what they keep from an earlier import, and say what that is.

        `earlier` returns the stat block that is stored under a name, or None.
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

    def lines(self) -> list[str]:
        """Return the sentences that sum up the import."""
        return self.summary
