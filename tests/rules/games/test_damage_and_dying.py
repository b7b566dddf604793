"""Defences, temporary hit points, healing and dying in 5E."""

import pytest
from support.games import SWORD, against, duel
from support.table import Table

from fracas.rules.games.dying import counts

BITE = 'abilities = [{ name = "Bite", bonus = 5, damage = ["5 piercing", "5 fire"] }]'


def dying(then=""):
    """Return the duel in Brute's turn, with Mira at 0."""
    return duel(then=f"go; damage Mira 30; {then}")


def saves(*dice):
    return "; ".join(f"go roll={each}; go" for each in dice)


@pytest.mark.parametrize(
    ("defences", "taken"),
    [
        ("", 7),
        ("resist=fire", 3),
        ("resist=all", 3),
        ("resist=fire,all", 3),
        ("vulnerable=fire", 14),
        ("resist=fire vulnerable=fire", 6),
        ("immune=fire vulnerable=fire", 0),
        ("resist=cold", 7),
    ],
)
def test_seven_fire(defences, taken):
    assert duel(brute=defences, then="damage Brute 7 fire").hp("Brute") == 60 - taken


def test_each_part_meets_defences_by_itself():
    table = against(BITE, "set Mira resist=piercing,fire; attack Mira roll=15")
    assert table.hp("Mira") == 30 - 2 - 2


def test_a_bonus_comes_before_resistance():
    table = duel(brute="resist=slashing", then="cond Mira furious damage=+3")
    assert table.do(f"attack Brute {SWORD} roll=15,4").hp("Brute") == 60 - 10 // 2


def test_a_misspelt_kind_is_refused():
    assert "Did you mean fire" in duel().refusal("damage Brute 3 firee")


def test_temporary_hit_points_keep_the_larger_go_first_and_wake_nobody():
    table = duel(then="temporary Mira 5; temporary Mira 3; temporary Mira 6; damage Mira 8")
    assert (table.pool("Mira", "temporary"), table.hp("Mira")) == (0, 28)
    assert dying("temporary Mira 5")["Mira"].status == "dying"


def test_healing_stops_at_the_maximum_and_does_nothing_for_the_dead():
    table = duel(then="damage Mira 3; heal Mira 9; damage Brute 99")
    assert (table.hp("Mira"), table.hp("Brute"), table["Brute"].status) == (30, 0, "dead")
    assert "past healing" in table.refusal("heal Brute 5")


@pytest.mark.parametrize(("damage", "total"), [(29, 7), (30, 8)])
def test_a_feature_can_ask_whether_someone_is_bloodied(damage, total):
    table = duel(then=f"modifier Mira Scent attacks=+1 if=them:bloodied; damage Brute {damage}")
    assert table.do(f"attack Brute {SWORD} roll=2").roll[0] == total


@pytest.mark.parametrize(("damage", "status"), [(30, "dying"), (59, "dying"), (60, "dead")])
def test_massive_damage(damage, status):
    assert duel(then=f"damage Mira {damage}")["Mira"].status == status


def test_the_gm_can_have_a_monster_dying():
    table = duel(then="damage Brute 60; set Brute status=dying; go roll=20")
    assert (table["Brute"].status, table.hp("Brute")) == ("up", 1)


def test_a_melee_attacker_may_leave_its_victim_unconscious_at_1():
    table = duel(then=f"damage Brute 58; attack Brute {SWORD} spare=yes roll=15,4")
    assert (table.hp("Brute"), table["Brute"].has("unconscious")) == (1, True)
    assert table.do("heal Brute 1")["Brute"].conditions == ["prone"]
    shot = duel(then=f"damage Brute 58; attack Brute {SWORD} ranged roll=15,4")
    assert not any("spare" in line for line in shot.offers)


@pytest.mark.parametrize(
    ("dice", "status", "made_and_failed"),
    [
        ((10, 9), "dying", (1, 1)),
        ((1,), "dying", (0, 2)),
        ((10, 9, 19, 2, 10), "stable", (0, 0)),
        ((9, 20), "up", (0, 0)),
    ],
)
def test_death_saves(dice, status, made_and_failed):
    table = dying(saves(*dice))
    assert (table["Mira"].status, counts(table.state, table["Mira"])) == (status, made_and_failed)
    assert table.hp("Mira") == (1 if status == "up" else 0)


def test_three_failures_kill_and_the_stable_do_not_roll():
    assert dying(f"{saves(9, 9)}; go roll=9")["Mira"].status == "dead"
    assert dying(f"{saves(10, 10, 10)}; go")["Mira"].has("unconscious")


@pytest.mark.parametrize(("die", "status"), [(6, "dying"), (7, "stable")])
def test_first_aid(die, status):
    assert dying(f"aid Mira +3 roll={die}")["Mira"].status == status


def test_first_aid_is_a_check_which_conditions_hinder():
    table = dying("cond Brute poisoned; cond Brute exhaustion; aid Mira roll=20,11")
    assert table.roll == (9, "failed")


@pytest.mark.parametrize(
    ("script", "failures"),
    [
        ("damage Mira 29", 1),
        ("temporary Mira 5; damage Mira 2", 1),
        ("attack Mira damage=1,1 ranged roll=19", 1),
        ("attack Mira damage=1 roll=19,19", 2),
        ("aid Mira roll=10; damage Mira 1", 1),
    ],
)
def test_damage_at_0_is_a_failure_or_two_from_a_critical(script, failures):
    table = dying(script)
    assert (table["Mira"].status, counts(table.state, table["Mira"])) == ("dying", (0, failures))


def test_damage_at_0_kills_if_it_reaches_the_maximum():
    assert dying("damage Mira 30")["Mira"].status == "dead"


def test_healing_wipes_the_counts_and_wakes_the_hero_prone():
    table = dying(f"{saves(9, 10)}; heal Mira 1")
    assert (table["Mira"].conditions, counts(table.state, table["Mira"])) == (["prone"], (0, 0))


@pytest.mark.parametrize("system", ["plain", "fifth"])
def test_someone_whose_player_keeps_the_hit_points_is_not_felled(system):
    assert Table(system, "hero Mira; damage Mira 5")["Mira"].status == "up"
