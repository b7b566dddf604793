"""Kinds of argument that are read against a fight: who, which side, which stat block, how long."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, Protocol

from attrs import Factory

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold, listed, pick
from fracas.rules.core.effects import Duration
from fracas.rules.core.fields import Between, Word
from fracas.rules.core.geometry.cells import CELL_NAME, Cell, cell_name, cell_named, corners_named
from fracas.rules.core.language.places import area_named, is_area
from fracas.rules.core.mechanics.ground import board_of
from fracas.rules.core.state import FOES, PARTY, Combatant, Id, State
from fracas.rules.core.state.party import Muster
from fracas.rules.core.system import System


class ContentSource(Protocol):
    """Where stat blocks and their parts come from. The rules never read a file."""

    def names(self, kinds: Sequence[str]) -> list[str]:
        """Return the names of everything of these kinds."""

    def fetch(self, kinds: Sequence[str], name: str) -> Any:
        """Return the stat block or the part with this name, or raise Refused."""

    def muster(self, party: str) -> Muster:
        """Return a party's heroes, with what they carry from their last fight."""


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


class Lookup:
    """Turns a typed word into a value, and back."""

    label = ""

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


def find(state: State, text: str) -> Id:
    """Return whom a word names: by a whole name, else a tag, else the start of just one name."""
    if text.startswith("@") and text[1:] in state.combatants:
        return text[1:]
    found = _matching(state, fold(text))
    if len(found) == 1:
        return found[0].id
    if found:
        names = listed(f"{each.name} ({each.tag})" for each in found)
        raise Refused(
            f"“{text}” could be {names}. Use the tag, or the whole name in double quotes."
        )
    hint = advice(text, (each.name for each in state.combatants.values())) or " Add someone first."
    raise Refused(f"Nobody in this fight is called “{text.removeprefix('@')}”.{hint}")


def _matching(state: State, wanted: str) -> list[Combatant]:
    everyone = state.combatants.values()
    found = [each for each in everyone if fold(each.name) == wanted]
    if not found:
        found = [each for each in everyone if each.tag == wanted]
    if not found and wanted:
        found = [each for each in everyone if fold(each.name).startswith(wanted)]
    return found


class Somebody(Lookup):
    """A combatant or, where several are wanted, everyone in an area."""

    label = "WHO"

    def read(self, text: str, context: Context) -> Id:
        old_id = text.removeprefix("@")
        if old_id not in context.new_ids:
            return find(context.state, text)
        new_id = context.new_ids[old_id]
        if new_id is None or new_id not in context.state.combatants:
            raise Refused(f"It is about “{old_id}”, who is no longer in the fight.")
        return new_id

    def read_all(self, text: str, context: Context) -> list[Id]:
        if not (context.state.board and is_area(text)):
            return [self.read(text, context)]
        caught = area_named(context.state, text).catches(context.state)
        if not caught:
            raise Refused("That area catches nobody.")
        return caught

    def spell(self, value: Id, context: Context) -> str:
        return f"@{value}" if context.ids else context.state[value].name

    def options(self, context: Context) -> Iterable[str]:
        return (each.name for each in context.state.combatants.values())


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


class _Count(Lookup):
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

    label = "eot|save|N|start:WHO|end:WHO"

    def read(self, text: str, context: Context) -> Duration:
        edge, _, who = text.partition(":")
        match fold(edge), who:
            case "eot", "":
                return Duration(eot=True)
            case "save", "":
                return Duration(save=True)
            case "start", _ if who:
                return Duration(edge="start", whose=Somebody().read(who, context))
            case "end", _ if who:
                return Duration(edge="end", whose=Somebody().read(who, context))
            case turns, "" if turns.isdecimal():
                return Duration(turns=fields.reader(fields.Positive)(turns))
        raise Refused(
            f"“{text}” is no duration. Try eot, save, a number of turns, start:WHO or end:WHO."
        )

    def spell(self, value: Duration, context: Context) -> str:
        if value.whose:
            return f"{value.edge}:{Somebody().spell(value.whose, context)}"
        if value.save:
            return "save"
        if value.eot:
            return "eot"
        return str(value.turns)

    def options(self, context: Context) -> Iterable[str]:
        return ("eot", "save", "start:", "end:")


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
Side = Annotated[str, _Side()]
By = Annotated[Who | None, "Who does it, out of turn"]
Spot = Annotated[Cell, OnTheMap()]
Patch = Annotated[str, _Patch()]
Count = Annotated[int, _Count()]
Signed = Annotated[int, _Signed()]
Until = Annotated[Duration, _Until()]
ConditionName = Annotated[fields.Name, fold, Suggested("CONDITION", _conditions)]
BorneName = Annotated[Word, Suggested("CONDITION", _borne)]
