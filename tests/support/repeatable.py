"""Fracas with fixed dice and nothing timed, to be run as a program.

F11 adds the screen and the notices so far to the file that FRACAS_SCREEN names, and goes back to
the first screen. F12 adds them and exits.
"""

import os
import sys
from pathlib import Path
from random import Random

from textual.binding import Binding
from textual.command import CommandPalette

from fracas.app.main import main
from fracas.app.playing.session import Session
from fracas.app.tui import launch
from fracas.app.tui.app import Fracas
from fracas.app.tui.screens.replay import ReplayScreen


class Repeatable(Fracas):
    """The app, with its notices kept in a list and its forecast left out."""

    CSS_PATH = Path(launch.__file__).with_name(Fracas.CSS_PATH)
    BINDINGS = [Binding("f11", "begin_again", priority=True), Binding("f12", "end", priority=True)]

    def __init__(self, opening=None):
        super().__init__(opening)
        self.notices = []

    def notify(self, message, **_options):
        self.notices.append(message)

    def forecast(self, *_arguments):
        self.notify("A forecast was asked for.")

    def action_begin_again(self):
        self.record()
        self.go_home()
        if sys.argv[1:]:
            self.play(Session.open(Path(sys.argv[1])))

    def action_end(self):
        self.record()
        self.exit()

    def record(self):
        """Add the screen and the notices to the file."""
        lines = [strip.text for strip in self.screen._compositor.render_strips()]
        with Path(os.environ["FRACAS_SCREEN"]).open("a", encoding="utf-8") as file:
            print(*lines, *self.notices, sep="\n", file=file)


def seed_alike(random, seed=None, seed_as_usual=Random.seed):
    """Seed a generator, with 1 in place of the system's randomness."""
    seed_as_usual(random, 1 if seed is None else seed)


if __name__ == "__main__":
    Random.seed = seed_alike
    ReplayScreen.action_play = lambda screen: screen.notify("Playing was asked for.")
    CommandPalette._NO_MATCHES_COUNTDOWN = 3600
    launch.Fracas = Repeatable
    sys.exit(main())
