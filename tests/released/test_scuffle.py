"""The release's manual invited programs like its Scuffle, so that very file must keep working."""

from hashlib import sha256
from pathlib import Path

import pytest
from support.screen import on_screen, running

from fracas.app.tui.app import Fracas
from fracas.rules.systems import SYSTEMS
from fracas.saves import load


@pytest.fixture(autouse=True)
def registered(monkeypatch, home):
    monkeypatch.setitem(SYSTEMS, "scuffle", "released.scuffle")
    folder = home / "library/scuffle"
    folder.mkdir(parents=True)
    (folder / "tavern.toml").write_text('foe = [{ name = "Drunk", grit = 2, guard = 2 }]')
    (folder / "brawl.toml").write_text('title = "Brawl"\nfoes = ["Drunk"]\nsetup = ["hero Bo"]')


@on_screen
async def test_it_is_listed_played_previewed_saved_undone_and_replayed_in_the_real_app():
    async with running(Fracas()) as gm:
        await gm.press("⏎")
        await gm.press("  aa")
        assert "Bo swings at Drunk: d6 against Guard 2" in gm.text
        assert "Miss 33% Hit 67%" in gm.text
        await gm.press("3⏎aa6⏎")
        assert "Drunk is knocked out" in gm.text
        await gm.press("u")
        assert load(gm.app.session.file.path).history.state["drunk"].pools["grit"].now == 1
        await gm.press("R←")
        assert "2/2" in gm.pane("roster")


def test_the_copy_is_the_released_file_byte_for_byte():
    copy = Path(__file__).with_name("scuffle.py").read_bytes()
    checksum = sha256(copy).hexdigest()
    assert checksum == "8b07f57ea79e475e25c9fcf6936b1a99877008af35a9ac242987c6570cbe5619"
