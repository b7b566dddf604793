"""The limit on lost turns, and the immunity after a save."""

import pytest


@pytest.mark.parametrize(
    "effect", ["stunned", "dominated until=5", "unconscious until=save", "dazed takes=turn"]
)
@pytest.mark.parametrize(
    ("who", "wait", "target"), [("Ash", "go", "Orc"), ("Orc", "go; go; go", "Ash")]
)
def test_a_hero_or_a_major_loses_one_turn_and_no_more(bout, effect, who, wait, target):
    table = bout(f"cond {who} {effect}; {wait}")
    assert table.json["active"] == who
    assert "cannot act" in table.refusal(f"attack {target} roll=1")
    assert not table.do("end")[who].conditions


def test_a_minor_has_no_such_limit(bout):
    assert bout("cond Orc stunned; go; go; go; go", role="minor")["Orc"].has("stunned")


@pytest.mark.parametrize(
    ("saved", "later", "sticks"),
    [("stunned", "stunned", False), ("stunned", "dominated", True), ("prone", "prone", True)],
)
def test_a_save_against_a_lost_turn_gives_immunity_to_that_effect_alone(bout, saved, later, sticks):
    assert bout(f"save Ash {saved} dc=10 saves=10; cond Ash {later}")["Ash"].has(later) == sticks


def test_immunity_to_a_declaration_stops_its_rider_but_not_its_damage(bout, left):
    roar = "declare Orc Roar light gives=stunned; go; go; go; resolve Ash"
    table = bout(f"{roar} 15; go; {roar} 1")
    assert table["Ash"].conditions == []
    assert left(table, "Ash") == (0, 29)
