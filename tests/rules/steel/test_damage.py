"""Weakness, immunity, Stamina, Recoveries, dying and death."""

import pytest


@pytest.mark.parametrize(
    ("orc", "blow", "damage"),
    [
        ("weakness=fire:5 immunity=fire:3,damage:2", "9 fire half", 6),
        ("weakness=fire:5,damage:2", "4 fire", 9),
        ("immunity=damage:2", "5", 3),
        ("immunity=fire:9", "5 fire", 0),
        ("immunity=fire:9", "5 fire raw", 5),
        ("weakness=fire:5", "0 fire", 0),
    ],
)
def test_halving_then_the_highest_weakness_then_the_highest_immunity(
    bout, stamina_lost, orc, blow, damage
):
    assert stamina_lost(bout(f"damage Orc {blow}", orc=orc), "Orc") == damage


def test_a_modifier_to_all_damage_counts_on_the_first_of_two_types(bout, stamina_lost):
    table = bout("tier Orc 2 5 fire 4 cold", orc="immunity=damage:2,cold:1")
    assert stamina_lost(table, "Orc") == 6


def test_temporary_stamina_keeps_the_larger_goes_first_and_is_never_healed(bout, stamina_lost):
    table = bout("temporary Ash 5; temporary Ash 3; damage Ash 7")
    assert stamina_lost(table, "Ash") == 2
    assert table.do("heal Ash 9").pool("Ash", "temporary") == 0


@pytest.mark.parametrize(
    ("damage", "winded", "status"),
    [
        (15, False, "up"),
        (16, True, "up"),
        (31, True, "dying"),
        (45, True, "dying"),
        (46, True, "dead"),
    ],
)
def test_a_hero_is_winded_at_half_dying_at_0_and_dead_at_minus_half(bout, damage, winded, status):
    ash = bout(f"damage Ash {damage}", ash="stamina=31").json["combatants"][0]
    assert ash["winded"] == winded
    assert ash["status"] == status


def test_the_dying_act_but_bleed_and_cannot_catch_breath(bout, stamina_lost):
    table = bout("damage Ash 30; defend roll=3")
    assert stamina_lost(table, "Ash") == 34
    assert "dying" in table.refusal("recover")
    assert "dying" in table.refusal("clear Ash bleeding")
    assert table.do("heal Ash 5")["Ash"].up
    assert not table["Ash"].has("bleeding")


@pytest.mark.parametrize(("damage", "after"), [(4, 0), (12, 2)])
def test_a_recovery_heals_a_third_up_to_the_maximum(bout, stamina_lost, damage, after):
    table = bout(f"damage Ash {damage}; recover", ash="stamina=32")
    assert stamina_lost(table, "Ash") == after
    assert table.pool("Ash", "recoveries") == 7


def test_a_monster_has_no_recoveries_but_may_be_granted_one(bout, stamina_lost):
    table = bout("damage Orc 50; go")
    assert "no Recoveries" in table.refusal("recover")
    assert stamina_lost(table.do("recovery Orc"), "Orc") == 30


def test_a_monster_dies_at_0_unless_it_is_knocked_out_and_then_any_damage_kills(bout):
    table = bout("damage Orc 60")
    assert table["Orc"].status == "dead"
    assert table.do("choose spare")["Orc"].conditions == ["unconscious", "prone"]
    assert table.do("damage Orc 1")["Orc"].status == "dead"


def test_the_log_keeps_two_types_apart(bout):
    table = bout("tier Orc 2 6 3 fire")
    assert "takes 9 damage (6 untyped from called +3 fire from called)" in table.log


def test_sparing_is_offered_only_for_a_foe_that_really_falls(bout):
    last_stand = 'trigger Orc Stand on="would fall" do=survive limit=fight'
    table = bout("tier Orc 2 99", setup=last_stand)
    assert table.pool("Orc", "stamina") == 1
    assert "choose spare=yes" not in table.offers
    table.do("tier Orc 2 99 by=Bo")
    assert "choose spare=yes" in table.offers
    assert table.do("choose spare=yes")["Orc"].status == "out"
