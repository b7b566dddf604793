"""Fracas with fixed dice and nothing timed, to be run as a program.

F12 writes the screen and the notices that were shown to the file that FRACAS_SCREEN names, and exits.
"""

import os
import sys
from pathlib import Path
from random import Random

from textual.binding import Binding

from fracas.app.main import main
from fracas.app.tui import launch
from fracas.app.tui.app import Fracas
from fracas.app.tui.screens.replay import ReplayScreen


class Repeatable(Fracas):
    CSS_PATH = Path(launch.__file__).with_name(Fracas.CSS_PATH)
    BINDINGS = [Binding("f12", "record", priority=True)]

    def __init__(self, opening=None):
        super().__init__(opening)
        self.notices = []

    def notify(self, message, **_options):
        self.notices.append(message)

    def forecast(self, *_arguments):
        self.notify("A forecast was asked for.")

    def action_record(self):
        lines = [strip.text for strip in self.screen._compositor.render_strips()]
        Path(os.environ["FRACAS_SCREEN"]).write_text("\n".join([*lines, *self.notices]), "utf-8")
        self.exit()


def seed_alike(random, seed=None, seed_as_usual=Random.seed):
    seed_as_usual(random, 1 if seed is None else seed)


if __name__ == "__main__":
    Random.seed = seed_alike
    ReplayScreen.action_play = lambda screen: screen.notify("Playing was asked for.")
    launch.Fracas = Repeatable
    sys.exit(main())
