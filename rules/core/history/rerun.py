"""Deciding past steps again, with their own dice, to build a new line in place of the old."""

from typing import TYPE_CHECKING

from attrs import evolve

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.events import Corrected, Joined, TurnBegan, TurnEnded
from fracas.rules.core.history.copies import StepCopies
from fracas.rules.core.history.deciding import LateAnswer, decide
from fracas.rules.core.history.steps import Step
from fracas.rules.core.language.declaring import Command, Request
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.parsing import parse
from fracas.rules.core.questions import Answer, DiceResult, DiceSource, RecordedDice, Roll, lowest
from fracas.rules.core.state import Combatant, Id

if TYPE_CHECKING:
    from fracas.rules.core.history.fight import Fight


@frozen
class Redone:
    """What became of one step: a `new` one, or the `refusal` that dropped it.

    A struck step has neither.
    """

    depth: int
    old: Step
    new: Step | None = None
    refusal: Refused | None = None


class Rerun:
    """A new line of steps that is being built in place of an old one, from its `first` step on."""

    def __init__(self, fight: "Fight", first: Step, source: DiceSource, force: bool) -> None:
        self._fight = fight
        self._source = source
        self._force = force
        self._state = fight.history.state_after(first.parent)
        # Whether the running turn stands for the one that ran at this point of the old line.
        self._is_same_turn = not first.all(TurnBegan)
        self._has_lost_a_turn = False
        self.parent = first.parent
        self.steps: list[Step] = []
        self.redone: list[Redone] = []
        self.new_ids: dict[Id, Id | None] = {}

    def add(self, step: Step) -> Step:
        """Put a step at the end of the new line, and return it with its new number."""
        number = self._fight.history.next_number + len(self.steps)
        step = step.placed(number, self.parent, step.instead_of)
        self.steps.append(step)
        self.parent = number
        return step

    def note(self, redone: Redone) -> None:
        """Note what became of a step, so that later commands follow those who joined in it."""
        self.redone.append(redone)
        self.new_ids |= _counterparts(_newcomers(redone.old), _newcomers(redone.new))

    def amended(self, old: Step, line: str) -> Step:
        """Decide a typed line in the place of an old step, with that step's dice."""
        request = parse(line, Context(self._fight.system, self._state, self._fight.shelf))
        if not isinstance(request.command, Command):
            raise Refused(f"`{request.command.verb}` cannot stand in the past.")
        request = evolve(request, force=request.force or self._force)
        new = self._keep(request, self._decide(request, old))
        self._is_same_turn = bool(old.all(TurnBegan)) == bool(new.all(TurnBegan))
        return new

    def replace(self, request: Request, scene: Scene) -> Step:
        """Put a command that is already decided in the place of the first step."""
        self._is_same_turn = True
        return self._keep(request, scene)

    def redo_all_after(self, depth: int) -> None:
        """Decide each later step of the old line again, and drop those that are refused."""
        for later, old in enumerate(self._fight.history.line[depth:], depth + 1):
            try:
                self.note(Redone(later, old, self._again(old)))
            except Refused as refusal:
                self.note(Redone(later, old, refusal=refusal))

    def _again(self, old: Step) -> Step:
        if old.all(Corrected):
            return self.add(old.placed(old.number, old.parent))
        turns = _turns_left_running(old)
        if turns:
            self._is_same_turn = False
        request = self._fight.recall(old, self._state, self.new_ids)
        if turns:
            request = self._for_the_same_actor(request, self._new_id(turns[0].who))
        elif not self._is_same_turn and self._is_by_the_active(request):
            raise Refused("It was done in a turn that no longer happens.")
        # With a turn gone, the order in which the table went on is not the legal one, but stands.
        may_force = self._force or (turns and self._has_lost_a_turn)
        try:
            scene = self._decide(request, old)
        except Refused as refusal:
            if not (refusal.forceable and (may_force or self._predates_its_rule(old))):
                raise
            request = evolve(request, force=True)
            scene = self._decide(request, old)
        if turns:
            self._is_same_turn = True
        return self._keep(request, scene)

    def _predates_its_rule(self, old: Step) -> bool:
        """Return whether the rules forbid the step even where it stood, as older ones did not."""
        before = self._fight.history.state_after(old.parent)
        dice = RecordedDice(old.dice, any_roller=True)
        library = StepCopies(self._fight.system, old, self._fight.shelf)
        try:
            request = self._fight.recall(old, before)
            decide(
                self._fight.system,
                before,
                request,
                lambda roll: dice.take(roll) or lowest(roll),
                library,
            )
        except Refused as refusal:
            return refusal.forceable
        except LateAnswer:
            return False
        return False

    def _new_id(self, old_id: Id | None) -> Id | None:
        if old_id is None:
            return None
        return self.new_ids.get(old_id, old_id)

    def _is_by_the_active(self, request: Request) -> bool:
        """Return whether the command is the deed of whoever is active, by a trial with low dice."""
        try:
            trial = decide(self._fight.system, self._state, evolve(request, force=True), lowest)
        except LateAnswer:
            return False  # It answers what is no longer there, and deciding it will say so.
        return trial.by_the_active

    def _for_the_same_actor(self, request: Request, who: Id | None) -> Request:
        """Return the request, changed so that it begins the turn of whoever had it before."""
        assert isinstance(request.command, Command)
        actor = self._state.combatants.get(who) if who else None
        if actor is None:
            self._has_lost_a_turn = True
            raise Refused("Nobody has that turn.")
        if not (request.force or self._fight.system.order.takes_turns(actor)):
            self._has_lost_a_turn = True
            raise Refused(f"{actor.name} is {actor.status}, and has no turn.")
        return evolve(request, command=request.command.beginning_the_turn_of(actor.id))

    def _decide(self, request: Request, old: Step) -> Scene:
        """Decide with the dice that are typed, then with the old step's, then with new ones."""
        old_dice = [evolve(each, who=self._new_id(each.who)) for each in old.dice]
        recorded = RecordedDice(old_dice, any_roller=True)
        typed = iter(request.throws)
        library = StepCopies(self._fight.system, old, self._fight.shelf)

        def dice(roll: Roll) -> DiceResult:
            # A typed result takes the recorded one's place, so that is used up either way.
            kept = recorded.take(roll)
            return next(typed, None) or kept or self._source(roll)

        try:
            return decide(self._fight.system, self._state, request, dice, library)
        except LateAnswer as late:
            if not isinstance(late.answer, Answer):
                raise Refused(f"{late.answer.name} is not on offer at that point.") from None
            way_out = f"amend that step, adding {late.answer.key}=WHO"
            raise Refused(f"That belongs to the roll itself: {way_out}.") from None

    def _keep(self, request: Request, scene: Scene) -> Step:
        step = self.add(self._fight.record(request, self._state, scene, self.parent))
        self._state = scene.state
        return step


def _turns_left_running(step: Step) -> list[TurnBegan]:
    """Return the turns that a step began, less any that it passed over by ending them at once."""
    turns: list[TurnBegan] = []
    for event in step.events:
        if isinstance(event, TurnBegan):
            turns.append(event)
        elif isinstance(event, TurnEnded):
            turns = [each for each in turns if each.who != event.who]
    return turns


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
