"""What must hold in every system, over seeded random commands."""

from random import Random

import pytest
from support.chaos import play, sample_fight
from support.systems import SYSTEMS
from support.table import no_dice

from fracas.app.playing.session import Session
from fracas.app.reports.json_report import report
from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.inspector import inspector
from fracas.app.views.page import page
from fracas.rules import Fight
from fracas.rules.core.history.deciding import decide
from fracas.rules.core.mechanics.roster import TAGS
from fracas.rules.core.questions import RecordedDice, typed
from fracas.saves import load

pytestmark = [pytest.mark.parametrize("seed", range(2)), pytest.mark.parametrize("system", SYSTEMS)]
HISTORY_VERBS = ("undo", "redo", "rewind", "amend", "erase", "restore")


def test_undo_restores_the_exact_state_and_redo_brings_it_back(system, seed):
    fight = sample_fight(system, seed)
    states = [fight.state]
    states += [fight.state for _ in play(fight, seed, 150, avoid=HISTORY_VERBS)]
    for earlier in reversed(states[:-1]):
        fight.perform("undo", no_dice)
        assert fight.state == earlier
    for later in states[1:]:
        fight.perform("redo", no_dice)
        assert fight.state == later


def test_a_fight_reloaded_after_every_command_equals_one_never_reloaded(system, seed, tmp_path):
    steady = sample_fight(system, seed)
    path = tmp_path / "twin.toml"
    Session.create(sample_fight(system, seed), path).close()
    thrown = []
    for line in play(steady, seed, 50, avoid=("party",), thrown=thrown):
        twin = Session.open(path)
        twin.fight.perform(line, typed(thrown, no_dice))
        twin.save()
        twin.close()
        saved = load(path)
        assert saved.history.state == steady.state, line
        reloaded = report(Snapshot.of(saved.system, saved.history))
        assert reloaded == report(Snapshot.of(steady.system, steady.history))
        assert Fight(saved.system, saved.history, steady.shelf).offers() == steady.offers()


def test_a_steps_command_and_dice_decide_to_its_own_events(system, seed):
    fight = sample_fight(system, seed)
    for _ in play(fight, seed, 200, avoid=HISTORY_VERBS):
        step = fight.history.line[-1]
        before = fight.history.state_after(step.parent)
        request = fight.recall(step, before)
        scene = decide(fight.system, before, request, RecordedDice(step.dice).take)
        assert tuple(scene.events) == step.events, step.command


def test_every_state_is_sound_and_can_be_shown(system, seed):
    fight = sample_fight(system, seed)
    random = Random(seed)
    for line in play(fight, seed + 100, 200):
        state = fight.state
        assert state.active is None or state.active in state.combatants, line
        assert sorted(each.tag for each in state.everyone) == sorted(TAGS[: len(state.everyone)])
        for each in state.combatants.values():
            assert all(pool.min <= pool.now <= pool.top for pool in each.pools.values()), line
        assert page(Snapshot.of(fight.system, fight.history))
        if state.combatants:
            combatant = random.choice(list(state.combatants.values()))
            assert inspector(fight.system, state, combatant, 40)
