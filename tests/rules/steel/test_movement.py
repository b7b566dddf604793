"""The cost of a square, areas, forced movement, collisions and falls."""

import pytest


@pytest.mark.parametrize(
    ("script", "ash", "cost"),
    [
        ("", "", 7),
        ("terrain difficult a2:l2", "", 8),
        ("terrain water a2:l3", "", 9),
        ("terrain water a2:l3", "swim", 7),
    ],
)
def test_diagonals_cost_1_and_difficult_terrain_and_swimming_2(bout, script, ash, cost):
    table = bout(f"{script}; move h8", at="a1 l12", ash=f"{ash} speed={cost}")
    assert table["Ash"].cell == "h8"
    table = bout(script, at="a1 l12", ash=f"{ash} speed={cost - 1}")
    assert "can move" in table.refusal("move h8")


def test_nobody_shifts_into_difficult_terrain(bout):
    table = bout("terrain difficult a2", at="a1 l12")
    assert "difficult" in table.refusal("shift a2")


def test_sharing_a_space_takes_a_difference_of_two_sizes(bout):
    assert "taken" in bout(at="a1 b1", orc="size=1L").refusal("move b1")
    assert bout("move b1", at="a1 b1", orc="size=1T")["Ash"].cell == "b1"


@pytest.mark.parametrize(("altitude", "damage"), [(3, 5), (4, 0)])
def test_a_burst_catches_enemies_within_its_radius_upward_too(bout, stamina_lost, altitude, damage):
    setup = (
        'add "Eel Witch" at=c3; foe Door role=object side=party at=c2; '
        f"place Bo d3 altitude={altitude}"
    )
    table = bout("go Eel; use Undertow roll=5,5", at="a1 b3", bo="fly hover", setup=setup)
    assert [stamina_lost(table, name) for name in ("Ash", "Bo", "Orc", "Door")] == [5, damage, 0, 0]


@pytest.mark.parametrize(
    ("script", "orc", "cell"),
    [
        ("push Orc 3", "", "g1"),
        ("push Orc 3", "stability=2", "e1"),
        ("push Orc 3", "stability=4", "d1"),
        ("push Orc 3 squares=1", "", "e1"),
        ("terrain difficult e1:g1; push Orc 3", "", "g1"),
        ("pull Orc 5", "", "b1"),
        ("slide Orc d4", "", "d4"),
    ],
)
def test_forced_movement_goes_straight_less_stability(bout, script, orc, cell):
    assert bout(script, at="a1 d1", orc=orc)["Orc"].cell == cell


@pytest.mark.parametrize("size", ["1T", "1M", "3"])
def test_hitting_a_creature_of_any_size_deals_the_squares_left_to_both(bout, stamina_lost, size):
    table = bout("push Orc 4", at="a1 b1 d1", bo=f"size={size}")
    assert table["Orc"].cell == "c1"
    assert stamina_lost(table, "Orc") == 3
    assert stamina_lost(table, "Bo") == 3


@pytest.mark.parametrize("obstacle", ["terrain wall d1", "foe Door role=object at=d1"])
def test_hitting_an_object_deals_2_more(bout, stamina_lost, obstacle):
    table = bout(f"{obstacle}; push Orc 4", at="a1 b1")
    assert stamina_lost(table, "Orc") == 5


@pytest.mark.parametrize(
    ("material", "squares", "damage"),
    [("glass", 1, 3), ("wood", 3, 5), ("stone", 6, 8), ("metal", 9, 11)],
)
def test_breaking_through_uses_squares_and_hurts(bout, stamina_lost, material, squares, damage):
    table = bout(f"terrain wall c1; push Orc {squares + 2} through={material}", at="a1 b1")
    assert table["Orc"].cell == "d1"
    assert stamina_lost(table, "Orc") == damage
    table = bout(f"collide Orc {squares} through={material}")
    assert stamina_lost(table, "Orc") == damage


@pytest.mark.parametrize(
    ("words", "agility", "damage"),
    [
        ("1", 0, 0),
        ("2", 0, 4),
        ("5", 2, 6),
        ("3", 2, 0),
        ("3", -2, 6),
        ("5 hurled", 2, 10),
        ("7 liquid", 1, 4),
        ("40", 0, 50),
    ],
)
def test_a_fall_deals_2_a_square_and_knocks_prone(bout, stamina_lost, words, agility, damage):
    table = bout(f"fall Orc {words}", orc=f"agility={agility}")
    assert stamina_lost(table, "Orc") == damage
    assert table["Orc"].has("prone") == bool(damage)


@pytest.mark.parametrize(("might", "prone"), [(1, True), (2, False)])
def test_whoever_is_landed_on_takes_the_same(bout, stamina_lost, might, prone):
    table = bout("fall Orc 3 onto=Ash", orc="size=2", ash=f"might={might}")
    assert stamina_lost(table, "Ash") == 6
    assert table["Ash"].has("prone") == prone


@pytest.mark.parametrize("condition", ["prone", "restrained"])
@pytest.mark.parametrize(("orc", "damage"), [("fly", 8), ("fly hover", 0)])
def test_a_flier_falls_when_prone_or_at_speed_0_unless_it_hovers(
    bout, stamina_lost, condition, orc, damage
):
    table = bout(f"place Orc d1 altitude=4; cond Orc {condition}", at="a1 d1", orc=orc)
    assert stamina_lost(table, "Orc") == damage


def test_a_push_into_another_shows_where_each_number_comes_from(bout):
    push = 'attack Orc tiers="push 3/push 3/push 3" keywords=melee,weapon roll=5'
    table = bout(push, ash="size=1L", orc="stability=2", at="b2 c2 d2")
    assert "Orc is force moved: push 3 +1 larger size −2 stability = 2." in table.log
    assert "Orc slams into Bo with 2 squares left." in table.log
    assert "Bo takes 2 damage (2 squares left)" in table.log
