"""Undo, redo, and second thoughts about the last command."""

from attrs import evolve

from fracas.rules.core.commands.fighting import Attack
from fracas.rules.core.corrections import correct
from fracas.rules.core.errors import Incomplete, Refused
from fracas.rules.core.events import TurnBegan
from fracas.rules.core.fields import Positive
from fracas.rules.core.fight import Fight, Steer
from fracas.rules.core.frozen import frozen
from fracas.rules.core.history import Move
from fracas.rules.core.language.verbs import Order, Rest
from fracas.rules.core.questions import Source, typed


@frozen
class Undo(Steer):
    """Take back one command."""

    verb = "undo"
    key = "u"

    def steer(self, fight: Fight, order: Order, source: Source) -> Move:
        history = fight.history
        if not history.line:
            raise Refused("There is nothing to undo.")
        return Move(history.line[-1].undone, history.tip)


@frozen
class Redo(Steer):
    """Bring back what undo took."""

    verb = "redo"
    key = "U"

    def steer(self, fight: Fight, order: Order, source: Source) -> Move:
        history = fight.history
        for step in history.undoable(history.tip):
            if step.undone == history.cursor:
                return Move(step.number, history.tip)
        raise Refused("There is nothing to redo.")


@frozen
class Rewind(Steer):
    """Take back the whole turn."""

    verb = "rewind"
    key = "z"

    def steer(self, fight: Fight, order: Order, source: Source) -> Move:
        history = fight.history
        for step in history.undoable(history.cursor):
            if step.all(TurnBegan) and step.instead_of is None:
                return Move(step.parent, history.tip)
        raise Refused("No turn has begun. `undo` takes back one command.")


@frozen
class Again(Steer):
    """Repeat this side's last attack. Someone else on the side takes only its targets."""

    verb = "again"
    key = "r"
    topic = "Actions"
    rolls = True

    def steer(self, fight: Fight, order: Order, source: Source) -> Move:
        state = fight.state
        for step in reversed(fight.history.line):
            if not step.command.startswith(f"{Attack.verb} "):
                continue
            before = fight.history.state_after(step.parent)
            attack = fight.recall(step, before).command
            assert isinstance(attack, Attack)
            attacker = attack.by or before.active
            if state.active in (None, attacker):
                attack = attack.again()
            elif attacker and state.active and state[attacker].side == state[state.active].side:
                attack = type(attack)(attack.targets)
            else:
                continue
            if not state.combatants.keys() >= set(attack.targets):
                raise Refused("The target of the last attack has been removed.")
            return fight.plan(evolve(order, command=attack), source)
        raise Refused("There is no attack to repeat yet.")


@frozen
class Choose(Steer):
    """Take up a choice that the last command offered. It is decided again, with the same dice."""

    verb = "choose"
    rolls = True

    def steer(self, fight: Fight, order: Order, source: Source) -> Move:
        if not order.answers:
            raise Incomplete("Say what is chosen: choose CHOICE=VALUE")
        return fight.reconsider(order.answers, typed(order.throws, source), force=order.force)


class Correcting(Steer):
    """Rewrites a step of the past. With `force`, later commands go through although a rule refuses them."""

    __slots__ = ()


@frozen
class Amend(Correcting):
    """Put another command in the place of a past step. The later ones are decided again, with their dice."""

    verb = "amend"
    step: Positive
    command: Rest

    def steer(self, fight: Fight, order: Order, source: Source) -> Move:
        return correct(fight, self.step, self.command, source, force=order.force)


@frozen
class Erase(Correcting):
    """Strike a past step out. The later ones are decided again, with their dice."""

    verb = "erase"
    step: Positive

    def steer(self, fight: Fight, order: Order, source: Source) -> Move:
        return correct(fight, self.step, None, source, force=order.force)


@frozen
class Restore(Steer):
    """Go back to a branch that an undo or a correction left behind."""

    verb = "restore"
    branch: Positive

    def steer(self, fight: Fight, order: Order, source: Source) -> Move:
        branches = fight.history.branches()
        if self.branch > len(branches):
            raise Refused(f"There is no branch {self.branch}: this fight has {len(branches) or 'none'}.")
        tip = branches[self.branch - 1][-1].number
        return Move(tip, tip)
