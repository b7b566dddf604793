"""Random keys in the real app, with resizes and large pastes."""

import asyncio
from random import Random
from string import ascii_letters, digits

import pytest
from support.chaos import sample_fight
from support.screen import on_screen, running, with_own_library
from textual import events

from fracas.app.playing.session import Session
from fracas.app.tui.app import Fracas
from fracas.rules.systems import SYSTEMS
from fracas.saves import load

# The forecast is left out, since it would start processes by the hundred, and so is saving outside the test's folder.
CHARACTERS = [
    each for each in ascii_letters + "abcdefgh" * 3 + digits + ':?,"=*+-/[вс毒' if each not in "CWQ"
]
NAMED = (
    ["enter"] * 25
    + ["escape"] * 12
    + ["space"] * 10
    + ["tab", "backspace", "up", "down", "left", "right", "pageup", "end"]
)
SIZES = [(40, 10), (80, 24), (160, 50), (57, 13)]


@pytest.mark.parametrize("system", SYSTEMS)
@on_screen
async def test_no_key_breaks_the_app_or_parts_it_from_its_save(system, scale):
    random = Random(system)
    for seed in range(scale):
        async with running(
            Fracas.playing(Session.begin(with_own_library(sample_fight(system, seed + 4))))
        ) as gm:
            for number in range(350):
                if random.random() < 0.01:
                    await gm.pilot.resize_terminal(*random.choice(SIZES))
                elif random.random() < 0.005:
                    gm.app.post_message(
                        events.Paste(random.choice(["x" * 100_000, "note [/]\n" * 5000, "\x1b[2J"]))
                    )
                else:
                    key = random.choice(random.choice([CHARACTERS, CHARACTERS, NAMED]))
                    gm.app.post_message(
                        events.Key(key, key if len(key) == 1 else {"space": " "}.get(key))
                    )
                await (gm.pilot.pause() if number % 5 == 0 else asyncio.sleep(0))
            await gm.pilot.pause()
            assert load(gm.app.session.file.path).history.state == gm.app.session.fight.state
