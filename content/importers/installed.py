"""The importers of installed systems, each of which is one function."""

from collections.abc import Callable, Sequence
from typing import Any

from fracas.content.importers.report import Importer
from fracas.content.importers.sources import SourceFile
from fracas.content.library import Library
from fracas.content.plugins import PLUGINS
from fracas.rules.core.basics.words import counted
from fracas.rules.core.system import System

# It is given every file and a list for its problems, and returns the stat blocks that it finds.
Reader = Callable[[Sequence[SourceFile], list[str]], Sequence[Any]]


class InstalledImporter:
    """An installed system's `IMPORTER`, behind the protocol of every importer."""

    published = ""

    def __init__(self, system: System, reader: Reader) -> None:
        self.about = f"{system.name} has an importer of its own."
        self._system = system
        self._reader = reader

    def read(self, files: Sequence[SourceFile], problems: list[str]) -> Sequence[Any]:
        """Return the stat blocks in the files. A failure is a problem, and stops no other."""
        failed = f"The importer of {self._system.name} failed."
        try:
            sheets = list(self._reader(files, problems))
        except Exception as error:  # Another's code can raise anything.
            problems.append(f"{failed} {type(error).__name__}: {error}")
            return []
        if not all(isinstance(each, self._system.sheet) for each in sheets):
            problems.append(f"{failed} It returned something other than its stat blocks.")
            return []
        return sheets

    def merged(
        self, sheets: Sequence[Any], earlier: Callable[[str], Any], problems: list[str]
    ) -> Sequence[Any]:
        """Return the stat blocks, and name each that differs from one that the library has."""
        for sheet in sheets:
            if earlier(sheet.name) not in (None, sheet):
                problems.append(f"The library had a different {sheet.name}.")
        return sheets

    def summary(self, sheets: Sequence[Any], changed: int, library: Library) -> list[str]:
        return [f"{self._system.name}: {counted(len(sheets), 'stat block')}, {changed} changed."]


def installed_importers() -> dict[str, Importer]:
    """Return the importer of each sound installed system that has one, by id."""
    readers = PLUGINS.importers()
    return {each: InstalledImporter(PLUGINS.system(each), readers[each]) for each in readers}
