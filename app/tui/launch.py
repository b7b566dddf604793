"""The subcommands that take over the terminal."""

import gc
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from random import Random

from fracas.app.home import library_folder
from fracas.app.session import Session, fight_of
from fracas.app.tui.app import Fracas
from fracas.content.library import Library
from fracas.rules.core.fight import Fight
from fracas.rules.core.questions import seeded
from fracas.saves.errors import Damaged, NotAFight
from fracas.saves.reading import load


def play(arguments: Namespace) -> None:
    if arguments.file is None:
        _run(Fracas())
        return
    try:
        session = _open(arguments.file)
    except Damaged:
        from fracas.saves.salvage import can_salvage

        # With nobody to ask, or nothing to offer, the message must do.
        if not (sys.stdin.isatty() and can_salvage(arguments.file)):
            raise
        _run(Fracas(partial(_offer_recovery, arguments.file)))
    else:
        _run(Fracas.playing(session))


def replay(arguments: Namespace) -> None:
    show_replay(fight_of(load(arguments.file)))


def show_replay(fight: Fight) -> None:
    from fracas.app.tui.screens.replay import ReplayScreen

    _run(Fracas(lambda app: app.push_screen(ReplayScreen(fight))))


def view(arguments: Namespace) -> None:
    from fracas.app.tui.screens.players import PlayersApp

    app = PlayersApp(arguments.file)
    _settle_in()
    app.run()


def _open(path: Path) -> Session:
    try:
        return Session.open(path)
    except NotAFight:
        from fracas.content.encounters import Encounter

        if (encounter := Encounter.at(path)) is None:
            raise
    return Session.begin(encounter.fight(Library.of(encounter.system, library_folder()), seeded(Random())))


def _offer_recovery(path: Path, app: Fracas) -> None:
    app.go_home()
    app.offer_recovery(path)


def _settle_in() -> None:
    """A long fight is many objects that never die. Left to the collector, they would stall a key now and then."""
    gc.freeze()
    gc.set_threshold(20_000)


def _run(app: Fracas) -> None:
    _settle_in()
    try:
        app.run()
    finally:
        app.put_away()
        if session := app.session:
            print(f"NOT SAVED. {session.trouble}" if session.trouble else f"The fight is in {session.file.path}")
    if app.return_code:
        sys.exit(app.return_code)
