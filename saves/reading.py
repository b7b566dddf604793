"""Opening a save. A reader takes no lock, and closes the file at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

import tomli
from attrs import Factory

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.history.steps import History, HistoryChange, Step, Unplayable
from fracas.rules.core.state import State
from fracas.rules.core.system import System, Upgrade
from fracas.rules.systems import system_as_saved
from fracas.saves.auditing import audit
from fracas.saves.checkpoint import CHECKPOINT_HEADER, Checkpoint, take_up
from fracas.saves.disk import patiently
from fracas.saves.errors import Damaged, NotAFight, SaveError
from fracas.saves.format import STEP_HEADER, VERSION, Head, read_step
from fracas.saves.upgrades import pending_upgrades, require_known


@frozen
class Saved:
    """A fight as it was read. `text` is that of its steps, which need not be serialised again."""

    id: str
    system: System
    history: History
    text: str = ""
    checkpoint: Checkpoint = Factory(Checkpoint)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong in reading into a SaveError that names the file."""
    try:
        yield
    except OSError as error:
        raise SaveError(path, f"{error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise Damaged(path, f"Byte {error.start} is not UTF-8 text.") from None
    except (ValueError, RecursionError, Refused, Unplayable) as error:
        raise Damaged(path, str(error).rstrip(".") + ".") from None


def load(path: Path) -> Saved:
    """Read a fight. No rule is run and no library read: the events alone give the state."""
    with _explained(path):
        if patiently(path.stat).st_size > limits.FILE_BYTES:
            raise SaveError(path, f"A save has at most {limits.FILE_BYTES:,} bytes.")
        text = patiently(lambda: path.read_text(encoding="utf-8-sig"))
        text, checkpoint_text = _split_at(text, CHECKPOINT_HEADER)
        head_text, steps_text = _split_at(text, STEP_HEADER)
        document = tomli.loads(head_text)
        # An editor may have laid the steps out in another way, so that they are not where we cut.
        is_rearranged = document.pop("steps", None) is not None
        head = read_document_head(path, document)
        system = system_of(path, head)
        upgrades = pending_upgrades(head, system)
        if upgrades or is_rearranged:
            return _load_whole(path, tomli.loads(text), system, upgrades)
        return _load_as_written(head, system, head_text, steps_text, checkpoint_text)


def _load_whole(
    path: Path, document: dict[str, Any], system: System, upgrades: list[Upgrade]
) -> Saved:
    """Read every step of a save whose text cannot be kept, so that it is written anew."""
    apply_upgrades(document, upgrades)
    tables = document.pop("steps")
    head = read_document_head(path, document)
    history = History(beginning(head, system))
    _add_steps(system, history, head, tables)
    return Saved(head.id, system, history)


def _load_as_written(
    head: Head, system: System, head_text: str, steps_text: str, checkpoint_text: str
) -> Saved:
    """Read the steps that follow the checkpoint, and keep the text of all."""
    history = History(beginning(head, system))
    checkpoint, later_text = take_up(system, history, steps_text, checkpoint_text)
    try:
        tables = tomli.loads(head_text + later_text).get("steps", {})
    except ValueError:
        tomli.loads(head_text + steps_text)  # It fails too, and names the line as the file has it.
        raise
    _add_steps(system, history, head, tables)
    if steps_text.endswith(f"{head.length}.end]\n"):
        return Saved(head.id, system, history, steps_text, checkpoint)
    return Saved(head.id, system, history)


def apply_upgrades(document: dict[str, Any], upgrades: list[Upgrade]) -> None:
    """Upgrade a save's plain data in place. Data that an upgrade trips over is damaged."""
    document.setdefault("steps", {})
    for upgrade in upgrades:
        try:
            upgrade(document)
        except (KeyError, TypeError, AttributeError) as error:
            raise Refused(f"It cannot be upgraded: {error}") from None


def _add_steps(system: System, history: History, head: Head, tables: object) -> None:
    """Give the history the steps that it lacks, and move it to where the head says."""
    first = history.next_number
    if not isinstance(tables, dict) or first + len(tables) != head.length + 1:
        raise Refused(
            f"It should hold {head.length} steps, and does not. It may have been cut short."
        )
    numbers = range(first, head.length + 1)
    steps = [_step(number, tables.get(str(number)), system) for number in numbers]
    history.make(HistoryChange(head.cursor, head.tip, tuple(steps)))
    audit(system, history, [step for step in history.line if step.number >= first])


def _split_at(text: str, header: str) -> tuple[str, str]:
    """Return the text before the header, and the text from the header on."""
    before, found, after = text.partition(header)
    return before, found + after


def read_head(path: Path) -> Head:
    """Return the head of a save, without reading its steps."""
    open_it = partial(path.open, encoding="utf-8-sig", errors="replace")
    with _explained(path), patiently(open_it) as file:
        lines = takewhile(lambda line: not line.startswith(STEP_HEADER.strip()), file)
        return read_document_head(path, tomli.loads("".join(lines)))


def beginning(head: Head, system: System) -> State:
    """Return the state before a save's first step."""
    return State(fields.read(system.settings, head.settings, stored=True))


def read_document_head(path: Path, document: dict[str, Any]) -> Head:
    """Read a save's head. The versions come first, since a later Fracas may have added keys."""
    version = document.get("format")
    if not isinstance(version, int):
        raise NotAFight(path, "This is not a Fracas fight: it has no format version.")
    require_known(path, "format", version, VERSION)
    head = fields.read(Head, document, stored=True)
    if min(head.cursor, head.tip, head.length) < 0:
        raise Refused("Its steps are counted from 0, and one of the counts is below that.")
    return head


def system_of(path: Path, head: Head) -> System:
    """Return the system of a save, unless the save is from a later version of it."""
    try:
        system = system_as_saved(head.system, head.game)
    except BadField as bad:
        raise Damaged(path, f"Its copy of its game cannot be read: {bad}") from None
    except Refused as unknown:
        raise SaveError(path, f"{unknown} If a newer Fracas wrote this, upgrade.") from None
    require_known(path, f"{system.name} rules", head.rules, system.version)
    return system


def _step(number: int, table: object, system: System) -> Step:
    try:
        return read_step(number, table, system.sheet)
    except Refused as bad:
        raise Refused(f"Step {number}: {bad}") from None
