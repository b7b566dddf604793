"""The subcommands that take over the terminal."""

import sys
from argparse import Namespace
from pathlib import Path
from random import Random

from fracas.app.home import library_folder
from fracas.app.session import Session
from fracas.app.tui.app import Fracas
from fracas.content.encounters import Encounter
from fracas.content.library import Library
from fracas.rules.core.questions import seeded
from fracas.saves.errors import NotAFight


def play(arguments: Namespace) -> None:
    app = Fracas(_open(arguments.file) if arguments.file else None)
    try:
        app.run()
    finally:
        app.put_away()
        if session := app.session:
            print(f"NOT SAVED. {session.trouble}" if session.trouble else f"The fight is in {session.file.path}")
    if app.return_code:
        sys.exit(app.return_code)


def _open(path: Path) -> Session:
    try:
        return Session.open(path)
    except NotAFight:
        if (encounter := Encounter.at(path)) is None:
            raise
    return Session.begin(encounter.fight(Library.of(encounter.system, library_folder()), seeded(Random())))
