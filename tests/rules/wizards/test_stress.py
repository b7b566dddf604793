"""Stress, Push, faltering, breaking and rest."""

import pytest

BROKEN = "stress Ash 5; stress Ash 5"


def test_the_track_has_four_boxes_and_presence_and_may_be_filled(duel):
    table = duel("stress Ash 6", ash="presence=2")
    assert table.pool("Ash", "stress") == 6
    assert table["Ash"].conditions == []


@pytest.mark.parametrize(
    "action", ["attack Orc", "maneuver Orc prone", "skill wits", "endure might"]
)
def test_a_push_adds_two_to_any_roll_for_one_stress(duel, action):
    table = duel(f"{action} push roll=10")
    assert table.roll[0] == 12
    assert table.pool("Ash", "stress") == 1


def test_one_action_takes_one_push(duel):
    table = duel("attack Orc push roll=10", ash="keywords=quick")
    assert "already Pushed" in table.refusal("attack Orc push roll=10")
    assert table.do("attack Orc roll=10; attack Orc push roll=10").pool("Ash", "stress") == 2


def test_a_save_is_no_part_of_the_action_pushed_before_it(duel):
    assert duel("attack Orc push roll=10; fall Ash 12 push roll=11").hp("Ash") == 20


@pytest.mark.parametrize("line", ["attack Ash push roll=10", "stress Orc 1"])
def test_a_creature_has_no_stress(duel, line):
    assert "no stress" in duel(first="Orc").refusal(line)


def test_the_push_that_overfills_lands_in_full_and_then_the_hero_is_shaken(duel):
    table = duel("stress Ash 4; attack Orc push roll=11")
    assert table.roll[0] == 13
    assert table.pool("Ash", "stress") == 0
    assert table["Ash"].conditions == ["shaken"]
    assert table.do("skill wits roll=10").roll[0] == 9


@pytest.mark.parametrize(("dice", "frightened"), [(7, True), (8, False)])
def test_the_shaken_endure_a_fright_with_presence(duel, dice, frightened):
    table = duel(
        f"cond Ash shaken; fright source=Orc roll={dice}", ash="presence=2", setup="hero Bo"
    )
    assert table["Ash"].has("frightened") == frightened
    assert not table["Bo"].has("frightened")


def test_faltering_again_breaks_a_hero_after_the_blow_lands(duel):
    table = duel("stress Ash 5; stress Ash 4; attack Orc push roll=12")
    assert table.hp("Orc") == 26
    assert table["Ash"].status == "out"
    assert table.pool("Ash", "stress") == 4
    assert table.hp("Ash") == 20


def test_a_hero_roused_after_breaking_spends_no_stress_before_a_rest(duel):
    table = duel(f"{BROKEN}; aid Ash by=Bo", setup="hero Bo")
    assert table["Ash"].status == "up"
    assert table.pool("Ash", "stress") == 4
    assert "before a rest" in table.refusal("skill wits push roll=10")
    assert table.do("rest short; skill wits push roll=10").pool("Ash", "stress") == 3


def test_a_short_rest_clears_two_stress_and_nothing_else(duel):
    table = duel("stress Ash 5; stress Ash 3; damage Ash 5; rest short")
    assert table.pool("Ash", "stress") == 1
    assert table.hp("Ash") == 15
    assert table["Ash"].conditions == ["shaken"]


def test_a_nights_rest_clears_stress_shaken_and_wounds(duel):
    table = duel("stress Ash 5; stress Ash 3; damage Ash,Orc 5; rest night")
    assert table.pool("Ash", "stress") == 0
    assert table.hp("Ash") == 20
    assert table["Ash"].conditions == []
    assert table.hp("Orc") == 25


@pytest.mark.parametrize("length", ["short", "night"])
def test_the_knocked_out_come_round_with_rest(duel, length):
    assert duel(f"{BROKEN}; rest {length}")["Ash"].status == "up"
