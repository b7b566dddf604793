"""Opening a save. A reader takes no lock, and closes the file at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

import tomli
from attrs import Factory

from fracas.rules.core import fields, limits
from fracas.rules.core.errors import Refused
from fracas.rules.core.events import EffectBegan, Joined, Restatted
from fracas.rules.core.frozen import frozen
from fracas.rules.core.history import History, Move, Step, Unplayable
from fracas.rules.core.narration import Narrator
from fracas.rules.core.state import Id, State
from fracas.rules.core.system import System
from fracas.rules.systems import system_named
from fracas.saves.checkpoint import CHECKPOINT_HEADER, Checkpoint, take_up
from fracas.saves.errors import Damaged, NotAFight, SaveError
from fracas.saves.format import STEP_HEADER, VERSION, Head, read_step


@frozen
class Saved:
    """`text` is that of the steps, kept so that they need not be serialised again."""

    id: str
    system: System
    history: History
    text: str = ""
    checkpoint: Checkpoint = Factory(Checkpoint)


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


def load(path: Path) -> Saved:
    with _explained(path):
        if path.stat().st_size > limits.FILE_BYTES:
            raise SaveError(path, f"A save has at most {limits.FILE_BYTES:,} bytes.")
        rest, checkpoint_text = _parted(path.read_text(encoding="utf-8-sig"), CHECKPOINT_HEADER)
        head_text, text = _parted(rest, STEP_HEADER)
        document = tomli.loads(head_text)
        is_as_written = document.pop("steps", None) is None
        head = read_document_head(path, document)
        system = system_of(path, head.system)
        history = History(beginning(head, system))
        kept, unvouched = take_up(system, history, text, checkpoint_text)
        try:
            tables = tomli.loads(head_text + unvouched).get("steps", {})
        except ValueError:
            tomli.loads(rest)  # It fails too, and names the line as it is in the file.
            raise
        if not isinstance(tables, dict) or kept.step + len(tables) != head.length:
            raise Refused(f"It should hold {head.length} steps, and does not. It may have been cut short.")
        fresh = [_step(number, tables.get(str(number)), system) for number in range(kept.step + 1, head.length + 1)]
        history.make(Move(head.cursor, head.tip, tuple(fresh)))
        audit(system, history, [step for step in history.line if step.number > kept.step])
    if is_as_written and text.endswith(f"{head.length}.end]\n"):
        return Saved(head.id, system, history, text, kept)
    return Saved(head.id, system, history)


def _parted(text: str, header: str) -> tuple[str, str]:
    before, found, after = text.partition(header)
    return before, found + after


def audit(system: System, history: History, line: list[Step]) -> None:
    """Tells steps that follow one another, since a garbled name can be good TOML and still name nothing."""
    narrator = Narrator(system, history.state_after(line[0].parent if line else 0))
    for step in line:
        try:
            list(narrator.tell(step.events))
            for event in step.events:
                if isinstance(event, Joined | Restatted | EffectBegan):
                    _look_at(system, narrator.state, event.combatant.id if isinstance(event, Joined) else event.who)
        except (LookupError, ValueError) as unknown:
            raise Unplayable(f"Step {step.number} names {unknown}, which the fight does not have.") from None


def _look_at(system: System, state: State, who: Id) -> None:
    system.gauges(state, state[who])
    system.report(state, state[who])
    for pool in system.pools(state[who].sheet, state.settings):
        state[who].pools[pool]
    for effect in state[who].effects:
        state[effect.source or who]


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
