"""Sides, groups, surprise, summons and solos."""

import pytest
from support.table import Table

CAST = "hero Ash; hero Bo; hero Cy; foe Orc; foe Imp"


def next_turns(table, turns):
    """Play so many turns, and return the names of those who took them."""
    return " ".join(table.do("go").json["active"] for _ in range(turns))


def test_sides_alternate_the_longer_finishes_and_one_side_opens_every_round():
    table = Table("steel", f"{CAST}; start first=foes")
    assert next_turns(table, 6) == "Orc Ash Imp Bo Cy Orc"


@pytest.mark.parametrize(
    ("words", "side"),
    [
        ("roll=6", "party"),
        ("roll=5", "foes"),
        ("roll=6 opens=foes", "foes"),
        ("surprised=party", "foes"),
    ],
)
def test_surprise_or_a_d10_settles_who_opens(words, side):
    assert Table("steel", f"{CAST}; start {words}").json["next_side"] == side


def test_the_surprised_act_but_cannot_react_and_give_an_edge_until_round_1_ends(net_edges):
    table = Table("steel", "hero Ash; foe Orc; start surprised=foes; go")
    assert net_edges(table) == 1
    assert "no triggered" in table.refusal("tier Ash 1 triggered by=Orc")
    assert next_turns(table, 2) == "Orc Ash"
    assert net_edges(table) == 0


def test_a_group_takes_its_turns_in_a_row():
    table = Table("steel", f"{CAST}; set Orc,Imp group=one; start first=party")
    assert next_turns(table, 4) == "Ash Orc Imp Bo"


def test_a_summoned_creature_acts_right_after_its_summoner_from_that_turn_on():
    table = Table("steel", f"foe Elk side=party; {CAST}; start first=party; go Bo; summoned Elk")
    assert next_turns(table, 11) == "Elk Orc Ash Imp Cy Ash Orc Bo Elk Imp Cy"


def test_a_solo_takes_two_turns_but_not_running():
    table = Table("steel", "hero Ash; foe Orc role=solo; foe Imp; start first=party; go; go Orc")
    assert "not yet" in table.refusal("go Orc")
    assert next_turns(table, 3) == "Imp Orc Ash"


def test_a_solo_left_alone_goes_again_with_a_warning():
    table = Table("steel", "hero Ash; foe Orc role=solo; start first=party; go; go; go")
    assert table.json["active"] == "Orc"
    assert "warning" in table.reminders


def test_an_object_takes_no_turn():
    table = Table("steel", "hero Ash; foe Door role=object; foe Orc; start first=party")
    assert next_turns(table, 3) == "Ash Orc Ash"
