"""Fracas from Python: open a saved fight, perform commands in it, and read how it stands.

Later releases keep every name in `__all__` working. docs/python.md shows them in use.
"""

import json
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from fracas.app.home.folders import with_home
from fracas.app.playing.session import Session
from fracas.app.reports import frames, json_report
from fracas.app.reports import players as players_view
from fracas.app.reports.changes import describe_change
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.display import Offer
from fracas.rules.core.language.parsing import parse
from fracas.saves.errors import SaveError

__all__ = ["Offer", "OpenFight", "Refused", "SaveError", "open_fight"]


class OpenFight:
    """A saved fight that this program is playing. `open_fight` makes one."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._is_closed = False

    def perform(self, command: str) -> list[str]:
        """Carry out one command, save the fight, and return the lines that tell what happened.

        Raises Refused, and changes nothing, if the command is not allowed. Raises SaveError if
        the file cannot be written; the command is then saved with the next one that can be.
        """
        if self._is_closed:
            raise SaveError(self._session.file.path, "This fight is closed. Open it again.")
        fight = self._session.fight
        before = self._snapshot()
        change = fight.plan(parse(command, fight.context), self._session.dice)
        self._session.make(change)
        if self._session.trouble:
            raise self._session.trouble
        return describe_change(fight, change, before)

    def log(self, *, players: bool = False) -> list[str]:
        """Return every line of the log, or with `players` only what they may see."""
        end = self._snapshot()
        story = players_view.story(end) if players else frames.story(end, frames.frame)
        lines: list[str] = []
        for frame in story:
            lines += [line.text for line in frame.lines]
        return lines

    def offers(self) -> list[Offer]:
        """Return what the screen would offer under the command line."""
        return self._session.fight.offers()

    def json(self, *, players: bool = False) -> dict[str, Any]:
        """Return what `fracas show --json` prints, or with `players` only what they may see."""
        report = json_report.players_report if players else json_report.report
        # Going through text makes it a copy, of JSON's own types alone.
        plain: dict[str, Any] = json.loads(json.dumps(report(self._snapshot())))
        return plain

    def warnings(self) -> list[str]:
        """Return the warnings that have come up since the last call, such as a broken file."""
        return self._session.fresh_problems()

    def close(self) -> None:
        """Let go of the file. The fight can still be read, and takes no more commands."""
        if not self._is_closed:
            self._is_closed = True
            self._session.close()

    def _snapshot(self) -> Snapshot:
        fight = self._session.fight
        return Snapshot.of(fight.system, fight.history)


@contextmanager
def open_fight(
    path: str | os.PathLike[str], *, system: str | None = None, seed: int | None = None
) -> Iterator[OpenFight]:
    """Open the fight that is saved at a path, or make one there, for the length of a `with` block.

    `system` is the id of a new fight's rule system, and `seed` makes the dice repeatable. Raises
    SaveError if the file cannot be used, and Refused if the system is unknown or not the fight's.
    """
    session = Session.open_or_create(with_home(os.fspath(path)), system, seed)
    with closing(OpenFight(session)) as fight:
        yield fight
