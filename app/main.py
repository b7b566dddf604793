"""The `fracas` command. Each subcommand imports only what it needs: none of the headless ones loads Textual."""

import gc
import io
import os
import sys
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from fracas.rules.core.errors import Problem
from fracas.rules.systems import SYSTEMS
from fracas.saves.errors import Damaged


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # It is slow to import.

        print(f"fracas {version('fracas')}")
        parser.exit()


def _parser() -> tuple[ArgumentParser, Sequence[str]]:
    parser = ArgumentParser(
        prog="fracas",
        usage="fracas [FILE]\n       fracas COMMAND ...",
        description="A combat tracker for Game Masters. Alone, it opens the start screen; with a FILE, that fight.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="fracas")

    def command(name: str, handler: str, about: str, *, file: bool = True, json: bool = False) -> ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(handler=handler)
        if file:
            added.add_argument("file", type=Path, metavar="FILE")
        if json:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    def system_option(to: ArgumentParser) -> None:
        to.add_argument("--system", metavar="ID", help=f"the rule system: {', '.join(SYSTEMS)}")

    def players_option(to: ArgumentParser) -> None:
        to.add_argument("--players", action="store_true", help="only what the players may see")

    play = command("play", "tui.launch:play", "play a fight, or a prepared encounter", file=False)
    play.add_argument("file", type=Path, metavar="FILE", nargs="?")
    run = command("run", "cli.run:run", "apply commands from standard input, one a line", json=True)
    system_option(run)
    run.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")
    show = command("show", "cli.show:show", "print the state of a fight", json=True)
    show.add_argument("--at", type=int, metavar="STEP", help="after that step")
    players_option(show)
    command("replay", "tui.launch:replay", "watch a fight again, without changing it")
    command("view", "tui.launch:view", "follow a fight on the players' screen")
    export = command("export", "exports:export", "print a fight as a report")
    export.add_argument("--format", choices=["md", "html"], required=True, type=str.lower)
    players_option(export)
    command("branches", "cli.saves:branches", "list the branches that undo and corrections have left")
    command("recover", "cli.saves:recover", "copy what can be read of a damaged save to a new file beside it")
    odds = command("odds", "cli.chances:odds", "give the exact odds of a command, changing nothing", json=True)
    odds.add_argument("command", metavar="COMMAND", nargs="+")
    sim = command("sim", "cli.chances:sim", "play a fight out many times, changing nothing", json=True)
    sim.add_argument("--runs", type=int, default=1000, metavar="N")
    sim.add_argument("--seed", type=int, metavar="N", help="make the result repeatable")
    sim.add_argument("--tactics", action="append", default=[], metavar="SIDE=NAME", help="careful, or trading")
    sim.add_argument("--cores", type=int, choices=range(1, 257), metavar="N", help="all, unless given")
    sim.add_argument("--replay", type=int, metavar="RUN", help="watch that run of that seed instead")
    check = command("check", "cli.check:check", "validate a save, a content file or a folder of them", file=False)
    check.add_argument("path", type=Path, metavar="PATH")
    importing = command("import", "cli.importing:run", "add files, folders or zips to the library", file=False)
    importing.add_argument("paths", type=Path, metavar="PATH", nargs="+")
    bestiary = command("bestiary", "cli.bestiary:bestiary", "list stat blocks", file=False, json=True)
    bestiary.add_argument("query", metavar="QUERY", nargs="?", default="")
    system_option(bestiary)
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version, and exit")
    return parser, list(commands.choices)


def _arguments(words: list[str]) -> Namespace:
    parser, commands = _parser()
    is_command = bool(words) and (words[0] in commands or words[0].startswith("-"))
    return parser.parse_args(words if is_command else ["play", *words])


def main(argv: Sequence[str] | None = None) -> int:
    # Starting makes many objects that never die, and little garbage.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = _arguments(list(sys.argv[1:] if argv is None else argv))
    module, _, function = arguments.handler.partition(":")
    try:
        getattr(import_module(f"fracas.app.{module}"), function)(arguments)
        sys.stdout.flush()
        gc.freeze()  # Nor need they be swept up on the way out.
    except Damaged as damage:
        print(f"{damage}\n`fracas recover` copies what can still be read to a new file.", file=sys.stderr)
        return 1
    except Problem as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        # Whoever was reading has gone; keep Python from trying to tell them again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
