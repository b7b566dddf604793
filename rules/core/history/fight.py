"""A fight: one system, its history, and the one path by which a command enters it."""

from collections.abc import Mapping
from contextlib import suppress

from attrs import evolve

from fracas.rules.core.deciding.moments import OpenFiring
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.display import Offer
from fracas.rules.core.history.copies import StepCopies
from fracas.rules.core.history.deciding import LateAnswer, decide
from fracas.rules.core.history.offers import (
    camp_offers,
    choice_offers,
    firing_offers,
    reveal_offers,
)
from fracas.rules.core.history.second_thoughts import NotOnOffer, SecondThoughts
from fracas.rules.core.history.steps import History, HistoryChange, Step
from fracas.rules.core.language.declaring import BaseCommand, Command, Request
from fracas.rules.core.language.lookups import ContentSource, Context
from fracas.rules.core.language.parsing import parse, parse_stored
from fracas.rules.core.language.spelling import spell
from fracas.rules.core.questions import (
    Answer,
    Choice,
    DiceSource,
    typed,
)
from fracas.rules.core.state import Id, State
from fracas.rules.core.system import System
from fracas.rules.core.triggers.paying import can_fire


class HistoryCommand(BaseCommand):
    """A command that moves through the history, or rewrites it, instead of adding a step."""

    __slots__ = ()
    topic = "History"

    def plan(self, fight: "Fight", request: Request, source: DiceSource) -> HistoryChange:
        """Return the change that it makes to the fight's history."""
        raise NotImplementedError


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
        return parse_stored(step.command, Context(self.system, state, copies, new_ids=new_ids))

    def reconsider(
        self, answers: tuple[Answer, ...], source: DiceSource, *, force: bool
    ) -> HistoryChange:
        """Decide the last command again, with the same dice and further answers to its choices."""
        return SecondThoughts(self).with_answers(answers, source, force=force)

    def offers(self) -> list[Offer]:
        """Return all that one key can do now: triggers first, and last the ways to skip them."""
        thoughts = SecondThoughts(self)
        scenes = thoughts.open_scenes()
        choices: list[Choice] = []
        open_firings: list[OpenFiring] = []
        for scene in scenes:
            choices += scene.choices
            open_firings += scene.open_firings
        state = self.state
        kept = [each for each in state.offers if can_fire(self.system, state, each)]
        untaken = [each.firing for each in open_firings if not each.has_run]
        run = [each.firing for each in open_firings if each.has_run]
        to_take = firing_offers("take", [*untaken, *kept], state)
        to_choose = choice_offers(choices, self.context)
        if state.camp and not (to_take or to_choose):
            return camp_offers(self.system)
        return [
            *to_take,
            *self.system.offers(state),
            *to_choose,
            *reveal_offers(thoughts.open_steps(), state),
            *firing_offers("skip", run, state),
        ]

    def _plan_step(self, request: Request, source: DiceSource) -> HistoryChange:
        assert isinstance(request.command, Command)
        for taking in request.command.ways_to_take_an_offer(self.state):
            with suppress(NotOnOffer):
                return self._plan_step(evolve(request, command=taking), source)
        try:
            scene = decide(self.system, self.state, request, source, self.shelf)
        except LateAnswer as late:
            if isinstance(late.answer, Answer):
                return self.reconsider((late.answer,), source, force=request.force)
            return SecondThoughts(self).with_decision(late.answer, source)
        return HistoryChange.adding(self.record(request, self.state, scene, self.history.cursor))
