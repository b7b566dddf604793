"""What must hold in every system, among seeded random triggers, modifiers, zones and countdowns."""

from random import Random

import pytest
from support.chaos import line_among_triggers, play, sample_fight, samples
from support.features import SECRET, random_feature
from support.systems import SYSTEMS
from support.table import no_dice

from fracas.app.playing.session import Session
from fracas.app.reports import players
from fracas.app.reports.json_report import report
from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.inspector import inspector
from fracas.app.views.page import page
from fracas.rules import Fight, seeded
from fracas.rules.core.basics import limits
from fracas.rules.core.events import Triggered
from fracas.rules.core.history.deciding import decide
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.questions import RecordedDice, typed
from fracas.saves import load

pytestmark = [
    pytest.mark.parametrize("has_map", [False, True], ids=["no map", "map"]),
    pytest.mark.parametrize("system", SYSTEMS),
]
SEED = 0
HISTORY_VERBS = ("undo", "redo", "rewind", "amend", "erase", "restore")


@pytest.fixture(autouse=True)
def short_chains(monkeypatch):
    """Stop a runaway chain early, which is quicker and tries the bound more often."""
    monkeypatch.setattr(limits, "FIRINGS", 60)


def sample_without_a_map(system):
    """Return the first sample that has no map, or else a sample's party and foes alone."""
    fights = [sample_fight(system, number) for number in range(len(samples(system)))]
    for fight in fights:
        if not fight.state.board:
            return fight
    fight = Fight.new(fights[0].system, fights[0].shelf)
    for each in fights[0].state.everyone:
        fight.perform(f"add {quote(each.sheet.name)}", seeded(Random(SEED)))
    return fight


def fight_with_features(system, has_map):
    """Return a sample with a hidden foe, and a dozen random features."""
    fight = sample_without_a_map(system)
    fight.perform(f"foe {SECRET}ling hidden", seeded(Random(SEED)))
    if has_map:
        fight.perform("map 12x12", no_dice)
        fight.perform("place all e5", no_dice)
    list(play(fight, SEED, 12, draw=lambda fight, random, _: random_feature(fight, random)))
    return fight


def play_on(fight, seed, count, **options):
    return play(fight, SEED * 10 + seed, count, draw=line_among_triggers, **options)


def test_undo_and_redo_restore_the_exact_state(system, has_map):
    fight = fight_with_features(system, has_map)
    states = [fight.state]
    states += [fight.state for _ in play_on(fight, 1, 80, avoid=HISTORY_VERBS)]
    assert any(step.all(Triggered) for step in fight.history.line)
    for earlier in reversed(states[:-1]):
        fight.perform("undo", no_dice)
        assert fight.state == earlier
    for later in states[1:]:
        fight.perform("redo", no_dice)
        assert fight.state == later


def test_a_reloaded_fight_is_equal_and_plays_on_alike(system, has_map, tmp_path):
    steady = fight_with_features(system, has_map)
    twin = fight_with_features(system, has_map)
    thrown = []
    for number, line in enumerate(play_on(steady, 2, 50, avoid=("party",), thrown=thrown), 1):
        twin.perform(line, typed(thrown, no_dice))
        if number % 10 == 0:
            path = tmp_path / f"{number}.toml"
            Session.create(twin, path).close()
            saved = load(path)
            twin = Fight(saved.system, saved.history, steady.shelf)
            assert twin.offers() == steady.offers(), line
        assert twin.state == steady.state, line


def test_a_steps_command_and_dice_decide_to_its_own_events(system, has_map):
    fight = fight_with_features(system, has_map)
    for line in play_on(fight, 3, 60, avoid=HISTORY_VERBS):
        step = fight.history.line[-1]
        before = fight.history.state_after(step.parent)
        request = fight.recall(step, before)
        scene = decide(fight.system, before, request, RecordedDice(step.dice).take, fight.shelf)
        # A step that was decided again may end with word of what it dropped.
        assert tuple(scene.events) == step.events[: len(scene.events)], line


def test_every_state_is_sound_and_can_be_shown(system, has_map):
    fight = fight_with_features(system, has_map)
    random = Random(SEED)
    for line in play_on(fight, 4, 60):
        state = fight.state
        assert state.active is None or state.active in state.combatants, line
        for each in state.combatants.values():
            assert all(pool.min <= pool.now <= pool.top for pool in each.pools.values()), line
        snapshot = Snapshot.of(fight.system, fight.history)
        assert page(snapshot)
        assert report(snapshot)
        if state.combatants:
            combatant = random.choice(list(state.combatants.values()))
            assert inspector(fight.system, state, combatant, 40)


def test_the_players_learn_nothing_of_a_hidden_foe_or_a_secret_place(system, has_map):
    fight = fight_with_features(system, has_map)
    lurker = next(each for each in fight.state.everyone if each.name.startswith(SECRET))
    secrets = (
        f'zone {SECRET}mist around=@{lurker.id} within=9 do="damage them 1"',
        f'trigger @{lurker.id} {SECRET}bite on="turn start" who=enemy do="damage them 1"',
        f"modifier @{lurker.id} {SECRET}gloom who=enemy within=9 rolls=-1",
        f'countdown {SECRET}fuse 1 secret do="damage all 1"',
    )
    for line in secrets:
        fight.perform(line, no_dice)
    for line in play_on(fight, 5, 60, avoid=(*HISTORY_VERBS, "set", "reveal", "zone", "countdown")):
        if not fight.state[lurker.id].hidden:
            fight.perform("undo", no_dice)  # It was revealed by an offer.
            continue
        snapshot = Snapshot.of(fight.system, fight.history)
        seen = repr([players.frame(snapshot), players.last_roll(snapshot)])
        assert SECRET.casefold() not in seen.casefold(), line
