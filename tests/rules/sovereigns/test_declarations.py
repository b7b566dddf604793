"""Declaring, disrupting and resolving."""

import pytest

ORCS_TURN = "go; go; go"


def declared(table):
    return table.json["combatants"][2]["declaration"]


@pytest.mark.parametrize(
    ("step", "dice", "damage"),
    [("light", "", 3), ("heavy", "roll=8", 8), ("crushing", "roll=16", 16)],
)
def test_a_failed_save_takes_the_steps_damage_and_a_save_takes_one_vigor(
    bout, left, step, dice, damage
):
    table = bout(
        f"declare Orc Doom step={step}; {ORCS_TURN}; resolve Ash,Bo saves=14,15 {dice}",
        ash="vigor=0",
    )
    assert left(table, "Ash") == (0, 30 - damage)
    assert left(table, "Bo") == (2, 30)
    assert declared(table) is None


def test_saves_are_rolled_first_and_damage_once_for_all(bout, left):
    table = bout(
        f"declare Orc Doom heavy gives=prone; {ORCS_TURN}; resolve Ash,Bo saves=?,2 roll=14,5"
    )
    assert left(table, "Ash") == (0, 28)
    assert left(table, "Bo") == (0, 28)
    assert table["Bo"].has("prone")


def test_a_save_never_costs_vitality(bout, left):
    table = bout(f"declare Orc Doom heavy; {ORCS_TURN}; resolve Ash 15", ash="vigor=0")
    assert left(table, "Ash") == (0, 30)


def test_a_declaration_may_deal_no_damage(bout, left):
    table = bout(f"declare Orc Fog; {ORCS_TURN}; resolve Ash")
    assert left(table, "Ash") == (3, 30)
    assert declared(table) is None


def test_a_minors_declaration_deals_its_tier_on_any_step(bout, left):
    table = bout(f"declare Orc Doom crushing; {ORCS_TURN}; resolve Ash 1", role="minor")
    assert left(table, "Ash") == (0, 30)


@pytest.mark.parametrize(
    ("role", "blow", "stands"),
    [
        ("major", "damage Orc 3", True),
        ("major", "damage Orc 9 vigor", True),
        ("major", "damage Orc 20 roll=2", True),
        ("major", "damage Orc 4 roll=1", False),
        ("sovereign", "attack Orc roll=15,4,1", False),
        ("major", "damage Orc 33", False),
        ("minor", "damage Orc 1", False),
        ("minor", "damage Orc 0", True),
    ],
)
def test_lost_vitality_forces_one_disruption_roll_and_a_minor_gets_none(bout, role, blow, stands):
    assert bool(declared(bout(f"declare Orc Doom heavy; go; {blow}", role=role))) == stands


def test_each_ability_has_its_own_disruption_die(bout):
    table = bout("declare Orc Doom heavy die=10")
    table.refusal("damage Orc 4 roll=11")
    assert declared(table.do("damage Orc 4 roll=10")) == "Doom"


@pytest.mark.parametrize(
    ("script", "line", "reason"),
    [
        ("go", "declare Orc Doom light", "Tactical Phase"),
        ("declare Orc Doom light", "declare Orc Woe light", "already declared"),
        ("", "declare Ash Doom light", "hero"),
        ("declare Orc Doom light; go; end", "resolve Ash 1", "next turn"),
        (ORCS_TURN, "resolve Ash 1", "nothing to resolve"),
    ],
)
def test_one_declaration_is_made_in_the_tactical_phase_and_waits_for_its_turn(
    bout, script, line, reason
):
    assert reason in bout(script, role="sovereign").refusal(line)


def test_a_declaration_replaces_one_attack(bout):
    table = bout(f"declare Orc Doom light; {ORCS_TURN}; attack Ash roll=1", role="sovereign")
    assert "takes the place" in table.refusal("attack Ash roll=1")
    assert "this turn" in table.do("resolve Ash 1").refusal("attack Ash roll=1")


def test_no_attack_is_offered_in_place_of_a_due_declaration(lair):
    table = lair("Fen Hag", f"declare Boss Drowning; {ORCS_TURN}")
    assert [line.split()[0] for line in table.offers] == ["resolve"]


def test_the_gm_is_reminded_when_it_is_due_and_when_it_lapses(bout):
    table = bout(f"declare Orc Doom light; {ORCS_TURN}")
    assert table.reminders == ["declaration"]
    assert "lapses" in table.do("go").log
    assert declared(table) is None


@pytest.mark.parametrize("line", ['declare Boss "Tail Sweep"', 'maneuver Boss "Fire Breath"'])
def test_the_wrong_verb_does_not_overwrite_an_ability(lair, line):
    assert "not a" in lair("Cinder Wyrm").refusal(line)
