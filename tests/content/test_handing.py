"""Handing an encounter to another GM, and importing one."""

from random import Random

import pytest
from support.systems import SYSTEMS

from fracas.content import Library
from fracas.content.encounters import Encounter, encounters
from fracas.content.handing import hand_over
from fracas.content.importers import import_paths
from fracas.rules import seeded
from fracas.rules.core.basics.errors import Refused

CREATURES = """
[[foe]]
name = "Bog Troll"
hp = 18
weapons = ["Maul"]
rules = [{ name = "Spawn", on = "turn start", do = "add Bogling" }]

[[foe]]
name = "Bogling"
hp = 2
"""
ENCOUNTER = """
title = "The Sunken Road"
party = "The Lantern Company"
foes = ["Bog Troll"]
setup = ["cond Wren shaken", 'cond "Bog Troll" prone']
"""
SAMPLES = [each for system in SYSTEMS for each in encounters(system, None, [])]


def write(folder, name, text):
    path = folder / "wizards" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def played(folder):
    """Return the state in which each of a library's own encounters begins."""
    own = [each for each in encounters("wizards", folder, []) if not each.is_sample]
    return [each.fight(Library.of("wizards", folder), seeded(Random(0))).state for each in own]


@pytest.fixture
def handed(tmp_path):
    mine = tmp_path / "mine"
    write(mine, "creatures.toml", CREATURES)
    encounter = Encounter.at(write(mine, "road.toml", ENCOUNTER))
    return hand_over(encounter, Library.of("wizards", mine), tmp_path / "road")


@pytest.fixture
def theirs(tmp_path):
    return tmp_path / "theirs"


def test_the_other_gm_gets_the_creatures_and_what_they_summon(handed, theirs):
    report = import_paths([handed], theirs)
    assert "Your library gains 2 creatures: Bog Troll and Bogling." in report.lines()
    (state,) = played(theirs)
    (troll,) = state.everyone
    assert (troll.sheet.hp, troll.conditions) == (18, ["prone"])
    assert Library.of("wizards", theirs).fetch(["foe"], "Bogling").hp == 2


def test_setup_that_needs_the_party_becomes_a_note(handed):
    assert Encounter.at(handed).plan.notes == ["Set up by hand: cond Wren shaken"]


def test_a_namesake_is_reported_and_neither_replaces_the_other(handed, theirs):
    write(theirs, "own.toml", '[[foe]]\nname = "bog troll"\nhp = 99\n')
    report = import_paths([handed], theirs)
    assert "Its Bog Troll differs from yours" in " ".join(report.lines())
    assert Library.of("wizards", theirs).fetch(["foe"], "Bog Troll").hp == 99
    (state,) = played(theirs)
    assert state["bog-troll"].sheet.hp == 18


def test_a_second_import_changes_nothing_and_a_new_version_is_kept_apart(handed, theirs):
    import_paths([handed], theirs)
    again = import_paths([handed.parent / "road.toml"], theirs)
    assert again.lines() == ["You already have the encounter “The Sunken Road”."]
    handed.write_text(handed.read_text().replace("hp = 18", "hp = 20"))
    assert "differs from yours" in " ".join(import_paths([handed], theirs).lines())
    assert [state["bog-troll"].sheet.hp for state in played(theirs)] == [18, 20]


def test_the_other_gm_s_only_party_faces_it(handed, theirs):
    write(theirs, "party.toml", '[[party]]\nname = "Us"\nheroes = ["Tobin"]\n')
    assert "Its party is Us." in import_paths([handed], theirs).lines()
    (state,) = played(theirs)
    assert [each.name for each in state.side("party")] == ["Tobin"]


def test_a_folder_of_encounters_is_imported(handed, theirs):
    assert import_paths([handed.parent], theirs).arrived == 1


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("hp = 18", "hpp = 18", "creatures Bog Troll: There is no field called “hpp”"),
        ("add Bogling", "add Nobody", "creatures Bog Troll"),
        ('name = "Bogling"', 'name = "Bog Troll"', "given twice"),
        ("title = ", "about = ", "It has no title"),
    ],
)
def test_a_file_with_a_mistake_is_refused_whole(handed, theirs, old, new, problem):
    handed.write_text(handed.read_text().replace(old, new))
    with pytest.raises(Refused, match=problem):
        import_paths([handed], theirs)
    assert not list(theirs.rglob("*.toml"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda each: each.plan.title)
def test_a_sample_s_foes_arrive_as_they_left(sample, tmp_path, theirs):
    library = Library.of(sample.system)
    path = hand_over(sample, library, tmp_path / "sample.toml")
    assert "differs" not in " ".join(import_paths([path], theirs).lines())
    sheets = []
    for encounter in (sample, Encounter.at(path)):
        state = encounter.fight(library, seeded(Random(0))).state
        sheets.append([each.sheet for each in state.side("foes")])
    assert sheets[0] == sheets[1]
