"""The library, by its keys."""

import sys

import pytest
from support.screen import on_screen, running
from support.systems import SYSTEMS
from textual.events import MouseScrollDown

from fracas.app.tui.app import Fracas
from fracas.content import Library
from fracas.content.editing import keep

# It misspells a field the first time, and mends that the second.
CLUMSY_EDITOR = """
import pathlib
import sys

file = pathlib.Path(sys.argv[1])
text = file.read_text()
if "hpp" in text:
    file.write_text(text.replace("hpp", "hp"))
else:
    file.write_text(text.replace("hp = 4", "hpp = 7"))
"""


def mine(home, name, system="wizards", kind="foe"):
    return Library.of(system, home / "library").fetch([kind], name)


@on_screen
async def test_search_forgives_a_slip_filters_narrow_and_the_inspector_previews():
    async with running(Fracas()) as gm:
        await gm.press("lwriath")
        assert gm.pane("found").startswith("Wraith")
        assert "Bane" in gm.pane("preview")
        await gm.key("ctrl+u", "f2", "f2", "f3", "f3", "f3", "f4", "f4", "f4")
        assert "tier: 3" in gm.text
        assert "role: major" in gm.text
        assert [row.split("  ")[0] for row in gm.pane("found").splitlines()] == ["Quarry Ogre"]


@pytest.mark.parametrize("system", SYSTEMS)
@on_screen
async def test_a_monster_is_made_in_the_form(home, system):
    async with running(Fracas()) as gm:
        await gm.press("l")
        for _ in range(list(SYSTEMS).index(system) + 1):
            await gm.key("f2")
        await gm.key("ctrl+n", "enter")
        await gm.press("Orc [/]⏎")
        await gm.key("ctrl+s")
        assert gm.pane("found").startswith("Orc [/]")
    assert mine(home, "Orc [/]", system).hero is False


@on_screen
async def test_a_copy_is_changed_with_its_mistakes_shown_and_given_a_weapon_by_name(home):
    async with running(Fracas()) as gm:
        await gm.press("lgoblin")
        await gm.key("ctrl+y")
        await gm.press("↓↓lots⏎")
        assert "not a whole number" in gm.text
        await gm.key("ctrl+u", "9", "enter")
        await gm.press("↓↓↓↓↓bow⏎⎋")
        assert "not saved" in gm.text
        await gm.key("ctrl+s")
    copy = mine(home, "Goblin (2)")
    assert copy.hp == 9
    assert [each.name for each in copy.weapons] == ["Knife", "Bow"]
    assert mine(home, "Goblin").hp == 4


@on_screen
async def test_a_stat_line_opens_the_form_filled_in(home):
    async with running(Fracas()) as gm:
        await gm.press("l")
        line = "Wolf Lord: HP 18 · Defense 1 · Armor 0 · Attack +3 (5) · Speed 2"
        gm.app.screen.query_one("Input").value = line
        await gm.press("⏎")
        await gm.key("ctrl+s")
    assert mine(home, "Wolf Lord").hp == 18


@on_screen
async def test_the_editor_gets_back_what_could_not_be_kept(home, tmp_path, monkeypatch):
    editor = tmp_path / "editor.py"
    editor.write_text(CLUMSY_EDITOR)
    monkeypatch.setenv("VISUAL", f"{sys.executable} {editor}")
    async with running(Fracas()) as gm:
        await gm.press("lgoblin")
        await gm.key("ctrl+o")
        assert mine(home, "Goblin").hp == 4
        await gm.key("ctrl+o")
    assert mine(home, "Goblin").hp == 7


@on_screen
async def test_the_mouse_chooses_an_entry_and_opens_it_and_the_wheel_moves_on():
    async with running(Fracas(), (120, 35)) as gm:
        await gm.press("l")
        names = [row.split("  ")[0] for row in gm.pane("found").splitlines()]
        found = gm.app.screen.query_one("#found")
        found.post_message(MouseScrollDown(found, 3, 3, 0, 0, 0, False, False, False))
        await gm.key()
        assert f"{names[1]} · " in gm.text
        await gm.pilot.click("#found", offset=(3, 4))
        await gm.key()
        assert f"{names[3]} · " in gm.text
        await gm.pilot.click("#found", offset=(3, 4))
        await gm.key()
        assert "Edit " in gm.text
        assert names[3] in gm.pane("card")


def test_changing_one_entry_of_a_file_keeps_the_others(home):
    path = home / "library/wizards/mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text('foe = [{ Name = "Imp", hp = 2 }, { name = "Elk", hp = 8 }]')
    library = Library.of("wizards", home / "library")
    king = library.interpret("foe", {"name": "Imp King", "hp": 5})
    assert keep(library, "foe", king, instead_of="Imp") == path
    assert Library.of("wizards", home / "library").names(["foe"])[-2:] == ["Imp King", "Elk"]
