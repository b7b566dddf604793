"""Advanced Actions and reactions, by the examples that ship."""

from types import SimpleNamespace

import pytest

from fracas.rules.wizards.sheets import Advanced

GUARDED = "hero Bo hp=20 armor=1; give Bo Intercept"


@pytest.mark.parametrize("line", ["use Backstab Orc", "attack Orc with=Backstab"])
def test_an_advanced_attack_adds_its_damage_and_costs_its_stress(duel, line):
    table = duel(f"{line} roll=11", ash="agility=2", setup="give Ash Backstab")
    assert table.roll[0] == 13
    assert table.hp("Orc") == 23
    assert table.pool("Ash", "stress") == 1
    assert table.pool("Ash", "actions") == 2


def test_a_two_action_attack_is_one_roll_and_counts_as_one_attack(duel):
    table = duel('use "Ringing Blow" Orc roll=12', setup='give Ash "Ringing Blow"')
    assert table.roll[0] == 13
    assert table["Orc"].conditions == ["staggered"]
    assert table.pool("Ash", "actions") == 1
    assert table.do("attack Orc roll=10").roll[0] == 8


def test_a_spell_has_its_own_attribute_damage_and_kind(duel):
    assert (
        duel(
            "use Ember Orc roll=11", ash="wits=2 damage=1", orc="hide=3", setup="give Ash Ember"
        ).hp("Orc")
        == 26
    )


@pytest.mark.parametrize(("dice", "hp", "conditions"), [(7, 27, ["frightened"]), (8, 30, [])])
def test_a_target_that_endures_is_spared(duel, dice, hp, conditions):
    table = duel(f"use Rebuke Orc roll={dice}", orc="tier=common", setup="give Ash Rebuke")
    assert table.hp("Orc") == hp
    assert table["Orc"].conditions == conditions
    assert table.pool("Ash", "stress") == 1


def test_damage_may_be_called_out_where_there_is_no_attack_roll(duel):
    assert (
        duel("use Rebuke Orc dealt=7 roll=5", orc="armor=1", setup="give Ash Rebuke").hp("Orc")
        == 24
    )


def test_harm_that_is_not_the_bane_has_no_riders_even_after_a_failed_save(duel):
    table = duel("use Rebuke Orc roll=5", orc="bane=cold", setup="give Ash Rebuke")
    assert table.hp("Orc") == 30
    assert table["Orc"].conditions == []


def test_the_unconscious_get_no_save(duel):
    assert duel("set Orc status=out; use Rebuke Orc", setup="give Ash Rebuke").hp("Orc") == 27


def test_an_advanced_action_may_heal_and_lift_several_conditions(duel):
    table = duel(
        "damage Ash 9; cond Ash ongoing 2; cond Ash weakened; use Mend", setup="give Ash Mend"
    )
    assert table.hp("Ash") == 15
    assert table["Ash"].conditions == []


def test_a_blessing_aids_rolls_for_as_long_as_it_lasts(duel):
    table = duel("use Blessing", setup="give Ash Blessing")
    assert [table.do("go; go; skill wits roll=10").roll[0] for _ in range(4)] == [11, 11, 11, 10]


def test_what_is_paid_for_happens_even_as_the_hero_breaks(duel):
    table = duel("stress Ash 5; stress Ash 4; use Backstab Orc roll=14", setup="give Ash Backstab")
    assert table.hp("Orc") == 23
    assert table["Ash"].status == "out"


@pytest.mark.parametrize(
    "script",
    [
        "attack Ash intercept=Bo roll=13",
        "attack Ash roll=13; choose intercept=Bo",
        "attack Ash roll=13; use Intercept",
        "damage Ash 4; use Intercept",
    ],
)
def test_intercept_takes_an_allys_blow_for_one_stress_and_no_action(duel, script):
    table = duel(script, setup=GUARDED, first="Orc")
    assert table.hp("Ash") == 20
    assert table.hp("Bo") == 17
    assert table.pool("Bo", "stress") == 1
    assert table.pool("Bo", "actions") == 3


def test_a_late_intercept_takes_back_all_that_the_blow_did(duel):
    table = duel("attack Ash roll=13; use Intercept", ash="hp=2", setup=GUARDED, first="Orc")
    assert table["Ash"].status == "up"
    assert table["Ash"].conditions == []


def test_a_reaction_comes_once_a_round(duel):
    table = duel("attack Ash intercept=Bo roll=13; attack Ash roll=15", setup=GUARDED, first="Orc")
    assert "already reacted" in table.refusal("use Intercept")
    assert table.do("go; go; go; go Orc; attack Ash intercept=Bo roll=13").hp("Bo") == 14


def test_intercept_is_not_for_ones_own_activation(duel):
    table = duel("attack Ash by=Orc roll=13", setup=GUARDED, first="Bo")
    assert table.offers == []
    assert "another combatant's activation" in table.refusal("use Intercept")


@pytest.mark.parametrize(
    "script",
    [
        "attack Orc reroll=Bo roll=4,13",
        "attack Orc roll=4; choose reroll=Bo roll=13",
        "attack Orc roll=4; use Fortune roll=13",
    ],
)
def test_a_reroll_replaces_the_dice_fumble_and_all(duel, script):
    table = duel(script, setup="hero Bo; give Bo Fortune")
    assert table.roll == (13, "success")
    assert table.reminders == []
    assert table.hp("Orc") == 26
    assert table.pool("Bo", "stress") == 1


def test_an_advanced_action_may_knock_back(duel):
    table = duel()
    gust = Advanced(name="Gust", gives=("knockback",))
    table.fight.shelf = SimpleNamespace(
        names=lambda kinds: [gust.name], fetch=lambda kinds, name: gust
    )
    table.do("give Ash Gust; use Gust Orc")
    assert table.reminders == ["knockback"]
    assert table["Orc"].conditions == []
