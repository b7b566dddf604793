"""The real program in a pseudo-terminal. FRACAS_PROGRAM names an installed copy to try instead."""

import sys

import pytest
from support.chaos import samples
from support.program import FRACAS, fracas, fracas_json
from support.systems import SYSTEMS

Terminal = pytest.importorskip("support.terminal").Terminal

QUIT = "\x11"
MAIN_SCREEN = b"\x1b[?1049l"
CURSOR_SHOWN = b"\x1b[?25h"
DOWN = "\x1b[B"
FAULTY = """
import sys
from fracas.app.main import main
from fracas.app.tui.screens.help import HelpScreen
HelpScreen.compose = lambda self: 1 / 0
sys.exit(main())
"""
SAMPLES = {
    "wizards": "Ambush at the Ford",
    "sovereigns": "The Quarry Gate",
    "steel": "The Drowned Mill",
    "plain": "Trouble at the Inn",
    "fifth": "The Old Brickworks",
}


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def samples_before(system):
    """Return how many samples the start screen lists above that system's."""
    systems = list(SYSTEMS)
    return sum(len(samples(each)) for each in systems[: systems.index(system)])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sample_is_begun_by_keys_and_played_out(system, home):
    with Terminal(FRACAS) as terminal:
        terminal.until(SAMPLES["wizards"])
        terminal.send(DOWN * samples_before(system) + "\r")
        terminal.until("saved")
        terminal.send(" ")
        terminal.until("Round 1")
        terminal.send(QUIT)
        assert terminal.finish() == 0
    (save,) = home.glob("fights/*.toml")
    state = fracas_json("show", save)
    assert state["system"] == system
    assert state["title"] == SAMPLES[system]
    assert state["round"] == 1
    assert "party win" in fracas("sim", save, "--runs", 2).stdout


def test_an_unexpected_error_restores_the_terminal_keeps_the_fight_and_says_where(tmp_path):
    save = tmp_path / "fight.toml"
    fracas("run", save, script="hero Mira hp=14")
    with Terminal([sys.executable, "-c", FAULTY, save]) as terminal:
        terminal.until("saved")
        terminal.send(":damage Mira 5\r")
        terminal.until("9/14")
        terminal.send("?")
        assert terminal.finish() == 1
        screen, _, afterwards = terminal.output.rpartition(MAIN_SCREEN)
        assert screen
        assert CURSOR_SHOWN in afterwards
        assert terminal.echoes
    assert b"ZeroDivisionError" in afterwards
    assert b"locals" not in afterwards.replace(b"<locals>", b"")
    assert afterwards.strip().endswith(bytes(save))
    mira = fracas_json("run", save, script="heal Mira 1")["combatants"][0]
    assert mira["pools"]["hp"]["now"] == 10
