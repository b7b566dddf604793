"""Spending Sovereign Actions, and losing them to Protection."""

from functools import partial

import pytest

LOST_TURNS = ["stunned", "unconscious", "commanded", "dominated"]
REMOVALS = [
    "banished",
    "imprisoned",
    "petrified",
    "transformed",
    "sealed",
    "turned",
    "fleeing",
    "slain",
]


@pytest.fixture
def boss(bout):
    return partial(bout, role="sovereign")


def actions(table):
    return table.pool("Orc", "sovereign_actions")


@pytest.mark.parametrize("line", ["sovereign Ash", "end; attack Ash by=Orc"])
def test_an_action_buys_an_attack_between_turns(boss, left, line):
    table = boss(f"go; {line} roll=15,5")
    assert actions(table) == 1
    assert left(table, "Ash") == (0, 28)
    assert table.state.active is None
    table.do("go; go; attack Ash roll=1; attack Ash roll=1")


@pytest.mark.parametrize(
    ("script", "orc", "reason"),
    [
        ("", "", "follows a turn"),
        ("go", "", "between turns"),
        ("go; sovereign Ash roll=1", "", "already spent"),
        ("go; go; go; end", "", "own turn"),
        ("go; sovereign Ash roll=1; go; end", "tier=2", "no Sovereign Action left"),
    ],
)
def test_one_action_follows_someone_elses_turn(boss, script, orc, reason):
    assert reason in boss(script, orc=orc).refusal("attack Ash by=Orc roll=1")


@pytest.mark.parametrize("spent", ["", "sovereign Ash roll=1"])
def test_actions_refresh_each_round_and_do_not_bank(boss, spent):
    assert actions(boss(f"go; {spent}; go; go; go")) == 2


def test_a_bought_maneuver_resolves_at_once(lair):
    table = lair("Cinder Wyrm", "go; sovereign Ash with=Tail saves=14")
    assert table["Ash"].has("prone")
    assert table.pool("Boss", "sovereign_actions") == 1


@pytest.mark.parametrize(
    "earlier", ["maneuver Boss Tail; go; go", "go; sovereign Ash with=Tail saves=20; go"]
)
def test_an_action_cannot_repeat_a_maneuver_within_a_round(lair, earlier):
    table = lair("Cinder Wyrm", earlier)
    assert "already named or used" in table.refusal("sovereign Ash with=Tail saves=1")
    table.do("go; go; go; sovereign Ash with=Tail saves=1")


@pytest.mark.parametrize(
    "effect", [*LOST_TURNS, *REMOVALS, "mazed takes=fight", "dazed takes=turn"]
)
def test_protection_trades_a_lost_turn_or_a_removal_for_an_action(boss, effect):
    table = boss(f"cond Orc {effect}")
    assert actions(table) == 1
    assert table["Orc"].conditions == []
    assert table["Orc"].status == "up"


@pytest.mark.parametrize("effect", ["prone", "stunned own_result"])
def test_protection_ignores_lesser_effects_and_those_with_their_own_result(boss, effect):
    table = boss(f"cond Orc {effect}")
    assert actions(table) == 2
    assert table["Orc"].conditions


def test_an_ability_costs_one_action_whatever_its_riders_and_its_damage_lands(boss, left):
    table = boss(
        "convert Ash Hex attack rider=prone,stunned,banished; go; attack Orc with=Hex roll=15,5"
    )
    assert actions(table) == 1
    assert table["Orc"].conditions == []
    assert left(table, "Orc") == (0, 28)


@pytest.mark.parametrize(("effects", "next_round"), [(2, 2), (3, 1), (4, 0), (7, 0)])
def test_with_none_left_the_next_round_pays_and_no_later_one(boss, effects, next_round):
    table = boss("cond Orc stunned;" * effects + "go;" * 4)
    assert actions(table) == next_round
    assert actions(table.do("go;" * 4)) == 2
