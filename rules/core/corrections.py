"""Correcting the past: one step is amended or struck, and the later ones are decided again with their dice."""

from collections.abc import Mapping

from attrs import Factory, evolve

from fracas.rules.core.errors import Refused
from fracas.rules.core.events import Corrected, Joined, TurnBegan
from fracas.rules.core.fight import Fight, Hindsight, decide
from fracas.rules.core.frozen import frozen
from fracas.rules.core.history import Move, Step
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.language.verbs import Command, Order
from fracas.rules.core.questions import Recorded, Roll, Source, Throw
from fracas.rules.core.scene import Scene
from fracas.rules.core.state import Combatant, Id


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
    # What became of those who joined in the redone steps. None is for one who no longer does.
    new_ids: Mapping[Id, Id | None] = Factory(dict)


def correct(fight: Fight, depth: int, line: str | None, source: Source, *, force: bool = False) -> Correction:
    history = fight.history
    if depth > len(history.line):
        raise Refused(f"There is no step {depth}: this fight has {len(history.line)}.")
    target = history.line[depth - 1]
    if target.all(Corrected):
        raise Refused(f"Step {depth} only records a correction. Amend the step that it names.")
    rerun = _Rerun(fight, target, source, force)
    redone = [Redone(depth, target, None if line is None else rerun.amended(target, line))]
    rerun.follow_newcomers(redone[-1])
    for at, old in enumerate(history.line[depth:], depth + 1):
        try:
            redone.append(Redone(at, old, rerun.again(old)))
        except Refused as refusal:
            redone.append(Redone(at, old, refusal=refusal))
        rerun.follow_newcomers(redone[-1])
    closing = Corrected(depth, line is None, sum(each.refusal is not None for each in redone))
    command = f"erase {depth}" if line is None else f"amend {depth} {line}"
    rerun.add(Step(0, 0, command, (closing,), instead_of=history.cursor))
    return Correction(rerun.parent, rerun.parent, tuple(rerun.steps), tuple(redone), rerun.new_ids)


def _newcomers(step: Step | None) -> list[Combatant]:
    if step is None:
        return []
    return [event.combatant for event in step.all(Joined)]


def _counterparts(old: list[Combatant], new: list[Combatant]) -> dict[Id, Id | None]:
    """Pair those who joined in a step with those who join in its replacement, in order.

    They must share a stat block's name, unless one kind of creature simply replaces another.
    """
    old_kinds = {each.sheet.name for each in old}
    new_kinds = {each.sheet.name for each in new}
    is_a_swap = len(old_kinds) == 1 and len(new_kinds) == 1
    unpaired = list(new)
    pairs: dict[Id, Id | None] = {}
    for each in old:
        alike = [other for other in unpaired if is_a_swap or other.sheet.name == each.sheet.name]
        if alike:
            pairs[each.id] = alike[0].id
            unpaired.remove(alike[0])
        else:
            pairs[each.id] = None
    return pairs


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
        self.new_ids: dict[Id, Id | None] = {}

    def follow_newcomers(self, redone: Redone) -> None:
        """Note the ids that a step's newcomers now have, so that later commands follow them."""
        self.new_ids |= _counterparts(_newcomers(redone.old), _newcomers(redone.new))

    def _new_id(self, old_id: Id | None) -> Id | None:
        if old_id is None:
            return None
        return self.new_ids.get(old_id, old_id)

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
        order = self._fight.recall(old, self._state, self.new_ids)
        if began:
            order = self._for_the_same_actor(order, self._new_id(began[0].who))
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

    def _for_the_same_actor(self, order: Order, who: Id | None) -> Order:
        assert isinstance(order.command, Command)
        actor = self._state.combatants.get(who) if who else None
        if actor is None or not (order.force or self._fight.system.order.takes_turns(actor)):
            self._lost_a_turn = True
            raise Refused(f"{actor.name} is {actor.status}, and has no turn." if actor else "Nobody has that turn.")
        return evolve(order, command=order.command.beginning_the_turn_of(actor.id))

    def _decide(self, order: Order, old: Step) -> Scene:
        dice = [evolve(each, who=self._new_id(each.who)) for each in old.dice]
        kept = Recorded(dice, any_roller=True)
        typed = iter(order.throws)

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
