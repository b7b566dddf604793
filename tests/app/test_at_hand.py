"""The rules reference, the dice roller, and the GM's preferences."""

import pytest
from support.screen import on_screen, playing, running
from support.systems import SYSTEMS
from support.table import Table

from fracas.app.home.preferences import read_preferences
from fracas.app.tui.actions import SCREENS
from fracas.app.tui.app import Fracas
from fracas.app.tui.keys import Keymap
from fracas.content import Library
from fracas.rules import system_named
from fracas.rules.core.questions import DiceResult

FIGHT = "hero Mira hp=14; foe Thug hp=40; start; go Mira"


@pytest.mark.parametrize(
    ("system", "query", "found"),
    [
        ("steel", "окружение", "Flanking"),
        ("steel", "ПОКРОВ", "Concealment"),
        ("wizards", "steady", "House rule: steady"),
    ],
)
@on_screen
async def test_the_reference_finds_a_rule(system, query, found):
    async with playing("hero Kell", system=system) as gm:
        await gm.press(f"/{query}")
        assert found in gm.text


@pytest.mark.parametrize(
    ("formula", "dice", "told"),
    [("2d6+3", [7], "7 on 2d6 +3 added = 10"), ("D20 - 1d4", [9, 2], "= 7")],
)
def test_the_dice_roller_adds_up(formula, dice, told):
    naturals = iter(dice)
    assert told in Table("wizards", f"roll {formula}", lambda roll: DiceResult(next(naturals))).log


@pytest.mark.parametrize(
    ("formula", "says"),
    [("101d6", "1 to 100"), ("2d", "not a roll"), ("5", "no dice"), ("d0", "1 to")],
)
def test_the_dice_roller_refuses_nonsense(formula, says):
    assert says in Table("wizards").refusal(f"roll {formula}")


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"attack": "d"}, "which is damage's"),
        ({"atack": "q"}, "Did you mean attack?"),
        ({"attack": "1"}, "reserved"),
        ({"attack": "banana"}, "no key"),
    ],
)
def test_a_clash_or_an_unknown_action_is_reported_and_changes_nothing(keys, says):
    keymap = Keymap("fight", system_named("wizards"))
    assert says in "".join(keymap.remap(keys))
    assert keymap.caption("attack") == "a"


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_default_key_needs_altgr(system):
    keys = {action.key for action in Keymap("fight", system_named(system)).actions.values()}
    assert not keys & set("@#[]{}\\|~^`€")


@on_screen
async def test_keys_swapped_in_the_file_work_on_a_cyrillic_layout_too(home):
    home.mkdir()
    (home / "settings.toml").write_text(
        '\ufeffTheme = "Textual-Light"\r\n[keys.fight]\r\nheal = "d"\r\nDamage = "h"\r\n', "utf-8"
    )
    async with playing(FIGHT) as gm:
        await gm.press("рb7⏎db2⏎")
        assert gm.table.hp("Thug") == 35
        assert gm.app.theme == "textual-light"


@on_screen
async def test_the_settings_screen_remaps_a_key_and_keeps_defaults_for_new_fights():
    async with playing(FIGHT) as gm:
        await gm.press("o⏎")
        await gm.key("end", "up", "up", "enter", "down", "down", "enter", "enter")
        await gm.press("↓↓⏎d")
        assert "which is damage's" in gm.text
        await gm.press("⏎j⎋⎋jb")
        assert "attack Thug" in gm.text
    assert read_preferences().keys == {"fight": {"attack": "j"}}
    async with playing(FIGHT) as gm:
        assert gm.table.state.settings.table == ("party",)


@on_screen
async def test_a_foe_made_on_the_spot_can_be_kept(home):
    async with playing(FIGHT) as gm:
        await gm.press("ibL")
        await gm.press("nthu⏎")
        assert gm.table.hp("Thug 2") == 40
    assert Library.of("wizards", home / "library").fetch(["foe"], "Thug").hp == 40


@pytest.mark.parametrize("screen", SCREENS)
def test_no_two_actions_of_a_screen_share_a_key_and_none_needs_altgr(screen):
    keys = [each.key for each in Keymap(screen).actions.values() if each.key]
    assert len(keys) == len(set(keys))
    assert not set(keys) & set("@#[]{}\\|~^`€")


@on_screen
async def test_the_keys_of_the_other_screens_are_remapped_too_and_keep_their_cyrillic_twins(home):
    home.mkdir()
    (home / "settings.toml").write_text(
        '[keys.start]\nbuild = "k"\n[keys.builder]\nadd = ","\n[keys.libary]\n'
    )
    async with running(Fracas()) as gm:
        assert "library?" in gm.text
        gm.app.clear_notifications()
        await gm.press("↓")
        assert "k build an encounter" in gm.text
        await gm.press("bл")
        assert ", add foes" in gm.text
        await gm.press("a,gob x3⏎")
        assert "3 × Goblin" in gm.text


def test_a_letter_cannot_be_a_key_where_it_is_text():
    assert "typed as text" in Keymap("library").remap({"new": "n"})[0]
