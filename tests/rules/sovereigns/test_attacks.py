"""Attacks, crits, attack limits and saves."""

import pytest

ORCS_TURN = "go; go; go"


@pytest.mark.parametrize(
    ("role", "orc", "dice", "roll"),
    [
        ("major", "", "4", (9, "miss")),
        ("major", "", "5,1", (10, "hit")),
        ("major", "ferocity=2", "3,1", (10, "hit")),
        ("major", "ferocity=-2", "6", (9, "miss")),
        ("major", "attack=12", "1", (13, "miss")),
        ("major", "", "19,1", (24, "hit")),
        ("major", "crit=18 attack=-9", "18,2", (9, "critical")),
        ("minor", "crit=18", "19", (24, "hit")),
    ],
)
def test_an_attack_must_reach_ac_unless_the_natural_roll_decides(bout, role, orc, dice, roll):
    assert bout(f"{ORCS_TURN}; attack Ash roll={dice}", role=role, orc=orc).roll == roll


@pytest.mark.parametrize(("dice", "damage"), [("15", 3), ("20,1", 3), ("20,8", 8)])
def test_a_minor_deals_its_tier_and_its_crit_is_one_die_and_never_less(bout, dice, damage):
    table = bout(f"{ORCS_TURN}; attack Ash roll={dice}", role="minor", ash="vigor=0")
    assert table.pool("Ash", "vitality") == 30 - damage


@pytest.mark.parametrize(("tier", "sides"), [(1, 4), (2, 6), (3, 8), (4, 10), (5, 12)])
@pytest.mark.parametrize(("natural", "dice"), [(15, 1), (20, 2)])
def test_a_major_rolls_one_tier_die_and_two_on_a_crit(bout, tier, sides, natural, dice):
    table = bout(ORCS_TURN, orc=f"tier={tier}", ash="vigor=0")
    table.refusal(f"attack Ash roll={natural},{dice * sides + 1}")
    table.do(f"attack Ash roll={natural},{dice * sides}")
    assert table.pool("Ash", "vitality") == 30 - dice * sides


@pytest.mark.parametrize("typed", ["roll=6,5", "total=10 dealt=7"])
def test_a_hero_adds_typed_bonuses_or_calls_the_numbers(bout, left, typed):
    assert left(bout(f"go; attack Orc {typed}", ash="attack=4 damage=2"), "Orc") == (0, 26)


@pytest.mark.parametrize(
    ("role", "tier", "count"),
    [
        ("minor", 3, 1),
        ("minor", 4, 2),
        ("major", 3, 1),
        ("major", 4, 2),
        ("sovereign", 1, 2),
        ("sovereign", 5, 2),
    ],
)
def test_attacks_are_limited_by_role_and_tier(bout, role, tier, count):
    table = bout(ORCS_TURN + "; attack Ash roll=1" * count, role=role, orc=f"tier={tier}")
    assert "this turn" in table.refusal("attack Ash roll=1")
    table.do(f"go; {ORCS_TURN}; attack Ash roll=1")


@pytest.mark.parametrize(
    ("role", "who", "dice", "roll"),
    [
        ("minor", "Orc", "12", (15, "hit")),
        ("minor", "Orc", "11", (14, "miss")),
        ("major", "Orc", "8,3,4", (15, "hit")),
        ("sovereign", "Orc", "8,3,3", (14, "miss")),
        ("major", "Ash", "13", (15, "hit")),
    ],
)
def test_a_minor_saves_with_its_tier_a_major_with_two_dice_and_a_hero_with_a_bonus(
    bout, role, who, dice, roll
):
    assert bout(f"save {who} dc=15 roll={dice}", role=role, ash="saves=2").roll == roll


def test_a_save_needs_a_dc_and_no_more_totals_than_savers(bout):
    assert "dc=" in bout().refusal("save Ash")
    assert "2 saves for 1 target" in bout().refusal("save Ash dc=9 saves=1,2")
