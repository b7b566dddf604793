"""The importer of 5E stat blocks, from Markdown or plain text in the 2014 or the 2024 wording.

`sheets.py` is the way in. Its grammar is slow to load, so it waits until there is a text to read.
"""

from collections.abc import Callable, Sequence
from typing import Any

from fracas.content.importers.sources import SourceFile
from fracas.content.library import Library
from fracas.rules.core.system import System
from fracas.rules.systems import system_named


class FifthImporter:
    """The `Importer` of the 5E compatible game, or of a GM's game that is like it."""

    about = (
        "5E stat blocks come from Markdown or plain text (.md or .txt), in the 2014 or the 2024 "
        "wording."
    )
    # It is pinned to the commit against which the importer was tried.
    published = (
        "https://github.com/downfallx/dnd-5e-srd-markdown/archive/"
        "1b4b99dcb786cdd1a2fb26f8acec1551191f1ca4.zip"
    )

    def __init__(self, system_id: str = "fifth") -> None:
        self._system_id = system_id

    @staticmethod
    def suits(system: System) -> bool:
        """Return whether a system is a game file with the six scores of a 5E stat block."""
        from fracas.content.importers.fifth.words import SCORES
        from fracas.rules.games.system import GameSystem

        return isinstance(system, GameSystem) and set(SCORES) <= set(system.game.scores.names)

    def read(self, files: Sequence[SourceFile], problems: list[str]) -> list[Any]:
        """Return the stat blocks in the texts, and add what cannot be read to `problems`."""
        texts = [file for file in files if file.is_text]
        if not texts:
            return []
        from fracas.content.importers.fifth.sheets import sheets_in

        system = system_named(self._system_id)
        sheets = []
        for file in texts:
            for sheet, unread in sheets_in(str(file.data), system):
                sheets.append(sheet)
                if unread:
                    parts = "; ".join(unread)
                    problems.append(f"{file.label}: {sheet.name}: Could not read {parts}.")
        return sheets

    def merged(
        self, sheets: Sequence[Any], earlier: Callable[[str], Any], problems: list[str]
    ) -> list[Any]:
        """Return the stat blocks, each renamed if a different creature has its name."""
        from fracas.content.importers.fifth.namesakes import with_distinct_names

        return with_distinct_names(sheets, earlier, problems)

    def summary(self, sheets: Sequence[Any], changed: int, library: Library) -> list[str]:
        """Return lines on what arrived, and on how much of it Fracas does by itself."""
        from fracas.content.importers.fifth.summary import summary_lines

        return summary_lines(sheets, changed, library.system)
