"""Cover, concealment, and the other edges and banes of position."""

import pytest

COVERED = [("", "", "cover"), ("a1 e1", "terrain cover c1", "")]
CONCEALED = [("", "", "concealed"), ("a1 e1", "terrain fog e1", ""), ("", "cond Orc invisible", "")]


@pytest.mark.parametrize("orc", ["", "role=object"])
@pytest.mark.parametrize(("at", "script", "flag"), COVERED)
def test_cover_is_a_bane_on_whatever_deals_damage(bout, lean, at, script, flag, orc):
    table, words = bout(script, at=at, orc=orc), f"Orc {flag}"
    assert [lean(table, words, keywords) for keywords in ("ranged,strike", "ranged", "area")] == [
        -1,
        -1,
        -1,
    ]
    assert lean(table, words, "ranged,strike", "prone/prone/prone") == 0


@pytest.mark.parametrize("orc", ["", "role=object"])
@pytest.mark.parametrize(("at", "script", "flag"), CONCEALED)
def test_concealment_is_a_bane_on_strikes_alone(bout, lean, at, script, flag, orc):
    table = bout(script, at=at, orc=orc)
    assert [
        lean(table, f"Orc {flag}", keywords) for keywords in ("ranged,strike", "ranged", "area")
    ] == [-1, 0, 0]


@pytest.mark.parametrize(
    ("flags", "net"), [("", -2), ("cover concealed", -2), ("without=cover", -1), ("edge", -1)]
)
def test_cover_and_concealment_make_a_double_bane(bout, lean, flags, net):
    assert (
        lean(bout("terrain cover c1; terrain fog e1", at="a1 e1"), f"Orc {flags}", "ranged,strike")
        == net
    )


def test_fog_must_obscure_the_whole_target(bout, lean):
    assert lean(bout("terrain fog e1:e2", at="a1 e1", orc="size=2"), "Orc", "ranged,strike") == 0


def test_a_target_needs_line_of_effect(bout):
    assert "wall" in bout("terrain wall c1:c12", at="a1 e1").refusal(
        "attack Orc tiers=1/2/3 keywords=ranged roll=9"
    )


@pytest.mark.parametrize(
    ("at", "flag", "net"), [("a1 b1", "", -1), ("a1 c1", "", 0), ("", "engaged", -1)]
)
def test_an_adjacent_enemy_is_a_bane_on_a_ranged_strike(bout, lean, at, flag, net):
    assert lean(bout(at=at), f"Orc {flag}", "ranged,strike") == net


@pytest.mark.parametrize(
    ("script", "size", "edges"),
    [("terrain high a1", 1, 1), ("terrain high a1", 2, 0), ("place Ash a1 altitude=2", 1, 0)],
)
def test_high_ground_is_standing_wholly_above_the_target(bout, lean, script, size, edges):
    assert lean(bout(script, at="a1 d1", ash="fly", orc=f"size={size}"), "Orc", "ranged") == edges
