"""The subcommands of `fracas`, and the arguments that each takes."""

import stat
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fracas.app import handlers
from fracas.app.home.folders import with_home
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable
from fracas.rules.systems import system_ids


def parse_arguments(words: list[str]) -> Namespace:
    """Return the arguments, whose `handler` runs the subcommand. With none named, it is `play`."""
    parser = ArgumentParser(
        prog="fracas",
        usage="fracas [FILE]\n       fracas COMMAND ...",
        description=(
            "A combat tracker for Game Masters. "
            "Alone, it opens the start screen; with a FILE, that fight."
        ),
    )
    commands = _Subcommands(parser)
    _add_playing(commands)
    _add_looking_back(commands)
    _add_for_players(commands)
    _add_chances(commands)
    _add_library(commands)
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version, and exit")
    if words and (words[0] in commands.names or words[0].startswith("-")):
        return parser.parse_args(words)
    return parser.parse_args(["play", *words])


class _Subcommands:
    """Adds subcommands to a parser, with the arguments that most of them share."""

    def __init__(self, parser: ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(title="commands", metavar="COMMAND", prog="fracas")
        self.names: list[str] = []

    def add(
        self,
        name: str,
        handler: Callable[[Namespace], None],
        about: str,
        *,
        file: bool = True,
        json: bool = False,
    ) -> ArgumentParser:
        """Add a subcommand and return its parser. It may take a FILE, and `--json`."""
        self.names.append(name)
        command = self._parsers.add_parser(name, help=about, description=about)
        command.set_defaults(handler=handler)
        if file:
            command.add_argument("file", type=_path, metavar="FILE")
        if json:
            command.add_argument("--json", action="store_true", help="print JSON")
        return command


def _add_playing(commands: _Subcommands) -> None:
    play = commands.add("play", handlers.play, "play a fight, or a prepared encounter", file=False)
    play.add_argument("file", type=_path, metavar="FILE", nargs="?")

    run = commands.add(
        "run", handlers.run, "apply commands from standard input, one a line", json=True
    )
    _add_system_option(run)
    run.add_argument("--seed", type=int, metavar="N", help="make the dice repeatable")


def _add_looking_back(commands: _Subcommands) -> None:
    show = commands.add("show", handlers.show, "print the state of a fight", json=True)
    show.add_argument("--at", type=int, metavar="STEP", help="after that step")
    _add_players_option(show)

    commands.add("replay", handlers.replay, "watch a fight again, without changing it")

    export = commands.add("export", handlers.export, "print a fight as a report")
    export.add_argument("--format", choices=["md", "html"], required=True, type=str.lower)
    _add_players_option(export)

    commands.add(
        "branches", handlers.branches, "list the branches that undo and corrections have left"
    )
    commands.add(
        "recover",
        handlers.recover,
        "copy what can be read of a damaged save to a new file beside it",
    )


def _add_for_players(commands: _Subcommands) -> None:
    view = commands.add("view", handlers.view, "follow a fight on the players' screen", file=False)
    serve = commands.add("serve", handlers.serve, "serve the players' page to browsers", file=False)
    for command in (view, serve):
        about = "whichever fight is being played, unless given"
        command.add_argument("file", type=_path, metavar="FILE", nargs="?", help=about)
    serve.add_argument("--port", type=_port, metavar="N", help="8427, unless given; 0 picks one")
    serve.add_argument(
        "--host", metavar="ADDRESS", help="0.0.0.0 for the local network; else this machine only"
    )
    serve.add_argument("--renew", action="store_true", help="change the secret in the address")


def _add_chances(commands: _Subcommands) -> None:
    odds = commands.add(
        "odds", handlers.odds, "give the exact odds of a command, changing nothing", json=True
    )
    odds.add_argument("command", type=_text, metavar="COMMAND", nargs="+")

    sim = commands.add(
        "sim", handlers.sim, "play a fight out many times, changing nothing", json=True
    )
    sim.add_argument("--runs", type=int, default=1000, metavar="N")
    sim.add_argument("--seed", type=int, metavar="N", help="make the result repeatable")
    sim.add_argument(
        "--tactics",
        type=_text,
        action="append",
        default=[],
        metavar="SIDE=NAME",
        help="careful, trading or ruthless",
    )
    sim.add_argument("--unused", action="store_true", help="list all that the tactics leave unused")
    sim.add_argument(
        "--cores", type=int, choices=range(1, 257), metavar="N", help="all, unless given"
    )
    sim.add_argument(
        "--replay", type=int, metavar="RUN", help="watch that run of that seed instead"
    )


def _add_library(commands: _Subcommands) -> None:
    check = commands.add(
        "check", handlers.check, "validate a save, a content file or a folder of them", file=False
    )
    check.add_argument("path", type=_path, metavar="PATH")

    importing = commands.add(
        "import",
        handlers.import_files,
        "add files, folders, zips or URLs to the library",
        file=False,
    )
    importing.add_argument("paths", metavar="PATH", nargs="+", help="a path, or a URL to download")
    _add_system_option(importing)

    bestiary = commands.add(
        "bestiary", handlers.bestiary, "list stat blocks", file=False, json=True
    )
    bestiary.add_argument("query", type=_text, metavar="QUERY", nargs="?", default="")
    bestiary.add_argument(
        "--readings", action="store_true", help="each feature's grade, text and reading"
    )
    _add_system_option(bestiary)


def _add_system_option(command: ArgumentParser) -> None:
    option = command.add_argument("--system", metavar="ID", help="the rule system: %(ids)s")
    vars(option)["ids"] = _SystemIds()  # Argparse fills the help in from the option's attributes.


def _add_players_option(command: ArgumentParser) -> None:
    command.add_argument("--players", action="store_true", help="only what the players may see")


class _SystemIds:
    """The id of every system, which is looked up only when the help is printed."""

    def __str__(self) -> str:
        return ", ".join(system_ids())


class _Version(Action):
    """Prints the version, which it looks up only when asked."""

    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # It is slow to import.

        print(f"fracas {version('fracas')}")
        parser.exit()


def _path(text: str) -> Path:
    """Return an argument as a path. Raises OSError or Refused if no file could be there."""
    path = with_home(text)
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if stat.S_ISCHR(mode) or stat.S_ISBLK(mode):
            raise Refused(printable(f"{path}: This is a device, not a file."))
    return path


def _port(text: str) -> int:
    """Return an argument as a port's number, or raise Refused."""
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise Refused(printable(f"A port is a number from 0 to 65535, and “{text}” is not."))
    return int(text)


def _text(argument: str) -> str:
    """Return an argument with any bytes that the locale could not read taken as UTF-8."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
