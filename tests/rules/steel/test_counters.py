"""Heroic resources, surges, Victories, hero tokens and the difficulty of an encounter."""

import pytest
from support.table import Table


@pytest.mark.parametrize(
    ("resource", "dice", "held"), [("wrath", "", 3), ("ferocity", "roll=3", 4)]
)
def test_a_resource_starts_at_victories_and_grows_each_turn(bout, resource, dice, held):
    table = bout(f"go; go Bo {dice}", bo=f"resource={resource} victories=1")
    assert table.pool("Bo", "resource") == held


@pytest.mark.parametrize(
    ("pool", "gain"), [("resource", "go; go Bo"), ("surges", "token Bo surges")]
)
def test_a_counter_stops_at_a_maximum_that_the_gm_gave_it(bout, pool, gain):
    table = bout(f"set Bo {pool}.max=1; {gain}", bo="resource=wrath")
    assert table.pool("Bo", pool) == 1


def test_clarity_goes_negative_and_then_hurts_as_the_turn_ends(bout, stamina_lost):
    table = bout("go; go Bo roll=1", bo="resource=clarity reason=2")
    assert "stands at 1" in table.refusal("tier Orc 1 spend=5")
    assert stamina_lost(table.do("tier Orc 1 spend=4; end"), "Bo") == 3


def test_a_surge_adds_the_highest_score_and_two_add_1_to_a_potency(bout, stamina_lost):
    table = bout("set Ash surges=5; attack Orc tiers=3/6/9 surges=3 roll=5", ash="reason=2")
    table.do('attack Orc tiers="M < 0 prone/6/9" potent granted roll=5')
    assert stamina_lost(table, "Orc") == 9
    assert table["Orc"].conditions == ["prone"]
    assert table.pool("Ash", "surges") == 0


def test_hero_tokens_buy_surges_healing_a_save_or_a_reroll(bout, stamina_lost):
    table = bout("token Ash surges")
    assert table.pool("Ash", "surges") == 2
    assert table.json["hero_tokens"] == 1
    assert "one benefit" in table.refusal("token Ash surges")
    assert stamina_lost(bout("damage Ash 15; token Ash heal"), "Ash") == 5
    assert "dead" in bout("damage Ash 45").refusal("token Ash heal")
    table = bout("cond Ash slowed until=save; end roll=1 token=save")
    assert not table["Ash"].conditions
    table = bout("test Ash might roll=3,17 token=reroll")
    assert table.roll == (17, "tier 3")


@pytest.mark.parametrize(("ev", "victories"), [(5, 0), (12, 1), (19, 2), (0, 1)])
def test_a_win_gives_victories_by_difficulty_and_an_unrated_one_gives_1(bout, ev, victories):
    table = bout("damage Orc 60; finish", orc=f"ev={ev}")
    assert table.pool("Ash", "victories") == victories


def test_the_end_of_the_fight_takes_all_but_dying(bout):
    table = bout(
        "temporary Ash 4; set Ash surges=2 resource=3; cond Ash slowed; damage Bo 30; finish"
    )
    assert table.pool("Ash", "temporary") == 0
    assert table.pool("Ash", "surges") == 0
    assert table.pool("Ash", "resource") == 0
    assert table["Ash"].conditions == []
    assert table["Bo"].status == "dying"


def test_a_respite_restores_stamina_and_recoveries_and_spends_victories(bout):
    table = bout("damage Ash 20; recover; respite", ash="victories=2")
    assert table.pool("Ash", "stamina") == 30
    assert table.pool("Ash", "recoveries") == 8
    assert table.pool("Ash", "victories") == 0


@pytest.mark.parametrize(
    ("foes", "victories", "name"),
    [
        ("ev=39", 0, "trivial"),
        ("ev=40", 0, "easy"),
        ("ev=50", 1, "standard"),
        ("ev=60", 0, "standard"),
        ("ev=61", 0, "hard"),
        ("ev=80", 0, "hard"),
        ("ev=81", 0, "extreme"),
        ("ev=59", 2, "easy"),
        ("x6 ev=32 role=minion", 0, "easy"),
    ],
)
def test_five_heroes_of_level_3_have_a_strength_of_50(foes, victories, name):
    table = Table(
        "steel", "; ".join(f"hero {each} level=3 victories={victories}" for each in "ABCDE")
    )
    assert table.fight.system.difficulty(table.do(f"foe Orc {foes}").state).startswith(name)


def test_the_dead_still_count_towards_victories_once_they_are_removed(bout):
    table = bout("damage Orc 99; remove Orc; finish", orc="ev=24")
    assert table.pool("Ash", "victories") == 2


def test_a_called_result_spends_its_surges(bout, stamina_lost):
    table = bout("set Ash surges=3; tier Orc 2 9 surges=2", ash="might=2")
    assert table.pool("Ash", "surges") == 1
    assert stamina_lost(table, "Orc") == 9


def test_a_respite_wakes_the_unconscious(bout):
    assert bout("cond Bo unconscious; finish; respite")["Bo"].conditions == []


def test_the_log_names_a_heroic_resource(bout):
    table = bout(ash="resource=wrath")
    assert "Ash: heroic resource 2 (+2 wrath)." in table.log
