"""Bringing other programs' files into the GM's library."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from fracas.content.imported import Store
from fracas.content.importers.report import Importer, Report
from fracas.content.importers.sources import SourceFile, source_files
from fracas.content.importers.steel import SteelImporter
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable

__all__ = ["ABOUT", "IMPORTERS", "Progress", "Report", "import_paths"]

# By the id of the system whose stat blocks each one makes.
IMPORTERS: dict[str, Importer] = {"steel": SteelImporter()}
ABOUT = " ".join(importer.about for importer in IMPORTERS.values())
# It is told how many stat blocks are stored so far, and how many there are.
Progress = Callable[[int, int], object]


def import_paths(
    paths: Sequence[Path], library_folder: Path, progress: Progress = lambda done, total: None
) -> Report:
    """Import the stat blocks in those files, folders and zips, and return a report.

    What is malformed is named in the report, and the rest arrives. Raises Refused if nothing does.
    """
    report = Report()
    files: list[SourceFile] = []
    for path in paths:
        files += source_files(path, report.problems)
    for system_id, importer in IMPORTERS.items():
        sheets = importer.read(files, report.problems)
        if sheets:
            _store(sheets, system_id, library_folder, report, progress)
    if not report.arrived:
        ending = f"{', '.join(map(str, paths))}: Nothing was imported."
        raise Refused(printable("\n".join([*report.problems, ending])))
    report.problems = list(dict.fromkeys(map(printable, report.problems)))
    return report


def _store(
    sheets: Sequence[Any], system_id: str, library_folder: Path, report: Report, progress: Progress
) -> None:
    """Put one system's stat blocks into the library, and add them to the report."""
    importer = IMPORTERS[system_id]
    library = Library.of(system_id, library_folder)
    stored = []
    changed = 0
    with closing(Store(library_folder, system_id)) as store:
        for sheet in sheets:
            if store.path(sheet.name).exists():
                sheet = importer.merged(sheet, library)
            if store.put(sheet):
                changed += 1
            stored.append(sheet)
            progress(len(stored), len(sheets))
    report.arrived += len(stored)
    report.changed += changed
    report.summary += importer.summary(stored, changed)
