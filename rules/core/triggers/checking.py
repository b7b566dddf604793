"""Finding the mistakes in a trigger or a modifier, when it is given or read from the library.

Nothing here runs when a save opens.
"""

from collections.abc import Iterable
from typing import get_args

from attrs import evolve

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.words import advice, likely_slip_for, listed
from fracas.rules.core.deciding.moments import CONDITION_MOMENTS, MOMENTS, OF_THE_FIGHT
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.language.declaring import Command
from fracas.rules.core.language.lookups import ContentSource, Context, Lookup
from fracas.rules.core.language.several import Roles
from fracas.rules.core.language.spelling import spell
from fracas.rules.core.language.tokens import tokens
from fracas.rules.core.mechanics.features import ROLES
from fracas.rules.core.state import StatBlock, State, Status
from fracas.rules.core.state.features import Feature, StandingModifier, Trigger
from fracas.rules.core.system import System
from fracas.rules.core.triggers.paying import costs_of
from fracas.rules.core.triggers.script import commands_in, read_command

# A word that is this like a known one is taken for a slip. Any other may be the GM's own.
_SLIP = 0.8
_WITHOUT_THEM = (*OF_THE_FIGHT, "turn start", "turn end")
_RELATIVE = (*ROLES, "ally", "enemy")
_CORE_WORDS = ("attack", "forced", "saved")


class Script(Lookup):
    """A typed `do`. Its names are bound to ids, and its roles are kept for when it runs."""

    label = "COMMANDS"

    def read(self, text: str, context: Context) -> str:
        return "; ".join(bound_commands([text], context))


def bound_commands(do: Iterable[str], context: Context) -> list[str]:
    """Return each command as a step would keep it, or refuse the first mistake."""
    is_from_a_file = bool(context.roles and context.roles.is_from_a_file)
    unbound = evolve(context, roles=Roles(is_unbound=True, is_from_a_file=is_from_a_file))
    commands = commands_in(do)
    if len(commands) > limits.COMMANDS_A_TRIGGER:
        raise BadField(f"A trigger has at most {limits.COMMANDS_A_TRIGGER} commands.")
    bound = []
    for line in commands:
        try:
            request = read_command(line, unbound)
            assert isinstance(request.command, Command)
            request.command.check(context.system)
        except Refused as mistake:
            raise BadField(f"In “{line}”: {mistake}") from None
        bound.append(spell(request, evolve(unbound, ids=True)))
    return bound


def check_stat_block(system: System, sheet: StatBlock, library: ContentSource) -> None:
    """Refuse the first mistake in a file's triggers and modifiers, with the way to it."""
    if not (sheet.rules or sheet.modifiers):
        return
    # A file may name any cell, since it cannot know the map.
    anywhere = State(system.settings(), board=Board(limits.MAP_SIDE, limits.MAP_SIDE))
    context = Context(system, anywhere, library, roles=Roles(is_from_a_file=True))
    features: list[tuple[str, Feature]] = []
    features += [("rules", each) for each in sheet.rules]
    features += [("modifiers", each) for each in sheet.modifiers]
    for field, feature in features:
        try:
            _check_feature(feature, context)
        except BadField as mistake:
            raise mistake.within(feature.name or "?").within(field) from None


def _check_feature(feature: Feature, context: Context) -> None:
    if not feature.name:
        raise BadField("This lacks a name.")
    if isinstance(feature, StandingModifier):
        check_modifier(context.system, feature)
    elif isinstance(feature, Trigger):
        try:
            bound_commands(feature.do, context)
        except BadField as mistake:
            raise mistake.within("do") from None
        check_trigger(context.system, feature)


