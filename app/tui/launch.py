"""The subcommands that take over the terminal."""

import asyncio
import os
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from random import Random
from threading import Timer

from textual.app import App

from fracas.app.home.folders import library_folder
from fracas.app.playing import collector
from fracas.app.playing.session import Session, fight_of
from fracas.app.playing.signals import on_kill
from fracas.app.tui.app import Fracas
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.questions import seeded
from fracas.saves.errors import Damaged, NotAFight
from fracas.saves.reading import load

# How long a killed Fracas has to restore the terminal. One that has closed may never answer.
_SECONDS_TO_END = 5


def play(arguments: Namespace) -> None:
    """Run `fracas play`: open a save or an encounter, or else show the start screen."""
    if arguments.file is None:
        _run(Fracas())
        return
    if not arguments.file.exists():
        _require_terminal(arguments.file)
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
    """Run `fracas replay`."""
    show_replay(fight_of(load(arguments.file)))


def show_replay(fight: Fight) -> None:
    """Take over the terminal with a replay of the fight."""
    from fracas.app.tui.screens.replay import ReplayScreen

    _run(Fracas(lambda app: app.push_screen(ReplayScreen(fight))))


def view(arguments: Namespace) -> None:
    """Run `fracas view`: show the players' screen."""
    from fracas.app.tui.screens.players import PlayersApp

    app = PlayersApp(arguments.file)
    _take_over_terminal(app)
    if app.return_code:
        sys.exit(app.return_code)


def _require_terminal(path: Path | None = None) -> None:
    """Refuse input from a file or a pipe, each letter of which would be taken for a key."""
    if not sys.stdin.isatty():
        command = f"fracas run {path or 'FILE'}"
        raise Refused(
            printable(f"The screen needs a terminal for its keys. A script goes to `{command}`.")
        )


def _open(path: Path) -> Session:
    """Return the fight in a save, or a new fight from an encounter."""
    try:
        session = Session.open(path)
    except NotAFight:
        from fracas.content.encounters import Encounter

        encounter = Encounter.at(path)
        if encounter is None:
            raise
        fight = encounter.fight(Library.of(encounter.system, library_folder()), seeded(Random()))
        _require_terminal()
        return Session.begin(fight)
    try:
        _require_terminal(path)
    except Refused:
        session.close()
        raise
    return session


def _offer_recovery(path: Path, app: Fracas) -> None:
    app.go_home()
    app.offer_recovery(path)


def _take_over_terminal(app: App[None]) -> None:
    _require_terminal()
    collector.ignore_what_exists()
    collector.collect_rarely(on_screen=True)
    with on_kill(partial(_end, app)):
        app.run()


def _end(app: App[None], status: int) -> None:
    """End the app as quitting does, but asks nothing. It is called from a signal's handler."""
    deadline = Timer(_SECONDS_TO_END, os._exit, [status])
    deadline.daemon = True
    deadline.start()
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:  # The terminal is not taken yet, or is given back already.
        sys.exit(status)
    loop.call_soon_threadsafe(partial(app.exit, return_code=status))


def _run(app: Fracas) -> None:
    """Run the app, then close its fight and print where that is saved."""
    try:
        _take_over_terminal(app)
    finally:
        app.put_away()
        if session := app.session:
            where = printable(f"The fight is in {session.file.path}")
            print(f"NOT SAVED. {session.trouble}" if session.trouble else where)
    if app.return_code:
        sys.exit(app.return_code)
