"""`fracas check`: validates saves and content files, without playing them."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from random import Random

from fracas.app.home import library_folder
from fracas.content.documents import read_document, toml_files
from fracas.content.encounters import Encounter
from fracas.content.library import Library, folder_system, system_of
from fracas.rules.core.errors import Problem, Refused
from fracas.rules.core.history import Unplayable
from fracas.rules.core.questions import seeded
from fracas.rules.core.words import counted
from fracas.rules.systems import system_named
from fracas.saves.errors import NotAFight, SaveError
from fracas.saves.reading import audit, load


def check(arguments: Namespace) -> None:
    place: Path = arguments.path
    paths = toml_files(place) if place.is_dir() else [place]
    if not paths:
        raise Refused(f"{place} holds no TOML file.")
    libraries: dict[str, Library] = {}
    problems = [str(problem) for path in paths for problem in _problems(path, paths, libraries)]
    if problems:
        raise Refused("\n".join(problems))
    print(f"{counted(len(paths), 'file')} checked, and nothing is wrong.")


def _problems(path: Path, together: list[Path], libraries: dict[str, Library]) -> Iterator[Exception]:
    """The files that are checked `together` may name one another's entries."""
    try:
        if _is_a_sound_save(path):
            return
        document = read_document(path)
        system = system_of(path, document, folder_system(path))
        library = libraries.setdefault(system, Library(system_named(system), library_folder(), together))
        if "title" in document:
            Encounter.read(path, system, document).fight(library, seeded(Random()))
        else:
            library.entries(())
            yield from (problem for problem in library.problems if problem.path == path)
    except Problem as problem:
        yield problem


def _is_a_sound_save(path: Path) -> bool:
    try:
        saved = load(path)
        for step in saved.history.steps.values():
            audit(saved.system, saved.history, [step])
    except NotAFight:
        return False
    except Unplayable as problem:
        raise SaveError(path, str(problem)) from None
    return True
