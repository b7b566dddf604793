"""Attacks and saves in 5E."""

import pytest
from support.games import SWORD, against, duel, field

BOW = 'abilities = [{ name = "Bow", bonus = 5, range = 20, long_range = 60, damage = ["3"] }]'
SPEAR = 'abilities = [{ name = "Spear", bonus = 5, reach = 5, range = 20, damage = ["3"] }]'
BITE = (
    'abilities = [{ name = "Bite", bonus = 5, damage = ["1d6+2 piercing", "1d4 fire", "1 acid"] }]'
)
BREATH = """abilities = [
  { name = "Breath", area = "cone:3", save = "dex", dc = 13, damage = ["4d6 fire"], half = true },
]"""
STING = """[[abilities]]
name = "Sting"
bonus = 5
damage = ["2 piercing"]
save = "con"
dc = 12
save_damage = ["2d6 poison"]
half = true
riders = [{ on = "failure", do = "cond them poisoned until=save save=con dc=12" }]
"""
SNARE = """[[abilities]]
name = "Snare"
usage = "free"
save = "str"
dc = 12
riders = [{ on = "failure", do = "cond them restrained concentration" }]
"""


@pytest.mark.parametrize(
    ("words", "roll", "hp"),
    [
        ("roll=7", (12, "miss"), 60),
        ("roll=8,4", (13, "hit"), 53),
        ("+20 roll=1", (26, "miss"), 60),
        ("-20 roll=20,16", (5, "critical"), 41),
        ("advantage roll=3,9,1", (14, "hit"), 56),
        ("disadvantage roll=20,3", (8, "miss"), 60),
        ("advantage disadvantage roll=8,1", (13, "hit"), 56),
        ("cover roll=9", (14, "miss"), 60),
        ("cover roll=10,1", (15, "hit"), 56),
        ("cover behind=three-quarters roll=12", (17, "miss"), 60),
        ("cover behind=three-quarters roll=13,1", (18, "hit"), 56),
        ("total=13 dealt=9", (13, "hit"), 51),
        ("advantage total=12", (12, "miss"), 60),
        ("total=25 natural=20 dealt=14", (25, "critical"), 46),
    ],
)
def test_an_attack_against_ac_13(words, roll, hp):
    table = duel(then=f"attack Brute {SWORD} {words}")
    assert (table.roll, table.hp("Brute")) == (roll, hp)


def test_a_critical_doubles_the_dice_of_every_part_and_nothing_else():
    assert against(BITE, "attack Mira roll=20,12,8").hp("Mira") == 30 - (12 + 2) - 8 - 1


def test_several_reasons_for_advantage_are_one_and_cancel_against_one():
    table = duel(then=f"cond Brute restrained; cond Brute blinded; attack Brute {SWORD} roll=2,3")
    assert table.roll == (8, "miss")
    assert table.do(f"cond Mira poisoned; attack Brute {SWORD} roll=2").roll == (7, "miss")


def test_a_kind_is_given_to_a_part_that_has_a_test():
    table = duel(brute="resist=fire")
    table.do('attack Brute damage="8 if advantage" kind=fire advantage roll=15,15')
    assert table.hp("Brute") == 56


@pytest.mark.parametrize(
    "line", ["attack Mira damage=1", "use Breath Mira", "save Mira dex dc=9 damage=1"]
)
def test_total_cover_forbids_targeting(line):
    assert "total cover" in against(BREATH).refusal(f"{line} behind=total")


def test_the_maps_cover_is_half_for_ac_and_dexterity_saves_alone():
    table = against(BOW, "terrain cover c1; attack Mira roll=11", at="a1 e1 a9")
    assert table.roll == (16, "miss")
    assert table.do("save Mira dex dc=14 roll=10").roll == (14, "saved")
    assert table.do("save Mira con dc=14 roll=10").roll == (10, "failed")


def test_a_shot_has_disadvantage_at_long_range_and_goes_no_farther():
    assert against(BOW, "attack Mira roll=15", at="a1 e5 a9").roll == (20, "hit")
    assert against(BOW, "attack Mira roll=15,2", at="a1 f1 a9").roll == (7, "miss")
    assert "65 ft away" in against(BOW, at="a1 n1 a9").refusal("attack Mira")


