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
from fracas.content.encounters import encounters
from fracas.rules import seeded

SMALL = (80, 24)
LARGE = (160, 50)
# The keys that a test writes as one character.
NAMED = {
    "⏎": "enter",
    " ": "space",
    "⎋": "escape",
    "⌫": "backspace",
    "⇥": "tab",
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
}


def on_screen(test):
    """Let a test be a coroutine."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Driver:
    """Presses keys in a running app, and reads its screen."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    async def press(self, keys):
        """Press one key for each character, so `len(keys)` is the count of presses."""
        await self.key(*(NAMED.get(key, key) for key in keys))

    async def key(self, *names):
        """Press keys by their names, and wait until the app has dealt with them."""
        await self.pilot.press(*names)
        await self.app.type_ahead.finish()
        await self.pilot.pause()

    async def click(self, words):
        """Click where some words first stand on the screen."""
        rows = self.text.splitlines()
        y = next(number for number, row in enumerate(rows) if words in row)
        await self.pilot.click(offset=(rows[y].index(words), y))
        await self.pilot.pause()
        await self.app.type_ahead.finish()
        await self.pilot.pause()

    @property
    def table(self):
        """The open fight, as a `Table`."""
        table = Table(self.app.session.fight.system.id)
        table.fight = self.app.session.fight
        return table

    @property
    def text(self):
        """Everything that is on the screen."""
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def pane(self, name):
        """Return the text of one pane."""
        return "\n".join(line.plain for line in self.app.screen.query_one(f"#{name}").lines)


@asynccontextmanager
async def running(app, size=SMALL):
    """Run an app at that size, and yield its `Driver`."""
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield Driver(pilot)
    finally:
        app.put_away()


def with_own_library(fight):
    """Return the fight, set to read the user's library too."""
    fight.shelf = Library(fight.system, library_folder())
    return fight


def app_for(system, script):
    """Return an app that opens on the fight that a script sets up."""
    session = Session.begin(with_own_library(Table(system, script, seeded(Random(1))).fight))
    session.dice = seeded(Random(2))
    return Fracas.playing(session)


def sample_app(system, title, script):
    """Return an app that opens on a sample encounter, after a script has been played in it."""
    table = Table(system, "", seeded(Random(1)))
    library = with_own_library(table.fight).shelf
    (sample,) = [each for each in encounters(system, None, []) if each.plan.title == title]
    table.fight = sample.fight(library, seeded(Random(1)))
    table.do(script)
    return Fracas.playing(Session.begin(table.fight))


def playing(script, size=SMALL, system="wizards"):
    """Run the app on the fight that a script sets up, as `running` does."""
    return running(app_for(system, script), size)
