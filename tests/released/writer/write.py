"""Writes the corpus and `public_names.json`.

Only Fracas 0.1.0 (commit beea52b) may run it, and its imports are that build's:

    python tests/released/writer/write.py

`scripts/` holds a fight each, `typed/` what a GM types by hand, and `published/` what is imported.
"""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from random import Random
from typing import get_args

import attrs

from fracas.app.preferences import read_preferences
from fracas.content import Library
from fracas.content.editing import keep
from fracas.content.encounters import encounters
from fracas.content.imported import Store
from fracas.content.ledger import Ledger
from fracas.rules import seeded, system_named
from fracas.rules.core.events import EVENTS
from fracas.rules.core.marks import Memo, Tally
from fracas.rules.core.state import Status
from fracas.saves import load

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parents[1]))

from released import surface  # noqa: E402
from released.plain import is_at_default, plain  # noqa: E402

SCRIPTS = HERE / "scripts"
CORPUS = HERE.parent / "corpus"
# Each system's party, and its creature that uses the most fields.
PARTIES = {
    "wizards": "The Marsh Wardens",
    "sovereigns": "The Tide Watch",
    "steel": "The Pearl Divers",
}
FULLEST = {"wizards": "Bog Troll", "sovereigns": "Salt Queen", "steel": "Reef Tyrant"}


def fracas(*arguments, script=b""):
    """Runs the program, and returns what it printed."""
    command = [sys.executable, "-m", "fracas.app", *map(str, arguments)]
    return subprocess.run(command, input=script, stdout=subprocess.PIPE, check=True).stdout


def write_library(home):
    """Fills a library in each way that a GM can: by hand, by importing, and from inside the app."""
    shutil.copytree(HERE / "typed", home)
    fracas("import", HERE / "published")
    for system, name in FULLEST.items():
        library = Library.of(system, home / "library")
        keep(library, "foe", attrs.evolve(library.fetch(["foe"], name), name=f"Kept {name}"))
    # No published record fills every field, so these go straight to the importer's store.
    library = Library.of("steel", home / "library")
    store = Store(home / "library", "steel")
    for name in ("Reef Tyrant", "Nerys"):
        sheet = library.fetch(["foe", "hero"], name)
        store.put(attrs.evolve(sheet, name=f"Imported {name}"))
    store.close()


def write_fights(home):
    """Plays each script into a save."""
    (home / "fights").mkdir()
    for script in sorted(SCRIPTS.glob("*.txt")):
        system = script.stem.partition("-")[0]
        save = home / "fights" / f"{script.stem}.toml"
        fracas("run", save, "--system", system, "--seed", 1, script=script.read_bytes())


def view_of_save(path):
    """Returns what this build sees in a save."""
    history = load(path).history
    branches = [branch[-1].number for branch in history.branches()]
    ends = sorted({history.cursor, history.tip, *branches})
    return {
        "cursor": history.cursor,
        "tip": history.tip,
        "branches": branches,
        "steps": [[step.parent, step.instead_of] for step in history.steps.values()],
        "states": {number: plain(history.state_after(number)) for number in ends},
        "marks": fleeting_marks(history),
        "show": json.loads(fracas("show", path, "--json")),
    }


def fleeting_marks(history):
    """Returns the marks after each step that sets a new one, since most are gone by the end."""
    seen = set()
    recorded = {}
    for number in history.steps:
        marks = history.state_after(number).marks
        names = {name for name, _ in marks}
        if names - seen:
            recorded[number] = plain(marks)
        seen |= names
    return recorded


def view_of_library(system, home):
    """Returns what this build sees of the GM's own entries, encounters and party in one system."""
    folder = home / "library"
    library = Library.of(system, folder)
    entries = {}
    values = []
    for entry in library.entries(["foe", "hero", "party", *library.system.parts]):
        if entry.path.is_relative_to(folder):
            entries.setdefault(entry.kind, {})[entry.name] = plain(entry.value)
            values.append(entry.value)
    prepared = {}
    for encounter in encounters(system, folder, library.problems):
        if not encounter.is_sample:
            fight = encounter.fight(library, seeded(Random(1)))
            prepared[encounter.path.name] = {
                "plan": plain(encounter.plan),
                "roster": [[each.name, each.cell, each.arrives] for each in fight.state.everyone],
            }
    assert not library.problems, library.problems
    party = PARTIES[system]
    return {
        "entries": entries,
        "fields never set": fields_never_set(values),
        "encounters": prepared,
        "party": party,
        "records": plain(Ledger(folder, system, party).records),
        "carried": plain(library.muster(party).carried),
    }


def fields_never_set(values):
    """Returns the fields that stand at their default in all of the values and their parts."""
    every = set()
    used = set()
    waiting = list(values)
    while waiting:
        value = waiting.pop()
        if isinstance(value, tuple):
            waiting += value
        elif attrs.has(type(value)):
            for field in attrs.fields(type(value)):
                name = f"{type(value).__name__}.{field.name}"
                every.add(name)
                if not is_at_default(value, field):
                    used.add(name)
                waiting.append(getattr(value, field.name))
    return sorted(every - used)


def repertoire(system):
    """Returns the names of all that a fight in this system can hold."""
    marks = set()
    for package in ("fracas.rules.core", f"fracas.rules.{system.id}"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            values = vars(import_module(module.name)).values()
            marks |= {each.name for each in values if isinstance(each, Tally | Memo)}
    return {
        "events": sorted(EVENTS),
        "marks": sorted(marks),
        "statuses": sorted(get_args(Status)),
        "verbs": sorted(system.verbs),
        "choices": sorted(system.choices),
    }


def as_json(value, depth):
    """Returns JSON with a line for each key, down to that depth."""
    if not (depth and value and isinstance(value, dict)):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    lines = [f"{as_json(str(key), 0)}:{as_json(each, depth - 1)}" for key, each in value.items()]
    return "{\n" + ",\n".join(lines) + "\n}"


def record(name, value, home):
    """Writes a view, with `<HOME>` for the folder in which the corpus was played."""
    path = CORPUS / "views" / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(as_json(value, 4).replace(str(home), "<HOME>") + "\n", "utf-8")


def main(home):
    os.environ["FRACAS_HOME"] = str(home)
    shutil.rmtree(CORPUS, ignore_errors=True)
    write_library(home)
    write_fights(home)
    for path in sorted(home.glob("fights/*.toml")):
        record(f"fights/{path.stem}", view_of_save(path), home)
    for system in PARTIES:
        record(f"library/{system}", view_of_library(system, home), home)
    record("settings", plain(read_preferences()), home)
    record("repertoire", {each: repertoire(system_named(each)) for each in PARTIES}, home)
    shutil.copytree(home, CORPUS / "home", ignore=shutil.ignore_patterns("*.lock"))
    for ledger in CORPUS.glob("home/parties/*/*.toml"):
        ledger.write_text(ledger.read_text("utf-8").replace(str(home), "<HOME>"), "utf-8")
    surface.RECORD.write_text(as_json(surface.everything(home), 3) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch).resolve() / "home")
