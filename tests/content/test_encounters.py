"""Zones and countdowns in an encounter's file."""

import tomllib
from pathlib import Path

import pytest
from attrs import evolve
from support.in_process import fracas
from support.table import Table, no_dice, shipped

from fracas.content import plans
from fracas.content.encounters import Encounter, encounters
from fracas.content.files.documents import ContentError

HEAD = '''system = "wizards"
title = "Mill"
foes = [{ name = "Ogre" }, { name = "Giant Rat" }]
map = """
1 . . .
2 . . .
"""
'''
PLACES = """
[[zones]]
Name = 'The "big" fire, burning'
cells = ["b1:c1", "d2"]
rounds = 2
do = ["damage them 2 fire", "cond them prone"]
text = "Hot, and [b]bright"  # Keep this.
rules = [{ on = "turn end", do = "damage them 1" }]
modifiers = [{ name = "Smoke", rolls = -1 }]

[[zones]]
name = "Stink"
around = "Giant Rat"
within = 2
secret = true

[[countdowns]]
name = "Roof"
rounds = 3
do = "damage all 2d6"
"""


def state_of(text):
    document = tomllib.loads(HEAD + text)
    del document["system"]
    encounter = Encounter.read(Path("mill.toml"), "wizards", document)
    return encounter.fight(shipped("wizards"), no_dice).state


def test_zones_and_countdowns_are_laid_as_the_file_says():
    state = state_of(PLACES)
    fire, stink = state.zones.values()
    assert fire.name == 'The "big" fire, burning'
    assert fire.cells == ("b1:c1", "d2")
    assert fire.ends_at == 3
    assert [rule.on for rule in fire.rules] == ["", "turn end"]
    assert fire.rules[0].do == ("damage them 2 kind=fire; cond them prone",)
    assert fire.rules[0].text == "Hot, and [b]bright"
    assert fire.modifiers[0].changes == {"rolls": -1}
    assert state[stink.around].name == "Giant Rat"
    assert stink.secret
    assert state.countdowns["roof"].strikes_at == 4


@pytest.mark.parametrize(
    ("text", "entry", "words"),
    [
        ('zones = [{ name = "A" }, { name = "B", ronds = 2 }]', "zones 2", "Did you mean rounds?"),
        ('zones = [{ name = "A", do = "damge them 2" }]', "zones 1", "Did you mean damage?"),
        ('zones = [{ name = "A", on = "turn strat", text = "x" }]', "zones 1", "turn start?"),
        ('zones = [{ name = "A", cells = "z9" }]', "zones 1", "z9"),
        ('zones = [{ name = "A", cells = { a = 1 } }]', "zones 1", "takes text"),
        ('zones = [{ cells = "a1" }]', "zones 1", "lacks a name"),
        ('zones = ["Fire"]', "zones 1", "a table of fields"),
        ('countdowns = [{ name = "Roof" }]', "countdowns 1", "lacks rounds"),
        ('countdowns = [{ name = "A", rounds = 1, secert = true }]', "countdowns 1", "secret?"),
        ('countdowns = [{ name = "A", rounds = 1, do = "undo" }]', "countdowns 1", "`undo`"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_its_entry(text, entry, words):
    with pytest.raises(ContentError) as problem:
        state_of(text)
    assert "mill.toml" in str(problem.value)
    assert entry in str(problem.value)
    assert words in str(problem.value)


def test_check_finds_a_mistake_in_a_zone(tmp_path):
    path = tmp_path / "mill.toml"
    path.write_text(HEAD + PLACES.replace("within", "withn"))
    assert "Did you mean within?" in fracas("check", path).stderr


@pytest.mark.parametrize("in_place", [True, False])
def test_saving_from_the_builder_keeps_them(tmp_path, in_place):
    path = tmp_path / "mill.toml"
    path.write_text(HEAD + PLACES)
    original = Encounter.at(path)
    if not in_place:
        path.unlink()
    saved = plans.save(evolve(original.plan, title="Barn"), original, [tmp_path / "copy.toml"])
    assert saved.plan.zones == original.plan.zones
    assert saved.plan.countdowns == original.plan.countdowns
    assert ("# Keep this." in saved.path.read_text()) == in_place


def test_the_burning_mill_has_a_zone_a_countdown_and_a_reaction():
    (mill,) = [each for each in encounters("wizards", None, []) if "Mill" in each.plan.title]
    table = Table("wizards")
    table.fight = mill.fight(shipped("wizards"), no_dice)
    assert list(table.state.zones) == ["fire"]
    assert list(table.state.countdowns) == ["roof"]
    assert table.do("start first=party; damage Ogre 8").offers[0].startswith("take Brace")
