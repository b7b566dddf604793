"""Cover, concealment, and the other edges and banes of position."""

import pytest

COVERED = [("", "", "cover"), ("a1 e1", "terrain cover c1", "")]
CONCEALED = [("", "", "concealed"), ("a1 e1", "terrain fog e1", ""), ("", "cond Orc invisible", "")]


@pytest.mark.parametrize("orc", ["", "role=object"])
@pytest.mark.parametrize(("at", "script", "flag"), COVERED)
def test_cover_is_a_bane_on_whatever_deals_damage(bout, net_edges, at, script, flag, orc):
    table = bout(script, at=at, orc=orc)
    words = f"Orc {flag}"
    assert net_edges(table, words, "ranged,strike") == -1
    assert net_edges(table, words, "ranged") == -1
    assert net_edges(table, words, "area") == -1
    assert net_edges(table, words, "ranged,strike", "prone/prone/prone") == 0


@pytest.mark.parametrize("orc", ["", "role=object"])
@pytest.mark.parametrize(("at", "script", "flag"), CONCEALED)
def test_concealment_is_a_bane_on_strikes_alone(bout, net_edges, at, script, flag, orc):
    table = bout(script, at=at, orc=orc)
    words = f"Orc {flag}"
    assert net_edges(table, words, "ranged,strike") == -1
    assert net_edges(table, words, "ranged") == 0
    assert net_edges(table, words, "area") == 0


@pytest.mark.parametrize(
    ("flags", "net"), [("", -2), ("cover concealed", -2), ("without=cover", -1), ("edge", -1)]
)
def test_cover_and_concealment_make_a_double_bane(bout, net_edges, flags, net):
    table = bout("terrain cover c1; terrain fog e1", at="a1 e1")
    assert net_edges(table, f"Orc {flags}", "ranged,strike") == net


def test_fog_must_obscure_the_whole_target(bout, net_edges):
    table = bout("terrain fog e1:e2", at="a1 e1", orc="size=2")
    assert net_edges(table, "Orc", "ranged,strike") == 0


def test_a_target_needs_line_of_effect(bout):
    table = bout("terrain wall c1:c12", at="a1 e1")
    assert "wall" in table.refusal("attack Orc tiers=1/2/3 keywords=ranged roll=9")


@pytest.mark.parametrize(
    ("at", "flag", "net"), [("a1 b1", "", -1), ("a1 c1", "", 0), ("", "engaged", -1)]
)
def test_an_adjacent_enemy_is_a_bane_on_a_ranged_strike(bout, net_edges, at, flag, net):
    assert net_edges(bout(at=at), f"Orc {flag}", "ranged,strike") == net


@pytest.mark.parametrize(
    ("script", "size", "edges"),
    [("terrain high a1", 1, 1), ("terrain high a1", 2, 0), ("place Ash a1 altitude=2", 1, 0)],
)
def test_high_ground_is_standing_wholly_above_the_target(bout, net_edges, script, size, edges):
    table = bout(script, at="a1 d1", ash="fly", orc=f"size={size}")
    assert net_edges(table, "Orc", "ranged") == edges


@pytest.mark.parametrize(("fog", "net"), [("c1:c12", -1), ("c1", 0)])
def test_fog_on_every_line_conceals(bout, net_edges, fog, net):
    table = bout(f"terrain fog {fog}", at="a3 e3 a8")
    assert net_edges(table, keywords="ranged,strike") == net
