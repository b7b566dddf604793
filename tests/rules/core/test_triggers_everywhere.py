"""Triggers in the odds, in forecasts, in corrections and after a restart."""

from fractions import Fraction

import pytest
from support.table import Table, no_dice, shipped

from fracas.app.playing.session import Session
from fracas.rules.core.basics import limits
from fracas.rules.core.chances.forecast import Run, Setup
from fracas.rules.core.chances.odds import odds
from fracas.rules.core.language.parsing import parse

TROLL = "hero Mira hp=14 might=2 damage=4; foe Troll hp=30"
EMBERS = 'trigger Troll Embers on=hit do="damage them 1d6"'
BRACE = 'trigger Troll Brace on="would take damage" optional do=halve'
SPIT = 'trigger Troll Spit on=hit optional do="damage them 1d6"'


def troll(trigger, script=""):
    """Return Mira's turn against a Troll. The trigger is step 3, and her turn begins at step 5."""
    return Table("wizards", f"{TROLL}; {trigger}; start first=party; go Mira; {script}")


def odds_of(table, line):
    return odds(table.fight.system, table.state, parse(line, table.fight.context), 10_000)


def test_the_odds_count_an_interrupt_and_its_dice():
    table = troll('trigger Troll Hide on="would take damage" do="reduce 1d4"')
    assert odds_of(table, "damage Troll 10").mean_damage == Fraction(15, 2)


def test_the_odds_count_a_survival():
    table = troll('trigger Troll Tough on="would fall" do=survive')
    assert odds_of(table, "damage Troll 99").fells == 0


@pytest.mark.parametrize("trigger", [BRACE, 'trigger Troll Crack on=hit do="damage self 99"'])
def test_the_odds_leave_out_an_offer_and_what_follows_the_blow(trigger):
    assert odds_of(troll(trigger), "attack Troll") == odds_of(troll("note Plain"), "attack Troll")


def played_out(table):
    system = table.fight.system
    run = Run(system, Setup.of(system, table.state, {}, 1, shipped("wizards")), 0)
    run.play()
    return run.state


def test_a_forecast_brings_in_what_a_trigger_summons():
    table = troll('trigger Troll Howl on="turn start" limit=fight do="add Wolf x2"')
    foes = [each.name for each in played_out(table).side("foes")]
    assert foes == ["Troll", "Wolf 1", "Wolf 2"]


def test_a_forecast_strikes_a_countdown():
    table = Table("wizards", 'hero Mira hp=900; foe Troll hp=900; countdown Roof 2 do="flee foes"')
    end = played_out(table)
    assert end["troll"].status == "fled"
    assert end.round == 3


def test_amending_a_trigger_changes_what_it_did_and_keeps_its_dice():
    table = troll(EMBERS, "attack Troll roll=12,3")
    table.do('amend 3 trigger Troll Embers on=hit do="damage them 1d6+2"')
    assert table.hp("Mira") == 9


def test_erasing_a_trigger_takes_back_all_its_firings():
    table = troll(EMBERS, "attack Troll roll=12,3; attack Troll roll=14,2; erase 3")
    assert table.hp("Mira") == 14
    assert table.hp("Troll") == 22


def test_a_hit_that_is_amended_to_a_miss_sets_nothing_off():
    table = troll(EMBERS, "attack Troll roll=12,3; amend 6 attack Troll roll=5")
    assert table.hp("Mira") == 14


def test_a_taken_offer_keeps_its_dice_through_a_correction():
    table = troll(SPIT, "attack Troll roll=12; take Spit roll=5; amend 1 hero Mira hp=20 might=2")
    assert table.hp("Mira") == 15


def test_a_taken_offer_is_dropped_with_the_hit_that_it_answered():
    table = troll(SPIT, "attack Troll roll=12; take Spit roll=5; erase 6")
    assert table.hp("Mira") == 14
    assert "dropping 1" in table.log


def test_a_taken_interrupt_holds_when_an_earlier_step_is_amended():
    table = troll(BRACE, "damage Troll 8; take Brace; amend 2 foe Troll hp=20")
    assert table.hp("Troll") == 16


def test_a_blow_lands_whole_once_the_trigger_that_halved_it_is_erased():
    assert troll(BRACE, "damage Troll 8; take Brace; erase 3").hp("Troll") == 22


def test_a_skip_holds_through_a_correction():
    table = troll(EMBERS, "attack Troll roll=12,3; skip Embers; amend 2 foe Troll hp=20")
    assert table.hp("Mira") == 14
    assert table.hp("Troll") == 16


def test_offers_of_both_kinds_can_be_taken_after_a_restart(tmp_path):
    table = troll(f"{BRACE}; {SPIT}", "attack Troll roll=12; note Ouch")
    Session.create(table.fight, tmp_path / "fight.toml").close()
    session = Session.open(tmp_path / "fight.toml")
    session.close()
    assert session.fight.offers() == table.fight.offers()
    session.fight.perform("take Spit roll=5", no_dice)
    session.fight.perform("take Brace", no_dice)
    assert session.fight.state["mira"].pools["hp"].now == 9
    assert session.fight.state["troll"].pools["hp"].now == 28


def test_healing_is_put_down_to_whoever_is_acting():
    table = troll('trigger Troll Thanks on=healed do="damage them 2"', "damage Troll 5")
    assert table.do("heal Troll 1").hp("Mira") == 12
    assert table.do("go Troll; heal Troll 1").hp("Troll") == 27


def test_the_search_for_triggers_that_never_match_is_bounded(monkeypatch):
    monkeypatch.setattr(limits, "TRIGGERS_TRIED", 50)
    table = Table("wizards", "foe Imp x10 hp=9")
    table.do('trigger foes Shiver on="takes damage" who=ally if=cold text=Brr; damage all 1')
    assert table.reminders == ["chain"]
    assert table.hp("Imp 10") == 8


def test_a_misspelt_role_gets_the_nearest_one():
    assert "Did you mean them?" in troll(EMBERS).refusal('trigger Troll X on=hit do="flee thme"')


def test_cancelling_a_creature_asks_which_of_its_triggers():
    assert "what to switch off for Troll" in troll(EMBERS).refusal("cancel Troll")


@pytest.mark.parametrize("place", ["zone Fire holds=Mira", "countdown Roof 2"])
def test_a_place_that_is_nobodys_doing_cannot_name_an_owner(place):
    assert "has no `self`" in troll(EMBERS).refusal(f'{place} do="damage self 1"')


def test_a_zone_with_a_source_can_name_it():
    table = troll('zone Leech holds=Mira source=Troll do="damage self 1"')
    assert table.hp("Troll") == 29


def test_a_taken_offer_is_dropped_with_the_turn_in_which_it_came():
    table = troll(SPIT, "attack Troll roll=12; take Spit roll=5; erase 5")
    assert table.hp("Mira") == 14
    assert "dropping 2" in table.log
