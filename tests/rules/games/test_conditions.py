"""The conditions of 5E."""

import pytest
from support.games import SWORD, duel, field

from fracas.rules.core.questions import DiceResult
from fracas.rules.games.movement import speed

HELPLESS = ["paralyzed", "petrified", "stunned", "unconscious"]


def leaning_of_attack(table, words=""):
    """Return how an attack on Brute leans, from which of a 2 and a 4 it keeps."""
    dice = iter([2, 4])
    asked = []

    def throw(roll):
        asked.append(roll)
        return DiceResult(next(dice))

    table.dice = throw
    table.do(f"attack Brute {words}")
    if len(asked) == 1:
        return ""
    return {2: "disadvantage", 4: "advantage"}[table.snapshot.last_roll.natural]


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("blinded", "disadvantage"),
        ("deafened", ""),
        ("frightened source=Brute", "disadvantage"),
        ("grappled source=Brute", ""),
        ("invisible", "advantage"),
        ("poisoned", "disadvantage"),
        ("prone", "disadvantage"),
        ("restrained", "disadvantage"),
    ],
)
def test_the_bearers_attacks(condition, expected):
    table = duel(then=f"cond Mira {condition}")
    assert leaning_of_attack(table) == expected


@pytest.mark.parametrize(
    ("condition", "in_melee", "from_afar"),
    [
        ("blinded", "advantage", "advantage"),
        ("incapacitated", "", ""),
        ("invisible", "disadvantage", "disadvantage"),
        ("prone", "advantage", "disadvantage"),
        ("restrained", "advantage", "advantage"),
        ("paralyzed", "advantage", "advantage"),
        ("petrified", "advantage", "advantage"),
        ("stunned", "advantage", "advantage"),
        ("unconscious", "advantage", ""),
        ("dodging", "disadvantage", "disadvantage"),
    ],
)
def test_attacks_on_the_bearer(condition, in_melee, from_afar):
    table = duel(then=f"cond Brute {condition}")
    assert leaning_of_attack(table) == in_melee
    assert leaning_of_attack(table, "ranged") == from_afar


def test_invisibility_is_nothing_against_one_who_can_see_it():
    assert leaning_of_attack(duel(then="cond Mira invisible; cond Brute keen")) == ""
    assert leaning_of_attack(duel(then="cond Brute invisible; cond Mira keen")) == ""


def test_the_grappled_attack_anyone_else_at_disadvantage():
    table = duel(then="foe Vine 1; cond Mira grappled source=Vine")
    assert leaning_of_attack(table) == "disadvantage"


@pytest.mark.parametrize("script", ["cond Brute stunned", "damage Brute 60", "slide Brute f3"])
def test_a_grapple_ends_when_the_grappler_cannot_act_or_reach(script):
    table = field(then="cond Mira grappled source=Brute; slide Brute d4")
    assert table["Mira"].has("grappled")
    assert not table.do(script)["Mira"].has("grappled")


@pytest.mark.parametrize("condition", HELPLESS)
def test_the_helpless_fail_strength_and_dexterity_saves_only(condition):
    table = duel(then=f"cond Mira {condition}")
    assert table.do("save Mira str dc=1").roll[1] == "failed"
    assert table.do("save Mira dex dc=1").roll[1] == "failed"
    assert table.do("save Mira con dc=1 roll=1").roll[1] == "saved"


@pytest.mark.parametrize("condition", [*HELPLESS, "incapacitated"])
def test_the_incapacitated_take_no_action_and_no_reaction(condition):
    table = duel(then=f"cond Mira,Brute {condition}")
    assert "cannot act" in table.refusal("attack Brute")
    assert "cannot act" in table.refusal("attack Mira by=Brute")


@pytest.mark.parametrize(
    ("condition", "result"),
    [
        ("paralyzed", "critical"),
        ("unconscious", "critical"),
        ("stunned", "hit"),
        ("petrified", "hit"),
    ],
)
def test_which_hits_from_within_five_feet_are_critical(condition, result):
    table = duel(then=f"cond Brute {condition}; attack Brute {SWORD} roll=9,9,4")
    assert table.roll == (14, result)


def test_a_hit_from_afar_on_the_paralyzed_is_not():
    table = duel(then=f"cond Brute paralyzed; attack Brute {SWORD} ranged roll=9,9,4")
    assert table.roll == (14, "hit")


@pytest.mark.parametrize(
    ("condition", "feet"),
    [
        ("grappled source=Brute", 0),
        ("paralyzed", 0),
        ("petrified", 0),
        ("restrained", 0),
        ("unconscious", 0),
        ("stunned", 30),
        ("exhaustion 2", 20),
    ],
)
def test_speed(condition, feet):
    table = duel(then=f"cond Mira {condition}")
    assert speed(table.state, table["Mira"]) == feet


def test_the_charmed_cannot_attack_their_charmer():
    assert "spares Brute" in duel(then="cond Mira charmed source=Brute").refusal("attack Brute")


def test_the_frightened_cannot_approach():
    table = field(brute="at=h3", then="cond Mira frightened source=Brute")
    table.refusal("move d3")
    assert table.do("move b3")["Mira"].cell == "b3"


def test_exhaustion_stacks_takes_two_a_level_and_kills_at_six():
    table = duel(then="cond Mira exhaustion; cond Mira exhaustion 2")
    assert table.do(f"attack Brute {SWORD} roll=10").roll == (9, "miss")
    assert table.do("save Mira con dc=5 roll=10").roll == (4, "failed")
    assert table.do("cond Mira exhaustion 2")["Mira"].status == "up"
    assert table.do("cond Mira exhaustion")["Mira"].status == "dead"


def test_a_rest_heals_and_sheds_one_level():
    table = duel(then="cond Mira exhaustion 2; damage Mira 30; rest")
    assert (table.hp("Mira"), table["Mira"].effect("exhaustion").value) == (30, 1)


def test_nothing_else_stacks_but_each_sources_dose_keeps_its_clock():
    table = duel(then="foe Vine 1; cond Mira poisoned source=Brute until=1")
    table.do("cond Mira poisoned source=Vine until=2")
    assert table.json["combatants"][0]["conditions"] == ["poisoned"]
    assert table.do("go; go; go; go")["Mira"].has("poisoned")
    assert not table.do("go; go; go")["Mira"].has("poisoned")


def test_the_petrified_resist_everything_once_and_cannot_be_poisoned():
    table = duel(brute="resist=fire", then="cond Brute petrified; cond Brute poisoned")
    table.do("damage Brute 8 fire; damage Brute 8")
    assert (table.hp("Brute"), table["Brute"].conditions) == (52, ["petrified"])


def test_the_restrained_have_disadvantage_on_dexterity_saves_only():
    table = duel(then="cond Brute restrained")
    assert table.do("save Brute dex dc=9 roll=15,3").roll == (3, "failed")
    assert table.do("save Brute str dc=9 roll=15").roll == (15, "saved")


def test_standing_costs_half_of_the_speed():
    table = field(brute="at=z9", then="cond Mira prone; stand; move f3")
    assert table["Mira"].conditions == []
    table.refusal("move g3")
    assert "half of its speed" in duel(then="cond Mira prone; cond Mira restrained").refusal(
        "stand"
    )


def test_the_unconscious_stay_prone_afterwards():
    table = duel(then="cond Brute unconscious; clear Brute unconscious")
    assert table["Brute"].conditions == ["prone"]
