"""Help's first screenful and its search, and small menus."""

from typing import get_args

import pytest
from support.screen import LARGE, on_screen, playing
from support.systems import SYSTEMS

from fracas.app.tui.screens.fight import FightScreen
from fracas.app.tui.screens.menu import Menu
from fracas.rules.core.display import Grade

READY = "hero Mira; foe Thug"


@pytest.mark.parametrize(
    ("script", "keys", "title", "tip"),
    [
        (READY, "?", "Before the start", "Add four goblins"),
        (f"{READY}; start", "?", "In a turn", "Finish the fight"),
        (f"{READY}; start; finish", "?", "After the fight", "one key rests"),
        (f"{READY}; start", "R?", "In a replay", "with the same dice"),
    ],
)
@on_screen
async def test_help_opens_with_what_matters_now(script, keys, title, tip):
    async with playing(script) as gm:
        await gm.press(keys)
        assert title in gm.text
        assert tip in gm.text
        assert "Quit." in gm.text


@pytest.mark.parametrize("system", SYSTEMS)
@on_screen
async def test_in_a_turn_every_letter_key_is_on_the_first_screenful(system):
    async with playing(f"{READY}; start", system=system) as gm:
        keymap = gm.app.screen.keymap
        await gm.press("?")
        words = gm.text.replace("│", " ").split()
        for action in keymap.actions.values():
            if len(action.key) == 1:
                assert action.key in words, action.id


@on_screen
async def test_help_shows_the_gms_own_keys(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[keys.fight]\nadd = "%"', encoding="utf-8")
    async with playing(READY) as gm:
        await gm.press("?")
        assert "% gob x4" in gm.text


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("scroll log", "Scroll the log back"),
        ("surrender", "surrender WHO"),
        ("prone", "Conditions"),
        ("death save", "Rules"),
        ("/quit", "Ctrl+Q"),
        ("[/] zzz", "Nothing matches"),
    ],
)
@on_screen
async def test_help_is_searched_as_you_type(query, found):
    async with playing(READY) as gm:
        await gm.press(f"?{query}")
        assert found in gm.text
        assert "Before the start" not in gm.text


@pytest.mark.parametrize("key", "?q⎋")
@on_screen
async def test_help_closes_by_any_of_three_keys(key):
    async with playing(READY) as gm:
        await gm.press(f"?{key}")
        assert isinstance(gm.app.screen, FightScreen)


@on_screen
async def test_a_small_menu_is_small_and_takes_a_click():
    chosen = []
    async with playing(READY, LARGE) as gm:
        choices = {"One": lambda: chosen.append(1), "Orc [/] [Boss]": lambda: chosen.append(2)}
        await gm.app.push_screen(Menu("Orc [/]", choices))
        await gm.pilot.pause()
        assert gm.app.screen.query_one(".dialog").region.height == 4
        assert "Orc [/] [Boss]" in gm.text
        await gm.pilot.click("OptionList", offset=(4, 1))
        await gm.pilot.pause()
        assert chosen == [2]


@on_screen
async def test_help_explains_the_signs_on_a_card():
    async with playing(READY) as gm:
        await gm.press("?card")
        for sign in ("★", *get_args(Grade)):
            assert f" {sign}  " in gm.text