def check_trigger(system: System, trigger: Trigger, *, in_a_zone: bool = False) -> None:
    """Refuse a trigger whose moment, tests or costs are wrong, or do not suit its commands."""
    if trigger.on or not in_a_zone:
        _check_moment(system, trigger.on)
    if not (trigger.do or trigger.text):
        raise BadField("A trigger needs commands in `do`, or words in `text`.")
    _check_tests(system, trigger)
    for name, _ in costs_of(trigger):
        if name not in system.costs:
            raise BadField(
                f"There is no cost called “{name}”.{advice(name, system.costs)}", ("cost",)
            )
    for cost in trigger.cost:
        if ":" in cost and not cost.partition(":")[2].isdecimal():
            raise BadField(f"In “{cost}”, a whole number must follow the colon.", ("cost",))
    has_them = in_a_zone or trigger.who != "self" or trigger.on not in _WITHOUT_THEM
    if trigger.within is not None and not has_them:
        raise BadField("At this moment there is nobody to be near. Add who=enemy, ally or other.")
    check_commands(system, trigger.do, trigger.on, has_them=has_them)


def check_commands(system: System, do: Iterable[str], on: str, *, has_them: bool) -> None:
    """Refuse a command that cannot work at that moment."""
    for line in commands_in(do):
        command = system.verbs[next(tokens(line)).text.casefold()]
        assert issubclass(command, Command)
        if command.only_at and on not in command.only_at:
            raise BadField(f"`{command.verb}` works only on {listed(command.only_at)}.", ("do",))
        if _names_role(line, "them") and not has_them:
            problem = "At this moment there is no `them`. Say `self`, or add who=enemy."
            raise BadField(problem, ("do",))


def check_needs_no_owner(do: Iterable[str], what: str) -> None:
    """Refuse commands that name an owner, for a zone or a countdown that is nobody's doing."""
    for line in commands_in(do):
        for role in ("self", "source"):
            if _names_role(line, role):
                raise BadField(f"This {what} is nobody's doing, so it has no `{role}`.", ("do",))


def _names_role(line: str, role: str) -> bool:
    """Return whether a command names a role, other than in a `do` of its own."""
    _, *arguments = tokens(line)
    return any(role in each.parts for each in arguments if each.key != "do")


def check_modifier(system: System, modifier: StandingModifier) -> None:
    """Refuse a modifier that changes nothing, or something that the system does not have."""
    if not modifier.changes:
        raise BadField(f"A modifier must change something: {listed(system.marker_fields)}.")
    check_changes(system, modifier.changes)
    _check_tests(system, modifier)


def check_changes(system: System, names: Iterable[str]) -> None:
    """Refuse the name of a number that no marker or modifier can change."""
    for name in names:
        if not system.can_modify(name):
            known = (*system.marker_fields, "until", "source", "kind", "within", "unless", "who")
            raise BadField(f"A marker cannot change “{name}”.{advice(name, known)}")


def _check_moment(system: System, on: str) -> None:
    known = (*MOMENTS, *system.moments)
    if on in known:
        return
    first, _, condition = on.partition(" ")
    if first in CONDITION_MOMENTS and condition:
        _refuse_a_slip(condition, system.conditions, "on")
        return
    examples = [f"{each} {condition or 'NAME'}" for each in CONDITION_MOMENTS]
    if not on:
        raise BadField(f"A trigger needs a moment, such as {listed(known[3:9])}.", ("on",))
    # Two letters that changed places are the likeliest slip in so short a word.
    shuffled = [each for each in known if sorted(each) == sorted(on)]
    hint = f" Did you mean {shuffled[0]}?" if shuffled else advice(on, (*known, *examples))
    raise BadField(f"There is no moment called “{on}”.{hint}", ("on",))


def _check_tests(system: System, feature: Feature) -> None:
    for field, tests in (("if", feature.if_), ("unless", feature.unless)):
        for test in "|".join(tests).split("|") if tests else ():
            role, colon, name = test.partition(":")
            if not colon:
                _refuse_a_slip(test, (*_CORE_WORDS, *system.trigger_words), field)
            elif role not in ROLES:
                raise BadField(f"“{role}” is not a role.{advice(role, ROLES)}", (field,))
            else:
                states = (*system.conditions, *get_args(Status), *system.sheet.STATES, *_RELATIVE)
                _refuse_a_slip(name, states, field)


def _refuse_a_slip(word: str, known: Iterable[str], field: str) -> None:
    """Refuse a word that is nearly a known one. Kinds of harm and markers can be any other."""
    near = likely_slip_for(word, known, _SLIP)
    if near:
        raise BadField(f"“{word}” would never match. Did you mean {near}?", (field,))
