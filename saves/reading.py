"""Opening a save. A reader takes no lock, and closes the file at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

import tomli  # It is `tomllib` compiled, and reads a long fight three times as fast.
from attrs import frozen

from fracas.rules.core import fields, limits
from fracas.rules.core.errors import Refused
from fracas.rules.core.history import History, Move, Step, Unplayable
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.rules.systems import system_named
from fracas.saves.errors import Damaged, NotAFight, SaveError
from fracas.saves.format import STEP_HEADER, VERSION, Head, read_step


@frozen
class Saved:
    """`text` is that of the steps, kept so that they need not be serialised again."""

    id: str
    system: System
    history: History
    text: str = ""


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(path, f"{error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise Damaged(path, f"Byte {error.start} is not UTF-8 text.") from None
    except (ValueError, RecursionError, Refused, Unplayable) as error:
        raise Damaged(path, str(error).rstrip(".") + ".") from None


def load(path: Path, earlier: Saved | None = None) -> Saved:
    """Given what the same file held `earlier`, it reads only the head and the steps that are new."""
    with _explained(path):
        if path.stat().st_size > limits.FILE_BYTES:
            raise SaveError(path, f"A save has at most {limits.FILE_BYTES:,} bytes.")
        before, header, after = path.read_text(encoding="utf-8-sig").partition(STEP_HEADER)
        text = header + after
        if not (earlier and earlier.text and text.startswith(earlier.text)):
            earlier = None
        document = tomli.loads(before + text[len(earlier.text) if earlier else 0 :])
        tables = document.pop("steps", {})
        head = read_document_head(path, document)
        system = system_of(path, head.system)
        known = list(earlier.history.steps.values()) if earlier else []
        if not isinstance(tables, dict) or len(known) + len(tables) != head.length:
            raise Refused(f"It should hold {head.length} steps, and does not. It may have been cut short.")
        fresh = [_step(number, tables.get(str(number)), system) for number in range(len(known) + 1, head.length + 1)]
        history = earlier.history if earlier else History(beginning(head, system))
        history.make(Move(head.cursor, head.tip, tuple(fresh)))
    is_as_written = "steps" not in tomli.loads(before) and text.endswith(f"{head.length}.end]\n")
    return Saved(head.id, system, history, text if is_as_written else "")


def read_head(path: Path) -> Head:
    """Enough to list a fight, however long it is."""
    with _explained(path), path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = takewhile(lambda line: not line.startswith(STEP_HEADER.strip()), file)
        return read_document_head(path, tomli.loads("".join(lines)))


def beginning(head: Head, system: System) -> State:
    return State(fields.read(system.settings, head.settings))


def read_document_head(path: Path, document: dict[str, Any]) -> Head:
    version = document.get("format")
    if not isinstance(version, int):
        raise NotAFight(path, "This is not a Fracas fight: it has no format version.")
    if version > VERSION:
        raise SaveError(
            path, f"A newer Fracas wrote this (format {version}; this one reads {VERSION}). Upgrade Fracas."
        )
    return fields.read(Head, document)


def system_of(path: Path, name: str) -> System:
    try:
        return system_named(name)
    except Refused as unknown:
        raise SaveError(path, str(unknown)) from None


def _step(number: int, table: object, system: System) -> Step:
    try:
        return read_step(number, table, system.sheet)
    except Refused as bad:
        raise Refused(f"Step {number}: {bad}") from None
