"""Surrender, flight, revealing, changing sides, gaining, and waves that move or never come."""

import pytest
from support.table import Table

GANG = "hero Mira hp=14; foe Thug hp=9; foe Boss hp=20; start first=party"
WAVE = "hero Mira hp=14; foe Thug hp=9; foe Ogre hp=20 round=2; start first=party; go Mira"


def gang(script=""):
    return Table("wizards", f"{GANG}; {script}")


@pytest.mark.parametrize(("verb", "status"), [("surrender", "yielded"), ("flee", "fled")])
class TestDroppingOut:
    def test_it_keeps_its_health_and_takes_no_more_turns(self, verb, status):
        table = gang(f"{verb} Thug; go Mira; go Boss; go Mira")
        assert table["Thug"].status == status
        assert table.hp("Thug") == 9
        assert table.state.round == 2

    def test_a_whole_side_goes_at_once(self, verb, status):
        table = gang(f"{verb} foes")
        assert [each.status for each in table.state.side("foes")] == [status, status]

    def test_it_is_refused_the_second_time_and_of_the_dead(self, verb, status):
        table = gang(f"{verb} Thug; damage Boss 20")
        assert table.refusal(f"{verb} Thug") == f"Thug has already {status}."
        assert "out of the fight" in table.refusal(f"{verb} Boss")

    def test_healing_does_not_bring_it_back_and_set_does(self, verb, status):
        table = gang(f"damage Thug 2; {verb} Thug; heal Thug 2 force")
        assert table["Thug"].status == status
        assert table.do("set Thug status=up")["Thug"].up

    def test_its_triggers_stop_and_what_lasts_with_it_ends(self, verb, status):
        table = gang('trigger Thug Jeer on="takes damage" who=enemy do="damage them 5"')
        table.do("cond Mira hexed source=Thug until=source; zone Reek around=Thug rolls=-1")
        table.do(f"{verb} Thug; damage Mira 1")
        assert table.hp("Mira") == 13
        assert table["Mira"].conditions == []
        assert table.state.zones == {}

    def test_a_trigger_can_order_it(self, verb, status):
        table = gang(f'trigger Thug Nerve on=falls who=ally do="{verb} self"; damage Boss 20')
        assert table["Thug"].status == status


def test_only_the_hidden_can_be_revealed():
    table = gang("foe Lurker hp=6 hidden; reveal foes")
    assert not table["Lurker"].hidden
    assert table.refusal("reveal Lurker") == "Lurker is not hidden from the players."


def test_revealing_leaves_the_other_offers_open():
    table = gang('foe Lurker hp=6 hidden; trigger Mira Spite on=targeted optional do="heal self 1"')
    table.do("damage Mira 2; attack Mira by=Lurker roll=3; reveal Lurker; take Spite")
    assert table.hp("Mira") == 13
    assert not table["Lurker"].hidden


def test_a_turncoat_has_new_allies_and_enemies():
    table = gang('trigger Thug Mend on="takes damage" who=ally do="heal them 1"; side Thug party')
    table.do("damage Mira,Boss 3")
    assert table.hp("Mira") == 12
    assert table.hp("Boss") == 17


def test_a_side_can_be_new_unless_it_looks_like_a_slip():
    table = gang("side Thug Wolves")
    assert table.state.sides == ["party", "wolves", "foes"]
    assert "Did you mean party?" in table.refusal("side Boss prty")
    assert "already on the side" in table.refusal("side Boss foes")
    assert table.do("side Boss prty force")["Boss"].side == "prty"


@pytest.mark.parametrize(("amount", "left"), [("-3", 7), ("2", 12), ("99", 14), ("1d4 roll=3", 13)])
def test_a_pool_gains_within_its_limits(amount, left):
    assert gang(f"damage Mira 4; gain Mira hp {amount}").hp("Mira") == left


def test_losing_all_health_is_obeyed_and_is_no_damage():
    table = gang('trigger Thug Spite on="takes damage" do="damage party 1"; gain Thug hp -99')
    assert table["Thug"].status == "dead"
    assert table.hp("Thug") == 0
    assert table.hp("Mira") == 14


def test_a_misspelt_pool_gets_the_nearest_word():
    assert "Did you mean stress?" in gang().refusal("gain Mira stres 1")


def names(table):
    return [each.name for each in table.state.combatants.values()]


def test_a_wave_is_put_off():
    table = Table("wizards", f"{WAVE}; set Ogre round=3; go Thug; go Mira")
    assert names(table) == ["Mira", "Thug"]
    assert names(table.do("go Thug; go Mira")) == ["Mira", "Thug", "Ogre"]


def test_a_wave_that_is_brought_forward_to_this_round_arrives_at_once():
    assert names(Table("wizards", f"{WAVE}; set Ogre round=1")) == ["Mira", "Thug", "Ogre"]


def test_a_wave_is_called_off():
    table = Table("wizards", f"{WAVE}; remove Ogre; go Thug; go Mira")
    assert table.state.round == 2
    assert names(table) == ["Mira", "Thug"]
    assert table.state.waves == []


def test_nothing_else_can_be_done_to_a_wave():
    table = Table("wizards", WAVE)
    assert "only its round can be set" in table.refusal("set Ogre hp=3")
    assert "Nobody in this fight" in table.refusal("damage Ogre 3")
    assert table.do("damage all 1; go Thug; go Mira").hp("Ogre") == 20


def test_a_trigger_calls_a_wave_in():
    table = Table("wizards", f'{WAVE}; trigger Thug Cry on=falls do="set Ogre round=1"')
    assert "Ogre" in names(table.do("damage Thug 9"))
