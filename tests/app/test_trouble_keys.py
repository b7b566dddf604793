"""The screens when a command is refused, a save or a setting goes wrong, or the laptop differs."""

import asyncio

import pytest
from support.screen import LARGE, on_screen, playing, running
from textual.events import Paste

from fracas.app.tui import type_ahead
from fracas.app.tui.app import Fracas
from fracas.app.tui.editor import editor_command, split_command
from fracas.rules.core.basics import limits
from fracas.saves import load

FIGHT = "hero Mira hp=14; foe Thug hp=40; damage Thug 3; damage Thug 4"


def notices(gm):
    return [each.message for each in gm.app._notifications]


def write_settings(home, text):
    home.mkdir()
    (home / "settings.toml").write_text(text)


@on_screen
async def test_a_correction_is_not_applied_to_a_fight_that_has_since_changed():
    async with playing(FIGHT) as gm:
        fight_screen = gm.app.screen
        await gm.press(":erase 3⏎")
        fight_screen.submit("heal Thug 1")
        await gm.press("⏎")
        assert "The fight has changed" in gm.text
        assert gm.table.hp("Thug") == 34


@on_screen
async def test_a_forced_command_that_the_save_has_no_room_for_is_refused_in_a_line(monkeypatch):
    async with playing(f"{FIGHT}; start first=party; go Mira") as gm:
        await gm.press(":go Mira⏎")
        assert "do it anyway" in gm.text
        monkeypatch.setattr(limits, "FILE_BYTES", 100)
        await gm.press("f")
        assert "save is full" in gm.text
        assert len(gm.app.session.fight.history.line) == 6


@pytest.mark.parametrize("key", ["ctrl+q", "f10"])
@on_screen
async def test_quitting_writes_a_deleted_save_again(key):
    async with playing(FIGHT) as gm:
        path = gm.app.session.file.path
        path.unlink()
        await gm.key(key)
        assert gm.app.return_code == 0
    assert len(load(path).history.line) == 4


@pytest.mark.parametrize("keys", ["u", "Q", ":erase 3⏎⏎"])
@on_screen
async def test_the_gm_hears_that_the_save_was_changed_on_disk(keys):
    async with playing(FIGHT) as gm:
        path = gm.app.session.file.path
        path.write_text(path.read_text() + "\n# From another laptop.\n")
        await gm.press(keys)
        (notice,) = notices(gm)
        assert path.stem in notice


@on_screen
async def test_help_names_the_second_key_that_quits():
    async with playing(FIGHT, LARGE) as gm:
        await gm.press("?")
        assert "F10" in gm.text


@on_screen
async def test_the_second_key_that_quits_gives_way_to_the_gms_own_use_of_it(home):
    write_settings(home, '[keys.fight]\nundo = "F10"')
    async with playing(FIGHT) as gm:
        await gm.key("f10")
        assert gm.app.return_code is None
        assert gm.table.hp("Thug") == 37


@on_screen
async def test_each_bad_setting_is_shown_once_and_spares_the_others(home):
    write_settings(
        home, 'colour = 1\ntheme = "nrod"\n[keys.fight]\nheal = 5\nattack = "ctrl+q"\nundo = "f2"'
    )
    async with running(Fracas()) as gm:
        await gm.press("⏎Q")
        await gm.press("n↓⏎")
        assert len(notices(gm)) == len(set(notices(gm)))
        for bad in ("colour", "nrod", "attack"):
            naming_it = [notice for notice in notices(gm) if bad in notice]
            assert len(naming_it) == 1, notices(gm)
    async with playing(FIGHT) as gm:
        await gm.key("f2")
        assert gm.table.hp("Thug") == 37


@on_screen
async def test_a_fight_is_saved_to_a_folder_that_was_dragged_in_on_macos(tmp_path):
    folder = tmp_path / "Game Night"
    folder.mkdir()
    async with playing(FIGHT) as gm:
        await gm.key("W", "ctrl+u")
        gm.app.post_message(Paste(f"{tmp_path}/Game\\ Night "))
        await gm.press("⏎")
        assert gm.app.session.file.path.parent == folder


@on_screen
async def test_a_key_is_not_held_for_ever_by_an_app_that_never_rests(monkeypatch):
    async def spin():
        while True:
            await asyncio.sleep(0)

    monkeypatch.setattr(type_ahead, "_PATIENCE", 0.05)
    async with playing(FIGHT) as gm:
        spinning = asyncio.create_task(spin())
        await gm.press("u")
        spinning.cancel()
        assert gm.table.hp("Thug") == 37


def test_a_windows_editor_loses_its_quotes_and_keeps_its_backslashes():
    words = split_command(r'"C:\Program Files\Code\bin\code.cmd" --wait', is_windows=True)
    assert words == [r"C:\Program Files\Code\bin\code.cmd", "--wait"]


@pytest.mark.parametrize(
    ("setting", "arguments"),
    [("{path}", []), ('"{path}" --wait', ["--wait"]), ("code.cmd --wait", ["--wait"])],
)
def test_the_editor_is_found_by_its_path_or_its_name(tmp_path, monkeypatch, setting, arguments):
    program = tmp_path / "Program Files" / "code.cmd"
    program.parent.mkdir()
    program.touch(0o755)
    monkeypatch.setenv("PATH", str(program.parent))
    monkeypatch.setenv("VISUAL", setting.format(path=program))
    assert editor_command() == [str(program), *arguments]