@pytest.mark.parametrize(
    ("script", "dice", "total"),
    [
        ("", "15,2", 7),
        ("cond Bram stunned", "15", 20),
        ("cond Bram blinded", "15", 20),
        ("cond Beast invisible", "2,15", 20),
    ],
)
def test_a_shot_has_disadvantage_beside_an_enemy_who_sees_and_can_act(script, dice, total):
    table = against(BOW, f"{script}; attack Mira roll={dice}", at="a1 e1 b2")
    assert table.roll[0] == total


def test_an_attack_that_may_be_either_is_melee_unless_it_must_be_thrown():
    assert against(SPEAR, "cond Mira prone; attack Mira roll=2,15").roll == (20, "hit")
    table = against(SPEAR, "cond Mira prone; attack Mira roll=2,15", at="a1 d1 a9")
    assert table.roll == (7, "miss")


def test_melee_reaches_five_feet_on_a_diagonal_too():
    assert field(brute="at=d4", then=f"attack Brute {SWORD} roll=2").roll == (7, "miss")
    assert "10 ft away" in field(brute="at=e4").refusal(f"attack Brute {SWORD}")


@pytest.mark.parametrize(
    ("line", "roll"),
    [
        ("dex dc=12 roll=10", (12, "saved")),
        ("dexterity dc=13 roll=10", (12, "failed")),
        ("wis dc=15 roll=10", (15, "saved")),
        ("str dc=9 roll=10", (8, "failed")),
        ("dex dc=3 roll=1", (3, "saved")),
        ("dex dc=23 roll=20", (22, "failed")),
    ],
)
def test_a_save_adds_the_printed_bonus_or_else_the_modifier(line, roll):
    assert duel("saves=wis:5 str=7", then=f"save Mira {line}").roll == roll


def test_a_save_needs_its_score_and_its_dc():
    assert "which score" in duel().refusal("save Mira dc=10")
    assert "dc=N" in duel().refusal("save Mira dex")


def test_one_damage_roll_serves_all_and_is_halved_before_defences():
    table = against(BREATH, "set Mira vulnerable=fire; use Breath Mira,Bram roll=11,12,15")
    assert (table.hp("Mira"), table.hp("Bram")) == (30 - 7 * 2, 30 - 15)


def test_advantage_that_is_typed_for_an_action_goes_to_its_saves():
    assert against(BREATH, "use Breath Bram advantage roll=2,13,10").hp("Bram") == 25


def test_a_save_that_fails_by_itself_takes_no_roll():
    assert against(BREATH, "cond Mira stunned; use Breath Mira roll=9").hp("Mira") == 21


def test_a_breath_catches_those_in_its_cone():
    table = against(BREATH, "use Breath cone:3:f1 roll=1,10", at="a1 d1 a4")
    assert (table.hp("Mira"), table.hp("Bram")) == (20, 30)


def test_a_hit_may_hold_a_save_whose_condition_a_later_save_ends():
    assert against(STING, "attack Mira roll=10,12,7").hp("Mira") == 30 - 2 - 3
    table = against(STING, "attack Mira roll=10,11,7; go; go roll=11")
    assert (table.hp("Mira"), table["Mira"].conditions) == (30 - 2 - 7, ["poisoned"])
    assert not table.do("go; go; go roll=12")["Mira"].has("poisoned")


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (23, 11), (70, 30)])
def test_a_wound_calls_for_a_save_to_keep_concentrating(damage, dc):
    for bonus, keeps in ((dc - 10, True), (dc - 11, False)):
        table = duel(brute=f"saves=con:{bonus}", then="cond Brute concentrating")
        table.do(f"temporary Brute 99; damage Brute {damage} roll=10")
        assert table["Brute"].has("concentrating") == keeps


@pytest.mark.parametrize(
    "script",
    ["damage Beast 1 roll=9", "cond Beast stunned", "damage Beast 60", "cond Beast concentrating"],
)
def test_an_effect_on_several_ends_with_its_concentration(script):
    table = against(SNARE, "use Snare Mira,Bram roll=1,1")
    assert table["Mira"].conditions == table["Bram"].conditions == ["restrained"]
    table.do(script)
    assert table["Mira"].conditions == table["Bram"].conditions == []


def test_concentration_holds_one_effect_at_a_time():
    table = against(SNARE, "use Snare Mira roll=1; use Snare Bram roll=1")
    assert (table["Mira"].conditions, table["Bram"].conditions) == ([], ["restrained"])
