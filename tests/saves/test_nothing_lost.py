import errno
import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from threading import Thread

import pytest
from support.in_process import fracas, fracas_json
from support.program import FRACAS
from support.table import Table, no_dice

from fracas.app.playing.session import Session
from fracas.app.reports.json_report import report
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.history.steps import HistoryChange
from fracas.saves import SaveError, load
from fracas.saves.format import VERSION
from fracas.saves.salvage import salvage

SCRIPT = "hero Mira hp=125; add Goblin x2; start; go; attack Mira roll=14; damage Mira 10; note 125"


@pytest.fixture
def save(tmp_path):
    Session.create(Table("wizards", SCRIPT).fight, tmp_path / "fight.toml").close()
    return tmp_path / "fight.toml"


def writer(save):
    return subprocess.Popen(
        [*FRACAS, "run", save], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def feed(process):
    """Type notes until the process dies. It needs a thread, since a pipe holds little."""
    with suppress(OSError), process.stdin:
        for number in range(2000):
            print(f"note {number}", file=process.stdin, flush=True)
            time.sleep(0.0005)


@pytest.mark.parametrize("seed", range(6))
def test_killed_at_any_instant_the_save_has_all_that_was_shown(save, seed):
    random = Random(seed)
    with writer(save) as process:
        process.stdin.write("note first\n")
        process.stdin.flush()
        shown = [process.stdout.readline()]
        typist = Thread(target=feed, args=[process])
        typist.start()
        shown += [process.stdout.readline() for _ in range(random.randint(1, 30))]
        time.sleep(random.random() / 100)
        process.kill()
        shown += process.stdout.readlines()
        typist.join()
    assert len(load(save).history.line) >= 7 + len(shown)
    # The dead writer's lock does not block the next one, which clears away any draft.
    assert fracas("run", save, script="note after").returncode == 0
    assert list(save.parent.glob(".*.tmp")) == []


def test_a_second_writer_is_refused_and_readers_are_free(save):
    with writer(save) as process:
        print("note first", file=process.stdin, flush=True)
        process.stdout.readline()
        second = fracas("run", save, script="note second")
        assert second.returncode == 1
        assert "Another Fracas" in second.stderr
        assert fracas_json("show", save)["step"] == 8


def test_a_full_disk_spares_the_last_good_save_and_the_fight_can_move(save, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = Session.open(save)
    good = save.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        session.fight.perform("damage Mira 1", no_dice)
        session.save()
    assert "No space left" in str(session.trouble)
    assert save.read_bytes() == good
    assert not list(tmp_path.glob(".*.tmp"))
    session.move_to(tmp_path / "elsewhere.toml")
    moved = load(tmp_path / "elsewhere.toml")
    assert session.trouble is None
    assert moved.history.state == session.fight.state
    assert moved.id == load(save).id


def test_cut_short_anywhere_a_save_is_never_misread(save):
    whole = save.read_bytes()
    states = load(save).history
    counts = set()
    for length in range(0, len(whole) - 1, 7):
        save.write_bytes(whole[:length])
        with pytest.raises(SaveError):
            load(save)
        complete = whole[:length].count(b".end]")
        if complete > 0:
            history = salvage(save).saved.history
            assert history.state == states.state_after(complete)
            assert history.line == states.line[:complete]
            counts.add(complete)
    assert counts == set(range(1, 7))


def test_recover_says_what_is_lost_and_keeps_the_original(save):
    damaged = save.read_bytes().replace(b"natural = 14", b"\x00\xff\x00")
    save.write_bytes(damaged)
    assert "fracas recover" in fracas("show", save).stderr
    told = fracas("recover", save).stdout
    assert "4 steps can be read" in told
    assert "3 steps, from 5 to 7" in told
    assert fracas_json("show", save.with_name("fight-recovered-1.toml"))["step"] == 4
    assert save.read_bytes() == damaged


def test_damage_to_an_abandoned_branch_or_to_the_head_costs_the_fight_nothing(save):
    state = fracas_json("run", save, script="undo;note kept")
    save.write_text(save.read_text().replace('"note 125"', '"note').replace("tip =", "tip"))
    saved = salvage(save).saved
    assert report(Snapshot.of(saved.system, saved.history)) == state


def test_a_newer_format_is_refused_and_untouched(save):
    newer = save.read_text().replace(f"format = {VERSION}", f"format = {VERSION + 1}")
    save.write_text(newer)
    for command in ("run", "show", "recover"):
        done = fracas(command, save, script="note hello")
        assert done.returncode == 1
        assert "newer Fracas" in done.stderr
    assert save.read_text() == newer


def test_a_save_replays_the_same_after_its_stat_block_is_edited_or_deleted(tmp_path, home):
    troll = home / "library/wizards/troll.toml"
    troll.parent.mkdir(parents=True)
    troll.write_text('[[foe]]\nname = "Troll"\nhp = 20\narmor = 2')
    state = fracas_json("run", tmp_path / "a.toml", script="add Troll;damage Troll 5")
    troll.write_text('[[foe]]\nname = "Troll"\nhp = 3')
    assert fracas_json("show", tmp_path / "a.toml") == state
    troll.unlink()
    state = fracas_json("run", tmp_path / "a.toml", script="damage Troll 5")
    assert state["combatants"][0]["pools"]["hp"]["now"] == 14


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("formats/*.toml")), ids=lambda path: path.stem
)
def test_a_save_of_every_format_opens_whole(path):
    """Beside each is the state that it held when its format was current. Neither ever changes."""
    saved = load(path)
    held = json.loads(path.with_suffix(".json").read_text("utf-8"))
    now = report(Snapshot.of(saved.system, saved.history))
    for old, new in zip(held.pop("combatants"), now["combatants"], strict=True):
        assert old.items() <= new.items()
    assert held.items() <= now.items()
    for number in saved.history.steps:
        saved.history.make(HistoryChange(number, number))


def test_the_current_format_has_its_kept_save():
    assert list(Path(__file__).parent.glob(f"formats/v{VERSION}-*.toml"))
