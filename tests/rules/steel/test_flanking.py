"""Flanking, by the map and by its flag."""

import pytest


@pytest.mark.parametrize(
    ("at", "ash", "orc", "edges"),
    [
        ("a2 b2 c2", 1, 1, 1),
        ("a1 b2 c3", 1, 1, 1),
        ("a2 b2 c3", 1, 1, 0),
        ("a2 b2 d3", 1, 2, 1),
        ("a1 b2 d3", 1, 2, 0),
        ("b1 b2 d5", 1, 3, 1),
        ("a2 b2 e5", 1, 3, 0),
        ("a2 c3 d3", 2, 1, 1),
        ("a2 b2 d2", 1, 1, 0),
    ],
)
def test_adjacent_allies_flank_across_opposite_sides_or_corners(
    bout, net_edges, at, ash, orc, edges
):
    table = bout(at=at, ash=f"size={ash}", orc=f"size={orc}")
    assert net_edges(table) == edges


@pytest.mark.parametrize("at", ["", "a2 b2 c2"])
@pytest.mark.parametrize(
    ("keywords", "edges"), [("melee,strike", 1), ("melee", 0), ("ranged", 0), ("area", 0)]
)
def test_flanking_counts_once_and_only_on_melee_strikes(bout, net_edges, at, keywords, edges):
    assert net_edges(bout(at=at), "Orc flank", keywords) == edges


@pytest.mark.parametrize(
    "script",
    [
        "cond Bo dazed",
        "cond Bo surprised",
        "cond Bo unconscious",
        "damage Bo 99",
        "cond Ash dazed",
        "set Bo side=foes",
    ],
)
def test_both_must_be_allies_who_can_take_triggered_actions(bout, net_edges, script):
    assert net_edges(bout(script, at="a2 b2 c2")) == 0


def test_the_flag_does_not_help_a_dazed_attacker(bout, net_edges):
    assert net_edges(bout("cond Ash dazed"), "Orc flank") == 0


def test_the_ally_needs_line_of_effect(bout, net_edges):
    assert net_edges(bout("terrain wall c2,b3", at="a1 b2 c3")) == 0


@pytest.mark.parametrize(("setup", "edges"), [("", 1), ("setting spent_flank no", 0)])
def test_a_spent_triggered_action_still_flanks(bout, net_edges, setup, edges):
    table = bout("tier Orc 1 triggered by=Bo", at="a2 b2 c2", setup=setup)
    assert net_edges(table) == edges
