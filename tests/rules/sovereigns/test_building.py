"""The converter, and what is shipped."""

import tomllib
from pathlib import Path

import pytest
from support.table import Table

CONTENT = Path(__file__).parents[3] / "content" / "sovereigns"


def shipped(kind):
    entries = []
    for path in CONTENT.glob("*.toml"):
        entries += tomllib.loads(path.read_text("utf-8")).get(kind, [])
    return entries


@pytest.mark.parametrize(
    ("role", "ability", "terms"),
    [
        ("minor", "attack", ["a normal hit, 4"]),
        ("major", "attack", ["a normal hit", "d10"]),
        ("minor", "save area", ["harmful maneuver", "DC 17", "4 damage", "1 Vigor on a save"]),
        ("major", "save single", ["declaration", "DC 17", "Crushing: 2d10"]),
        ("major", "save single rider=prone", ["Heavy"]),
        ("sovereign", "save area", ["Heavy"]),
        ("major", "save line", ["Heavy"]),
        ("major", "save burst", ["Heavy"]),
        ("major", "save area rider=stunned", ["Light: 4"]),
        ("major", "save single rider=restrained", ["Light: 4"]),
        ("major", "save single rider=frightened", ["Light: 4"]),
        ("major", "save single rider=webbed strong", ["Light: 4"]),
        ("major", "leech", ["steals 1 Vigor"]),
        ("major", "summon x2", ["×2, pool 8"]),
        ("major", "wall", ["pool 8"]),
        ("major", "control rider=dominated", ["DC 17", "Dominated"]),
        ("major", "aura rider=frightened", ["aura", "Frightened"]),
    ],
)
def test_what_an_ability_is_decides_its_numbers(role, ability, terms):
    log = Table("sovereigns", f"foe Orc tier=4 role={role}; convert Orc Trick {ability}").log
    assert all(term in log for term in terms)


def test_a_converted_ability_can_be_played(bout, left):
    table = bout(
        "declare Orc Gore; go; go; go; resolve Ash 1 roll=16", setup="convert Orc Gore save single"
    )
    assert left(table, "Ash") == (0, 17)


def test_the_bestiary_spans_every_tier_and_role():
    foes = shipped("foe")
    assert len(foes) >= 15
    assert {foe["tier"] for foe in foes} == {1, 2, 3, 4, 5}
    assert {foe["role"] for foe in foes} == {"minor", "major", "sovereign"}
    assert not any(Table("sovereigns", f'add "{foe["name"]}"').reminders for foe in foes)


def test_three_sovereigns_script_three_phases():
    sovereigns = [foe for foe in shipped("foe") if foe["role"] == "sovereign"]
    assert len(sovereigns) == 3
    for sovereign in sovereigns:
        assert [phase["number"] for phase in sovereign["phases"]] == [2, 3]


def test_a_party_and_three_encounters_are_shipped():
    assert shipped("party")
    assert len(list(CONTENT.glob("encounters/*.toml"))) >= 3
