"""Replay, corrections, forks and a failing disk, by their keys."""

import errno
import os

from support.screen import on_screen, playing, running
from support.table import Table
from textual.events import Paste

from fracas.app.playing.session import Session, fight_of
from fracas.app.tui.app import Fracas
from fracas.app.tui.screens.replay import ReplayScreen
from fracas.saves import load

FIGHT = """
title Ford; hero Mira hp=14 might=2 damage=4; add Bandit x2; start
go Mira; attack b roll=14; go b; attack Mira roll=14; go c; bookmark the bridge
go Mira; attack b roll=14; go c; attack Mira roll=17
"""
# Keys that are pressed one run after another, and the step that the replay then shows.
SEEKS = [
    ("→→", 6),
    ("←", 5),
    ("t", 7),
    ("t", 9),
    ("T", 7),
    ("r", 11),
    ("R", 4),
    ("g2⏎", 11),
    ("K", 10),
    ("k", 12),
    ("k", 14),
    ("k", 14),
    ("/strikes mira⏎", 8),
    ("n", 14),
    ("N", 8),
    ("ex", 8),
]


@on_screen
async def test_replay_seeks_by_command_turn_round_moment_and_search_and_never_writes():
    session = Session.begin(Table("wizards", FIGHT).fight)
    path = session.file.path
    before = session.file.path.read_bytes()
    async with running(
        Fracas(lambda app: app.push_screen(ReplayScreen(fight_of(load(path)))))
    ) as gm:
        for keys, depth in SEEKS:
            await gm.press(keys)
            assert gm.app.screen.depth == depth, keys
        assert "a*Mira" in gm.pane("roster")
        assert "10/14" in gm.pane("roster")
        assert gm.pane("log").splitlines()[-1].startswith("▌")
        party, foes, axis = gm.pane("chart").splitlines()
        assert party.split()[-1] == "10"
        assert foes.split()[-1] == "9"
        assert axis.count("▲") == 1
        await gm.key("home")
        assert "Nobody is here" in gm.text
        await gm.press("g3⏎")
        assert "rounds 1 to 2" in gm.text
    assert path.read_bytes() == before


@on_screen
async def test_replay_plays_at_the_chosen_speed_and_stops_at_the_end():
    async with playing(FIGHT) as gm:
        await gm.press("R←←++++ ")
        while "REPLAY" not in gm.text:
            await gm.pilot.pause(0.05)
        assert gm.app.screen.depth == 14


@on_screen
async def test_a_correction_shows_what_would_change_first_and_one_undo_takes_it_back():
    async with playing(FIGHT) as gm:
        before = gm.table.state
        await gm.press("RRRtt→e")
        assert "Step 8 becomes" in gm.text
        assert "attack Mira roll=14" in gm.text
        await gm.press(" cover -1⏎")
        assert "What would change" in gm.text
        assert "Everyone stands as before" in gm.text
        assert gm.table.state == before
        await gm.press("⎋/takes 3⏎nx")
        assert "erased" in gm.text
        assert "Bandit 1: hp 0 → 3" in gm.text
        await gm.press("⏎")
        assert load(gm.app.session.file.path).history.state["bandit-1"].status == "up"
        await gm.press("u")
        assert gm.table.state == before


@on_screen
async def test_playing_on_from_a_moment_and_running_it_again_make_new_fights():
    async with playing(FIGHT) as gm:
        original = gm.app.session.file.path
        before = original.read_bytes()
        await gm.press("RRp")
        await gm.press("da1⏎")
        assert gm.app.session.file.path.name == "ford-2.toml"
        assert gm.table.hp("Mira") == 9
        assert gm.table.json["round"] == 2
        await gm.press("Ra")
        assert gm.app.session.file.path.name == "ford-3.toml"
        assert gm.table.hp("Mira") == 14
        assert gm.table.json["round"] == 0
        assert original.read_bytes() == before


@on_screen
async def test_a_branch_is_restored_from_its_list():
    async with playing(FIGHT) as gm:
        before = gm.table.state
        await gm.press("uuda1⏎B")
        assert "2 steps after step 12" in gm.text
        await gm.press("⏎")
        assert gm.table.state == before


@on_screen
async def test_finishing_shows_the_summary_and_one_key_takes_it_back():
    async with playing(FIGHT) as gm:
        await gm.press("F⏎")
        assert "Round 2: Bandit 1 fell to Mira." in gm.text
        await gm.press("u")
        assert not gm.table.state.finished
        await gm.press("X↓⏎")
        export = gm.app.session.file.path.with_name("ford-1-players-1.md")
        assert "Bandit 1 is hurt" in export.read_text("utf-8")


@on_screen
async def test_a_full_disk_shows_at_once_guards_quitting_and_lets_the_gm_save_elsewhere(
    monkeypatch, tmp_path
):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with playing(FIGHT) as gm:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await gm.press("ha1⏎")
            assert "NOT SAVED" in gm.text
            assert "save elsewhere" in " ".join(gm.text.split())
            await gm.key("ctrl+q")
            assert "not saved" in gm.text
        await gm.press("⎋W")
        await gm.key("ctrl+u")
        gm.app.post_message(Paste(str(tmp_path)))
        await gm.press("⏎")
        assert "NOT SAVED" not in gm.text
        assert load(tmp_path / "ford-1.toml").history.state == gm.table.state


@on_screen
async def test_a_damaged_save_is_offered_from_the_start_screen():
    session = Session.begin(Table("wizards", FIGHT).fight)
    session.close()
    cut = session.file.path.read_bytes()[:-30]
    session.file.path.write_bytes(cut)
    async with running(Fracas()) as gm:
        await gm.press("⏎")
        assert "13 steps can be read" in gm.text
        assert "Step 14 cannot be read" in gm.text
        await gm.press("⏎")
        assert gm.table.json["step"] == 13
        assert session.file.path.read_bytes() == cut
