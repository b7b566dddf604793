"""A fight: one system, its history, and the one path by which a command enters it."""

from collections.abc import Mapping

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.display import Offer
from fracas.rules.core.events import Corrected
from fracas.rules.core.history.copies import StepCopies
from fracas.rules.core.history.offers import camp_offers, choice_offers
from fracas.rules.core.history.steps import History, HistoryChange, Step
from fracas.rules.core.language.declaring import BaseCommand, Command, Request
from fracas.rules.core.language.lookups import ContentSource, Context
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.language.spelling import spell
from fracas.rules.core.questions import (
    Answer,
    Choice,
    DiceSource,
    DiceWanted,
    RecordedDice,
    ask,
    typed,
)
from fracas.rules.core.state import Id, State
from fracas.rules.core.system import System


class HistoryCommand(BaseCommand):
    """A command that moves through the history, or rewrites it, instead of adding a step."""

    __slots__ = ()
    topic = "History"

    def plan(self, fight: "Fight", request: Request, source: DiceSource) -> HistoryChange:
        """Return the change that it makes to the fight's history."""
        raise NotImplementedError


class LateAnswer(Exception):
    """Raised by a command that really answers a choice in the one before it, as a reaction does."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.key)
        self.answer = answer


def decide(system: System, state: State, request: Request, source: DiceSource) -> Scene:
    """Return a scene in which the command has happened. The fight itself is not changed."""
    assert isinstance(request.command, Command)
    scene = Scene(system, state, source, force=request.force, answers=request.answers)
    request.command.decide(scene)
    return scene


class Fight:
    """A fight in memory. `shelf` is the library from which `add` and `party` take stat blocks."""

    def __init__(self, system: System, history: History, shelf: ContentSource) -> None:
        self.system = system
        self.history = history
        self.shelf = shelf

    @classmethod
    def new(cls, system: System, shelf: ContentSource) -> "Fight":
        """Return an empty fight with the system's usual settings."""
        return cls(system, History(State(system.settings())), shelf)

    @property
    def state(self) -> State:
        """The fight as it now stands."""
        return self.history.state

    @property
    def context(self) -> Context:
        """What a line that is typed now is read against."""
        return Context(self.system, self.state, self.shelf)

    def perform(self, line: str, source: DiceSource) -> HistoryChange:
        """Carry out a typed line, or raise Refused and change nothing."""
        change = self.plan(parse(line, self.context), source)
        self.history.make(change)
        return change

    def plan(self, order: Request, source: DiceSource) -> HistoryChange:
        """Return the change of history that a request makes. It holds until the fight changes."""
        if isinstance(order.command, HistoryCommand):
            change = order.command.plan(self, order, source)
        else:
            change = self._plan_step(order, typed(order.throws, source))
        return evolve(change, planned_at=self.history.position)

    def record(self, order: Request, before: State, scene: Scene, parent: int) -> Step:
        """Return the step that keeps a decided request, with ids in place of names."""
        command = spell(order, Context(self.system, before, self.shelf, ids=True))
        events = tuple(scene.events)
        return Step(self.history.next_number, parent, command, events, tuple(scene.casts))

    def recall(self, step: Step, state: State, new_ids: Mapping[Id, Id | None] = {}) -> Request:
        """Read a step's command against a state, with the stat blocks that it had at the time."""
        copies = StepCopies(self.system, step, self.shelf)
        return parse(step.command, Context(self.system, state, copies, new_ids=new_ids))

    def reconsider(
        self, answers: tuple[Answer, ...], source: DiceSource, *, force: bool
    ) -> HistoryChange:
        """Decide the last step again, with the same dice and further answers to its choices."""
        last = self._last_command()
        if last is None:
            raise Refused("No command has just left a choice open.")
        before = self.history.state_after(last.parent)
        request = self.recall(last, before)
        merged = {(answer.key, answer.nth): answer for answer in (*request.answers, *answers)}
        request = evolve(request, answers=tuple(merged.values()), force=request.force or force)
        scene = decide(self.system, before, request, _recorded_or(last, source))
        if tuple(scene.events) == last.events:
            raise Refused(
                "That would change nothing in the last command. It must follow the roll at once."
            )
        step = self.record(request, before, scene, last.parent)
        return HistoryChange.adding(evolve(step, instead_of=last.number))

    def offers(self) -> list[Offer]:
        """Return what the system suggests now, and the choices that the last command left open."""
        chosen = choice_offers(self._open_choices(), self.context)
        if self.state.camp and not chosen:
            return camp_offers(self.system)
        return [*self.system.offers(self.state), *chosen]

    def _plan_step(self, request: Request, source: DiceSource) -> HistoryChange:
        try:
            scene = decide(self.system, self.state, request, source)
        except LateAnswer as late:
            return self.reconsider((late.answer,), source, force=request.force)
        return HistoryChange.adding(self.record(request, self.state, scene, self.history.cursor))

    def _last_command(self) -> Step | None:
        """Return the last step, unless it only records a correction."""
        line = self.history.line
        if line and not line[-1].all(Corrected):
            return line[-1]
        return None

    def _open_choices(self) -> list[Choice]:
        """Return the last command's unanswered choices. It is decided again, as a save has none."""
        last = self._last_command()
        if last is None or not self.system.choices:
            return []
        before = self.history.state_after(last.parent)
        try:
            scene = decide(self.system, before, self.recall(last, before), _recorded_or(last, ask))
        except (Refused, DiceWanted):
            return []  # The rules have changed since the step was saved.
        return scene.choices


def _recorded_or(step: Step, source: DiceSource) -> DiceSource:
    """Return dice that fall as they did in the step, and come from the source for any new roll."""
    recorded = RecordedDice(step.dice)
    return lambda roll: recorded.take(roll) or source(roll)
