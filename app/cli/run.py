"""`fracas run`: the fight without a screen."""

import sys
from argparse import Namespace
from contextlib import closing
from io import BufferedIOBase
from typing import cast

from fracas.app.cli.printing import print_json, warn
from fracas.app.cli.script import command_in, waiting_lines
from fracas.app.playing.following import Spotlight
from fracas.app.playing.session import Session
from fracas.app.reports.changes import describe_change
from fracas.app.reports.json_report import report
from fracas.app.reports.snapshot import Snapshot
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.state import State


def run(arguments: Namespace) -> None:
    """Apply the commands on standard input. The first that is refused ends the run."""
    is_new = not arguments.file.exists()
    session = Session.open_or_create(arguments.file, arguments.system, arguments.seed)
    spotlight = Spotlight()
    try:
        with closing(session):
            spotlight.turn_to(session.file.path)
            runner = _Runner(session, is_quiet=arguments.json)
            for lines in waiting_lines(cast(BufferedIOBase, sys.stdin.buffer)):
                runner.play(lines)
    except Refused:
        if is_new and not session.fight.history.steps and session.file.is_current():
            arguments.file.unlink()
        raise
    finally:
        spotlight.release()
    if arguments.json:
        print_json(report(Snapshot.of(session.fight.system, session.fight.history)))


class _Runner:
    """Plays lines, and holds back what they print until they are on the disk."""

    def __init__(self, session: Session, *, is_quiet: bool) -> None:
        self._session = session
        self._is_quiet = is_quiet
        self._first_unsaved: int | None = None
        self._output: list[str] = []

    def play(self, lines: list[tuple[int, bytes]]) -> None:
        """Play numbered lines, which share one write. Those before a refused one are kept."""
        try:
            for number, line in lines:
                before = self._session.fight.state
                self._play_line(number, line)
                # The next line may read what saving writes to the party's ledger or the library.
                if _counts_for_party(before) or _counts_for_party(self._session.fight.state):
                    self._save_and_print()
        except Exception:
            self._save_and_print()
            raise
        self._save_and_print()

    def _play_line(self, number: int, line: bytes) -> None:
        fight = self._session.fight
        before = Snapshot.of(fight.system, fight.history)
        try:
            command = command_in(line)
            if not command:
                return
            change = fight.plan(parse(command, fight.context), self._session.dice)
            self._session.play(change)
        except Refused as refusal:
            way_out = " (`force` overrides this.)" if refusal.forceable else ""
            raise Refused(f"line {number}: {refusal}{way_out}") from None
        if self._first_unsaved is None:
            self._first_unsaved = number
        if not self._is_quiet:
            self._output += describe_change(fight, change, before)

    def _save_and_print(self) -> None:
        number = self._first_unsaved
        if number is None:
            return
        self._first_unsaved = None
        self._session.save()
        if self._session.trouble:
            raise Refused(f"line {number}: {self._session.trouble}")
        warn(self._session.fresh_problems())
        if self._output:
            print("\n".join(self._output), flush=True)
            self._output.clear()


def _counts_for_party(state: State) -> bool:
    if not state.party:
        return False
    return state.finished or state.camp
