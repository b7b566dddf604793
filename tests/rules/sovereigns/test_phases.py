"""A boss's phases."""

import pytest


def phase(table):
    return table.json["combatants"][2]["phase"]


@pytest.mark.parametrize(("vitality", "number"), [(43, 1), (42, 2), (22, 2), (21, 3)])
def test_phases_begin_at_exactly_two_thirds_and_one_third(bout, vitality, number):
    table = bout(f"damage Orc {67 - vitality}", role="sovereign", orc="vitality=64")
    assert phase(table) == number
    assert table.reminders.count("phase") == number - 1


def test_a_phase_begins_only_once(bout):
    table = bout("damage Orc 13; heal Orc 10; damage Orc 10", role="sovereign")
    assert phase(table) == 2
    assert table.reminders == []


def test_a_major_has_phases_only_if_they_are_scripted(bout, lair):
    assert phase(bout("damage Orc 25")) == 1
    assert phase(lair("Oathless Knight", "set Boss vitality=1")) == 3


def test_a_phase_changes_the_declarations_and_the_arena_and_summons_a_wave(lair):
    table = lair("Cinder Wyrm", fields="vitality=60")
    assert "phase 1" in table.refusal('declare Boss "Crushing Coil"')
    assert "phase 1" in table.refusal('declare Boss "Crushing Coil" die=4')
    assert "lava" in table.do("damage Boss 24 roll=1,2").log
    assert table.pool("Ember Whelp 2", "vigor") == 4
    table.do("declare Boss Crushing")


def test_the_exit_is_offered_from_its_phase_on(lair):
    assert "set Boss status=fled" not in lair("Oathless Knight", "go; go; go").offers
    table = lair("Oathless Knight", "set Boss vitality=1; go; go; go")
    assert "set Boss status=fled" in table.offers
