"""The order of turns, and the Enemy Tactical Phase."""

import pytest
from support.in_process import fracas_json
from support.table import Table


def turns(table, count):
    return [table.do("go").json["active"] for _ in range(count)]


def test_every_round_opens_with_a_stop_at_which_nobody_acts(bout):
    table = bout()
    assert table.state.round == 1
    assert table.state.active is None
    assert turns(table, 5) == ["Ash", "Bo", "Orc", None, "Ash"]
    assert table.state.round == 2


def test_initiative_is_rolled_for_those_with_no_typed_number():
    table = Table("sovereigns", "hero Ash; hero Bo init=9; foe Orc; start roll=3,17")
    assert turns(table, 3) == ["Orc", "Bo", "Ash"]


@pytest.mark.parametrize(
    ("setting", "order"), [("yes", ["Bo", "Ash", "Orc"]), ("no", ["Orc", "Bo", "Ash"])]
)
def test_ties_go_to_heroes_and_then_by_arrival(setting, order):
    table = Table(
        "sovereigns",
        f"foe Orc init=5; hero Bo init=5; hero Ash init=5; setting heroes_win_ties {setting}",
    )
    assert turns(table.do("start"), 3) == order


@pytest.mark.parametrize(
    ("count", "order"), [(12, ["Imp", "Orc", None]), (25, ["Orc", None, "Imp"])]
)
def test_a_newcomer_whose_count_has_passed_waits_for_the_next_round(bout, count, order):
    assert turns(bout(f"go; go; foe Imp init={count}"), 3) == order


@pytest.mark.parametrize("script", ["damage Orc 3", "cond Orc banished"])
def test_the_broken_and_the_removed_have_no_turn(bout, script):
    assert turns(bout(script, role="minor"), 3) == ["Ash", "Bo", None]


def test_a_count_that_was_typed_is_not_carried_into_the_partys_next_fight(tmp_path):
    muster = 'party "The Ember Watch";foe Rat init=40'
    first = f"{muster};set a init=50;start;finish"
    fracas_json("run", tmp_path / "1.toml", "--system", "sovereigns", script=first)
    second = f"{muster};start;go"
    fight = fracas_json("run", tmp_path / "2.toml", "--system", "sovereigns", script=second)
    # No roll of a d20 and a hero's bonus reaches 40.
    assert fight["active"] == "Rat"
