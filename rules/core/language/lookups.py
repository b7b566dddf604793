"""Kinds of argument that are read against a fight: who, which side, which stat block, how long."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Protocol

from attrs import Factory

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold, pick
from fracas.rules.core.effects import Duration
from fracas.rules.core.fields import Between, Word
from fracas.rules.core.geometry.cells import CELL_NAME, Cell, cell_name, cell_named, corners_named
from fracas.rules.core.language.naming import in_a_trigger, typed_at_the_table
from fracas.rules.core.language.several import Roles, Unbound
from fracas.rules.core.mechanics.ground import board_of
from fracas.rules.core.state import FOES, PARTY, Combatant, Id, StatBlock, State
from fracas.rules.core.state.party import Muster
from fracas.rules.core.system import System

# Where a stored command has a place for somebody, and nobody is in it.
NOBODY = "-"


class ContentSource(Protocol):
    """Where stat blocks and their parts come from. The rules never read a file."""

    def names(self, kinds: Sequence[str]) -> list[str]:
        """Return the names of everything of these kinds."""

    def fetch(self, kinds: Sequence[str], name: str) -> Any:
        """Return the stat block or the part with this name, or raise Refused."""

    def muster(self, party: str) -> Muster:
        """Return a party's heroes, with what they carry from their last fight."""


@frozen
class StatBlocks:
    """A source of just a few stat blocks, for where there is no library, as in a forecast."""

    sheets: tuple[StatBlock, ...] = ()

    def names(self, kinds: Sequence[str]) -> list[str]:
        """Return their names."""
        return [sheet.name for sheet in self.sheets]

    def fetch(self, kinds: Sequence[str], name: str) -> Any:
        """Return the one with this name, or raise Refused."""
        names = self.names(kinds)
        return self.sheets[names.index(pick(name, names, "stat block"))]

    def muster(self, party: str) -> Muster:
        """Refuse, since it holds no party."""
        raise Refused(f"There is no party called “{party}”.")


@frozen
class Context:
    """What a line is read against.

    A step spells its command with `ids`, which no renaming disturbs.
    """

    system: System
    state: State
    shelf: ContentSource
    ids: bool = False
    # After a correction: what each id of the old line has become. None is for one who never joins.
    new_ids: Mapping[Id, Id | None] = Factory(dict)
    # In a trigger's command: who `self`, `them` and the rest are.
    roles: Roles | None = None


class Lookup:
    """Turns a typed word into a value, and back."""

    label = ""
    # Whether its value may be typed as several words, with no quotes around them.
    spans_words = False

    def fits(self, text: str) -> bool:
        """Return whether a word with no key could be meant for this argument."""
        return not fields.is_integer(text)

    def read(self, text: str, context: Context) -> Any:
        """Return the value that a word stands for, or raise Refused."""
        return text

    def read_all(self, text: str, context: Context) -> list[Any]:
        """Return the values that a word stands for, where several are wanted."""
        return [self.read(text, context)]

    def spell(self, value: Any, context: Context) -> str:
        """Return the word that reads back as the value."""
        return str(value)

    def options(self, context: Context) -> Iterable[str]:
        """Return the words that are worth suggesting."""
        return ()


class Somebody(Lookup):
    """A combatant or, where several are wanted, all for whom a word or an area stands."""

    label = "WHO"

    def __init__(self, *, or_a_wave: bool = False) -> None:
        self._or_a_wave = or_a_wave

    def read(self, text: str, context: Context) -> Id:
        return self._read(text, context, only_one=True)[0]

    def read_all(self, text: str, context: Context) -> list[Id]:
        return self._read(text, context, only_one=False)

    def spell(self, value: Id, context: Context) -> str:
        if isinstance(value, Unbound):
            return value
        return f"@{value}" if context.ids else context.state[value].name

    def options(self, context: Context) -> Iterable[str]:
        return (each.name for each in self._among(context.state).values())

    def _among(self, state: State) -> Mapping[Id, Combatant]:
        if self._or_a_wave and state.waves:
            return {each.id: each for each in state.expected}
        return state.combatants

    def _read(self, text: str, context: Context, *, only_one: bool) -> list[Id]:
        among = self._among(context.state)
        if text.startswith("@") and text[1:] in context.new_ids:
            new_id = context.new_ids[text[1:]]
            if new_id is None or new_id not in among:
                raise Refused(f"It is about “{text[1:]}”, who is no longer in the fight.")
            return [new_id]
        if context.roles:
            ids = in_a_trigger(context.state, text, context.roles, only_one=only_one)
            if ids:
                return ids
        return typed_at_the_table(context.state, text, among, only_one=only_one)


class OnTheMap(Lookup):
    """A cell of the map."""

    label = "CELL"

    def fits(self, text: str) -> bool:
        return bool(CELL_NAME.match(text))

    def read(self, text: str, context: Context) -> Any:
        return board_of(context.state).require(cell_named(text))

    def spell(self, value: Any, context: Context) -> str:
        return cell_name(value)


