"""From the weapon to Hit Points, in order; and falls."""

import pytest


@pytest.mark.parametrize(("dice", "damage"), [(6, 0), (7, 3), (11, 4), (16, 6)])
def test_a_partial_takes_one_off_and_a_critical_adds_two(duel, dice, damage):
    assert duel(f"attack Orc +2 roll={dice}").hp("Orc") == 30 - damage


@pytest.mark.parametrize(("level", "damage"), [(1, 4), (2, 4), (3, 5), (4, 5), (5, 6)])
def test_levels_3_and_5_each_add_one(duel, level, damage):
    assert duel("attack Orc roll=13", ash=f"level={level}").hp("Orc") == 30 - damage


@pytest.mark.parametrize(
    ("orc", "blow", "damage"),
    [
        ("armor=2", "7", 5),
        ("armor=3", "2", 1),
        ("armor=3", "0", 0),
        ("resist=cold", "7 cold", 3),
        ("resist=cold", "7 fire", 7),
        ("resist=cold", "1 cold", 1),
        ("weakness=cold", "7 cold", 14),
        ("weakness=cold armor=2", "7 cold", 12),
        ("resist=cold armor=2", "8 cold", 2),
        ("weakness=cold resist=magic", "7 cold,magic", 7),
        ("hide=3", "7", 4),
        ("hide=3", "2", 1),
        ("hide=3 armor=1", "7", 3),
        ("hide=3 armor=1", "7 fire", 6),
        ("hide=3", "7 magic", 7),
        ("bane=fire", "7", 0),
        ("bane=fire weakness=cold", "7 cold", 0),
        ("bane=fire armor=1", "7 fire", 6),
        ("bane=fire armor=2 hide=3", "7 raw", 7),
    ],
)
def test_bane_then_doubling_and_halving_then_hide_and_armor(duel, orc, blow, damage):
    assert duel(f"damage Orc {blow}", orc=orc).hp("Orc") == 30 - damage


def test_every_bonus_is_added_before_the_doubling(duel):
    table = duel(
        "attack Orc allout push=damage +2 roll=18",
        ash="level=3 keywords=heavy kind=cold",
        orc="hp=50 weakness=cold armor=1",
    )
    assert table.hp("Orc") == 50 - ((4 + 2 + 2 + 1 + 2 + 4) * 2 - 1)


@pytest.mark.parametrize("orc", ["", "weakness=cold"])
def test_weakened_doubles_one_kind_and_only_once(duel, orc):
    assert (
        duel("cond Orc weakened kind=cold; damage Orc 3 cold; damage Orc 1 fire", orc=orc).hp("Orc")
        == 23
    )


def test_a_blow_that_passes_through_has_no_riders(duel):
    table = duel("attack Orc critical=stunned roll=18", ash="keywords=heavy", orc="bane=fire")
    assert table.hp("Orc") == 30
    assert table["Orc"].conditions == []


@pytest.mark.parametrize(
    ("dice", "armor", "damage", "actions"),
    [(12, 0, 1, 2), (12, 2, 1, 2), (12, 3, 0, 2), (13, 0, 4, 3), (13, 4, 1, 3)],
)
def test_a_partial_only_swats_a_tiny_creature_away(duel, dice, armor, damage, actions):
    table = duel(f"attack Orc roll={dice}; go", orc=f"tiny armor={armor}")
    assert table.hp("Orc") == 30 - damage
    assert table.pool("Orc", "actions") == actions


def test_a_tiny_creature_swatted_in_its_own_activation_scrambles_at_once(duel):
    table = duel("attack Ash miss=strike roll=5,10", orc="tiny", first="Orc")
    assert table.pool("Orc", "actions") == 1
    assert table.do("go; go Ash; go").pool("Orc", "actions") == 3


@pytest.mark.parametrize(
    ("ash", "fall", "damage"),
    [
        ("", "11", 0),
        ("", "23 roll=8", 6),
        ("armor=2", "36 roll=8,9,13", 9),
        ("might=1 agility=2", "12 roll=11", 0),
        ("might=1 agility=2", "12 might roll=11", 3),
        ("weakness=crushing", "24 roll=8,9", 18),
        ("resist=crushing", "24 roll=9,9", 2),
        ("agility=3", "36 deadweight", 18),
    ],
)
def test_a_fall_is_one_endure_for_each_full_twelve_feet(duel, ash, fall, damage):
    assert duel(f"fall Ash {fall}", ash=ash).hp("Ash") == 20 - damage


def test_the_unconscious_fall_as_dead_weight(duel):
    assert duel("set Ash status=out; fall Ash 24").hp("Ash") == 8


def test_the_longest_fall_only_leaves_a_hero_dying(duel):
    table = duel("fall Ash 120 deadweight")
    assert table.hp("Ash") == 0
    assert table["Ash"].status == "dying"
