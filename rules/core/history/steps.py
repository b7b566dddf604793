"""Every step of a fight, abandoned ones too, and the cursor that undo and redo move over them."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar

from attrs import field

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

    A step that rewrites the past stands `instead_of` the one at which the fight was, and undo
    returns there.
    """

    number: int
    parent: int
    command: str
    events: tuple[Event, ...]
    dice: tuple[RecordedRoll, ...] = ()
    instead_of: int | None = None

    @classmethod
    def unread(cls, number: int, parent: int, read: Callable[[], "Step"]) -> "Step":
        """Return a step at that place, which calls `read` when the rest of it is first wanted."""
        step = object.__new__(_UnreadStep)  # The constructor would want every field.
        vars(step).update(number=number, parent=parent, _read=read)
        return step

    @property
    def verb(self) -> str:
        """The first word of the command."""
        return self.command.partition(" ")[0]

    @property
    def undone(self) -> int:
        """The number of the step at which the fight stands once this one is undone."""
        return self.parent if self.instead_of is None else self.instead_of

    def placed(self, number: int, parent: int, instead_of: int | None = None) -> "Step":
        """Return the same command and events at another place in a history."""
        return Step(number, parent, self.command, self.events, self.dice, instead_of)

    def apply(self, state: State) -> State:
        """Return the state after this step's events, or raise Unplayable."""
        try:
            for event in self.events:
                state = event.apply(state)
        except KeyError as unknown:
            problem = f"Step {self.number} names {unknown}, which the fight does not have."
            raise Unplayable(problem) from None
        return state

    def all(self, kind: type[E]) -> list[E]:
        """Return this step's events of that kind."""
        return [event for event in self.events if isinstance(event, kind)]


class _UnreadStep(Step):
    """A step of a save that knows its place, and is parsed when more of it is first wanted.

    A long fight opens quickly because most of its steps are never looked at. An unread step
    equals the step that it stands for.
    """

    _read: Callable[[], Step]

    @cached_property
    def _parsed(self) -> Step:
        return self._read()

    @cached_property
    def command(self) -> str:
        return self._parsed.command

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return self._parsed.events

    @cached_property
    def dice(self) -> tuple[RecordedRoll, ...]:
        return self._parsed.dice

    @cached_property
    def instead_of(self) -> int | None:
        return self._parsed.instead_of

    def __eq__(self, other: object) -> bool:
        return self._plain() == other

    def __hash__(self) -> int:
        return hash(self._plain())

    def _plain(self) -> Step:
        return self.placed(self.number, self.parent, self.instead_of)


@frozen
class HistoryChange:
    """A change of history that is decided, and not yet made.

    Afterwards the fight stands at `cursor`, and redo leads from there towards `tip`.
    """

    cursor: int
    tip: int
    steps: tuple[Step, ...] = ()
    # The `position` of the history when this was planned, if it may be made later.
    planned_at: tuple[int, int] | None = field(default=None, kw_only=True)

    @classmethod
    def adding(cls, *steps: Step) -> "HistoryChange":
        """Return the change that adds these steps and goes to the last of them."""
        return cls(steps[-1].number, steps[-1].number, steps)


class History:
    """A tree of steps. `line` holds those that are in effect, and `state` is their result."""

    def __init__(self, beginning: State) -> None:
        self.steps: dict[int, Step] = {}
        self.cursor = 0
        self.tip = 0
        self.line: list[Step] = []
        self.state = beginning
        self._checkpoints = {0: beginning}
        self._recent: dict[int, State] = {}

    @property
    def beginning(self) -> State:
        """The state before the first step."""
        return self._checkpoints[0]

    @property
    def next_number(self) -> int:
        """The number that the next new step will have."""
        return len(self.steps) + 1

    @property
    def position(self) -> tuple[int, int]:
        """The cursor and the number of steps, which together tell whether anything has changed."""
        return self.cursor, len(self.steps)

    def require_current(self, change: HistoryChange) -> None:
        """Refuse a change that was planned on a fight that has since moved on."""
        if change.planned_at not in (None, self.position):
            raise Refused("The fight has changed since that was planned, so it was not applied.")

    def resume(self, steps: list[Step], state: State) -> None:
        """Take in the first steps of a save, with the state after the last of them."""
        self.steps.update((step.number, step) for step in steps)
        self._checkpoints[steps[-1].number] = state

    def line_to(self, number: int) -> list[Step]:
        """Return the steps that are in effect once that one is, in order."""
        return list(self._back_from(number))[::-1]

    def state_after(self, number: int) -> State:
        """Return the state after a step, by applying those since the nearest state that is kept."""
        since: list[Step] = []
        while number not in self._recent and number not in self._checkpoints:
            step = self.steps[number]
            since.append(step)
            number = step.parent
        state = self._recent.get(number) or self._checkpoints[number]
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
        """Yield each step of a line with the state after it, which is then quick to return to."""
        state = self.beginning
        for depth, step in enumerate(line, 1):
            state = step.apply(state)
            if depth % _CHECKPOINT_EVERY == 0:
                self._checkpoints[step.number] = state
            yield step, state

    def undoable(self, number: int) -> Iterator[Step]:
        """Yield the steps that undo would take back from there, one after another."""
        while number:
            step = self.steps[number]
            yield step
            number = step.undone

    def branches(self) -> list[list[Step]]:
        """Return each line that is not in effect, from where it leaves the present one.

        The latest comes first.
        """
        present = {step.number for step in self.line}
        tips = self.steps.keys() - present
        for step in self.steps.values():
            tips.discard(step.parent)
            # A step that only waited for a late choice is no branch of its own.
            if step.instead_of and not step.all(Corrected):
                tips.discard(step.instead_of)
        return [self._branch_to(tip, present) for tip in sorted(tips, reverse=True)]

    def _branch_to(self, tip: int, present: set[int]) -> list[Step]:
        branch = []
        for step in self._back_from(tip):
            if step.number in present:
                break
            branch.append(step)
        return branch[::-1]

    def fork(self, depth: int) -> "History":
        """Return a history of its own, with the first steps of the present line."""
        kept = enumerate(self.line[:depth], 1)
        steps = tuple(step.placed(number, parent=number - 1) for number, step in kept)
        fork = History(self.beginning)
        fork.make(HistoryChange(cursor=depth, tip=depth, steps=steps))
        return fork

    @property
    def setup(self) -> int:
        """How many steps came before the fight started."""
        for depth, step in enumerate(self.line):
            if step.all(RoundBegan):
                return depth
        return len(self.line)

    def make(self, move: HistoryChange) -> None:
        """Add the steps of a change, and go to its cursor."""
        self.require_current(move)
        self.steps.update((step.number, step) for step in move.steps)
        farthest = max(move.cursor, move.tip)
        if farthest > len(self.steps):
            raise Unplayable(f"It stands at step {farthest}, which it does not hold.")
        self.state = self.state_after(move.cursor)
        if move.cursor and self.steps[move.cursor].parent == self.cursor:
            self.line.append(self.steps[move.cursor])
        elif self.line and self.line[-1].parent == move.cursor:
            self.line = self.line[:-1]
        else:
            self.line = self.line_to(move.cursor)
        self.cursor = move.cursor
        self.tip = move.tip

    def _back_from(self, number: int) -> Iterator[Step]:
        while number:
            step = self.steps[number]
            yield step
            number = step.parent
