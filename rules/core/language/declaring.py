"""How a command is declared.

A command is a frozen attrs class. Its docstring is its help. A field with no default is a
positional argument, a `bool` is a flag, and any other is typed as `name=value`, unless its
annotation says otherwise.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache, cached_property
from typing import Annotated, Any, ClassVar, cast, get_args, get_origin

import attrs

from fracas.rules.core import fields
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.dice import Formula, is_formula
from fracas.rules.core.language.lookups import Context, FromLibrary, Lookup, Signed, Somebody
from fracas.rules.core.questions import Answer, Decision, DiceResult
from fracas.rules.core.state import Id, State
from fracas.rules.core.system import System


class Syntax(Enum):
    """How an argument is typed."""

    REQUIRED = auto()
    OPTION = auto()
    FLAG = auto()
    BARE = auto()  # Optional, and needs no `name=`.
    REPEATS = auto()  # Bare or a flag; what is repeated adds up.
    REST = auto()  # The rest of the line, as it is.
    FIELDS = auto()  # Every `name=value` that nothing else claims.


Rest = Annotated[str, Syntax.REST]
Bonus = Annotated[Signed, Syntax.REPEATS, "A modifier to the roll"]
Fields = Annotated[Mapping[str, str], Syntax.FIELDS]


# The topic of the commands that are on offer in a party's camp.
BETWEEN_FIGHTS = "Between fights"


class BaseCommand:
    """Anything that can be typed."""

    __slots__ = ()
    verb: ClassVar[str]
    key: ClassVar[str] = ""
    topic: ClassVar[str] = "Actions"
    # Whether a number at the end of the line is the table's dice.
    rolls: ClassVar[bool] = False
    # Whether it walks whoever is active to a cell, so that the map can show the way first.
    walks: ClassVar[bool] = False
    # Whether its key carries it out, with none of what it may take.
    # One that takes nothing always does.
    at_once: ClassVar[bool] = False
    # Whether its line opens again after Enter: for the next stroke of a brush, or the next hero.
    repeats: ClassVar[bool] = False
    # Whether what was on offer before it is still on offer afterwards.
    keeps_offers: ClassVar[bool] = False

    @classmethod
    def help(cls) -> str:
        """Return the command's help, on one line.

        A system's version of a shared command keeps the shared help, unless it has its own.
        """
        docstrings = [each.__doc__ for each in cls.__mro__ if each.__doc__]
        return " ".join(docstrings[0].split())

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        """Return what its `Fields` may hold, with their annotations, for completion."""
        return {}

    @classmethod
    def next_targets(cls, state: State[Any, Any]) -> list[Id] | None:
        """Return whom its key puts in first, if it goes through a list. At its end, that is []."""
        return None

    @classmethod
    def area_shape(cls, given: Mapping[str, Any], state: State[Any, Any]) -> str:
        """Return the shape that it is aimed with, such as `line:5`, from the arguments so far."""
        return ""


class Command(BaseCommand):
    """A verb that happens in the fight, and becomes a step."""

    __slots__ = ()
    # Whether a trigger may give it. A stat block is someone else's text, so nothing that touches
    # turns, history, the party, settings or triggers is fit for one.
    in_triggers: ClassVar[bool] = False
    # The moments at which alone it works, if it changes what is about to happen.
    only_at: ClassVar[tuple[str, ...]] = ()

    def check(self, system: System) -> None:
        """Refuse a mistake that shows without a fight, so that one in a trigger is found early."""

    def decide(self, scene: Scene[Any, Any]) -> None:
        """Emit the command's events into the scene, or raise Refused."""
        raise NotImplementedError

    def ways_to_take_an_offer(self, state: State[Any, Any]) -> "list[Command]":
        """Return the commands to give in its place, if what one of them takes is on offer."""
        return []

    def beginning_the_turn_of(self, who: Id) -> "Command":
        """Return the command, tied to the turn that it began.

        Decided again after a correction, it must not pass that turn and its deeds to someone else.
        """
        return self


@frozen
class Request:
    """A command with what any may carry: `force`, the table's dice, and answers to choices."""

    command: BaseCommand
    force: bool = False
    throws: tuple[DiceResult, ...] = ()
    answers: tuple[Answer, ...] = ()
    # The triggers that the GM has taken or skipped.
    decisions: tuple[Decision, ...] = ()
    # Dice that were given for an amount, by the command's field. See `amounts`.
    formulas: Mapping[str, Formula] = attrs.Factory(dict)


