"""An encounter file's objective, captains, and what it says of the heroes."""

import tomllib
from pathlib import Path
from random import Random

import pytest

from fracas.content import ContentError, Library
from fracas.content.encounters import Encounter
from fracas.rules import seeded
from fracas.rules.steel import objectives
from fracas.rules.steel.squads import captain_over

PARTY = 'party = "The Ferrymen"\n'


def state_of(text, system="steel"):
    encounter = Encounter.read(Path("test.toml"), system, tomllib.loads(f'title = "T"\n{text}'))
    return encounter.fight(Library.of(system), seeded(Random(0))).state


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('"Keep the bridge"', objectives.Objective("Keep the bridge")),
        (
            '{ text = "Hold", Kind = "hold", rounds = 5 }',
            objectives.Objective("Hold", "hold", (), 5),
        ),
        (
            '{ text = "Slay her", targets = ["Eel Witch"] }',
            objectives.Objective("Slay her", "defeat", ("eel-witch",)),
        ),
    ],
)
def test_an_objective_is_text_or_a_table(written, expected):
    assert objectives.current(state_of(f'foes = ["Eel Witch"]\nobjective = {written}')) == expected


def test_each_squad_gets_the_captain_of_its_own_group():
    state = state_of("""foes = [
        { name = "Mire Skulker", count = 2, group = "B", captain = "Eel Witch" },
        { name = "Mire Skulker", count = 2, captain = "eel witch" },
        { name = "Eel Witch", group = "A" },
        { name = "Eel Witch", group = "B" },
    ]""")
    assert captain_over(state, state["mire-skulker-1"]) == "eel-witch-2"
    assert captain_over(state, state["mire-skulker-3"]) == "eel-witch"


def test_a_hero_starts_in_their_own_cell_and_a_stranger_s_is_free():
    state = state_of(PARTY + 'map = "@@@@"\nhero_cells = { Sefa = "A1", Nobody = "b1" }')
    assert [each.cell for each in state.everyone] == ["b1", "c1", "d1", "a1"]


@pytest.mark.parametrize(
    ("system", "text", "problem"),
    [
        ("steel", "objective = { rounds = 3 }", "objective: This lacks a text"),
        ("steel", 'objective = { text = "A", round = 3 }', "Did you mean rounds"),
        ("wizards", 'objective = "Win"', "has no objectives"),
        ("steel", 'foes = [{ name = "Mire Skulker", captain = "Eel" }]', "foes 1: Its side"),
        ("steel", 'foes = [{ name = "Mire", round = 2, captain = "Eel" }]', "A wave cannot"),
        ("wizards", 'foes = ["Ogre", { name = "Wolf", captain = "Ogre" }]', "has no captains"),
        ("steel", PARTY + "each_hero = { victorys = 2 }", "each_hero: .*Did you mean victories"),
    ],
)
def test_a_mistake_is_named_with_its_entry(system, text, problem):
    with pytest.raises(ContentError, match=problem):
        state_of(text, system)
