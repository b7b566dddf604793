"""The real program in a pseudo-terminal. FRACAS_PROGRAM names an installed copy to try in place of this one."""

import sys
from itertools import takewhile

import pytest
from support.chaos import samples
from support.program import FRACAS, fracas, fracas_json

from fracas.rules.systems import SYSTEMS

Terminal = pytest.importorskip("support.terminal").Terminal

QUIT, MAIN_SCREEN, CURSOR_SHOWN = "\x11", b"\x1b[?1049l", b"\x1b[?25h"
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
}


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sample_is_begun_by_keys_and_played_out(system, home):
    with Terminal(FRACAS) as terminal:
        terminal.until(SAMPLES[system])
        terminal.send(
            "\x1b[B" * sum(len(samples(each)) for each in takewhile(system.__ne__, SYSTEMS)) + "\r"
        )
        terminal.until("saved")
        terminal.send(" ")
        terminal.until("Round 1")
        terminal.send(QUIT)
        assert terminal.finish() == 0
    (save,) = home.glob("fights/*.toml")
    assert {"system": system, "title": SAMPLES[system], "round": 1}.items() <= fracas_json(
        "show", save
    ).items()
    assert "party win" in fracas("sim", save, "--runs", 2).stdout


def test_an_unexpected_error_restores_the_terminal_keeps_the_fight_and_says_where(tmp_path):
    fracas("run", save := tmp_path / "fight.toml", script="hero Mira hp=14")
    with Terminal([sys.executable, "-c", FAULTY, save]) as terminal:
        terminal.until("saved")
        terminal.send(":damage Mira 5\r")
        terminal.until("9/14")
        terminal.send("?")
        assert terminal.finish() == 1
        screen, _, afterwards = terminal.output.rpartition(MAIN_SCREEN)
        assert screen and CURSOR_SHOWN in afterwards and terminal.echoes
    assert b"ZeroDivisionError" in afterwards and afterwards.strip().endswith(bytes(save))
    assert (
        fracas_json("run", save, script="heal Mira 1")["combatants"][0]["pools"]["hp"]["now"] == 10
    )
