"""Correcting the past from a replay, and moving along its timeline with the mouse."""

import pytest
from support.screen import on_screen, playing
from textual.events import MouseScrollDown, MouseScrollUp

from fracas.app.tui.screens.fight import FightScreen
from fracas.app.tui.screens.replay import ReplayScreen

# Mira's hit on the orc is step 7, three turns before the present one.
FIGHT = """
hero Mira hp=30 might=2 damage=4; hero Bo hp=30; foe "Orc [/] [Boss]" hp=20; foe Thug hp=20; start
go Mira; attack c roll=14; go c; attack Bo roll=5; go Bo; defend; go Thug; attack Bo roll=5
"""
ORC = "Orc [/] [Boss]"


@on_screen
async def test_a_replay_begins_at_round_one_and_its_first_step_back_counts_from_the_present():
    async with playing(FIGHT) as gm:
        await gm.press("R")
        assert gm.app.screen.depth == 5
        assert "← steps back from the end" in gm.text
        assert "x erase" in gm.text
        await gm.press("→←←")
        assert gm.app.screen.depth == 4
        await gm.press("⎋R←")
        assert gm.app.screen.depth == 12
        await gm.press("⎋Re")
        assert "Step 13 becomes" in gm.text
        assert "attack Bo" in gm.text
        assert "roll= is what the dice showed" in gm.text


@on_screen
async def test_the_target_of_a_hit_three_turns_ago_is_changed_in_nine_keys_with_the_same_dice():
    keys = "RTTTTcd⏎⏎"
    async with playing(FIGHT) as gm:
        dice = gm.table.fight.history.line[6].dice
        wounded = gm.table.hp(ORC)
        await gm.press(keys[:6])
        assert ORC in gm.text.split("New target")[1]
        await gm.press(keys[6:])
        assert len(keys) == 9
        assert isinstance(gm.app.screen, FightScreen)
        assert gm.table.hp(ORC) == 20
        assert gm.table.hp("Thug") == wounded < 20
        assert gm.table.fight.history.line[6].dice == dice


@pytest.mark.parametrize("system", ["sovereigns", "steel"])
@on_screen
async def test_a_hit_is_retargeted_with_the_dice_that_fracas_rolled(system):
    party = {"sovereigns": "The Ember Watch", "steel": "The Ferrymen"}[system]
    script = f'foe Rat; foe Bat; party "{party}"; start; go c force; attack Rat force'
    async with playing(script, system=system) as gm:
        dice = gm.table.snapshot.step.dice
        await gm.press("Rcb⏎⏎")
        step = gm.table.fight.history.line[-2]
        assert step.command.startswith("attack @bat")
        assert step.dice[0] == dice[0]


@on_screen
async def test_one_of_several_targets_is_changed_and_a_slip_can_be_mended():
    async with playing(f"{FIGHT}; damage a,c 3 raw") as gm:
        await gm.press("Rc⌫zz⏎")
        assert "zz" in gm.text
        assert isinstance(gm.app.screen, ReplayScreen)
        await gm.press("⌫⌫d⏎⏎")
        assert (gm.table.hp("Mira"), gm.table.hp("Thug")) == (27, 17)


@pytest.mark.parametrize("keys", ["e⎋", "e⏎⎋", "x⎋", "c⎋", "cd⏎⎋"])
@on_screen
async def test_escape_from_a_correction_stays_at_its_step_in_the_replay(keys):
    async with playing(FIGHT) as gm:
        before = gm.table.state
        await gm.press(f"R→→{keys}")
        assert isinstance(gm.app.screen, ReplayScreen)
        assert gm.app.screen.depth == 7
        assert gm.table.state == before


@on_screen
async def test_a_turn_without_a_target_says_so_and_another_command_only_replaces_the_step():
    async with playing(FIGHT) as gm:
        before = gm.table.state
        await gm.press("RTTc")
        assert "has a target" in gm.text
        await gm.press("e")
        await gm.key("ctrl+u")
        await gm.press("damage a 1⏎")
        assert "What would change" in gm.text
        assert gm.table.state == before


@on_screen
async def test_a_new_target_that_a_rule_forbids_can_be_forced():
    ground = "map 20x5; hero Mira at=a1; foe Rat at=b1; foe Bat at=t5"
    async with playing(f"{ground}; start; go Mira; attack Rat roll=18") as gm:
        await gm.press("Rcc⏎")
        assert "do it anyway" in gm.text
        await gm.press("f⏎")
        assert gm.table.fight.history.line[-2].command.startswith("attack @bat")


@on_screen
async def test_a_long_step_is_read_to_its_end_in_the_dialog():
    async with playing("hero Mira; foe Rat hp=9 x60; start; damage foes 1 raw") as gm:
        await gm.press("Rx")
        await gm.key("end")
        assert "Rat 60 takes" in gm.text
        assert "erased" in gm.text
        assert "correct it" in gm.text


@on_screen
async def test_the_timeline_takes_a_click_and_the_wheel():
    async with playing(FIGHT) as gm:
        await gm.press("R")
        replay = gm.app.screen
        await gm.pilot.click("#chart", offset=(78, 1))
        assert replay.depth == 13
        await gm.pilot.click("#chart", offset=(38, 1))
        assert replay.depth == 6
        for wheel, depth in ((MouseScrollDown, 7), (MouseScrollUp, 6)):
            chart = replay.query_one("#chart")
            chart.post_message(wheel(chart, 1, 1, 0, 0, 0, False, False, False))
            await gm.pilot.pause()
            assert replay.depth == depth
