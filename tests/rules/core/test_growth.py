"""Work grows in step with the number of creatures. It is counted in calls, not timed."""

import cProfile
import pstats

import pytest
from support.table import Table


def calls(system, setup, line):
    table = Table(system, setup)
    with cProfile.Profile() as profile:
        table.do(line)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("system", "setup", "line"),
    [
        ("steel", "add Kell", 'add "Mire Skulker" x{}'),
        ("wizards", "add Brand; map 30x30", "add Goblin x{} at=a1"),
        ("wizards", "add Brand; map 30x30 hex", "add Goblin x{} at=o15"),
        ("wizards", "map 30x30; add Goblin x{} at=a1", "place burst:14:a1 z25"),
        ("wizards", "add Brand; map 30x30; add Goblin x{} at=o15 round=1", "start first=party"),
    ],
)
def test_ten_times_the_creatures_take_at_most_twelve_times_the_work(system, setup, line):
    calls(system, setup.format(2), line.format(2))  # What is loaded once is left out.
    few = calls(system, setup.format(16), line.format(16))
    many = calls(system, setup.format(160), line.format(160))
    assert many <= 12 * few


def test_placing_a_crowd_costs_no_more_on_a_large_map():
    line = "add Goblin x30 at=a1"
    small = calls("wizards", "add Brand; map 10x10", line)
    large = calls("wizards", "add Brand; map 100x100", line)
    assert large <= 2 * small


def test_one_who_is_gathered_leaves_its_cell_to_the_next():
    table = Table("wizards", "map 5x1; add Goblin x3 at=a1,e1,b1; place a,b,c a1")
    assert [each.cell for each in table.state.combatants.values()] == ["a1", "c1", "b1"]


def test_a_small_creature_takes_a_cell_that_a_large_one_passed_over():
    table = Table("steel", 'map 6x2; terrain wall b2; add Kell; add "Ridge Strider"; add Lia')
    table.do("place a,b,c a1")
    assert [each.cell for each in table.state.combatants.values()] == ["a1", "c1", "b1"]


def test_each_add_of_minions_forms_its_own_squads_of_up_to_eight():
    table = Table("steel", 'add "Mire Skulker" x3; add "Mire Skulker" group=far')
    table.do('add "Mire Skulker" x15')
    pools = [each.pools["stamina"].now for each in table.state.combatants.values()]
    assert pools == [12] * 3 + [4] + [32] * 8 + [28] * 7
