"""Tiers, edges and banes, critical hits, tests, potencies and called results."""

import pytest

HIT = "attack Orc tiers=3/6/9"


@pytest.mark.parametrize(
    ("words", "total", "tier"),
    [
        ("roll=11", 11, 1),
        ("roll=12", 12, 2),
        ("roll=16", 16, 2),
        ("+3 roll=14", 17, 3),
        ("edge roll=10", 12, 2),
        ("bane roll=13", 11, 1),
        ("edge bane roll=11", 11, 1),
        ("edge edge roll=2", 2, 2),
        ("edge edge roll=17", 17, 3),
        ("bane bane roll=18", 18, 2),
        ("edge edge edge bane roll=15", 17, 3),
        ("edge edge bane bane bane roll=12", 12, 2),
        ("-5 bane bane roll=20", 15, 3),
    ],
)
def test_one_net_edge_or_bane_is_2_and_two_are_a_tier(bout, stamina_lost, words, total, tier):
    table = bout(f"{HIT} {words}")
    assert table.roll == (total, f"tier {tier}")
    assert stamina_lost(table, "Orc") == 3 * tier


def test_targets_share_one_roll_but_not_their_edges(bout, stamina_lost):
    table = bout(
        "cond Imp prone; attack Orc,Imp tiers=3/6/9 keywords=melee roll=10",
        setup="foe Imp stamina=20",
    )
    assert stamina_lost(table, "Orc") == 3
    assert stamina_lost(table, "Imp") == 6


@pytest.mark.parametrize(("words", "damage"), [("roll=17 lower=1", 3), ("tier=3 bane bane", 9)])
def test_a_lower_tier_may_be_chosen_and_an_automatic_one_overrides(
    bout, stamina_lost, words, damage
):
    assert stamina_lost(bout(f"{HIT} {words}"), "Orc") == damage


@pytest.mark.parametrize("first", ["", "cond Ash dazed"])
def test_a_critical_hit_gives_one_more_main_action_even_when_dazed(bout, first):
    table = bout(f"{first}; {HIT} roll=19; {HIT} roll=18")
    assert "no main action" in table.refusal(f"{HIT} roll=5")


@pytest.mark.parametrize(
    ("script", "is_critical"),
    [
        ("knockback Orc roll=20", False),
        (f"{HIT} by=Bo roll=19", True),
        ("go; move opportunity=Ash roll=19", True),
    ],
)
def test_only_a_main_action_ability_crits_even_out_of_turn(bout, script, is_critical):
    assert ("critical" in bout(script).reminders) == is_critical


def test_a_test_adds_its_characteristic(bout):
    table = bout("test Ash reason edge roll=12", ash="reason=3")
    assert table.roll == (17, "tier 3")


@pytest.mark.parametrize(("might", "lands"), [(1, True), (2, False)])
def test_a_potency_needs_a_score_strictly_below_it(bout, might, lands):
    table = bout("tier Orc 2 m<2 prone", orc=f"might={might}")
    assert table["Orc"].has("prone") == lands


def test_a_called_result_applies_its_damage_push_and_condition(bout, stamina_lost):
    table = bout("tier Orc 2 9 fire p2 slowed save", orc="weakness=fire:2", at="a1 b1")
    assert stamina_lost(table, "Orc") == 11
    assert table["Orc"].cell == "d1"
    assert table["Orc"].effect("slowed").save_ends is True


def test_damage_reaches_every_target_before_any_effect(bout):
    log = bout("tier Orc,Imp 1 2 prone", setup="foe Imp").log.casefold()
    assert log.rindex("takes") < log.index("prone")
