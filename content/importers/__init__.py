"""Bringing other programs' files into the GM's library."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fracas.content.files.documents import ContentError
from fracas.content.imported import Store
from fracas.content.importers.handed import encounter_files, import_encounter, is_toml
from fracas.content.importers.report import Importer, Report
from fracas.content.importers.sources import (
    SourceFile,
    downloaded_files,
    is_address,
    source_files,
)
from fracas.content.importers.steel import SteelImporter
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable

__all__ = ["ABOUT", "IMPORTERS", "Progress", "Report", "import_paths", "published"]

# By the id of the system whose stat blocks each one makes.
IMPORTERS: dict[str, Importer] = {"steel": SteelImporter()}
_ABOUT_ENCOUNTERS = "An encounter that another GM has handed you is a .toml file."
ABOUT = " ".join([*(importer.about for importer in IMPORTERS.values()), _ABOUT_ENCOUNTERS])
# It is told how much is done so far, and how much there is.
Progress = Callable[[int, int], object]


def published() -> list[str]:
    """Return where the published bestiaries are, unless FRACAS_PUBLISHED names another place."""
    chosen = os.environ.get("FRACAS_PUBLISHED")
    if chosen:
        return [chosen]
    return [importer.published for importer in IMPORTERS.values()]


def import_paths(
    paths: Sequence[Path | str],
    library_folder: Path,
    progress: Progress = lambda done, total: None,
    downloading: Progress = lambda done, total: None,
) -> Report:
    """Import what is in those files, folders, zips and web addresses, and return a report.

    What is malformed is named in the report, and the rest arrives. Raises Refused if nothing does,
    or if a download fails: all are fetched before anything is stored. `progress` counts stat
    blocks. `downloading` counts bytes, of a total that is 0 if the server does not give it.
    """
    report = Report()
    files: list[SourceFile] = []
    encounters: list[Path] = []
    for path in paths:
        if isinstance(path, str) and is_address(path):
            files += _fetched(path, report.problems, downloading)
        elif Path(path).is_file() and is_toml(str(path)):
            encounters.append(Path(path))
        else:
            files += source_files(Path(path), report.problems)
            encounters += encounter_files(Path(path))
    for system_id, importer in IMPORTERS.items():
        sheets = importer.read(files, report.problems)
        if sheets:
            _store(sheets, system_id, library_folder, report, progress)
    for encounter in encounters:
        import_encounter(encounter, library_folder, report)
    if not report.arrived:
        ending = f"{', '.join(map(str, paths))}: Nothing was imported."
        raise Refused(printable("\n".join([*report.problems, ending])))
    report.problems = list(dict.fromkeys(map(printable, report.problems)))
    return report


def _fetched(address: str, problems: list[str], downloading: Progress) -> list[SourceFile]:
    from fracas.content.importers.downloading import download  # `urllib` is slow to import.

    with TemporaryDirectory() as folder:
        path = Path(folder, "download")
        download(address, path, downloading)
        return list(downloaded_files(path, address, problems))


def _store(
    sheets: Sequence[Any], system_id: str, library_folder: Path, report: Report, progress: Progress
) -> None:
    """Put one system's stat blocks into the library, and add them to the report."""
    importer = IMPORTERS[system_id]
    library = Library.of(system_id, library_folder)
    store = Store(library_folder, system_id)

    def earlier(name: str) -> Any:
        with suppress(ContentError):
            return library.read_imported(store.path(name))
        return None

    sheets = importer.merged(sheets, earlier, report.problems)
    changed = 0
    with closing(store):
        for number, sheet in enumerate(sheets, 1):
            if store.put(sheet):
                changed += 1
            progress(number, len(sheets))
    report.arrived += len(sheets)
    report.changed += changed
    report.summary += importer.summary(sheets, changed, library)
