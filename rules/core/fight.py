"""A fight: one system, its history, and the one path by which a command enters it."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from fracas.rules.core.display import Offer
from fracas.rules.core.errors import Refused
from fracas.rules.core.events import Corrected, Joined, Mustered, Restatted
from fracas.rules.core.history import History, Move, Step
from fracas.rules.core.language.lookups import Context, Shelf
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.language.spelling import spell, spell_answer
from fracas.rules.core.language.verbs import BETWEEN_FIGHTS, Command, Form, Order, Parameter, Verb
from fracas.rules.core.party import Muster
from fracas.rules.core.questions import Answer, Asked, Choice, Recorded, Source, ask, typed
from fracas.rules.core.scene import Scene
from fracas.rules.core.state import Id, StatBlock, State
from fracas.rules.core.system import System


class Steer(Verb):
    """A verb that moves through the history, or rewrites it, instead of adding to it."""

    __slots__ = ()
    topic = "History"

    def steer(self, fight: "Fight", order: Order, source: Source) -> Move:
        raise NotImplementedError


class Hindsight(Exception):
    """Raised by a command that is really a late answer to the one before it, such as a reaction."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.key)
        self.answer = answer


def decide(system: System, state: State, order: Order, source: Source) -> Scene:
    """What the order would do. Nothing is changed: the outcome is the scene's events and state."""
    assert isinstance(order.command, Command)
    scene = Scene(system, state, source, force=order.force, answers=order.answers)
    order.command.decide(scene)
    return scene


class Fight:
    def __init__(self, system: System, history: History, shelf: Shelf) -> None:
        self.system = system
        self.history = history
        self.shelf = shelf

    @classmethod
    def new(cls, system: System, shelf: Shelf) -> "Fight":
        return cls(system, History(State(system.settings())), shelf)

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def context(self) -> Context:
        return Context(self.system, self.state, self.shelf)

    def perform(self, line: str, source: Source) -> Move:
        """Carries out a typed line, or raises Refused and changes nothing."""
        move = self.plan(parse(line, self.context), source)
        self.history.make(move)
        return move

    def plan(self, order: Order, source: Source) -> Move:
        """Return the change of history that an order makes. It holds until the fight changes."""
        move = self._plan(order, source)
        return evolve(move, planned_at=self.history.position)

    def _plan(self, order: Order, source: Source) -> Move:
        if isinstance(order.command, Steer):
            return order.command.steer(self, order, source)
        source = typed(order.throws, source)
        try:
            scene = decide(self.system, self.state, order, source)
        except Hindsight as late:
            return self.reconsider((late.answer,), source, force=order.force)
        return Move.adding(self.record(order, self.state, scene, self.history.cursor))

    def record(self, order: Order, before: State, scene: Scene, parent: int) -> Step:
        command = spell(order, Context(self.system, before, self.shelf, ids=True))
        return Step(self.history.next_number, parent, command, tuple(scene.events), tuple(scene.casts))

    def recall(self, step: Step, state: State, new_ids: Mapping[Id, Id | None] = {}) -> Order:
        """A step's command, read against a state, with the stat blocks that it had at the time."""
        shelf = _AsItWas(self.system, step, self.shelf)
        return parse(step.command, Context(self.system, state, shelf, new_ids=new_ids))

    def reconsider(self, answers: tuple[Answer, ...], source: Source, *, force: bool) -> Move:
        """Decides the last step again, with the same dice and further answers to its choices."""
        if (last := self._last_command) is None:
            raise Refused("No command has just left a choice open.")
        before = self.history.state_after(last.parent)
        order, kept = self.recall(last, before), Recorded(last.dice)
        merged = {(answer.key, answer.nth): answer for answer in (*order.answers, *answers)}
        order = evolve(order, answers=tuple(merged.values()), force=order.force or force)
        scene = decide(self.system, before, order, lambda roll: kept.take(roll) or source(roll))
        if tuple(scene.events) == last.events:
            raise Refused("That would change nothing in the last command. It must follow the roll at once.")
        return Move.adding(evolve(self.record(order, before, scene, last.parent), instead_of=last.number))

    def offers(self) -> list[Offer]:
        """What the last command left open, and what the moment calls for."""
        chosen = [self._offer(choice, value) for choice in self._open_choices() for value in choice.offered]
        if self.state.camp and not chosen:
            verbs = (each.verb for each in self.system.commands if each.topic == BETWEEN_FIGHTS)
            return [Offer(verb, f"{verb} ", ready=False) for verb in verbs]
        return [
            *self.system.offers(self.state),
            *chosen,
        ]

    @property
    def _last_command(self) -> Step | None:
        return next((step for step in self.history.line[-1:] if not step.all(Corrected)), None)

    def _open_choices(self) -> list[Choice]:
        if (last := self._last_command) is None or not self.system.choices:
            return []
        before, kept = self.history.state_after(last.parent), Recorded(last.dice)
        try:
            scene = decide(self.system, before, self.recall(last, before), lambda roll: kept.take(roll) or ask(roll))
        except (Refused, Asked):
            return []  # The rules have changed since the step was saved.
        return scene.choices

    def _offer(self, choice: Choice, value: str) -> Offer:
        phrases, context = self.system.phrases, self.context
        names = Parameter(choice.key, self.system.choices[choice.key].annotation, Form.OPTION).aims
        words = {"who": self.state[choice.who].name, "value": self.state[value].name if names else value}
        label = phrases.get(f"{choice.key}={value}") or phrases[f"{choice.key}="]
        line = f"choose {spell_answer(Answer(choice.key, value, choice.nth), context)}"
        topic = phrases.get(f"{choice.key}:", "")
        return Offer(label.format(**words, settings=self.state.settings), line, topic=topic.format(**words))


class _AsItWas:
    """A shelf that holds a step's own copies first, whatever has become of the library."""

    def __init__(self, system: System, step: Step, shelf: Shelf) -> None:
        self._shelf = shelf
        self._step = step
        joined = [event.combatant.sheet for event in step.all(Joined)]
        given = [
            piece
            for event in step.all(Restatted)
            for part in system.parts.values()
            for piece in getattr(event.sheet, part.field)
        ]
        self._copies = {each.name: each for each in (*joined, *given)}

    def names(self, kinds: Sequence[str]) -> list[str]:
        return list(self._copies)

    def fetch(self, kinds: Sequence[str], name: str) -> Any:
        return self._copies.get(name) or self._shelf.fetch(kinds, name)

    def muster(self, party: str) -> Muster:
        """Of those who stayed away, only the name matters."""
        event = next(iter(self._step.all(Mustered)), Mustered(party, tuple(self._copies)))
        if not self._step.all(Mustered) and "without=" in self._step.command:
            return self._shelf.muster(party)
        return Muster(
            party, tuple(self._copies.get(name) or StatBlock(name=name) for name in event.heroes), event.carried
        )
