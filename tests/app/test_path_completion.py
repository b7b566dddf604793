"""Tab completes a path, when importing and when saving elsewhere."""

import json
import os

import pytest
from support.published import CRAB
from support.screen import on_screen, playing, running

from fracas.app.home.path_completion import PathCompletion
from fracas.app.home.preferences import read_preferences
from fracas.app.tui.app import Fracas


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "files"
    for name in ("Game Night", "Game Notes", ".secret", "Orc [Boss]"):
        (folder / name).mkdir(parents=True)
    (folder / "Game Night" / "crab.json").write_text(json.dumps({}))
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    return folder


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("ga", "Game N"),
        ("game ni", f"Game Night{os.sep}"),
        ("Game Night/", "Game Night/crab.json"),
        ('"Game Night/c', "Game Night/crab.json"),
        ("~/o", f"~/Orc [Boss]{os.sep}"),
        (".s", f".secret{os.sep}"),
        ("nowhere/x", "nowhere/x"),
        ("https://example.org/a", "https://example.org/a"),
        ("\0/", "\0/"),
    ],
)
def test_tab_puts_in_what_is_certain(typed, completed):
    assert PathCompletion().after_tab(typed) == completed


def test_tab_goes_round_the_names_that_are_not_hidden():
    completion = PathCompletion()
    texts = [""]
    for step in (1, 1, 1, 1, -1):
        texts.append(completion.after_tab(texts[-1], step))
    assert texts[1:] == ["Game Night", "Game Notes", "Orc [Boss]", "Game Night", "Orc [Boss]"]


@on_screen
async def test_the_import_screen_lists_and_completes_names_and_an_import_chooses_the_game(folder):
    (folder / "Game Night" / "crab.json").write_text(json.dumps(CRAB))
    async with running(Fracas()) as gm:
        await gm.press("i")
        assert "Orc [Boss]" in gm.pane("completions")
        await gm.press("g⇥⇥/⇥⏎")
        await gm.app.workers.wait_for_complete()
        await gm.pilot.pause()
        assert "1 stat block imported" in gm.text
    assert read_preferences().game == "steel"


@on_screen
async def test_the_question_where_to_save_completes_too(folder):
    async with playing("hero Mira hp=14") as gm:
        await gm.press("W/game no⇥⏎")
        assert gm.app.session.file.path.parent == folder / "Game Notes"
