"""`fracas run`: the fight without a screen."""

import sys
from argparse import Namespace
from contextlib import closing

from fracas.app.changes import describe_correction, describe_move
from fracas.app.cli.printing import print_json, warn
from fracas.app.home import library_folder
from fracas.app.moment import Moment
from fracas.app.report import report
from fracas.app.session import Session
from fracas.content.library import Library
from fracas.rules.core.corrections import Correction
from fracas.rules.core.errors import Refused
from fracas.rules.core.fight import Fight
from fracas.rules.core.history import Move
from fracas.rules.core.language.parsing import parse
from fracas.rules.systems import SYSTEMS, system_named


def run(arguments: Namespace) -> None:
    with closing(_session(arguments)) as session:
        fight = session.fight
        for number, raw in enumerate(sys.stdin.buffer, 1):
            try:
                line = raw.decode("utf-8-sig").strip()
                if not line or line.startswith("#"):
                    continue
                move = fight.plan(parse(line, fight.context), session.dice)
            except UnicodeDecodeError:
                raise Refused(f"line {number}: This is not UTF-8 text. Save it again as UTF-8.") from None
            except Refused as refusal:
                way_out = " (`force` overrides this.)" if refusal.forceable else ""
                raise Refused(f"line {number}: {refusal}{way_out}") from None
            before = Moment.of(fight.system, fight.history)
            session.make(move)
            if session.trouble:
                raise Refused(f"line {number}: {session.trouble}")
            warn(session.fresh_problems())
            if not arguments.json:
                print(*_told(fight, move, before), sep="\n", flush=True)
        if arguments.json:
            print_json(report(Moment.of(fight.system, fight.history)))


def _session(arguments: Namespace) -> Session:
    system = system_named(arguments.system) if arguments.system else None
    if not arguments.file.exists():
        library = Library(system or system_named(next(iter(SYSTEMS))), library_folder())
        return Session.create(Fight.new(library.system, library), arguments.file, arguments.seed)
    session = Session.open(arguments.file, arguments.seed)
    if system and system.id != session.fight.system.id:
        session.close()
        raise Refused(f"{arguments.file} is a fight in {session.fight.system.id}, not in {system.id}.")
    return session


def _told(fight: Fight, move: Move, before: Moment) -> list[str]:
    moment = Moment.of(fight.system, fight.history)
    if isinstance(move, Correction):
        return [line.text for line in describe_correction(fight, move)]
    lines = [line.text for step in move.steps for line in moment.told(step)]
    return lines or ["Done." if move.steps else describe_move(before, moment)]
