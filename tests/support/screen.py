"""Drives the real app by its keys."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps
from random import Random

from support.table import Table

from fracas.app.home.folders import library_folder
from fracas.app.playing.session import Session
from fracas.app.tui.app import Fracas
from fracas.content import Library
from fracas.rules import seeded

SMALL, LARGE = (80, 24), (160, 50)
NAMED = {
    "⏎": "enter",
    " ": "space",
    "⎋": "escape",
    "⌫": "backspace",
    "⇥": "tab",
    "↑": "up",
    "↓": "down",
}
NAMED |= {"←": "left", "→": "right"}


def on_screen(test):
    """Lets a test be a coroutine."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    async def press(self, keys):
        """One key a character, so `len(keys)` is the count of presses."""
        await self.key(*(NAMED.get(key, key) for key in keys))

    async def key(self, *names):
        await self.pilot.press(*names)
        await self.app.type_ahead.finish()
        await self.pilot.pause()

    @property
    def table(self):
        table = Table(self.app.session.fight.system.id)
        table.fight = self.app.session.fight
        return table

    @property
    def text(self):
        """Everything that is on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def pane(self, name):
        return "\n".join(line.plain for line in self.app.screen.query_one(f"#{name}").lines)


@asynccontextmanager
async def running(app, size=SMALL):
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield Driver(pilot)
    finally:
        app.put_away()


def with_own_library(fight):
    fight.shelf = Library(fight.system, library_folder())
    return fight


def app_for(system, script):
    session = Session.begin(with_own_library(Table(system, script, seeded(Random(1))).fight))
    session.dice = seeded(Random(2))
    return Fracas.playing(session)


def playing(script, size=SMALL, system="wizards"):
    return running(app_for(system, script), size)
