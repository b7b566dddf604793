"""`fracas run`, `show` and `bestiary`: the fight without a screen."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing

from fracas.app.changes import describe_branches, describe_correction, describe_move
from fracas.app.home import free_paths, library_folder
from fracas.app.moment import Moment
from fracas.app.report import players_report, report
from fracas.app.session import Session, fight_of
from fracas.content.library import STAT_BLOCKS, Entry, Library
from fracas.rules.core.corrections import Correction
from fracas.rules.core.errors import Refused
from fracas.rules.core.fight import Fight
from fracas.rules.core.history import Move
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.roster import specimen
from fracas.rules.core.words import fold, nearest
from fracas.rules.systems import SYSTEMS, system_named
from fracas.saves.reading import load


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))


def warn(problems: Iterable[object]) -> None:
    for problem in problems:
        print(f"warning: {problem}", file=sys.stderr)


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


def show(arguments: Namespace) -> None:
    saved = load(arguments.file)
    moment = Moment.of(saved.system, saved.history, arguments.at)
    if arguments.json:
        print_json(players_report(moment) if arguments.players else report(moment))
    else:
        from fracas.app.views.page import page, players_page  # JSON needs no Rich.

        print(players_page(moment) if arguments.players else page(moment))


def branches(arguments: Namespace) -> None:
    saved = load(arguments.file)
    described = describe_branches(Moment.of(saved.system, saved.history))
    print("\n".join(f"{number}. {text}" for number, text in enumerate(described, 1)) or "There is no other branch.")


def recover(arguments: Namespace) -> None:
    from fracas.saves.salvage import salvage

    salvaged = salvage(arguments.file)
    path = next(free_paths(arguments.file.parent, f"{arguments.file.stem} recovered"))
    Session.create(fight_of(salvaged.saved), path).close()
    print(*salvaged.account, f"What could be read is now in {path}. The original is as it was.", sep="\n")


def bestiary(arguments: Namespace) -> None:
    libraries = [Library.of(name, library_folder()) for name in ([arguments.system] if arguments.system else SYSTEMS)]
    everything = [(library, entry) for library in libraries for entry in library.entries(STAT_BLOCKS)]
    found = [each for each in everything if all(word in fold(each[1].name) for word in fold(arguments.query).split())]
    warn({str(each): each for library in libraries for each in library.problems}.values())
    if arguments.json:
        print_json([_listing(library, entry) for library, entry in found])
    elif found:
        from fracas.app.views.page import catalogue

        print(catalogue([(entry.name, library.system.id, _summary(library, entry)) for library, entry in found]))
    else:
        near = nearest(arguments.query, [entry.name for _, entry in everything])
        print("No stat block matches." + (f" Did you mean {near}?" if near else ""))


def _listing(library: Library, entry: Entry) -> dict[str, object]:
    return {
        "name": entry.name,
        "system": library.system.id,
        "kind": entry.kind,
        "level": entry.level,
        "role": entry.role,
    }


def _summary(library: Library, entry: Entry) -> str:
    if entry.is_imported:
        return f"Level {entry.level} {entry.role}"  # Reading hundreds of files would be slow.
    return library.system.stat_block(*specimen(library.system, entry.value))[0].text
