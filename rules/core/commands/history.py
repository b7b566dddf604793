"""Undo, redo, and second thoughts about the last command."""

from attrs import evolve, frozen

from fracas.rules.core.commands.fighting import Attack
from fracas.rules.core.errors import Incomplete, Refused
from fracas.rules.core.events import TurnBegan
from fracas.rules.core.fight import Fight, Steer
from fracas.rules.core.history import Move
from fracas.rules.core.language.verbs import Order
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
