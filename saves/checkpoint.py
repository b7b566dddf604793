"""The state after a recent step, kept at the end of a save so that the steps before it need not be read at launch.

It is only a short cut. If it or those steps have been edited or damaged, it is ignored and every step is read.
"""

import re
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
from fracas.rules.core.geometry.board import SIGNS
from fracas.rules.core.geometry.cells import cell_name
from fracas.rules.core.history.steps import History, Step, Unplayable
from fracas.rules.core.state import State
from fracas.rules.core.system import System
from fracas.saves.format import STEP_HEADER, event_table, read_event, read_step

CHECKPOINT_HEADER = "\n[checkpoint]\n"
# It stays this many steps behind, or up to twice as many, so that the log and undo seldom reach past it.
LAG = 64


@frozen
class Checkpoint:
    step: int = 0
    text: str = ""

    def kept_up(self, history: History, steps_text: bytes | bytearray) -> "Checkpoint":
        """Itself for as long as it is a little way back on the present line, and then a new one."""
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
        body = tomli_w.dumps({"checkpoint": table}, indent=2).removeprefix(
            CHECKPOINT_HEADER.lstrip()
        )
        covered = steps_text[: steps_text.rindex(f"{STEP_HEADER}{step + 1}]".encode())]
        return Checkpoint(step, f"{CHECKPOINT_HEADER}sum = {_sum(history, covered, body)}\n{body}")


def _sum(history: History, steps_text: bytes | bytearray, body: str) -> int:
    return crc32(f"{history.beginning.settings!r}{body}".encode(), crc32(steps_text))


def _marks_and_map(state: State) -> Iterator[Event]:
    """What no table can hold as it is."""
    for (name, who), mark in state.marks.items():
        yield Marked(name, mark.span, who, mark.count, mark.words)
    if board := state.board:
        yield Mapped(board.width, board.height, board.hex)
        for kind in (each for each in SIGNS if each in board.terrain):
            for level in sorted(set(board.levels.values())) or [1] if kind == "high" else [1]:
                cells = (
                    cell
                    for cell in sorted(board.of(kind))
                    if kind != "high" or board.levels[cell] == level
                )
                yield Painted(kind, tuple(map(cell_name, cells)), level)


def take_up(system: System, history: History, steps_text: str, text: str) -> tuple[Checkpoint, str]:
    """Gives the history the steps that the checkpoint vouches for, unread. It returns the text of the others."""
    with suppress(ValueError, KeyError, TypeError, RecursionError, Refused):
        table = tomli.loads(text)["checkpoint"]
        cut = steps_text.rindex(f"{STEP_HEADER}{table['step'] + 1}]")
        _, _, body = text.removeprefix(CHECKPOINT_HEADER).partition("\n")
        if table["sum"] == _sum(history, steps_text[:cut].encode(), body):
            state = _state(system, table)
            history.resume(_unread(steps_text[:cut], system.sheet), state)
            return Checkpoint(table["step"], text), steps_text[cut:]
    return Checkpoint(), steps_text


def _state(system: System, table: dict[str, Any]) -> State:
    state: State = fields.read(State, table["state"], sheet=system.sheet, stored=True)
    state = state.but(settings=fields.read(system.settings, state.settings, stored=True))
    for each in table["events"]:
        state = read_event(each, system.sheet).apply(state)
    return state


def _unread(text: str, sheet: type) -> list[Step]:
    starts = list(re.finditer(r"\n\[steps\.(\d+)\]\nparent = (\d+)\n", text))
    ends = [*(each.start() for each in starts[1:]), len(text)]

    def read(start: re.Match[str], end: int) -> Step:
        try:
            return read_step(
                int(start[1]), tomli.loads(text[start.start() : end])["steps"][start[1]], sheet
            )
        except Refused as bad:
            raise Unplayable(f"Step {start[1]}: {bad}") from None

    return [
        Step.unread(int(start[1]), int(start[2]), partial(read, start, end))
        for start, end in zip(starts, ends, strict=True)
    ]
