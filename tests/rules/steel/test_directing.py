"""Squads as they were added, captains, retainers, Recoveries, objectives and Victories."""

import pytest
from support.table import Table

RETAINER = "foe Squire stamina=21 role=retainer side=party mentor=Ash"


@pytest.mark.parametrize("when", ["", "round=1"])
def test_each_add_of_minions_is_a_squad_of_its_own(bout, when):
    add = f"foe Rat x4 stamina=4 role=minion {when}"
    table = bout('damage "Rat 1" 3', setup=f"{add}; {add}")
    assert table.pool("Rat 4", "stamina") == 13
    assert table.pool("Rat 5", "stamina") == 16


def test_a_fallen_captains_successor_takes_over_as_the_next_round_starts(bout):
    setup = 'foe Rat x2 role=minion; foe Boss; captain Boss "Rat 1"'
    table = bout("slay Boss", setup=setup)
    assert 'captain Orc "Rat 1" next' in table.offers
    table.do('captain Orc "Rat 1" next; go Orc; go Bo; go "Rat 1"; go Ash')
    assert "Orc is captain of Rat 1's squad" in table.log


def test_a_retainer_acts_within_its_mentors_turn(bout):
    table = bout(setup=RETAINER)
    assert "Ash acts, with Squire" in table.log
    assert "squire" in table.state.acted


def test_a_retainer_has_six_recoveries_and_dies_at_minus_half(bout):
    table = bout("damage Squire 30", setup=RETAINER)
    assert table.pool("Squire", "recoveries") == 6
    assert table["Squire"].status == "dying"
    assert table.do("damage Squire 1")["Squire"].status == "dead"


def test_a_retainers_surges_go_to_its_mentor(bout):
    assert bout("gain Squire surges 2", setup=RETAINER).pool("Ash", "surges") == 2


def test_a_recovery_for_another_heals_by_the_givers_value(bout):
    table = bout("damage Bo 15; recovery Bo by=Ash", bo="stamina=21")
    assert table.pool("Bo", "stamina") == 16
    assert table.pool("Bo", "recoveries") == 8
    assert table.pool("Ash", "recoveries") == 7


def test_a_rest_wastes_no_healing_unless_it_is_told_to():
    table = Table("steel", "hero Ash stamina=30 recoveries=8; damage Ash 25; rest")
    assert table.pool("Ash", "stamina") == 25
    assert table.do("rest Ash 1").pool("Ash", "recoveries") == 5


@pytest.mark.parametrize("ending", ["flee", "surrender"])
def test_foes_who_give_up_leave_a_victory(bout, ending):
    assert bout(f"{ending} Orc; finish").pool("Ash", "victories") == 1


def test_finishing_with_foes_standing_offers_the_victories(bout):
    table = bout("finish")
    assert table.pool("Ash", "victories") == 0
    (offer,) = table.offers
    assert table.do(offer).pool("Ash", "victories") == 1


# Two heroes of level 1 have a strength of 12: EV 12 is standard, 20 is hard and 40 is extreme.
@pytest.mark.parametrize(
    ("objective", "ev", "script", "victories"),
    [
        ("destroy", 20, "objective met", 2),
        ("get", 20, "objective met", 1),
        ("get", 40, "objective met", 2),
        ("escort", 12, "objective met", 2),
        ("hold rounds=5", 12, "objective met", 2),
        ("hold rounds=3", 20, "objective met", 1),
        ("escort", 12, "slay Orc; objective failed", 0),
        ("defeat targets=Orc", 12, "flee Orc", 0),
        ("defeat targets=Orc", 12, "slay Orc", 1),
    ],
)
def test_an_objective_decides_the_victories(bout, objective, ev, script, victories):
    table = bout(f"{script}; finish", orc=f"ev={ev}", setup=f"objective {objective}")
    assert table.pool("Ash", "victories") == victories


def test_minions_placed_one_at_a_time_before_the_start_share_a_squad():
    table = Table("steel", "foe Rat role=minion stamina=4; foe Rat role=minion stamina=4")
    assert table["Rat 2"].pools["stamina"].max == 8
