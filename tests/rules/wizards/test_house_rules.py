"""Every house rule is a setting, and every setting changes play."""

import pytest
from attrs import fields_dict
from support.table import Table

from fracas.rules.core.state import Settings
from fracas.rules.wizards.house import House


def total(table):
    return table.roll[0]


def hp(name):
    return lambda table: table.hp(name)


def status(table):
    return table["Bo"].status


ACT = "start; go Ash"
DYING = f"hero Bo; damage Bo 99; {ACT}"

# Setting: another value, a script, what to look at, and what is seen by default and with the other
# value.
CASES = {
    "defend": ("3", f"{ACT}; defend; attack Ash by=Orc roll=10", total, 8, 7),
    "steady": ("3", f"{ACT}; steady; attack Orc roll=10", total, 12, 13),
    "suppress": (
        "3",
        "give Ash Sling; suppress Orc by=Ash; attack Ash by=Orc roll=10",
        total,
        8,
        7,
    ),
    "push_stress": (
        "2",
        f"{ACT}; attack Orc push roll=10",
        lambda table: table.pool("Ash", "stress"),
        1,
        2,
    ),
    "push_damage": ("3", f"{ACT}; attack Orc push=damage roll=13", hp("Orc"), 24, 23),
    "maneuver": ("might", f"set Ash agility=2; {ACT}; maneuver Orc prone roll=10", total, 12, 10),
    "maneuver_lands": (
        "success",
        f"{ACT}; maneuver Orc prone roll=10",
        lambda table: table["Orc"].has("prone"),
        True,
        False,
    ),
    "endure_holds": (
        "success",
        f"{ACT}; cond Ash entangled; endure roll=12",
        lambda table: table["Ash"].has("entangled"),
        False,
        True,
    ),
    "notice_partial": (
        "ready",
        "notice Ash roll=10",
        lambda table: table.json["next_side"],
        "foes",
        "party",
    ),
    "aid_stabilizes": ("11", f"{DYING}; aid Bo roll=10", status, "stable", "dying"),
    "aid_revives": ("13", f"{DYING}; aid Bo roll=13", status, "stable", "up"),
    "ongoing_lasts": ("1", f"{ACT}; cond Orc ongoing 2" + "; go" * 8, hp("Orc"), 24, 28),
    "ongoing_damage": ("3", f"{ACT}; cond Orc ongoing; go", hp("Orc"), 29, 27),
    "weakened_lasts": (
        "2",
        f"{ACT}; cond Orc weakened kind=cold; go; go; damage Orc 2 cold",
        hp("Orc"),
        28,
        26,
    ),
    "knockback": (
        "2",
        f"{ACT}; maneuver Orc knockback roll=13",
        lambda table: "back 1 space" in table.log,
        True,
        False,
    ),
    "rough_ground": (
        "0",
        f"map 9x9; place Ash a1; terrain difficult b1; {ACT}; move b1",
        lambda table: "2 spaces" in table.log,
        True,
        False,
    ),
    "near": (
        "3",
        f"map 9x9; place Ash,Orc a1,e1; {ACT}; cond Ash frightened source=Orc; skill wits roll=10",
        total,
        8,
        10,
    ),
    "swap": (
        "0",
        f"give Ash Mace; {ACT}; draw Mace",
        lambda table: table.pool("Ash", "actions"),
        2,
        3,
    ),
    "short_rest_heals": ("3", "damage Ash 5; rest short", hp("Ash"), 15, 18),
    "night_rest_heals": ("no", "damage Ash 5; rest night", hp("Ash"), 20, 15),
    "level_hp": ("2", "hero Bo level=5", hp("Bo"), 28, 20),
    "level_damage": ("2,3", f"set Ash level=3; {ACT}; attack Orc roll=13", hp("Orc"), 25, 24),
    "torch": ("2", "torch; explore; explore", lambda table: table.reminders, [], ["torch"]),
    "speed_tie": ("foes", "start", lambda table: table.json["next_side"], "party", "foes"),
    "hide_minimum": ("0", "set Orc hide=3; damage Orc 2", hp("Orc"), 29, 30),
}


def test_no_house_rule_is_left_untried():
    assert set(CASES) == set(fields_dict(House)) - set(fields_dict(Settings))


@pytest.mark.parametrize("setting", CASES)
def test_a_house_rule_has_its_default_and_can_be_changed(duel, setting):
    value, script, look, usual, changed = CASES[setting]
    assert look(duel(script, first=None)) == usual
    assert look(duel(script, setup=f"setting {setting} {value}", first=None)) == changed


def test_four_levels_bring_a_hero_to_the_books_thirty_hit_points_and_two_more_damage():
    table = Table(
        "wizards", "hero Mira hp=14 might=2 damage=4; foe Thug hp=40" + "; level Mira" * 4
    )
    assert table.hp("Mira") == 30
    assert table.reminders == ["level"]
    assert table.do("attack Thug by=Mira roll=12").hp("Thug") == 34
    assert "no level to gain" in table.refusal("level Mira")
