"""Fighting underwater, and holding breath."""

import pytest
from support.table import Table

ROUND = "go; go; go"


@pytest.mark.parametrize("dip", ["cond Orc underwater", "terrain water b1"])
@pytest.mark.parametrize(
    ("blow", "orc", "damage"),
    [
        ("8 fire", "", 3),
        ("4 fire", "", 0),
        ("8 lightning", "", 13),
        ("8 cold", "", 8),
        ("8 fire", "immunity=fire:7", 1),
        ("8 lightning", "weakness=lightning:3", 13),
    ],
)
def test_the_submerged_have_fire_immunity_5_and_lightning_weakness_5(
    bout, stamina_lost, dip, blow, orc, damage
):
    table = bout(f"{dip}; damage Orc {blow}", at="a1 b1", orc=orc)
    assert stamina_lost(table, "Orc") == damage


def test_half_in_the_water_is_not_submerged(bout, stamina_lost):
    table = bout("terrain water b1:b2; damage Orc 8 fire", at="a1 b1", orc="size=2")
    assert stamina_lost(table, "Orc") == 8


@pytest.mark.parametrize("dip", ["cond Ash underwater", "terrain water a1"])
@pytest.mark.parametrize(("ash", "net"), [("", -1), ("swim", 0)])
def test_whoever_cannot_swim_has_a_bane_on_every_power_roll(bout, net_edges, dip, ash, net):
    table = bout(dip, at="a1 b1", ash=ash)
    assert net_edges(table) == net
    assert table.do("test Ash reason roll=10").roll[0] == 10 + 2 * net


@pytest.mark.parametrize(("might", "rounds"), [(-1, 1), (0, 1), (1, 1), (3, 3)])
def test_breath_lasts_might_rounds_and_then_each_ends_with_1d6(bout, stamina_lost, might, rounds):
    table = bout("cond Ash breathless" + f"; {ROUND}" * rounds, ash=f"might={might}")
    assert stamina_lost(table, "Ash") == 0
    assert stamina_lost(table.do(f"{ROUND} roll=4; {ROUND} roll=6"), "Ash") == 10


def test_a_fresh_breath_starts_the_count_again(bout, stamina_lost):
    table = bout(
        f"cond Ash breathless; {ROUND}; clear Ash breathless; cond Ash breathless; {ROUND}"
    )
    assert stamina_lost(table, "Ash") == 0


@pytest.mark.parametrize(("minutes", "gasping"), [(2, False), (3, True)])
def test_outside_combat_breath_lasts_might_minutes(bout, minutes, gasping):
    table = bout(ash="might=2", setup=f"breath Ash {minutes}")
    assert table["Ash"].has("breathless") == gasping


@pytest.mark.parametrize("targets", ['"Rat 1","Rat 2"', '"Rat 2","Rat 1"'])
def test_a_squad_has_the_weakness_of_any_minion_that_is_hit(targets):
    table = Table("steel", "map 12x8; foe Rat x4 stamina=10 role=minion; terrain water e1:e8")
    table.do(f'place "Rat 1" d3; place "Rat 2" e3; damage {targets} 2 lightning area')
    assert table.pool("Rat 1", "stamina") == 31
    assert "4 to 2 minions, 2 each +5 weakness" in table.log


def test_minutes_without_air_add_up_until_a_breath_is_drawn(bout):
    table = bout("breath Ash 2; breath Ash 0; breath Ash 1; breath Ash 1", ash="might=2")
    assert not table["Ash"].has("breathless")
    assert table.do("breath Ash 1")["Ash"].has("breathless")