@frozen
class Parameter:
    """An argument that a command takes."""

    field: str
    annotation: Any
    form: Syntax
    default: object = None

    @property
    def name(self) -> str:
        """Return the name as it is typed: the field `with_` is `with=`."""
        return self.field.rstrip("_")

    @cached_property
    def lookup(self) -> Lookup | None:
        """Return what reads the argument against the fight, if its type alone cannot."""
        for note in fields.notes(self.annotation):
            if isinstance(note, Lookup):
                return note
        return None

    @cached_property
    def many(self) -> bool:
        """Return whether it takes several values, joined by commas."""
        kind = fields.core_type(self.annotation)
        return get_origin(kind) is tuple and get_args(kind)[-1] is ...

    @property
    def aims(self) -> bool:
        """Return whether it names combatants."""
        return isinstance(self.lookup, Somebody)

    @property
    def spans_words(self) -> bool:
        """Return whether it takes a name of several words with no quotes around them."""
        return bool(self.lookup and self.lookup.spans_words)

    @property
    def is_from_the_library(self) -> bool:
        """Return whether it names a stat block or a part of one."""
        return isinstance(self.lookup, FromLibrary)

    @property
    def is_flag(self) -> bool:
        """Return whether it is typed as its name alone."""
        return self.form is Syntax.FLAG or (self.form is Syntax.REPEATS and not self.lookup)

    @property
    def is_bare(self) -> bool:
        """Return whether it is optional and typed as its value alone."""
        return self.form in (Syntax.BARE, Syntax.REPEATS) and not self.is_flag

    @property
    def label(self) -> str:
        """Return what stands for its value in a usage line, such as WHO."""
        if self.lookup:
            return self.lookup.label
        words = fields.allowed(self.annotation)
        if 0 < len(words) <= 4:
            return "|".join(words)
        if self.form is Syntax.OPTION and self._is_number:
            return "N"
        return self.name.upper()

    @property
    def usage(self) -> str:
        """Return how a usage line shows it, in brackets if it is optional."""
        if self.is_flag:
            return f"[{self.name}]"
        if self.form is Syntax.FIELDS:
            return "[FIELD…]"
        text = f"{self.name}={self.label}" if self.form is Syntax.OPTION else self.label
        return text if self.default is attrs.NOTHING else f"[{text}]"

    @property
    def _is_number(self) -> bool:
        return fields.core_type(self.annotation) is int

    def takes_dice(self, text: str) -> bool:
        """Return whether the word is dice, and this argument a plain number that they can give."""
        return is_formula(text) and self._is_number and not self.lookup

    def fits(self, text: str) -> bool:
        """Return whether a word with no key could be meant for this argument."""
        if self.takes_dice(text):
            return True
        if self.lookup:
            return self.lookup.fits(text)
        words = fields.allowed(self.annotation)
        if words:
            return fold(text) in words
        return text.isdecimal() if self._is_number else not fields.is_integer(text)

    def options(self, context: Context) -> Iterable[str]:
        """Return the values that are worth suggesting."""
        return self.lookup.options(context) if self.lookup else fields.allowed(self.annotation)


def _parameters(command: Any) -> tuple[Parameter, ...]:
    """Return a command's parameters, the required ones first."""
    found = [
        Parameter(field.name, field.type, _form(field), field.default)
        for field in attrs.fields(command)
    ]
    required = [each for each in found if each.form is Syntax.REQUIRED]
    optional = [each for each in found if each.form is not Syntax.REQUIRED]
    return (*required, *optional)


parameters = cast(Callable[[type[BaseCommand]], tuple[Parameter, ...]], cache(_parameters))


def _form(field: "attrs.Attribute[Any]") -> Syntax:
    forms = [note for note in fields.notes(field.type) if isinstance(note, Syntax)]
    if forms:
        return forms[-1]
    if field.default is attrs.NOTHING:
        return Syntax.REQUIRED
    return Syntax.FLAG if fields.core_type(field.type) is bool else Syntax.OPTION


def usage(command: type[BaseCommand], *, brief: bool = False) -> str:
    """Return a command's usage line. A `brief` one leaves out the options and the flags."""
    positional = []
    options = []
    flags = []
    open_fields = []
    for parameter in parameters(command):
        if parameter.form is Syntax.FIELDS:
            open_fields.append(parameter.usage)
        elif parameter.is_flag:
            flags.append(parameter.usage)
        elif parameter.form is Syntax.OPTION:
            options.append(parameter.usage)
        else:
            positional.append(parameter.usage)
    if brief:
        return " ".join([command.verb, *positional, *open_fields])
    return " ".join([command.verb, *positional, *options, *flags, *open_fields])