class _Patch(OnTheMap):
    """A cell of the map, or a rectangle between two."""

    label = "CELL[:CELL]"

    def read(self, text: str, context: Context) -> str:
        board = board_of(context.state)
        corners = [cell_name(board.require(corner)) for corner in corners_named(text)]
        return ":".join(dict.fromkeys(corners))

    def spell(self, value: str, context: Context) -> str:
        return value


class _Side(Lookup):
    """One of the fight's sides."""

    label = "SIDE"

    def read(self, text: str, context: Context) -> str:
        return pick(text, list(self.options(context)), "side")

    def options(self, context: Context) -> Iterable[str]:
        return dict.fromkeys([PARTY, FOES, *context.state.sides])


class FromLibrary(Lookup):
    """A stat block or a part from the library, of one of the given kinds."""

    label = "NAME"
    spans_words = True

    def __init__(self, *kinds: str) -> None:
        self._kinds = kinds

    def read(self, text: str, context: Context) -> Any:
        try:
            return context.shelf.fetch(self._kinds, text)
        except Refused as unknown:
            message = str(unknown)
            if "foe" in self._kinds:
                message += " The commands `foe` and `hero` make someone new."
            raise Refused(message) from None

    def spell(self, value: Any, context: Context) -> str:
        return str(value.name)

    def options(self, context: Context) -> Iterable[str]:
        return context.shelf.names(self._kinds)


class Suggested(Lookup):
    """Any word, with some that are worth suggesting."""

    def __init__(self, label: str, suggest: Callable[[Context], Iterable[str]]) -> None:
        self.label = label
        self._suggest = suggest

    def options(self, context: Context) -> Iterable[str]:
        return self._suggest(context)


class Unchecked(Lookup):
    """Any word at all, even a number: the command reads it."""

    def __init__(self, label: str) -> None:
        self.label = label

    def fits(self, text: str) -> bool:
        return True


class HowMany(Lookup):
    """How many to add, such as x3."""

    label = "xN"

    def fits(self, text: str) -> bool:
        return bool(re.fullmatch(r"[x×]\d+", text, re.IGNORECASE))

    def read(self, text: str, context: Context) -> int:
        read_count = fields.reader(Annotated[int, Between(1, limits.COMBATANTS)])
        count: int = read_count(text.strip().lstrip("xX×"))
        return count

    def spell(self, value: int, context: Context) -> str:
        return f"x{value}"


class _Signed(Lookup):
    """A number with its sign, such as +2."""

    label = "+N"

    def fits(self, text: str) -> bool:
        return text[:1] in "+-−" and fields.is_integer(text)

    def read(self, text: str, context: Context) -> int:
        return fields.read(int, text)

    def spell(self, value: int, context: Context) -> str:
        return f"{value:+}"


class _Until(Lookup):
    """How long an effect lasts."""

    label = "eot|save|N|round|source|start:WHO|end:WHO"

    def read(self, text: str, context: Context) -> Duration:
        edge, _, who = text.partition(":")
        match fold(edge), who:
            case "eot", "":
                return Duration(eot=True)
            case "save", "":
                return Duration(save=True)
            case "round", "":
                return Duration(ends_with="round")
            case "source", "":
                return Duration(ends_with="source")
            case "start", _ if who:
                return Duration(edge="start", whose=Somebody().read(who, context))
            case "end", _ if who:
                return Duration(edge="end", whose=Somebody().read(who, context))
            case turns, "" if turns.isdecimal():
                return Duration(turns=fields.reader(fields.Positive)(turns))
        raise Refused(
            f"“{text}” is no duration. Try eot, save, a number of turns, round, source, "
            "start:WHO or end:WHO."
        )

    def spell(self, value: Duration, context: Context) -> str:
        if value.whose:
            return f"{value.edge}:{Somebody().spell(value.whose, context)}"
        if value.ends_with:
            return value.ends_with
        if value.save:
            return "save"
        if value.eot:
            return "eot"
        return str(value.turns)

    def options(self, context: Context) -> Iterable[str]:
        return ("eot", "save", "round", "source", "start:", "end:")


def _conditions(context: Context) -> Iterable[str]:
    return (name for name, condition in context.system.conditions.items() if not condition.stance)


def conditions_on(combatants: Iterable[Combatant]) -> list[str]:
    """Return the name of each condition and marker that any of the combatants bears, once."""
    names: list[str] = []
    for combatant in combatants:
        names.extend(combatant.conditions)
    return list(dict.fromkeys(names))


def _borne(context: Context) -> Iterable[str]:
    return conditions_on(context.state.combatants.values())


Who = Annotated[Id, Somebody()]
Whom = tuple[Who, ...]
# Those who are here, or who have yet to arrive.
Expected = tuple[Annotated[Id, Somebody(or_a_wave=True)], ...]
Side = Annotated[str, _Side()]
By = Annotated[Who | None, "Who does it, out of turn"]
Spot = Annotated[Cell, OnTheMap()]
Patch = Annotated[str, _Patch()]
Count = Annotated[int, HowMany()]
Signed = Annotated[int, _Signed()]
Until = Annotated[Duration, _Until()]
ConditionName = Annotated[fields.Name, fold, Suggested("CONDITION", _conditions)]
BorneName = Annotated[Word, Suggested("CONDITION", _borne)]
