"""Maneuvers, auras, summons and walls."""

import pytest

ORCS_TURN = "go; go; go"


def test_a_harmless_maneuver_works_at_once_and_costs_no_attack(lair):
    table = lair("Toll Guard", "maneuver Boss Lock")
    assert table["Boss"].has("braced")
    table.do(f"{ORCS_TURN}; attack Ash roll=1")


def test_a_harmful_maneuver_waits_for_its_turn_and_replaces_an_attack(bout):
    assert "waits" in bout().refusal("maneuver Orc Trip Ash gives=prone")
    table = bout(f"maneuver Orc Trip gives=prone; {ORCS_TURN}; resolve Ash 14")
    assert table["Ash"].has("prone")
    assert "this turn" in table.refusal("attack Ash roll=1")


def test_a_forgotten_maneuver_lapses_with_a_reminder(bout):
    assert "Trip was not resolved" in bout(f"maneuver Orc Trip harmful; {ORCS_TURN}; go").log


def test_maneuvers_are_named_only_in_the_tactical_phase(bout):
    assert "Tactical Phase" in bout(ORCS_TURN).refusal("maneuver Orc Dodge")


def test_a_declaration_and_a_harmful_maneuver_together_need_two_attacks(bout):
    script = f"declare Orc Doom light; maneuver Orc Trip gives=prone; {ORCS_TURN}; resolve Ash 1"
    assert "this turn" in bout(script).refusal("resolve Bo 1")
    assert bout(f"{script}; resolve Bo 1", orc="tier=4")["Bo"].has("prone")


@pytest.mark.parametrize("first", ["declare Boss Rockslide", "maneuver Boss Shove", "pass Boss"])
def test_a_monster_with_one_attack_is_not_offered_both(lair, first):
    assert lair("Quarry Ogre").offers
    assert not lair("Quarry Ogre", first).offers


def test_a_minors_save_based_effect_deals_its_tier_or_one_vigor(lair, left):
    table = lair("Thorn Sprite", f"maneuver Boss Burr; {ORCS_TURN}; resolve Ash,Bo 16,17", "tier=4")
    assert left(table, "Ash") == (0, 29)
    assert left(table, "Bo") == (2, 30)


def test_an_aura_is_recalled_on_each_enemys_turn_and_allows_a_save(lair):
    table = lair("Oathless Knight", "go")
    assert table.reminders == ["aura"]
    assert table.do("aura Ash,Bo 16,17")["Ash"].has("frightened")
    assert not table["Bo"].conditions
    assert not table.offers
    assert table.do("go").offers


def test_summons_are_minors_of_the_summoners_tier_and_side(bout):
    table = bout("summon Imp x2 by=Orc roll=1,2; summon Rat tier=1 by=Ash roll=3")
    assert table["Imp 2"].side == "foes"
    assert table.pool("Imp 2", "vigor") == 6
    assert table["Rat"].side == "party"
    assert table.pool("Rat", "vigor") == 2


def test_a_wall_has_a_minors_pool_and_no_turn(lair):
    table = lair("Fen Hag", f"maneuver Boss Raise; {ORCS_TURN}; go")
    assert table.pool("Bramble Wall", "vigor") == 4
    assert table.state.round == 2
