"""Passages of the book that bear on one another."""

import pytest
from support.table import Table


def corridor(setup="", script=""):
    """Ash at a1 in a corridor, in his activation. An Orc stands at e1."""
    table = Table("wizards", "map 9x1; hero Ash hp=20 damage=4 at=a1; foe Orc hp=30 damage=4 at=e1")
    return table.do(f"{setup}; start first=party; go Ash; {script}")


@pytest.mark.parametrize("other", ["hero Bo at=b1", "foe Bo at=b1; set Bo status=out"])
def test_a_move_may_end_in_anothers_space_and_an_activation_may_not(other):
    table = corridor(other, "move b1")
    assert "in Bo's space" in table.refusal("end")
    assert "in Bo's space" in table.refusal("go")
    assert table.do("move c1; end").state.active is None


def test_no_move_ends_in_a_standing_foes_space():
    assert "taken by Orc" in corridor("place Orc b1").refusal("move b1")


def test_a_move_on_the_map_needs_a_cell():
    assert "Say where to" in corridor().refusal("move")


def test_a_defender_with_reach_is_offered_a_strike_at_a_foe_who_closes():
    table = corridor("set Orc keywords=reach; set Ash speed=3; defend by=Orc", "move d1")
    assert table.hp("Ash") == 20
    assert table.offers == ["choose closing=Orc"]
    assert table.do("choose closing=Orc roll=13").hp("Ash") == 16
    assert table["Ash"].cell == "d1"


def test_a_closing_foe_who_is_felled_stops_two_spaces_off():
    setup = "set Orc keywords=reach; set Ash speed=3 hp=1; defend by=Orc"
    assert corridor(setup, "move d1 closing=Orc roll=13")["Ash"].cell == "c1"


@pytest.mark.parametrize("setup", ["set Orc keywords=reach", "defend by=Orc"])
def test_closing_draws_nothing_without_both_reach_and_defend(setup):
    assert corridor(f"set Ash speed=3; {setup}", "move d1").offers == []


@pytest.mark.parametrize("parting", ["move a1", "slide Orc f1", "place Orc f1"])
def test_a_grab_ends_out_of_reach(parting):
    table = corridor("place Ash c1; place Orc d1", "maneuver Orc grabbed roll=13")
    assert table["Orc"].has("grabbed")
    assert not table.do(parting)["Orc"].has("grabbed")


def test_an_intercept_that_breaks_the_guardian_is_rolled_before_he_falls_prone(duel):
    setup = "hero Guard hp=16; give Guard Intercept; stress Guard 5; stress Guard 4"
    table = duel("attack Ash roll=11 intercept=Guard", setup=setup, first="Orc")
    assert table.roll == (11, "partial")
    assert table.hp("Guard") == 13
    assert table["Guard"].status == "out"


def test_a_push_that_breaks_the_hero_lands_first(duel):
    table = duel("stress Ash 5; stress Ash 4; maneuver Orc grabbed push roll=13")
    assert "Grabbed" in table.log
    assert table["Ash"].status == "out"
    assert not table["Orc"].has("grabbed")


@pytest.mark.parametrize(("first", "second"), [("Maul", "Bare"), ("Bare", "Maul")])
def test_a_heavy_strike_is_the_only_strike_with_anything(duel, first, second):
    table = duel(f"attack Orc with={first} roll=5", setup="give Ash Maul; setting swap 0")
    assert "is Heavy" in table.refusal(f"attack Orc with={second} roll=5")


def test_a_shoot_may_follow_a_heavy_strike(duel):
    table = duel("attack Orc roll=5; attack Orc throw roll=15", ash="keywords=heavy")
    assert table.hp("Orc") == 28


def test_the_second_quick_attack_is_lost_unless_it_follows_at_once(duel):
    table = duel("attack Orc roll=5; move; attack Orc roll=5", ash="keywords=quick")
    assert table.pool("Ash", "actions") == 0


def test_the_wraith_cannot_be_entangled(duel):
    assert duel("add Wraith; cond Wraith entangled")["Wraith"].conditions == []


def test_only_its_bane_knocks_a_bane_creature_out(duel):
    table = duel("cond Orc stunned; maneuver Orc stunned roll=13", ash="kind=fire", orc="bane=fire")
    assert table["Orc"].status == "up"
    assert table.do("attack Orc +5 critical=stunned roll=13")["Orc"].status == "out"


@pytest.mark.parametrize("loss", ["damage Cur 9", "flee Cur", "surrender Cur"])
def test_morale_is_recalled_once_when_half_the_foes_are_out(duel, loss):
    table = duel("damage Imp 9", setup="foe Imp; foe Cur; foe Rat")
    assert table.reminders == []
    assert table.do(loss).reminders == ["morale"]
    assert table.do("damage Rat 9").reminders == []
