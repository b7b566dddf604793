"""The `fracas` command. Each subcommand imports only what it needs: none of the headless ones loads Textual."""

import gc
import io
import os
import stat
import sys
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from fracas.app.home.folders import with_home
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import printable
from fracas.rules.systems import SYSTEMS
from fracas.saves.errors import Damaged


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # It is slow to import.

        print(f"fracas {version('fracas')}")
        parser.exit()


def _path(text: str) -> Path:
    """Returns an argument as a path. Raises OSError or Refused if no file could be there."""
    path = with_home(text)
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if stat.S_ISCHR(mode) or stat.S_ISBLK(mode):
            raise Refused(printable(f"{path}: This is a device, not a file."))
    return path


def _text(argument: str) -> str:
    """Returns an argument with any bytes that the locale could not read taken as UTF-8."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _parser() -> tuple[ArgumentParser, Sequence[str]]:
    parser = ArgumentParser(
        prog="fracas",
        usage="fracas [FILE]\n       fracas COMMAND ...",
        description="A combat tracker for Game Masters. Alone, it opens the start screen; with a FILE, that fight.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="fracas")

    def command(
        name: str, handler: str, about: str, *, file: bool = True, json: bool = False
    ) -> ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(handler=handler)
        if file:
            added.add_argument("file", type=_path, metavar="FILE")
        if json:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    def system_option(to: ArgumentParser) -> None:
        to.add_argument("--system", metavar="ID", help=f"the rule system: {', '.join(SYSTEMS)}")

    def players_option(to: ArgumentParser) -> None:
        to.add_argument("--players", action="store_true", help="only what the players may see")

    play = command("play", "tui.launch:play", "play a fight, or a prepared encounter", file=False)
    play.add_argument("file", type=_path, metavar="FILE", nargs="?")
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
    command(
        "branches", "cli.saves:branches", "list the branches that undo and corrections have left"
    )
    command(
        "recover",
        "cli.saves:recover",
        "copy what can be read of a damaged save to a new file beside it",
    )
    odds = command(
        "odds", "cli.chances:odds", "give the exact odds of a command, changing nothing", json=True
    )
    odds.add_argument("command", type=_text, metavar="COMMAND", nargs="+")
    sim = command(
        "sim", "cli.chances:sim", "play a fight out many times, changing nothing", json=True
    )
    sim.add_argument("--runs", type=int, default=1000, metavar="N")
    sim.add_argument("--seed", type=int, metavar="N", help="make the result repeatable")
    sim.add_argument(
        "--tactics",
        type=_text,
        action="append",
        default=[],
        metavar="SIDE=NAME",
        help="careful, or trading",
    )
    sim.add_argument(
        "--cores", type=int, choices=range(1, 257), metavar="N", help="all, unless given"
    )
    sim.add_argument(
        "--replay", type=int, metavar="RUN", help="watch that run of that seed instead"
    )
    check = command(
        "check",
        "cli.check:check",
        "validate a save, a content file or a folder of them",
        file=False,
    )
    check.add_argument("path", type=_path, metavar="PATH")
    importing = command(
        "import", "cli.importing:run", "add files, folders or zips to the library", file=False
    )
    importing.add_argument("paths", type=with_home, metavar="PATH", nargs="+")
    bestiary = command(
        "bestiary", "cli.bestiary:bestiary", "list stat blocks", file=False, json=True
    )
    bestiary.add_argument("query", type=_text, metavar="QUERY", nargs="?", default="")
    system_option(bestiary)
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version, and exit")
    return parser, list(commands.choices)


def _arguments(words: list[str]) -> Namespace:
    parser, commands = _parser()
    is_command = bool(words) and (words[0] in commands or words[0].startswith("-"))
    return parser.parse_args(words if is_command else ["play", *words])


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a subcommand, and returns the exit status."""
    # Starting makes many objects that never die, and little garbage.
    gc.set_threshold(200_000)
    _prepare_streams()
    try:
        _dispatch(list(sys.argv[1:] if argv is None else argv))
    except Damaged as damage:
        return _fail(f"{damage}\n`fracas recover` copies what can still be read to a new file.")
    except Problem as error:
        return _fail(str(error))
    except BrokenPipeError:
        _discard_output()  # Whoever was reading has gone.
        return 1
    except OSError as error:
        _discard_output()
        subject = error.filename or "The output cannot be written"
        return _fail(printable(f"{subject}: {error.strerror or error}."))
    except KeyboardInterrupt:
        return 130
    gc.freeze()  # Nor need they be swept up on the way out.
    return 0


def _dispatch(words: list[str]) -> None:
    try:
        arguments = _arguments(words)
        module, _, function = arguments.handler.partition(":")
        getattr(import_module(f"fracas.app.{module}"), function)(arguments)
    finally:
        sys.stdout.flush()


def _prepare_streams() -> None:
    """Makes the output UTF-8, and puts an empty stream in place of any that is closed."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115 - It stays open.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _discard_output() -> None:
    """Keeps Python from trying again, as it exits, to write what could not be written."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1
