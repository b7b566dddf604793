"""How a command is declared.

A command is a frozen attrs class. Its docstring is its help. A field with no default is a positional
argument, a `bool` is a flag, and any other is typed as `name=value`, unless its annotation says otherwise.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, ClassVar, cast, get_args, get_origin

import attrs

from fracas.rules.core import fields
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.deciding.scene import Scene
from fracas.rules.core.language.lookups import Context, Lookup, Signed, Somebody
from fracas.rules.core.questions import Answer, DiceResult
from fracas.rules.core.state import Id


class Syntax(Enum):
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
    # Whether its key carries it out, with none of what it may take. One that takes nothing always does.
    at_once: ClassVar[bool] = False
    # Whether its line stays open after Enter, for the next stroke of a brush.
    repeats: ClassVar[bool] = False

    @classmethod
    def help(cls) -> str:
        """A system's version of a shared command keeps the shared help, unless it has its own."""
        return " ".join(next(each.__doc__ for each in cls.__mro__ if each.__doc__).split())

    @classmethod
    def open_fields(cls, context: Context) -> Mapping[str, Any]:
        """What its `Fields` may hold, with their annotations, for completion."""
        return {}


class Command(BaseCommand):
    """A verb that happens in the fight, and becomes a step."""

    __slots__ = ()

    def decide(self, scene: Scene[Any, Any]) -> None:
        raise NotImplementedError

    def beginning_the_turn_of(self, who: Id) -> "Command":
        """Decided again after a correction, it must not pass that turn, and all its deeds, to someone else."""
        return self


@frozen
class Request:
    """A command with what any command may carry: `force`, the table's dice, and answers to its choices."""

    command: BaseCommand
    force: bool = False
    throws: tuple[DiceResult, ...] = ()
    answers: tuple[Answer, ...] = ()


@frozen
class Parameter:
    field: str
    annotation: Any
    form: Syntax
    default: object = None

    @property
    def name(self) -> str:
        """As it is typed: the field `with_` is `with=`."""
        return self.field.rstrip("_")

    @property
    def lookup(self) -> Lookup | None:
        return next(
            (note for note in fields.notes(self.annotation) if isinstance(note, Lookup)), None
        )

    @property
    def many(self) -> bool:
        kind = fields.core_type(self.annotation)
        return get_origin(kind) is tuple and get_args(kind)[-1] is ...

    @property
    def aims(self) -> bool:
        return isinstance(self.lookup, Somebody)

    @property
    def is_flag(self) -> bool:
        return self.form is Syntax.FLAG or (self.form is Syntax.REPEATS and not self.lookup)

    @property
    def is_bare(self) -> bool:
        return self.form in (Syntax.BARE, Syntax.REPEATS) and not self.is_flag

    @property
    def label(self) -> str:
        if self.lookup:
            return self.lookup.label
        if 0 < len(words := fields.allowed(self.annotation)) <= 4:
            return "|".join(words)
        return "N" if self.form is Syntax.OPTION and self._is_number else self.name.upper()

    @property
    def usage(self) -> str:
        if self.is_flag:
            return f"[{self.name}]"
        if self.form is Syntax.FIELDS:
            return "[FIELD…]"
        text = f"{self.name}={self.label}" if self.form is Syntax.OPTION else self.label
        return text if self.default is attrs.NOTHING else f"[{text}]"

    @property
    def _is_number(self) -> bool:
        return fields.core_type(self.annotation) is int

    def fits(self, text: str) -> bool:
        if self.lookup:
            return self.lookup.fits(text)
        if words := fields.allowed(self.annotation):
            return fold(text) in words
        return text.isdecimal() if self._is_number else not fields.is_integer(text)

    def options(self, context: Context) -> Iterable[str]:
        return self.lookup.options(context) if self.lookup else fields.allowed(self.annotation)


def _parameters(command: Any) -> tuple[Parameter, ...]:
    found = [
        Parameter(field.name, field.type, _form(field), field.default)
        for field in attrs.fields(command)
    ]
    return tuple(sorted(found, key=lambda each: each.form is not Syntax.REQUIRED))


parameters = cast(Callable[[type[BaseCommand]], tuple[Parameter, ...]], cache(_parameters))


def _form(field: "attrs.Attribute[Any]") -> Syntax:
    if forms := [note for note in fields.notes(field.type) if isinstance(note, Syntax)]:
        return forms[-1]
    if field.default is attrs.NOTHING:
        return Syntax.REQUIRED
    return Syntax.FLAG if fields.core_type(field.type) is bool else Syntax.OPTION


def usage(command: type[BaseCommand], *, brief: bool = False) -> str:
    shown = [
        each
        for each in parameters(command)
        if not (brief and (each.is_flag or each.form is Syntax.OPTION))
    ]
    shown.sort(
        key=lambda each: (each.form is Syntax.FIELDS, each.is_flag, each.form is Syntax.OPTION)
    )
    return " ".join([command.verb, *(each.usage for each in shown)])
