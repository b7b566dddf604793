"""Correcting the past: one step is amended or struck, and the later ones are decided again with their dice."""

from attrs import evolve

from fracas.rules.core.errors import Refused
from fracas.rules.core.events import Corrected, TurnBegan
from fracas.rules.core.fight import Fight, Hindsight, decide
from fracas.rules.core.frozen import frozen
from fracas.rules.core.history import Move, Step
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.language.verbs import Command, Order
from fracas.rules.core.questions import Recorded, Roll, Source, Throw
from fracas.rules.core.scene import Scene
from fracas.rules.core.state import Id


@frozen
class Redone:
    """What became of one step: a `new` one, or the `refusal` that dropped it. A struck step has neither."""

    depth: int
    old: Step
    new: Step | None = None
    refusal: Refused | None = None


@frozen
class Correction(Move):
    redone: tuple[Redone, ...] = ()


def correct(fight: Fight, depth: int, line: str | None, source: Source, *, force: bool = False) -> Correction:
    history = fight.history
    if depth > len(history.line):
        raise Refused(f"There is no step {depth}: this fight has {len(history.line)}.")
    target = history.line[depth - 1]
    if target.all(Corrected):
        raise Refused(f"Step {depth} only records a correction. Amend the step that it names.")
    rerun = _Rerun(fight, target, source, force)
    redone = [Redone(depth, target, None if line is None else rerun.amended(target, line))]
    for at, old in enumerate(history.line[depth:], depth + 1):
        try:
            redone.append(Redone(at, old, rerun.again(old)))
        except Refused as refusal:
            redone.append(Redone(at, old, refusal=refusal))
    closing = Corrected(depth, line is None, sum(each.refusal is not None for each in redone))
    command = f"erase {depth}" if line is None else f"amend {depth} {line}"
    rerun.add(Step(0, 0, command, (closing,), instead_of=history.cursor))
    return Correction(rerun.parent, rerun.parent, tuple(rerun.steps), tuple(redone))


class _Rerun:
    def __init__(self, fight: Fight, first: Step, source: Source, force: bool) -> None:
        self._fight = fight
        self._source = source
        self._force = force
        self._state = fight.history.state_after(first.parent)
        # Whether the turn that is running stands for the one that was running at this point of the old line.
        self._in_step = not first.all(TurnBegan)
        self._lost_a_turn = False
        self.parent = first.parent
        self.steps: list[Step] = []

    def add(self, step: Step) -> Step:
        step = evolve(step, number=self._fight.history.next_number + len(self.steps), parent=self.parent)
        self.steps.append(step)
        self.parent = step.number
        return step

    def amended(self, old: Step, line: str) -> Step:
        fight = self._fight
        order = parse(line, Context(fight.system, self._state, fight.shelf))
        if not isinstance(order.command, Command):
            raise Refused(f"`{order.command.verb}` cannot stand in the past.")
        order = evolve(order, force=order.force or self._force)
        new = self._keep(order, self._decide(order, old))
        self._in_step = bool(old.all(TurnBegan)) == bool(new.all(TurnBegan))
        return new

    def again(self, old: Step) -> Step:
        if old.all(Corrected):
            return self.add(evolve(old, instead_of=None))
        began = old.all(TurnBegan)
        self._in_step = self._in_step and not began
        order = self._fight.recall(old, self._state)
        if began:
            order = self._for_the_same_actor(order, began[0].who)
        elif not self._in_step and self._is_by_the_active(order):
            raise Refused("It was done in a turn that no longer happens.")
        try:
            scene = self._decide(order, old)
        except Refused as refusal:
            # With a turn gone, the order in which the table went on is no longer the legal one, but it stands.
            if not (refusal.forceable and (self._force or (began and self._lost_a_turn))):
                raise
            scene = self._decide(order := evolve(order, force=True), old)
        self._in_step = self._in_step or bool(began)
        return self._keep(order, scene)

    def _is_by_the_active(self, order: Order) -> bool:
        # Only a trial, so the table is not asked for dice.
        trial = decide(self._fight.system, self._state, evolve(order, force=True), lambda roll: Throw(roll.dice.count))
        return trial.by_the_active

    def _for_the_same_actor(self, order: Order, who: Id) -> Order:
        assert isinstance(order.command, Command)
        actor = self._state.combatants.get(who)
        if actor is None or not (order.force or self._fight.system.order.takes_turns(actor)):
            self._lost_a_turn = True
            raise Refused(f"{actor.name} is {actor.status}, and has no turn." if actor else "Nobody has that turn.")
        return evolve(order, command=order.command.beginning_the_turn_of(who))

    def _decide(self, order: Order, old: Step) -> Scene:
        kept, typed = Recorded(old.dice, any_roller=True), iter(order.throws)

        def throw(roll: Roll) -> Throw:
            recorded = kept.take(roll)
            return next(typed, None) or recorded or self._source(roll)

        try:
            return decide(self._fight.system, self._state, order, throw)
        except Hindsight as late:
            raise Refused(f"That belongs to the roll itself: amend that step, adding {late.answer.key}=WHO.") from None

    def _keep(self, order: Order, scene: Scene) -> Step:
        step = self.add(self._fight.record(order, self._state, scene, self.parent))
        self._state = scene.state
        return step
