"""When morale is raised, and checking it."""

import pytest
from support.table import Table


def raised(setup, *lines):
    """Return, for each line in turn, whether it raises morale."""
    table = Table("sovereigns", setup)
    return ["morale" in table.do(line).reminders for line in lines]


@pytest.mark.parametrize("loss", ["damage b 1", "damage b 2", "set b status=fled"])
def test_losing_half_a_group_raises_morale_once(loss):
    assert raised("foe Rat x4", "damage a 2", loss, "damage c 2") == [False, True, False]


def test_the_fallen_still_count_after_they_are_removed():
    assert raised("foe Rat x4", "damage a 2", "remove a", "damage b 2") == [False, False, True]


@pytest.mark.parametrize(
    ("setup", "checks"),
    [
        ("foe Rat x2 fanatic", False),
        ("foe Rat; foe King role=sovereign", False),
        ("foe Rat x2; foe King role=sovereign", True),
        ("foe Rat x2 group=rats; foe Bat x5", True),
    ],
)
def test_a_group_leaves_out_sovereigns_and_other_groups_and_fanatics_never_check(setup, checks):
    assert raised(setup, "damage a 2") == [checks]


def test_retainers_are_a_group_apart_from_the_heroes():
    table = Table("sovereigns", "foe Page x2 side=party; hero Ash; damage a 1")
    assert "Half of the retainers" in table.log


@pytest.mark.parametrize(
    ("orc", "checks"),
    [("role=major", True), ("role=major fanatic", False), ("role=sovereign", False)],
)
def test_a_major_checks_once_at_a_third_of_its_vitality(orc, checks):
    setup = f"foe Orc {orc} vitality=9 vigor=0"
    assert raised(setup, "damage a 5", "damage a 1", "damage a 1") == [False, checks, False]


@pytest.mark.parametrize(
    ("typed", "status"),
    [("saves=12", "up"), ("saves=11", "fled"), ("saves=11 failure=yielded", "yielded")],
)
def test_whoever_fails_the_check_flees_or_yields(bout, typed, status):
    assert bout(f"morale Orc 12 {typed}")["Orc"].status == status


def test_a_sovereign_cannot_be_made_to_check(bout):
    assert "does not check" in bout(role="sovereign").refusal("morale Orc 12 saves=1")
