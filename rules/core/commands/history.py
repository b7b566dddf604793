"""Undo, redo, and second thoughts about the last command."""

from attrs import evolve

from fracas.rules.core.basics.errors import Incomplete, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.commands.fighting import Attack
from fracas.rules.core.events import TurnBegan
from fracas.rules.core.fields import Positive
from fracas.rules.core.history.corrections import correct
from fracas.rules.core.history.fight import Fight, HistoryCommand
from fracas.rules.core.history.steps import HistoryChange
from fracas.rules.core.language.declaring import Request, Rest
from fracas.rules.core.questions import DiceSource, typed
from fracas.rules.core.state import Id, State


@frozen
class Undo(HistoryCommand):
    """Take back one command."""

    verb = "undo"
    key = "u"

    def plan(self, fight: Fight, request: Request, source: DiceSource) -> HistoryChange:
        history = fight.history
        if not history.line:
            raise Refused("There is nothing to undo.")
        return HistoryChange(history.line[-1].undone, history.tip)


@frozen
class Redo(HistoryCommand):
    """Bring back what undo took."""

    verb = "redo"
    key = "U"

    def plan(self, fight: Fight, request: Request, source: DiceSource) -> HistoryChange:
        history = fight.history
        for step in history.undoable(history.tip):
            if step.undone == history.cursor:
                return HistoryChange(step.number, history.tip)
        raise Refused("There is nothing to redo.")


@frozen
class Rewind(HistoryCommand):
    """Take back the whole turn."""

    verb = "rewind"
    key = "z"

    def plan(self, fight: Fight, request: Request, source: DiceSource) -> HistoryChange:
        history = fight.history
        for step in history.undoable(history.cursor):
            if step.all(TurnBegan) and step.instead_of is None:
                return HistoryChange(step.parent, history.tip)
        raise Refused("No turn has begun. `undo` takes back one command.")


@frozen
class Again(HistoryCommand):
    """Repeat this side's last attack. Someone else on the side takes only its targets."""

    verb = "again"
    key = "r"
    topic = "Actions"
    rolls = True

    def plan(self, fight: Fight, request: Request, source: DiceSource) -> HistoryChange:
        state = fight.state
        for step in reversed(fight.history.line):
            if step.verb != Attack.verb:
                continue
            before = fight.history.state_after(step.parent)
            earlier = fight.recall(step, before).command
            assert isinstance(earlier, Attack)
            attack = _repeated(earlier, earlier.by or before.active, state)
            if attack is None:
                continue
            if not state.combatants.keys() >= set(attack.targets):
                raise Refused("The target of the last attack has been removed.")
            return fight.plan(evolve(request, command=attack), source)
        raise Refused("There is no attack to repeat yet.")


def _repeated(attack: Attack, attacker: Id | None, state: State) -> Attack | None:
    """Return an attack as whoever is active would repeat it, or None if it was another side's."""
    if state.active is None or state.active == attacker:
        return attack.again()
    if attacker and state[attacker].side == state[state.active].side:
        return type(attack)(attack.targets)
    return None


@frozen
class Choose(HistoryCommand):
    """Take up a choice that the last command offered. It is decided again, with the same dice."""

    verb = "choose"
    rolls = True

    def plan(self, fight: Fight, request: Request, source: DiceSource) -> HistoryChange:
        if not request.answers:
            raise Incomplete("Say what is chosen: choose CHOICE=VALUE")
        return fight.reconsider(request.answers, typed(request.throws, source), force=request.force)


class Correcting(HistoryCommand):
    """Rewrites a step of the past.

    With `force`, later commands go through although a rule refuses them.
    """

    __slots__ = ()


@frozen
class Amend(Correcting):
    """Put another command in the place of a past step. The later ones are decided again, with their
    dice.
    """

    verb = "amend"
    step: Positive
    command: Rest

    def plan(self, fight: Fight, request: Request, source: DiceSource) -> HistoryChange:
        return correct(fight, self.step, self.command, source, force=request.force)


@frozen
class Erase(Correcting):
    """Strike a past step out. The later ones are decided again, with their dice."""

    verb = "erase"
    step: Positive

    def plan(self, fight: Fight, request: Request, source: DiceSource) -> HistoryChange:
        return correct(fight, self.step, None, source, force=request.force)


@frozen
class Restore(HistoryCommand):
    """Go back to a branch that an undo or a correction left behind."""

    verb = "restore"
    branch: Positive

    def plan(self, fight: Fight, request: Request, source: DiceSource) -> HistoryChange:
        branches = fight.history.branches()
        if self.branch > len(branches):
            raise Refused(
                f"There is no branch {self.branch}: this fight has {len(branches) or 'none'}."
            )
        tip = branches[self.branch - 1][-1].number
        return HistoryChange(tip, tip)
