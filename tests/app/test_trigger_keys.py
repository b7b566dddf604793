"""Countdowns, zones and offered triggers on the screen. Each character of a string is one press."""

import pytest
from support.screen import on_screen, playing

from fracas.app.home.folders import library_folder
from fracas.app.tui.screens.form import entry_form
from fracas.content import Library
from fracas.content.editing import entry_named, table_of

# The tags are a, b and c.
FIGHT = "hero Ash hp=20; hero Bo hp=20; foe Orc hp=30; start first=party"
TROLL = """
[[foe]]
name = "Troll"
immune = ["prone"]
rules = [{ name = "Embers", on = "hit", if = ["melee"], do = ["damage self,them 2", "flee self"] }]
modifiers = [{ name = "Bully", damage = 2, if = ["them:prone"] }]
"""


@pytest.mark.parametrize("ground", ["", "map 30x20"])
@on_screen
async def test_a_countdown_is_in_view_in_the_fight_and_in_the_replay(ground):
    async with playing(f"{FIGHT}; {ground}; zone Fog holds=Bo; countdown [b]Roof 2") as gm:
        assert "[b]Roof in 2 rounds · Fog (Bo)" in gm.text
        await gm.key("R", "end")
        assert "[b]Roof in 2 rounds" in gm.text
        await gm.press("←")
        assert "Roof" not in gm.text


@on_screen
async def test_a_countdowns_words_stay_in_view_however_much_it_sets_off():
    roof = 'countdown Roof 1 text="It falls" do="damage all 1d4"'
    async with playing(f"{FIGHT}; {roof}; go; go; go; go") as gm:
        assert gm.pane("places") == "Now: Roof: It falls"


@on_screen
async def test_a_zone_is_laid_with_its_key_and_the_arrows():
    async with playing(f"{FIGHT}; map 6x4") as gm:
        await gm.press("ZFire →")
        assert ">░<" in gm.pane("map")
        await gm.press("⏎M")
        assert "▒▒▒" in gm.pane("map")


@on_screen
async def test_an_offer_that_wants_a_target_takes_a_tag():
    lash = 'trigger Orc Lash on="takes damage" optional do="damage one:enemies 3"'
    async with playing(f"{FIGHT}; {lash}; damage Orc 1") as gm:
        await gm.press("1")
        assert "Ash or Bo" in gm.text
        await gm.press("b⏎")
        assert gm.table.hp("Bo") == 17


@on_screen
async def test_offers_beyond_the_digits_are_counted_and_listed_in_the_palette():
    offer = 'on="takes damage" optional do="heal self 1"'
    triggers = "; ".join(f"trigger Orc [{letter}]Mend {offer}" for letter in "abcdefghijkl")
    async with playing(f"{FIGHT}; {triggers}; damage Orc 5") as gm:
        shown = gm.text.count("]Mend (regains")
        assert shown > 0
        assert f"Ctrl+P {12 - shown} more" in gm.text
        await gm.key("ctrl+p")
        await gm.press("l]Mend")
        await gm.app.workers.wait_for_complete()
        await gm.press("⏎")
        await gm.pilot.pause()
        assert "Orc's [l]Mend" in gm.table.log


@on_screen
async def test_the_form_edits_a_trigger_and_a_modifier_and_keeps_the_rest():
    (library_folder() / "wizards").mkdir(parents=True, exist_ok=True)
    (library_folder() / "wizards" / "troll.toml").write_text(TROLL)
    library = Library.of("wizards", library_folder())
    before = entry_named(library, "foe", "Troll").value
    async with playing(FIGHT) as gm:
        gm.app.push_screen(entry_form(library, "foe", table_of(before), editing="Troll"))
        await gm.pilot.pause()
        await gm.key("end", "up", "up", "enter")
        assert "damage 2" in gm.text
        assert "them:prone" in gm.text
        await gm.press("↓damage:3⏎")
        await gm.key("ctrl+s", "up", "up", "enter", "pagedown")
        await gm.press("→ ⏎")
        await gm.key("ctrl+s", "ctrl+s")
    after = entry_named(library, "foe", "Troll").value
    assert after.immune == ("prone",)
    assert after.modifiers[0].changes == {"damage": 3}
    assert after.modifiers[0].if_ == ("them:prone",)
    assert after.rules[0].if_ == ("melee",)
    assert after.rules[0].do == ("damage self,them 2; flee self",)
