"""Hiding, searching and invisibility."""

import pytest

SHOT = "attack Orc tiers=3/6/9 keywords=ranged,strike roll=9"


def test_only_an_area_targets_the_hidden(bout, net_edges):
    table = bout("cond Orc invisible; cond Orc hidden")
    assert "hidden" in table.refusal(SHOT)
    assert net_edges(table, "Orc", "area") == 0


@pytest.mark.parametrize("screen", ["terrain cover b1", "terrain fog a1", "cond Ash invisible"])
def test_hiding_needs_cover_or_concealment(bout, screen):
    table = bout(at="a1 e1")
    assert "neither cover nor concealment" in table.refusal("hide")
    assert table.do(f"{screen}; hide")["Ash"].has("hidden")


def test_hiding_is_tracked_for_each_observer(bout, net_edges):
    table = bout("terrain cover b1; hide", at="a1 e1", setup="foe Imp at=a5")
    assert net_edges(table, "Orc", "ranged", "prone/prone/prone") == 1
    assert net_edges(table, "Imp", "ranged") == 0


@pytest.mark.parametrize("slip", ["move a5", "tier Orc 1 maneuver"])
def test_a_revealed_hider_keeps_its_edge_for_that_turn_only(bout, net_edges, slip):
    table = bout(f"terrain fog a1; cond Ash hidden; {slip}", at="a1 e1")
    assert not table["Ash"].has("hidden")
    assert net_edges(table, "Orc", "ranged") == 1
    assert net_edges(table.do("go"), "Orc by=Ash", "ranged") == 0


@pytest.mark.parametrize(
    "script",
    [
        "terrain fog e1; cond Orc hidden; tier Orc 1 pl2 area",
        "cond Orc invisible; cond Orc hidden; clear Orc invisible",
    ],
)
def test_losing_concealment_reveals(bout, script):
    assert not bout(script, at="a1 e1 a2")["Orc"].has("hidden")


@pytest.mark.parametrize(
    ("script", "dice", "found"),
    [
        ("", "11,10", True),
        ("", "10,10", False),
        ("cond Orc invisible", "12,10", False),
        ("cond Orc invisible", "13,10", True),
    ],
)
def test_a_search_must_beat_agility_with_a_bane_for_the_invisible(bout, script, dice, found):
    table = bout(
        f"cond Orc hidden; {script}; search roll={dice}", ash="intuition=2", orc="agility=2"
    )
    assert ("found" in table.reminders) == found


def test_a_search_reaches_10_squares(bout):
    table = bout("terrain fog l1; cond Orc hidden; search", at="a1 l1")
    assert "found" not in table.reminders
