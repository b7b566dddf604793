"""Reading what can be read of a save that was cut short or damaged. The file itself is never touched."""

import re
from contextlib import suppress
from pathlib import Path

import tomli
from attrs import evolve

from fracas.rules.core import limits
from fracas.rules.core.errors import Refused
from fracas.rules.core.frozen import frozen
from fracas.rules.core.history import History, Move, Step, Unplayable
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.rules.core.words import counted
from fracas.saves.errors import Damaged, NotAFight, SaveError
from fracas.saves.format import Head, read_step
from fracas.saves.reading import Saved, audit, beginning, read_head, system_of

_STEP_START = re.compile(r"^\[steps\.(\d{1,7})\]", re.MULTILINE)
_SYSTEM = re.compile(r'^system = "(\w+)"', re.MULTILINE)
_UNREADABLE = (ValueError, RecursionError, KeyError, TypeError, Refused, Unplayable)


@frozen
class Salvaged:
    saved: Saved
    account: tuple[str, ...]


def can_salvage(path: Path) -> bool:
    with suppress(SaveError):
        return bool(salvage(path))
    return False


def salvage(path: Path) -> Salvaged:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            top, *pieces = _STEP_START.split(file.read(limits.FILE_BYTES))
    except OSError as error:
        raise SaveError(path, f"{error.strerror}.") from None
    head, system, start = _head(path, top)
    history, renumbered = History(start), {0: 0}
    texts = {int(number): f"[steps.{number}]{text}" for number, text in zip(pieces[::2], pieces[1::2], strict=True)}
    for number, text in sorted(texts.items()):
        with suppress(*_UNREADABLE):
            # What follows a step's end may be the start of the next one, garbled.
            whole = "".join(text.partition(f"[steps.{number}.end]")[:2])
            step = read_step(number, tomli.loads(whole)["steps"][str(number)], system.sheet)
            renumbered[number] = _add(system, history, step, renumbered)
    if not history.steps:
        raise SaveError(path, "None of its steps can be read.")
    if head and head.cursor in renumbered:
        history.make(Move(renumbered[head.cursor], renumbered.get(head.tip, renumbered[head.cursor])))
    lost = sorted(set(range(1, (head.length if head else max(texts)) + 1)) - renumbered.keys())
    return Salvaged(Saved("", system, history), _account(history, lost, head))


def _head(path: Path, text: str) -> tuple[Head | None, System, State]:
    with suppress(Damaged, NotAFight, Refused):
        head = read_head(path)
        system = system_of(path, head.system)
        return head, system, beginning(head, system)
    if not (named := _SYSTEM.search(text)):
        raise SaveError(path, "It no longer says which rule system it is for.")
    system = system_of(path, named[1])
    return None, system, State(system.settings())


def _add(system: System, history: History, step: Step, renumbered: dict[int, int]) -> int:
    """A step whose parent is lost is lost too: its numbers would no longer add up."""
    instead_of = None if step.instead_of is None else renumbered.get(step.instead_of)
    step = evolve(step, number=history.next_number, parent=renumbered[step.parent], instead_of=instead_of)
    audit(system, history, [step])
    history.make(Move.adding(step))
    return step.number


def _account(history: History, lost: list[int], head: Head | None) -> tuple[str, ...]:
    state = history.state
    account = [f"{counted(len(history.steps), 'step')} can be read, as far as round {state.round}."]
    if lost:
        span = f"Step {lost[0]}" if len(lost) == 1 else f"{len(lost)} steps, from {lost[0]} to {lost[-1]},"
        account.append(f"{span} cannot be read{', or follow from one that cannot' * (len(lost) > 1)}.")
    if head is None:
        account.append("The head of the file cannot be read, so the settings begin at their defaults.")
    return tuple(account)
