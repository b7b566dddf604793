from unittest.mock import Mock

import pytest
from attrs import evolve
from support.table import Table

from fracas.rules.core.history.steps import Step


@pytest.fixture
def duel():
    return Table(
        "wizards",
        "hero Mira hp=14 might=2 damage=4; hero Pip; foe Thug hp=40 defense=2; start; go Mira",
    )


def test_step_counts_the_commands_in_effect(duel):
    assert duel.do("damage Thug 1; undo; undo").json["step"] == 4


def test_a_command_after_an_undo_branches_and_keeps_the_old_line(duel):
    duel.do("damage Thug 1; undo; damage Thug 2")
    assert "nothing to redo" in duel.refusal("redo")
    assert [step.command for step in duel.fight.history.steps.values()][-2:] == [
        "damage @thug 1",
        "damage @thug 2",
    ]


def test_rewind_takes_back_the_whole_turn(duel):
    duel.do("damage Thug 1; go Thug")
    before = duel.do("undo").state
    assert duel.do("go Thug; damage Mira 3; cond Mira prone; rewind").state == before


def test_a_late_choice_keeps_the_dice_and_one_undo_takes_it_back(duel):
    duel.do("attack Thug roll=11")
    assert "choose push=roll" in duel.offers
    assert duel.do("choose push").roll == (13, "success")
    assert duel.hp("Thug") == 36
    assert duel.json["step"] == 6
    assert duel.do("undo").roll == (11, "partial")
    assert duel.do("redo").hp("Thug") == 36


def test_a_choice_that_did_not_come_up_is_refused(duel):
    assert "change nothing" in duel.do("attack Thug roll=11").refusal("choose critical=prone")


def test_again_repeats_the_target_and_the_flags(duel):
    assert duel.do("attack Thug flank roll=10; again roll=10").roll == (9, "partial")


def test_again_never_turns_on_an_ally(duel):
    duel.do("attack Thug roll=14; go Thug")
    assert "no attack to repeat" in duel.refusal("again")
    assert "Pip strikes Thug" in duel.do("attack Mira roll=5; go Pip; again roll=5").log


def test_an_override_is_logged(duel):
    assert "overrides" in duel.do("go Pip force").log


def test_removing_the_active_combatant_ends_its_turn(duel):
    assert duel.do("remove Mira").json["active"] is None
    assert duel.json["next_side"] == "foes"


def test_several_names_act_as_one_pick(duel):
    duel.do("undo; go Pip,Mira")
    assert duel.json["next_side"] == "party"
    assert [duel.do("go").json["active"] for _ in range(2)] == ["Mira", "Thug"]


def test_a_third_side_takes_its_turn_and_a_foe_may_change_sides(duel):
    duel.do("foe Bear side=wild; go Thug")
    assert duel.json["next_side"] == "wild"
    assert duel.do("set Bear side=party; go Bear").json["active"] == "Bear"


def test_a_clock_that_follows_someone_who_is_gone_runs_out_with_the_round(duel):
    duel.do("cond Thug marked until=start:Pip; remove Pip; go Thug")
    assert duel["Thug"].has("marked")
    assert not duel.do("go")["Thug"].has("marked")


def test_setting_a_stat_moves_the_pool_that_follows_from_it(duel):
    assert duel.do("stress Mira 2; set Mira presence=2")["Mira"].pools["stress"].max == 6
    assert duel.pool("Mira", "stress") == 2


def test_a_steps_verb_is_the_first_word_of_its_command(duel):
    duel.do("damage Thug 1")
    assert duel.fight.history.line[-1].verb == "damage"


def test_an_unread_step_is_read_once_when_wanted_and_equals_the_step_that_it_stands_for(duel):
    step = duel.do("attack Thug roll=11").fight.history.line[-1]
    read = Mock(return_value=step)
    unread = Step.unread(step.number, step.parent, read)
    assert unread.parent == step.parent
    assert read.call_count == 0
    assert unread == step
    assert step == unread
    assert unread != step.placed(99, 98)
    assert evolve(unread, number=99, parent=98) == step.placed(99, 98)
    assert read.call_count == 1
