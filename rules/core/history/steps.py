"""Every step of a fight, abandoned ones too, and the cursor that undo and redo move over them."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve, field

from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.events import Corrected, Event, RoundBegan
from fracas.rules.core.questions import RecordedRoll
from fracas.rules.core.state import State

E = TypeVar("E", bound=Event)

# Seeking costs at most this many steps of `apply`, and memory holds one state for as many.
_CHECKPOINT_EVERY = 32
# The log and the replay ask for neighbouring states, so the latest few are kept as well.
_RECENT = 256


class Unplayable(Problem):
    """Steps that cannot have happened, which only a damaged save can hold."""


@frozen(slots=False)
class Step:
    """One command and its events. Step 0 is the empty fight, and is never stored.

    A step that rewrites the past stands `instead_of` the one at which the fight was: undo returns there.
    """

    number: int
    parent: int
    command: str
    events: tuple[Event, ...]
    dice: tuple[RecordedRoll, ...] = ()
    instead_of: int | None = None

    @classmethod
    def unread(cls, number: int, parent: int, read: Callable[[], "Step"]) -> "Step":
        """A step that knows its place, and reads the rest of itself when that is first wanted."""
        step = object.__new__(cls)
        vars(step).update(number=number, parent=parent, read=read)
        return step

    if not TYPE_CHECKING:  # It would make any name an attribute to mypy.

        def __getattr__(self, name: str) -> object:
            if "read" in vars(self):
                vars(self).update(vars(vars(self)["read"]()))
                del vars(self)["read"]
            return object.__getattribute__(self, name)

    @property
    def verb(self) -> str:
        """The first word of the command."""
        return self.command.partition(" ")[0]

    @property
    def undone(self) -> int:
        return self.parent if self.instead_of is None else self.instead_of

    def placed(self, number: int, parent: int, instead_of: int | None = None) -> "Step":
        """Return the same command and events at another place in a history."""
        return Step(number, parent, self.command, self.events, self.dice, instead_of)

    def apply(self, state: State) -> State:
        try:
            for event in self.events:
                state = event.apply(state)
        except KeyError as unknown:
            raise Unplayable(
                f"Step {self.number} names {unknown}, which the fight does not have."
            ) from None
        return state

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


@frozen
class HistoryChange:
    """A change of history that is decided, and not yet made. Redo leads from `cursor` towards `tip`."""

    cursor: int
    tip: int
    steps: tuple[Step, ...] = ()
    # The `position` of the history when this was planned, if it may be made later.
    planned_at: tuple[int, int] | None = field(default=None, kw_only=True)

    @classmethod
    def adding(cls, *steps: Step) -> "HistoryChange":
        return cls(steps[-1].number, steps[-1].number, steps)


class History:
    def __init__(self, beginning: State) -> None:
        self.steps: dict[int, Step] = {}
        self.cursor = self.tip = 0
        self.line: list[Step] = []
        self.state = beginning
        self._checkpoints = {0: beginning}
        self._recent: dict[int, State] = {}

    @property
    def beginning(self) -> State:
        return self._checkpoints[0]

    @property
    def next_number(self) -> int:
        return len(self.steps) + 1

    @property
    def position(self) -> tuple[int, int]:
        """The cursor and the number of steps, which together change with every move."""
        return self.cursor, len(self.steps)

    def require_current(self, move: HistoryChange) -> None:
        """Refuse a move that was planned on a fight that has since changed."""
        if move.planned_at not in (None, self.position):
            raise Refused("The fight has changed since that was planned, so it was not applied.")

    def resume(self, steps: list[Step], state: State) -> None:
        """Takes in the first steps of a save, with the state after the last of them."""
        self.steps.update((step.number, step) for step in steps)
        self._checkpoints[steps[-1].number] = state

    def line_to(self, number: int) -> list[Step]:
        """The steps that are in effect once that one is, in order."""
        return list(self._back_from(number))[::-1]

    def state_after(self, number: int) -> State:
        since: list[Step] = []
        while (state := self._recent.get(number) or self._checkpoints.get(number)) is None:
            since.append(self.steps[number])
            number = since[-1].parent
        if len(self._recent) > _RECENT:
            self._recent.clear()
        for distance, step in enumerate(reversed(since), 1):
            state = step.apply(state)
            if distance % _CHECKPOINT_EVERY == 0:
                self._checkpoints[step.number] = state
            elif len(since) - distance < _CHECKPOINT_EVERY:
                self._recent[step.number] = state
        return state

    def along(self, line: list[Step]) -> Iterator[tuple[Step, State]]:
        """Each step of a line, with the state after it. Any of those is then quick to come back to."""
        state = self.beginning
        for depth, step in enumerate(line, 1):
            state = step.apply(state)
            if depth % _CHECKPOINT_EVERY == 0:
                self._checkpoints[step.number] = state
            yield step, state

    def undoable(self, number: int) -> Iterator[Step]:
        """The steps that undo would take back from there, one after another."""
        while number:
            yield (step := self.steps[number])
            number = step.undone

    def branches(self) -> list[list[Step]]:
        """Each line that is not in effect, from where it leaves the present one. The latest comes first."""
        steps, present = self.steps.values(), {step.number for step in self.line}
        # A step that only waited for a late choice is no branch of its own.
        chosen = {each.instead_of for each in steps if each.instead_of and not each.all(Corrected)}
        tips = self.steps.keys() - {step.parent for step in steps} - present - chosen
        return [
            list(takewhile(lambda step: step.number not in present, self._back_from(tip)))[::-1]
            for tip in sorted(tips, reverse=True)
        ]

    def fork(self, depth: int) -> "History":
        """A history of its own, with the first steps of the present line."""
        steps = (
            evolve(step, number=at + 1, parent=at, instead_of=None)
            for at, step in enumerate(self.line[:depth])
        )
        fork = History(self.beginning)
        fork.make(HistoryChange(depth, depth, tuple(steps)))
        return fork

    @property
    def setup(self) -> int:
        """How many steps came before the fight started."""
        return next(
            (at for at, step in enumerate(self.line) if step.all(RoundBegan)), len(self.line)
        )

    def make(self, move: HistoryChange) -> None:
        self.require_current(move)
        self.steps.update((step.number, step) for step in move.steps)
        if max(move.cursor, move.tip) > len(self.steps):
            raise Unplayable(
                f"It stands at step {max(move.cursor, move.tip)}, which it does not hold."
            )
        self.state = self.state_after(move.cursor)
        if move.cursor and self.steps[move.cursor].parent == self.cursor:
            self.line.append(self.steps[move.cursor])
        else:
            self.line = self.line_to(move.cursor)
        self.cursor, self.tip = move.cursor, move.tip

    def _back_from(self, number: int) -> Iterator[Step]:
        while number:
            yield (step := self.steps[number])
            number = step.parent
