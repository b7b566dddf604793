"""Dice for any amount, and the words for several targets."""

import pytest
from support.table import Table

CROWD = (
    "map 9x1; hero Mira hp=20 at=a1; hero Sol hp=20 at=b1; foe Imp hp=20 group=Red at=c1; "
    "foe Orc hp=20 at=e1; foe Cat hp=20 side=wild at=i1; start first=party; go Sol"
)


def hurt(table):
    return [each.name for each in table.state.combatants.values() if each.pools["hp"].now < 20]


@pytest.mark.parametrize(
    ("word", "names"),
    [
        ("all", ["Mira", "Sol", "Imp", "Orc", "Cat"]),
        ("foes", ["Imp", "Orc"]),
        ("wild", ["Cat"]),
        ("red", ["Imp"]),
        ("near:1", ["Mira", "Imp"]),
        ("enemies:3", ["Imp", "Orc"]),
        ("allies:3", ["Mira"]),
        ("party,Cat", ["Mira", "Sol", "Cat"]),
    ],
)
def test_a_word_stands_for_several(word, names):
    assert hurt(Table("wizards", f"{CROWD}; damage {word} 1")) == names


def test_those_who_are_gone_are_left_out():
    table = Table("wizards", f"{CROWD}; set Imp status=fled; set Orc status=yielded; damage all 1")
    assert hurt(table) == ["Mira", "Sol", "Cat"]


def test_the_start_of_a_name_comes_first():
    assert hurt(Table("wizards", "hero Allric hp=20; hero Mira hp=20; damage all 3")) == ["Allric"]


def test_a_distance_needs_a_map():
    table = Table("wizards", "hero Mira; foe Imp; start first=party; go")
    assert "needs a map" in table.refusal("damage near:1 3")


def test_a_command_on_hundreds_can_be_corrected():
    table = Table("wizards", 'foe "Goblin Spinecleaver" x300 hp=20; damage all 1')
    assert len(hurt(table.do('amend 1 foe "Goblin Runner" x300 hp=20'))) == 300


def test_several_targets_share_one_roll_whose_sum_comes_before_the_number():
    table = Table("wizards", f"{CROWD}; damage foes 2d6+3 fire roll=7")
    assert table.hp("Imp") == 10
    assert table.hp("Orc") == 10
    assert table.do("heal Imp d4 roll=4").hp("Imp") == 14


def test_an_amount_is_never_below_zero():
    assert hurt(Table("wizards", f"{CROWD}; damage Imp 1d4-3 roll=1")) == []


def test_a_correction_keeps_the_dice_of_an_amount():
    table = Table("wizards", "foe Imp hp=20; damage Imp 2d6 roll=7; amend 1 foe Imp hp=30")
    assert table.hp("Imp") == 23


def test_a_conditions_value_can_be_dice():
    table = Table("wizards", "foe Imp hp=20; cond Imp ongoing 1d4 roll=3")
    assert table["Imp"].effect("ongoing").value == 3
