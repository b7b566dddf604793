"""The `fracas` command: it runs a subcommand, and turns whatever stops it into one line."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from fracas.app.arguments import parse_arguments
from fracas.app.playing.collector import collect_rarely, ignore_what_exists
from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.basics.words import printable
from fracas.saves.errors import Damaged


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand, and return the exit status."""
    collect_rarely()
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
    ignore_what_exists()  # Sweeping up on the way out would only take time.
    return 0


def _dispatch(words: list[str]) -> None:
    try:
        arguments = parse_arguments(words)
        arguments.handler(arguments)
    finally:
        sys.stdout.flush()


def _prepare_streams() -> None:
    """Make the output UTF-8, and put an empty stream in place of any that is closed."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115 - It stays open.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _discard_output() -> None:
    """Keep Python from trying again, as it exits, to write what could not be written."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1
