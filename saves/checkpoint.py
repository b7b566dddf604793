"""The state after a recent step, kept at the end of a save so that it opens quickly.

The steps before it need not be read at launch. It is only a short cut: if it or those steps have
been edited or damaged, it is ignored and every step is read.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any
from zlib import crc32

import tomli
import tomli_w

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.events import Event, Mapped, Marked, Painted
from fracas.rules.core.geometry.board import SIGNS, Board, Terrain
from fracas.rules.core.geometry.cells import cell_name
from fracas.rules.core.history.steps import History, Step, Unplayable
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.saves.format import STEP_HEADER, event_table, read_event, read_step

CHECKPOINT_HEADER = "\n[checkpoint]\n"
# It stays this many steps behind, or up to twice as many, so the log and undo seldom reach past it.
LAG = 64
_STEP_START = re.compile(r"\n\[steps\.(\d+)\]\nparent = (\d+)\n")


@frozen
class Checkpoint:
    """The text of a checkpoint, and the number of the step whose state it holds."""

    step: int = 0
    text: str = ""

    def kept_up(self, history: History, step_texts: list[bytes]) -> "Checkpoint":
        """Return this one while it is a little way back on the present line, else a new one."""
        recent = history.line[-2 * LAG :]
        if len(recent) < 2 * LAG or any(step.number == self.step for step in recent):
            return self
        step = recent[LAG].number
        state = history.state_after(step)
        table = {
            "step": step,
            "events": [event_table(each) for each in _marks_and_map(state)],
            "state": fields.write(state.but(marks={}, board=None)),
        }
        text = tomli_w.dumps({"checkpoint": table}, indent=2)
        body = text.removeprefix(CHECKPOINT_HEADER.lstrip())
        steps_text = b"".join(step_texts)
        cut = steps_text.rindex(f"{STEP_HEADER}{step + 1}]".encode())
        checksum = _checksum(history, memoryview(steps_text)[:cut], body)
        return Checkpoint(step, f"{CHECKPOINT_HEADER}sum = {checksum}\n{body}")


def _checksum(history: History, steps_text: bytes | memoryview, body: str) -> int:
    return crc32(f"{history.beginning.settings!r}{body}".encode(), crc32(steps_text))


def _marks_and_map(state: State) -> Iterator[Event]:
    """Yield events that rebuild the marks and the map, which no table can hold as they are."""
    for (name, who), mark in state.marks.items():
        yield Marked(name, mark.span, who, mark.count, mark.words)
    board = state.board
    if board is None:
        return
    yield Mapped(board.width, board.height, board.hex)
    for kind in SIGNS:
        if kind in board.terrain:
            yield from _paintings(board, kind)


def _paintings(board: Board, kind: Terrain) -> Iterator[Painted]:
    """Yield the events that paint one kind of terrain. High ground takes one for each level."""
    cells = sorted(board.of(kind))
    if kind != "high" or not cells:
        yield Painted(kind, tuple(map(cell_name, cells)), 1)
        return
    names_by_level = defaultdict(list)
    for cell in cells:
        names_by_level[board.levels[cell]].append(cell_name(cell))
    for level, names in sorted(names_by_level.items()):
        yield Painted(kind, tuple(names), level)


def take_up(system: System, history: History, steps_text: str, text: str) -> tuple[Checkpoint, str]:
    """Give the history the steps that the checkpoint vouches for, without parsing them.

    Return the checkpoint, which is empty if it cannot be trusted, and the text of the other steps.
    """
    with suppress(ValueError, KeyError, TypeError, RecursionError, Refused):
        table = tomli.loads(text)["checkpoint"]
        cut = steps_text.rindex(f"{STEP_HEADER}{table['step'] + 1}]")
        _, _, body = text.removeprefix(CHECKPOINT_HEADER).partition("\n")
        if table["sum"] == _checksum(history, steps_text[:cut].encode(), body):
            state = _state(system, table)
            history.resume(_unread_steps(steps_text[:cut], system.sheet), state)
            return Checkpoint(table["step"], text), steps_text[cut:]
    return Checkpoint(), steps_text


def _state(system: System, table: dict[str, Any]) -> State:
    state: State = fields.read(State, table["state"], sheet=system.sheet, stored=True)
    state = state.but(settings=fields.read(system.settings, state.settings, stored=True))
    for each in table["events"]:
        state = read_event(each, system.sheet).apply(state)
    return state


def _unread_steps(text: str, sheet: type) -> list[Step]:
    starts = list(_STEP_START.finditer(text))
    ends = [each.start() for each in starts[1:]]
    ends.append(len(text))

    def read(number: int, start: int, end: int) -> Step:
        table = tomli.loads(text[start:end])["steps"][str(number)]
        try:
            return read_step(number, table, sheet)
        except Refused as bad:
            raise Unplayable(f"Step {number}: {bad}") from None

    steps = []
    for found, end in zip(starts, ends, strict=True):
        number = int(found[1])
        parent = int(found[2])
        steps.append(Step.unread(number, parent, partial(read, number, found.start(), end)))
    return steps
