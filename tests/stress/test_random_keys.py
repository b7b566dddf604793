"""Random keys in the real app, with resizes and large pastes."""

import asyncio
from random import Random
from string import ascii_letters, digits

import pytest
from support.chaos import sample_fight
from support.screen import on_screen, running, with_own_library
from support.systems import SYSTEMS
from textual import events

from fracas.app.playing.session import Session
from fracas.app.tui.app import Fracas
from fracas.saves import load

# C, W and Q are left out: the forecast would start processes by the hundred, and nothing may be
# saved outside the test's folder.
TYPABLE = ascii_letters + "abcdefgh" * 3 + digits + ':?,"=*+-/[вс毒'
CHARACTERS = [each for each in TYPABLE if each not in "CWQ"]
NAMED = (
    ["enter"] * 25
    + ["escape"] * 12
    + ["space"] * 10
    + ["tab", "backspace", "up", "down", "left", "right", "pageup", "end"]
)
PASTES = ["x" * 100_000, "note [/]\n" * 5000, "\x1b[2J"]
SIZES = [(40, 10), (80, 24), (160, 50), (57, 13)]


def random_key(random):
    """Return the press of a key: a character twice as often as a named key."""
    keys = random.choice([CHARACTERS, CHARACTERS, NAMED])
    key = random.choice(keys)
    if key == "space":
        return events.Key(key, " ")
    return events.Key(key, key if len(key) == 1 else None)


@pytest.mark.parametrize("system", SYSTEMS)
@on_screen
async def test_no_key_breaks_the_app_or_parts_it_from_its_save(system, scale):
    random = Random(system)
    for seed in range(scale):
        fight = with_own_library(sample_fight(system, seed + 4))
        async with running(Fracas.playing(Session.begin(fight))) as gm:
            for number in range(200):
                if random.random() < 0.01:
                    await gm.pilot.resize_terminal(*random.choice(SIZES))
                elif random.random() < 0.005:
                    gm.app.post_message(events.Paste(random.choice(PASTES)))
                else:
                    gm.app.post_message(random_key(random))
                if number % 5 == 0:
                    await gm.pilot.pause()
                else:
                    await asyncio.sleep(0)
            await gm.pilot.pause()
            assert load(gm.app.session.file.path).history.state == gm.app.session.fight.state
