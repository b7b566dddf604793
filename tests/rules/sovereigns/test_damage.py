"""Vigor over Vitality, Minors, wounds and leeching."""

import pytest


@pytest.mark.parametrize(
    ("script", "pools"),
    [
        ("damage Orc 2", (1, 30)),
        ("damage Orc 5", (0, 28)),
        ("damage Orc 9 vigor", (0, 30)),
        ("setting vigor_spills yes; damage Orc 9 vigor", (0, 24)),
        ("damage Orc 5; heal Orc 9", (0, 30)),
        ("damage Orc 5; heal Orc 9 vigor", (3, 28)),
        ("go; attack Orc vigor roll=15,8", (0, 30)),
    ],
)
def test_vigor_shields_vitality_and_vigor_damage_stops_at_the_shield(bout, left, script, pools):
    assert left(bout(script), "Orc") == pools


@pytest.mark.parametrize(
    ("heart", "blow", "vigor"), [(2, 3, 3), (2, 0, 5), (0, 1, 2), (-2, 0, 0), (-2, 1, 0)]
)
@pytest.mark.parametrize("role", ["major", "sovereign"])
def test_heart_moves_vigor_by_one_as_a_turn_starts(bout, role, heart, blow, vigor):
    table = bout(f"damage Orc {blow}; go; go; go", role=role, orc=f"heart={heart}")
    assert table.pool("Orc", "vigor") == vigor


def test_a_minor_never_regenerates(bout):
    assert bout("damage Orc 1; go; go; go", role="minor", orc="heart=2").pool("Orc", "vigor") == 5


@pytest.mark.parametrize(
    ("orc", "blows", "status"),
    [
        ("", "2", "up"),
        ("", "3", "broken"),
        ("", "3 vigor", "broken"),
        ("", "6", "dead"),
        ("", "3; damage Orc 3", "dead"),
        ("fanatic", "5", "up"),
        ("fanatic", "6", "dead"),
        ("side=party", "3", "broken"),
        ("side=party", "6", "dead"),
        ("wall", "5", "up"),
    ],
)
def test_a_minor_breaks_at_its_tier_and_dies_at_zero(bout, orc, blows, status):
    assert bout(f"damage Orc {blows}", role="minor", orc=orc)["Orc"].status == status


@pytest.mark.parametrize(
    ("role", "orc"), [("major", ""), ("sovereign", ""), ("major", "side=party")]
)
def test_only_heroes_take_wounds(bout, role, orc):
    table = bout("damage Orc 33", role=role, orc=orc)
    assert table["Orc"].status == "dead"
    assert "wounds" not in table["Orc"].pools


def test_a_hero_at_zero_takes_one_wound_and_refills(bout, left):
    table = bout("damage Ash 99")
    assert left(table, "Ash") == (0, 30)
    assert table.pool("Ash", "wounds") == 1
    assert table.reminders == ["injury"]


def test_the_fourth_drop_is_dying_until_healed(bout):
    table = bout("damage Ash 99;" * 3)
    assert table["Ash"].up
    assert table.do("damage Ash 99")["Ash"].status == "dying"
    assert table.do("go").reminders == ["death_timer"]
    assert "dying" in table.refusal("attack Orc")
    assert table.do("heal Ash 1")["Ash"].up


def test_setting_a_stable_heros_vigor_does_not_drop_them_again(bout):
    table = bout("damage Ash 99; set Ash status=stable; set Ash vigor=1", ash="wounds=0")
    assert table["Ash"].status == "stable"


def test_a_rest_refills_a_hero_and_heals_only_the_wounds_that_the_gm_names(bout, left):
    table = bout("damage Ash 99; damage Ash 99; damage Ash 5; rest")
    assert left(table, "Ash") == (3, 30)
    assert table.pool("Ash", "wounds") == 2
    assert table.do("rest wounds=1").pool("Ash", "wounds") == 1


def test_a_leech_moves_one_vigor(bout, left):
    table = bout("damage Orc 2; leech Ash by=Orc")
    assert left(table, "Ash") == (2, 30)
    assert left(table, "Orc") == (2, 30)
    assert "no Vigor" in table.do("damage Ash 2").refusal("leech Ash by=Orc")


def test_a_leeching_hit_steals_before_its_damage_empties_the_shield(bout, left):
    table = bout("damage Orc 2; go; go; go; attack Ash leech roll=15,5")
    assert left(table, "Ash") == (0, 27)
    assert left(table, "Orc") == (2, 30)


def test_a_minor_gains_nothing_by_leeching(bout):
    assert bout("damage Orc 1; leech Ash by=Orc", role="minor").pool("Orc", "vigor") == 5
