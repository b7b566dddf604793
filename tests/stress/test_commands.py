"""Random commands, legal and not, and lines and files that are garbled at random."""

import re
from contextlib import suppress
from random import Random

import pytest
from support.chaos import play, random_line, sample_fight
from support.systems import SYSTEMS

from fracas.app.playing.session import Session
from fracas.app.prompt import aiming, sketch
from fracas.app.prompt.preview import preview
from fracas.app.reports.json_report import players_report, report
from fracas.app.reports.snapshot import Snapshot
from fracas.app.views.page import page
from fracas.rules import Refused, seeded
from fracas.rules.core.language.completion import complete
from fracas.rules.core.mechanics import ground
from fracas.saves import SaveError, load
from fracas.saves.auditing import audit
from fracas.saves.salvage import salvage

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
JUNK = [
    '"',
    ",",
    "=",
    ":",
    " ",
    "@",
    "-",
    "+",
    "x",
    "9" * 30,
    "²",
    "٣",
    "\x00",
    "\x1b[2J",
    "{0}",
    "[/]",
    "“",
    "burst:",
    ".",
]
JUNK_BYTES = [b'"', b"0", b"9", b"x", b"\xff", b"\n", b"[", b"-"]
COMMANDS_A_FIGHT = 250
UNFILLED = re.compile(r"\{(who|target|detail|settings)")


def garbled(text, random, junk):
    """Return the text, or the bytes, with up to three places changed."""
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(text) + 1)
        nothing = text[:0]
        inserted = random.choice([*junk, nothing])
        dropped = random.choice([0, 0, 1, 3])
        text = text[:at] + inserted + text[at + dropped :]
    return text


def told(fight):
    """Return what the log says of the last step."""
    snapshot = Snapshot.of(fight.system, fight.history)
    return " ".join(line.text for line in snapshot.told(fight.history.line[-1]))


def assert_sound(fight):
    """Check what must hold of any state."""
    state = fight.state
    assert state.active is None or state.active in state.combatants
    assert len({each.tag for each in state.everyone}) == len(state.everyone)
    for each in state.combatants.values():
        assert each.pools.keys() >= fight.system.pools(each.sheet, state.settings).keys()
        assert all(pool.min <= pool.now <= pool.top for pool in each.pools.values())
        assert not each.cell or ground.cell_of(each) in state.board


def test_random_commands_keep_the_fight_sound(system, scale):
    for seed in range(4 * scale):
        fight = sample_fight(system, seed)
        random = Random(seed)
        dice = seeded(Random(seed))
        for number in range(COMMANDS_A_FIGHT):
            line = random_line(fight, random)
            before = fight.state
            try:
                fight.perform(line, dice)
            except Refused:
                assert fight.state is before, (seed, line)
                continue
            assert_sound(fight)
            assert not UNFILLED.search(told(fight)), (seed, line)
            if number % 10 == 0:
                snapshot = Snapshot.of(fight.system, fight.history)
                assert page(snapshot)
                assert report(snapshot)
                assert players_report(snapshot)
        assert fight.history.fork(len(fight.history.line)).state == fight.state
        audit(fight.system, fight.history, fight.history.line)


def test_a_garbled_line_is_refused_or_obeyed_and_can_always_be_previewed(system, scale):
    for seed in range(3 * scale):
        fight = sample_fight(system, seed)
        random = Random(seed)
        list(play(fight, seed, 10))
        for _ in range(100):
            line = garbled(random_line(fight, random), random, JUNK)
            assert complete(line, fight.context).start <= len(line)
            assert preview(fight, aiming.settled(line, fight.context)).text
            sketch.sketch(line, fight.context)
            with suppress(Refused):
                fight.perform(line, seeded(random))
            assert_sound(fight)


def test_a_garbled_save_is_refused_or_read_and_shown(system, scale, tmp_path):
    fight = sample_fight(system, 0)
    random = Random(0)
    path = tmp_path / "fight.toml"
    list(play(fight, 0, 25))
    Session.create(fight, path).close()
    whole = path.read_bytes()
    refused = 0
    for _ in range(40 * scale):
        path.write_bytes(garbled(whole, random, JUNK_BYTES))
        try:
            saved = load(path)
        except SaveError:
            refused += 1
            try:
                saved = salvage(path).saved
            except SaveError:
                continue
        assert page(Snapshot.of(saved.system, saved.history))
    assert refused
