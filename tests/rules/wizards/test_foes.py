"""The book's six foes, and creature tiers."""

import pytest
from support.table import Table


def against(foe, script=""):
    return Table(
        "wizards", f'hero Ash hp=20 damage=4; add "{foe}" name=It; start first=foes; go; {script}'
    )


@pytest.mark.parametrize(
    ("foe", "hp", "defense", "armor", "attack", "damage", "speed", "save"),
    [
        ("Giant Rat", 2, 2, 0, 1, 1, 3, 0),
        ("Goblin", 4, 3, 0, 2, 3, 3, 0),
        ("Bandit", 6, 2, 1, 2, 4, 2, 1),
        ("Wolf", 5, 3, 0, 2, 3, 3, 1),
        ("Ogre", 36, 1, 0, 3, 5, 2, 3),
        ("Wraith", 10, 4, 0, 3, 4, 3, 2),
    ],
)
def test_each_foe_plays_by_its_line(foe, hp, defense, armor, attack, damage, speed, save):
    table = against(foe, "attack Ash roll=13")
    assert table.hp("It") == hp
    assert table.roll[0] == 13 + attack
    assert table.hp("Ash") == 20 - damage
    assert f"up to {speed}" in table.do("move").log
    assert table.do("endure presence roll=10").roll[0] == 10 + save
    assert against(foe, "attack It by=Ash roll=8").roll[0] == 8 - defense
    assert against(foe, "damage It 2 fire").hp("It") == hp - 2 + armor


@pytest.mark.parametrize(
    ("tier", "total"), [("lesser", 10), ("common", 11), ("greater", 12), ("dire", 13)]
)
def test_a_tier_sets_the_saves_and_may_be_changed(tier, total):
    assert against("Goblin", f"set It tier={tier}; endure agility roll=10").roll[0] == total


@pytest.mark.parametrize(("attribute", "total"), [("might", 14), ("wits", 10)])
def test_the_ogre_is_stronger_and_duller_than_its_tier(attribute, total):
    assert against("Ogre", f"endure {attribute} roll=10").roll[0] == total


def test_a_giant_rat_survives_a_glancing_blow():
    assert against("Giant Rat", "attack It by=Ash roll=14").hp("It") == 1


@pytest.mark.parametrize(("foe", "total"), [("Wolf", 14), ("Goblin", 13)])
def test_a_wolfs_pack_bonus_comes_on_top_of_outnumbering(foe, total):
    assert against(foe, "attack Ash flank roll=10").roll[0] == total


def test_fangs_cannot_be_disarmed():
    assert against("Wolf", "cond It disarmed")["It"].conditions == []


@pytest.mark.parametrize(("kind", "hp"), [("", 34), ("fire", 31), ("magic", 31)])
def test_the_ogres_hide_turns_all_but_fire_and_magic(kind, hp):
    assert against("Ogre", f"damage It 5 {kind}").hp("It") == hp


def test_the_ogre_has_two_fists_and_the_second_takes_the_penalty():
    table = against("Ogre", "attack Ash roll=5; attack Ash roll=5")
    assert table.roll[0] == 6
    assert "at most 2" in table.refusal("attack Ash roll=5")


@pytest.mark.parametrize(
    ("first", "second"), [("Rock", "Rock"), ("Rock", "Fist"), ("Fist", "Rock")]
)
def test_the_ogres_rock_is_its_only_attack_of_the_activation(first, second):
    assert "an activation" in against("Ogre", f"attack Ash with={first} roll=5").refusal(
        f"attack Ash with={second}"
    )


@pytest.mark.parametrize(
    ("dice", "conditions", "reminders"),
    [(9, [], []), (10, ["prone"], []), (15, ["prone"], ["knockback"])],
)
def test_the_ogres_success_knocks_prone_and_its_critical_also_back(dice, conditions, reminders):
    table = against("Ogre", f"attack Ash roll={dice}")
    assert table["Ash"].conditions == conditions
    assert table.reminders == reminders


@pytest.mark.parametrize(("kind", "hp"), [("", 10), ("magic", 10), ("fire", 6), ("blessed", 6)])
def test_only_fire_and_the_blessed_harm_the_wraith(kind, hp):
    assert against("Wraith", f"damage It 4 {kind}").hp("It") == hp


@pytest.mark.parametrize("name", ["prone", "grabbed", "knockback"])
def test_the_wraith_has_nothing_to_take_hold_of(name):
    table = against("Wraith", f"maneuver It {name} by=Ash roll=17")
    assert table["It"].conditions == []
    assert table.reminders == []
    assert "immune" in table.log
