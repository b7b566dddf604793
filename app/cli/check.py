"""`fracas check`: validates every kind of file that Fracas reads, without changing any."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from fracas.app.cli.check_settings import settings_problems
from fracas.app.home.folders import fights_folder, games_folder, home, library_folder
from fracas.app.home.games import own_games
from fracas.app.home.preferences import preferences_path
from fracas.content import imported
from fracas.content.catalogue import (
    STAT_BLOCKS,
    folder_system,
    missing_game,
    require_right_folder,
    system_of,
)
from fracas.content.encounters import Encounter
from fracas.content.files.documents import ContentError, read_document, tables, toml_files
from fracas.content.game_files import SHIPPED_GAMES
from fracas.content.library import Library
from fracas.content.party.ledger import check_ledger
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import counted
from fracas.rules.core.history.steps import Unplayable
from fracas.rules.core.questions import seeded
from fracas.rules.systems import system_named
from fracas.saves.auditing import audit
from fracas.saves.errors import NotAFight, SaveError
from fracas.saves.reading import load


def check(arguments: Namespace) -> None:
    """Check a file, or all the files of a folder. Raises Refused with a line for each problem."""
    place: Path = arguments.path.absolute()
    paths = toml_files(place) if place.is_dir() else [place]
    if not paths:
        raise Refused(f"{place} holds no TOML file.")
    problems = dict.fromkeys(map(str, _problems(paths)))
    if problems:
        raise Refused("\n".join(problems))
    print(f"{counted(len(paths), 'file')} checked, and nothing is wrong.")


def _problems(paths: list[Path]) -> Iterator[object]:
    content_files = []
    for path in paths:
        try:
            if _is_settings(path):
                yield from settings_problems(path)
            elif _is_ledger(path):
                read_document(path)  # To `check_ledger`, a missing file is a party with no past.
                check_ledger(path)
            elif _is_a_sound_save(path):
                continue
            elif _is_game(path):
                _check_game(path)
            else:
                content_files.append(path)
        except Problem as problem:
            yield problem
    content = _Content(content_files)
    for path in content_files:
        try:
            yield from content.problems(path)
        except Problem as problem:
            yield problem


def _is_home(folder: Path) -> bool:
    return os.path.realpath(folder) == os.path.realpath(home())


def _is_settings(path: Path) -> bool:
    """Return whether the file is Fracas's settings or a copy, and not content by that name."""
    if path.name != preferences_path().name:
        return False
    if _is_home(path.parent):
        return True
    return not folder_system(path) and "system" not in read_document(path)


def _is_ledger(path: Path) -> bool:
    """Return whether the file is a ledger or a copy, and not content in a folder by that name."""
    ledgers = path.parent.parent
    if ledgers.name != "parties":
        return False
    return _is_home(ledgers.parent) or "format" in read_document(path)


def _is_game(path: Path) -> bool:
    """Return whether the file is a game file: one in a folder of games, or one that reads so."""
    if path.parent.name == games_folder().name and _is_home(path.parent.parent):
        return True
    if path.is_relative_to(library_folder().absolute()):
        return False
    keys = read_document(path).keys()
    return bool(keys & {"like", "name", "order"}) and not keys & {"system", "title", *STAT_BLOCKS}


def _check_game(path: Path) -> None:
    """Raise ContentError if a game file has a mistake, or cannot have its name."""
    if path in SHIPPED_GAMES.paths().values():
        SHIPPED_GAMES.read(path.stem, path)
    else:
        own_games().check(path)


def _is_a_sound_save(path: Path) -> bool:
    """Return False for what is no save at all, and raises SaveError for a save that is unsound."""
    try:
        saved = load(path)
        for step in saved.history.steps.values():
            audit(saved.system, saved.history, [step])
    except NotAFight:
        if path.parent.name == fights_folder().name and not read_document(path):
            raise SaveError(path, "This save is empty.") from None
        return False
    except Unplayable as problem:
        raise SaveError(path, str(problem)) from None
    return True


class _Content:
    """Content files that may name one another's entries, and the library's."""

    def __init__(self, paths: list[Path]) -> None:
        self._folder = library_folder().absolute()
        self._outside = [path for path in paths if not path.is_relative_to(self._folder)]
        self._libraries: dict[str, Library] = {}

    def problems(self, path: Path) -> Iterator[ContentError]:
        """Yield what is wrong with a file's entries. Raises what is wrong with all of it."""
        is_in_library = path.is_relative_to(self._folder)
        folder = folder_system(path.relative_to(self._folder) if is_in_library else path)
        if is_in_library and not folder:
            folder = missing_game(path, self._folder)
        document = read_document(path)
        system = system_of(path, document, folder)
        is_encounter = "title" in document
        # An encounter from elsewhere is opened by its path, so its folder does not matter.
        if is_in_library or not is_encounter:
            require_right_folder(path, system, folder)
        library = self._library(system)
        if is_encounter:
            Encounter.read(path, system, document).fight(library, seeded(Random()))
            return
        if is_in_library and imported.FOLDER in path.relative_to(self._folder).parts:
            yield from _imported_problems(library, path)
        yield from (problem for problem in library.problems if problem.path == path)
        for table in tables(document.get("party", [])):
            yield from _party_problems(library, path, table)

    def _library(self, system: str) -> Library:
        if system not in self._libraries:
            self._libraries[system] = Library(system_named(system), self._folder, self._outside)
            self._libraries[system].entries(STAT_BLOCKS)  # Reading it finds its problems.
        return self._libraries[system]


def _imported_problems(library: Library, path: Path) -> Iterator[ContentError]:
    """Read the stat block itself, which the index of imports otherwise stands in for."""
    for entry in library.entries(STAT_BLOCKS):
        if entry.path == path:
            try:
                entry.read()
            except ContentError as problem:
                yield problem


def _party_problems(library: Library, path: Path, table: Any) -> Iterator[ContentError]:
    with suppress(Refused, ValueError):  # The library has named a party that cannot be read.
        party = library.interpret("party", table)
        for hero in party.heroes:
            try:
                library.fetch(STAT_BLOCKS, hero)
            except Refused as unknown:
                yield ContentError(path, unknown, f"party {party.name}")
