"""`fracas run`: the fight without a screen."""

import sys
from argparse import Namespace
from contextlib import closing
from io import BufferedIOBase
from typing import cast

from fracas.app.cli.printing import print_json, warn
from fracas.app.cli.script import command_in, waiting_lines
from fracas.app.home.folders import library_folder
from fracas.app.playing.session import Session
from fracas.app.reports.changes import describe_correction, describe_move
from fracas.app.reports.json_report import report
from fracas.app.reports.snapshot import Snapshot
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.history.corrections import Correction
from fracas.rules.core.history.fight import Fight
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.state import State
from fracas.rules.systems import SYSTEMS, system_named


def run(arguments: Namespace) -> None:
    """Applies the commands on standard input. The first that is refused ends the run."""
    is_new = not arguments.file.exists()
    session = _session(arguments)
    try:
        with closing(session):
            runner = _Runner(session, is_quiet=arguments.json)
            for lines in waiting_lines(cast(BufferedIOBase, sys.stdin.buffer)):
                runner.play(lines)
    except Refused:
        if is_new and not session.fight.history.steps and session.file.is_current():
            arguments.file.unlink()
        raise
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
        """Plays numbered lines, which share one write. Those before a refused one are kept."""
        try:
            for number, line in lines:
                before = self._session.fight.state
                self._play_line(number, line)
                # The next line may read what saving writes to the party's ledger or to the library.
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
            move = fight.plan(parse(command, fight.context), self._session.dice)
            self._session.play(move)
        except Refused as refusal:
            way_out = " (`force` overrides this.)" if refusal.forceable else ""
            raise Refused(f"line {number}: {refusal}{way_out}") from None
        self._first_unsaved = self._first_unsaved or number
        if not self._is_quiet:
            self._output += _told(fight, move, before)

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
    return bool(state.party) and (state.finished or state.camp)


def _session(arguments: Namespace) -> Session:
    system = system_named(arguments.system) if arguments.system else None
    if not arguments.file.exists():
        library = Library(system or system_named(next(iter(SYSTEMS))), library_folder())
        return Session.create(Fight.new(library.system, library), arguments.file, arguments.seed)
    session = Session.open(arguments.file, arguments.seed)
    if system and system.id != session.fight.system.id:
        session.close()
        raise Refused(
            f"{arguments.file} is a fight in {session.fight.system.id}, not in {system.id}."
        )
    return session


def _told(fight: Fight, move: HistoryChange, before: Snapshot) -> list[str]:
    snapshot = Snapshot.of(fight.system, fight.history)
    if isinstance(move, Correction):
        return [line.text for line in describe_correction(fight, move)]
    lines = [line.text for step in move.steps for line in snapshot.told(step)]
    return lines or ["Done." if move.steps else describe_move(before, snapshot)]
