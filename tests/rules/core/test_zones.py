"""Zones, auras and countdowns, with a map and without."""

import pytest
from support.table import Table

FIELD = "map 9x3; hero Mira hp=14 speed=8 at=a1; foe Troll hp=30 speed=8 at=i3; start first=party"
NO_MAP = "hero Mira hp=14 might=2 damage=4; foe Troll hp=30; start first=party"
BURN = 'do="damage them 2 fire"'


def field(script):
    return Table("wizards", f"{FIELD}; {script}")


def test_a_zone_acts_once_a_round_on_entering_and_as_each_turn_starts():
    table = field(f"zone Fire c1:d3 {BURN}; go Mira; move c1")
    assert table.hp("Mira") == 12
    assert table.do("move a1; move d1").hp("Mira") == 12
    assert table.do("go Troll; go Mira").hp("Mira") == 10


def test_passing_through_and_being_forced_in_are_entering():
    table = field(f"zone Fire c1:c3 {BURN}; go Mira; move e1; slide Troll c3")
    assert table.hp("Mira") == 12
    assert table.hp("Troll") == 28


def test_neither_laying_a_zone_nor_placing_someone_in_it_sets_it_off():
    table = field(f"zone Fire a1:c3 {BURN}; place Troll c3")
    assert table.hp("Mira") == 14
    assert table.hp("Troll") == 30


@pytest.mark.parametrize("early", [True, False])
def test_two_rounds_from_round_1_or_before_end_as_round_3_starts(early):
    timed = "zone Fog c1 rounds=2; countdown Roof 2"
    script = FIELD.replace("start first", f"{timed}; start first") if early else f"{FIELD}; {timed}"
    table = Table("wizards", script).do("go; go; go; go")
    assert list(table.state.zones) == ["fog"]
    table.do("go")
    assert table.state.round == 3
    assert not table.state.zones
    assert table.reminders == ["countdown"]


def test_a_fire_spreads_each_round_and_not_through_walls():
    table = field(f"terrain wall e1:e3; place Troll f1; zone Fire c1 spreads=1 {BURN}")
    assert table.do("go; go; go").hp("Mira") == 14
    assert table.do("go; go").hp("Mira") == 12
    assert table.do("go; go; go").hp("Troll") == 30


def test_a_zone_around_a_creature_follows_it_spares_it_and_ends_with_it():
    table = field(f"zone Heat around=Troll within=1 {BURN}; go Mira; go Troll; move b1")
    assert table.hp("Mira") == 14
    assert table.do("go Mira").hp("Mira") == 12
    assert table.hp("Troll") == 30
    assert not table.do("damage Troll 30").state.zones


def test_without_a_map_the_gm_says_who_is_inside():
    table = Table("wizards", f"{NO_MAP}; zone Fire holds=Mira {BURN}; go Mira; enter Troll Fire")
    assert table.hp("Mira") == 12
    assert table.hp("Troll") == 28
    assert table.do("leave Mira Fire; go Troll; go Mira").hp("Mira") == 12


def test_giving_a_zone_again_replaces_it_and_also_adds_to_it():
    table = field(f"zone Fire a1 {BURN}; zone fire a1 text=Hot")
    table.do('zone Fire also on="turn end" do="damage them 5"; go Mira')
    assert table.reminders == ["trigger"]
    assert table.do("end").hp("Mira") == 9


def test_a_zone_and_a_countdown_are_cancelled():
    table = field('zone Fire a1; countdown Roof 1 do="damage all 3"; cancel Fire; cancel roof')
    assert not table.state.zones
    assert table.do("go; go; go").hp("Mira") == 14


def test_a_countdown_can_set_another():
    table = field('countdown Crack 1 do="countdown Roof 1 do=""damage all 3"""; go; go; go')
    assert table.hp("Mira") == 14
    assert table.do("go; go").hp("Mira") == 11


def test_someone_enters_and_leaves_a_reach():
    table = field('trigger Troll Swat on=enters within=2 do="damage them 1"')
    table.do('trigger Troll Kick on=leaves within=2 do="damage them 4"; go Mira')
    assert table.do("move g3").hp("Mira") == 13
    assert table.do("move e3").hp("Mira") == 9
    assert table.do("move g3").hp("Mira") == 9


def test_a_modifier_holds_while_its_test_does_and_is_named():
    table = Table("wizards", f"{NO_MAP}; modifier Mira Bully damage=2 if=them:prone; go Mira")
    assert table.do("attack Troll roll=12").hp("Troll") == 26
    assert table.do("cond Troll prone; attack Troll roll=12").hp("Troll") == 20
    assert "+2 Bully" in table.log


def test_an_aura_reaches_allies_within_it_and_two_of_a_name_count_once():
    table = field("hero Bard hp=9 at=b2; hero Twin hp=9 at=a2; place Troll b1")
    table.do("modifier Bard,Twin Song rolls=+1 who=ally within=1; go Mira")
    assert table.do("attack Troll without=flank roll=10").roll[0] == 11
    assert table.do("undo; place Bard,Twin h1; attack Troll roll=10").roll[0] == 10


def test_an_aura_that_no_map_can_place_is_named_and_not_applied():
    table = Table(
        "wizards", f"{NO_MAP}; hero Bard hp=9; modifier Bard Song rolls=+1 who=ally within=2"
    )
    table.do("go Mira; attack Troll roll=10")
    assert table.roll[0] == 12
    assert "[Song +1 if within 2]" in table.log


def test_a_zone_changes_the_rolls_of_those_inside():
    table = Table("wizards", f"{NO_MAP}; zone Smoke holds=Mira rolls=-2; go Mira")
    assert table.do("attack Troll roll=10").roll[0] == 10
