"""Bringing other programs' files into the GM's library."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from fracas.content.catalogue import STAT_BLOCKS
from fracas.content.files.documents import ContentError
from fracas.content.imported import Store
from fracas.content.importers.fifth import FifthImporter
from fracas.content.importers.handed import encounter_files, import_encounter, is_toml
from fracas.content.importers.installed import installed_importers
from fracas.content.importers.report import Importer, Report
from fracas.content.importers.sources import (
    SourceFile,
    downloaded_files,
    is_address,
    source_files,
)
from fracas.content.importers.steel import SteelImporter
from fracas.content.library import Library
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import fold, listed, printable
from fracas.rules.systems import system_named

__all__ = [
    "ABOUT",
    "IMPORTERS",
    "Progress",
    "Report",
    "import_paths",
    "import_text",
    "importers_for",
    "published",
    "read_text",
]

# By the id of the system whose stat blocks each one makes.
IMPORTERS: dict[str, Importer] = {"steel": SteelImporter(), "fifth": FifthImporter()}
_ABOUT_ENCOUNTERS = "An encounter that another GM has handed you is a .toml file."
ABOUT = " ".join([*(importer.about for importer in IMPORTERS.values()), _ABOUT_ENCOUNTERS])
# It is told how much is done so far, and how much there is.
Progress = Callable[[int, int], object]


def published(system_id: str | None = None) -> list[str]:
    """Return where a system's published bestiary is, unless FRACAS_PUBLISHED names another place.

    With no system, it is the first importer's.
    """
    chosen = os.environ.get("FRACAS_PUBLISHED")
    if chosen:
        return [chosen]
    return [IMPORTERS[system_id or next(iter(IMPORTERS))].published]


def importers_for(system_id: str | None) -> dict[str, Importer]:
    """Return one system's importer by its id, if it has one. With no system, return them all."""
    if system_id is None:
        return IMPORTERS | installed_importers()
    system = system_named(system_id)
    if system.id in IMPORTERS:
        return {system.id: IMPORTERS[system.id]}
    if FifthImporter.suits(system):
        return {system.id: FifthImporter(system.id)}
    return {game: each for game, each in installed_importers().items() if game == system.id}


def import_paths(
    paths: Sequence[Path | str],
    library_folder: Path,
    progress: Progress = lambda done, total: None,
    downloading: Progress = lambda done, total: None,
    system_id: str | None = None,
) -> Report:
    """Import what is in those files, folders, zips and web addresses, and return a report.

    What is malformed is named in the report, and the rest arrives. Raises Refused if nothing does,
    or if a download fails: all are fetched before anything is stored. `progress` counts stat
    blocks. `downloading` counts bytes, of a total that is 0 if the server does not give it.
    If a system is named, only its importer runs.
    """
    importers = importers_for(system_id)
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
    for game, importer in importers.items():
        sheets = importer.read(files, report.problems)
        if sheets:
            _store(sheets, importer, Library.of(game, library_folder), report, progress)
    for encounter in encounters:
        import_encounter(encounter, library_folder, report)
    if not report.arrived:
        if not importers:
            report.problems.append(f"No importer is for {system_id}. Try {listed(IMPORTERS)}.")
        elif files and not report.problems:
            report.problems.append("No stat block was found.")
            report.problems += [each.about for each in importers.values()]
        ending = f"{', '.join(map(str, paths))}: Nothing was imported."
        raise Refused(printable("\n".join([*report.problems, ending])))
    report.problems = list(dict.fromkeys(map(printable, report.problems)))
    return report


def read_text(text: str, system_id: str | None, problems: list[str]) -> dict[str, Sequence[Any]]:
    """Return the stat blocks in a pasted text, by system, and store nothing."""
    pasted = [SourceFile("Pasted", PurePosixPath("pasted.txt"), text, is_text=True)]
    read = {game: each.read(pasted, problems) for game, each in importers_for(system_id).items()}
    return {game: sheets for game, sheets in read.items() if sheets}


def import_text(text: str, library_folder: Path, system_id: str | None = None) -> Report:
    """Import the stat blocks in a pasted text, and return a report. Raises Refused if none is."""
    report = Report()
    for game, sheets in read_text(text, system_id, report.problems).items():
        importer = importers_for(game)[game]
        _store(sheets, importer, Library.of(game, library_folder), report, lambda *_: None)
    if not report.arrived:
        raise Refused("No stat block is in this text. One starts with a name, an AC and its HP.")
    return report


def _fetched(address: str, problems: list[str], downloading: Progress) -> list[SourceFile]:
    from fracas.content.importers.downloading import download  # `urllib` is slow to import.

    with TemporaryDirectory() as folder:
        path = Path(folder, "download")
        download(address, path, downloading)
        return list(downloaded_files(path, address, problems))


def _store(
    sheets: Sequence[Any], importer: Importer, library: Library, report: Report, progress: Progress
) -> None:
    """Put one system's stat blocks into the library, and add them to the report."""
    assert library.folder
    store = Store(library.folder, library.system.id)
    # These hide an imported stat block of the same name.
    own = {fold(each.name): each for each in library.entries(STAT_BLOCKS) if not each.is_imported}

    def earlier(name: str) -> Any:
        with suppress(ContentError):
            return library.read_imported(store.path(name))
        return own[fold(name)].value if fold(name) in own else None

    sheets = importer.merged(sheets, earlier, report.problems)
    sheets = _readable(sheets, library, report.problems)
    if not sheets:
        return
    changed = 0
    with closing(store):
        for number, sheet in enumerate(sheets, 1):
            if store.put(sheet):
                changed += 1
            progress(number, len(sheets))
    report.arrived += len(sheets)
    report.sheets += sheets
    report.changed += changed
    report.summary += importer.summary(sheets, changed, library)


def _readable(sheets: Sequence[Any], library: Library, problems: list[str]) -> list[Any]:
    """Return the stat blocks that the library could read back, and name the rest as problems."""
    readable = []
    for sheet in sheets:
        try:
            fields.read(library.system.sheet, fields.write(sheet))
        except Refused as bad:
            problems.append(f"{sheet.name}: {bad}")
        else:
            readable.append(sheet)
    return readable
