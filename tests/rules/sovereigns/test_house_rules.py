"""The settings. Those for ties, party size and Vigor damage are tested beside their rules."""

import pytest
from support.table import Table


@pytest.mark.parametrize(
    ("setting", "script", "pool", "usual", "changed"),
    [
        ("wounds 1", "damage Ash 99; damage Ash 99", "wounds", 2, 1),
        ("hero_heart no", "damage Ash 2; start; go", "vigor", 1, 0),
        ("vitality_base 5", "", "vitality", 6, 9),
        ("vitality_per_tier 10", "", "vitality", 6, 12),
    ],
)
def test_a_setting_changes_a_pool(setting, script, pool, usual, changed):
    script = f"hero Ash heart=1 init=1; {script}"
    assert Table("sovereigns", script).pool("Ash", pool) == usual
    assert Table("sovereigns", f"setting {setting}; {script}").pool("Ash", pool) == changed


@pytest.mark.parametrize(
    ("setting", "typed", "usual", "changed"),
    [
        ("crit 19", "roll=19", "hit", "critical"),
        ("one_misses no", "+15 roll=1", "miss", "hit"),
        ("ac 14", "roll=13", "hit", "miss"),
    ],
)
def test_a_setting_changes_an_attack(setting, typed, usual, changed):
    script = f"hero Ash; foe Orc role=major; attack Orc by=Ash dealt=1 {typed}"
    _, by_default = Table("sovereigns", script).roll
    _, with_setting = Table("sovereigns", f"setting {setting}; {script}").roll
    assert by_default == usual
    assert with_setting == changed


@pytest.mark.parametrize(
    ("setting", "line"),
    [
        ("hero_crit_dice 3", "attack Orc by=Ash roll=20,9"),
        ("stat_die 8", "save Orc dc=10 roll=5,7,6"),
        ("fate_die 8", "save Orc dc=10 roll=5,6,7"),
        ("initiative_die 30", "start roll=21,1"),
    ],
)
def test_a_setting_changes_the_dice(setting, line):
    table = Table("sovereigns", "hero Ash; foe Orc role=major")
    table.refusal(line)
    table.do(f"setting {setting}; {line}")


def test_the_log_marks_a_default_as_a_house_rule():
    assert "house rule" in Table("sovereigns", "hero Ash; foe Orc; attack Orc by=Ash roll=2").log
