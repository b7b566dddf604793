"""Importing an encounter that another GM has handed over."""

from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random

from attrs import evolve

from fracas.content import plans
from fracas.content.catalogue import STAT_BLOCKS
from fracas.content.creatures import EncounterLibrary
from fracas.content.encounters import Encounter, Plan, encounters
from fracas.content.files.documents import (
    ContentError,
    file_stem,
    read_document,
    toml_files,
)
from fracas.content.imported import Store
from fracas.content.importers.report import Report
from fracas.content.library import Library
from fracas.content.plugins import is_shipped
from fracas.rules.core.basics.words import counted, fold, listed
from fracas.rules.core.questions import seeded


def is_toml(name: str) -> bool:
    """Return whether a file's name is that of a TOML file."""
    return name.lower().endswith(".toml")


def encounter_files(folder: Path) -> list[Path]:
    """Return the files under a folder that are meant as encounters."""
    found = []
    for path in toml_files(folder):
        with suppress(ContentError):
            if {"title", "system"} <= read_document(path).keys():
                found.append(path)
    return found


def import_encounter(path: Path, library_folder: Path, report: Report) -> None:
    """Store the encounter in a file, and those of its creatures whose names are new.

    Nothing in the library is replaced. A file with a mistake is only named in the report.
    """
    try:
        encounter = Encounter.at(path)
        if encounter is None:
            problem = "It has no title, so it is no encounter. Other TOML files go in"
            raise ContentError(path, f"{problem} {library_folder}.")
        library = Library.of(encounter.system, library_folder)
        own = EncounterLibrary(library, path, encounter.plan.creatures)
        encounter.fight(own, seeded(Random()))
        lines = _store_encounter(encounter, own, library_folder, report)
        lines += _store_creatures(own, library_folder)
    except ContentError as problem:
        report.problems.append(str(problem))
        return
    report.arrived += 1
    report.summary += lines


def _store_encounter(
    encounter: Encounter, library: Library, library_folder: Path, report: Report
) -> list[str]:
    """Write the encounter to a new file unless the library has it, and return what to report."""
    title = encounter.plan.title
    held = [each.plan for each in encounters(encounter.system, library_folder, [])]
    namesakes = [plan for plan in held if fold(plan.title) == fold(title)]
    if _apart_from_party(encounter.plan) in map(_apart_from_party, namesakes):
        return [f"You already have the encounter “{title}”."]
    plan = _with_own_party(encounter, library)
    folder = library_folder / encounter.system / "encounters"
    spare = (folder / f"{file_stem(title)}-{number}.toml" for number in count(1))
    plans.create(encounter.system, plan, spare)
    report.changed += 1
    lines = [f"The encounter “{title}” is imported."]
    if namesakes:
        lines.append("You have another of that title, which is unchanged.")
    if plan.party:
        lines.append(f"Its party is {plan.party}.")
    else:
        lines.append("It has no party yet: choose one in the encounter builder.")
    return lines


def _apart_from_party(plan: Plan) -> str:
    """Return a text that is the same for plans that differ only in who faces them."""
    return plans.plan_text("", evolve(plan, party=None, without=(), each_hero=(), hero_cells=()))


def _with_own_party(encounter: Encounter, library: Library) -> Plan:
    """Return the plan. If it has no party and the GM has just one, that one faces it."""
    entries = library.entries(["party"])
    parties = [entry.name for entry in entries if not is_shipped(entry.path)]
    if encounter.plan.party or len(parties) != 1:
        return encounter.plan
    plan = evolve(encounter.plan, party=parties[0])
    try:
        evolve(encounter, plan=plan).fight(library, seeded(Random()))
    except ContentError:
        return encounter.plan
    return plan


def _store_creatures(library: EncounterLibrary, library_folder: Path) -> list[str]:
    """Put the creatures with new names into the library, and return what to report."""
    known = set(map(fold, library.base.names(STAT_BLOCKS)))
    differing = library.differing
    new = []
    with closing(Store(library_folder, library.system.id)) as store:
        for entry in library.own:
            # A file that cannot be read is in no listing, and is not to be replaced either.
            if fold(entry.name) not in known and not store.path(entry.name).exists():
                store.put(entry.value)
                new.append(entry.name)
    lines = []
    if new:
        lines.append(f"Your library gains {counted(len(new), 'creature')}: {listed(new, 'and')}.")
    for name in differing:
        lines.append(f"Its {name} differs from yours. Yours is unchanged, and it uses its own.")
    return lines
