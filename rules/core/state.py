"""A fight at one moment. Nothing here is ever changed in place."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal, Self

from attrs import Factory
from typing_extensions import TypeVar

from fracas.rules.core.fields import Name, Word
from fracas.rules.core.frozen import frozen
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import CellName

PARTY = "party"
FOES = "foes"

Id = str
Status = Literal["up", "dying", "stable", "out", "broken", "dead", "fled", "yielded"]
Span = Literal["turn", "round", "fight"]

# Those who will take no further part, whatever their friends do.
GONE: tuple[Status, ...] = ("broken", "dead", "fled", "yielded")


@frozen(kw_only=True)
class StatBlock:
    """What every system's stat block has."""

    name: Name
    hero: bool = False
    special: Annotated[str, "Anything else that the GM should remember"] = ""

    @property
    def span(self) -> int:
        """How many cells it is across, and how many tall."""
        return 1


@frozen(kw_only=True)
class Settings:
    """What every fight lets the GM choose. A system adds its house rules."""

    table: Annotated[tuple[Word, ...], "The sides that roll real dice: Fracas asks for each roll"] = ()
    typed: Annotated[Literal["dice", "total"], "Whether a typed number is the dice, or the player's finished total"] = (
        "dice"
    )


SheetT = TypeVar("SheetT", bound=StatBlock, default=Any)
SettingsT = TypeVar("SettingsT", bound=Settings, default=Any)


@frozen
class Pool:
    now: int
    max: int | None = None
    min: int = 0

    @classmethod
    def full(cls, size: int) -> "Pool":
        return cls(size, size)

    @property
    def top(self) -> int:
        """The maximum; a pool that has none is always full."""
        return self.now if self.max is None else self.max

    def at(self, now: int) -> "Pool":
        return Pool(now, self.max, self.min)


@frozen
class Clock:
    """The start or the end of somebody's n-th turn of the fight."""

    whose: Id
    edge: Literal["start", "end"]
    turn: int


@frozen
class Effect:
    """A condition, a stance or a marker. One name may be borne twice, from different `origin`s."""

    name: str
    value: int = 0
    source: Id | None = None
    origin: str = ""
    kind: str = ""
    until: Clock | None = None
    save_ends: bool = False
    modifiers: Mapping[str, int] = Factory(dict)


class _Copied:
    """Every event copies a state, and most a combatant. This does it five times as fast as `attrs.evolve`."""

    def but(self, **changes: Any) -> Self:
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", {**self.__dict__, **changes})
        return copy


@frozen(slots=False)
class Combatant(_Copied, Generic[SheetT]):
    id: Id
    tag: str
    name: Name
    side: Word
    sheet: SheetT
    pools: Mapping[str, Pool]
    status: Status = "up"
    effects: tuple[Effect, ...] = ()
    turns: int = 0
    hidden: bool = False
    alias: str = ""
    group: str = ""
    note: str = ""
    cell: CellName | None = None
    altitude: int = 0
    # The round in which it is to arrive, for as long as it has not.
    arrives: int = 0

    @property
    def up(self) -> bool:
        return self.status == "up"

    @property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys(effect.name for effect in self.effects))

    def effect(self, name: str) -> Effect | None:
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def has(self, name: str) -> bool:
        return bool(self.effects) and self.effect(name) is not None


@frozen
class Mark:
    """A small thing that a rule must remember until its span is over. See `marks`."""

    span: Span
    count: int = 0
    words: tuple[str, ...] = ()


@frozen(slots=False)
class State(_Copied, Generic[SheetT, SettingsT]):
    settings: SettingsT
    title: str = ""
    round: int = 0
    active: Id | None = None
    acted: tuple[Id, ...] = ()
    combatants: Mapping[Id, Combatant[SheetT]] = Factory(dict)
    removed: Mapping[Id, Combatant[SheetT]] = Factory(dict)
    marks: Mapping[tuple[str, Id], Mark] = Factory(dict)
    finished: bool = False
    board: Board | None = None
    party: str = ""
    camp: bool = False

    def __getitem__(self, who: Id) -> Combatant[SheetT]:
        """A combatant, even one that has been removed: the log and old effects still name it."""
        try:
            return self.combatants[who]
        except KeyError:
            return self.removed[who]

    @property
    def everyone(self) -> list[Combatant[SheetT]]:
        """All who ever joined."""
        return [*self.combatants.values(), *self.removed.values()]

    @property
    def waves(self) -> list[Combatant[SheetT]]:
        """Those who have yet to arrive. Until they do they are kept with the removed."""
        return [each for each in self.removed.values() if each.arrives]

    @property
    def expected(self) -> list[Combatant[SheetT]]:
        return [*self.combatants.values(), *self.waves]

    @property
    def sides(self) -> list[str]:
        """The party, then the other sides as they appeared."""
        present = dict.fromkeys([each.side for each in self.combatants.values()])
        return sorted(present, key=lambda side: side != PARTY)

    def side(self, name: str) -> list[Combatant[SheetT]]:
        return [each for each in self.combatants.values() if each.side == name]

    def enemies(self, of: Combatant[SheetT]) -> list[Combatant[SheetT]]:
        return [each for each in self.combatants.values() if each.side != of.side]

    def allies(self, of: Combatant[SheetT]) -> list[Combatant[SheetT]]:
        return [each for each in self.combatants.values() if each.side == of.side and each.id != of.id]

    def changing(self, who: Id, **changes: Any) -> "State[SheetT, SettingsT]":
        return self.but(combatants={**self.combatants, who: self.combatants[who].but(**changes)})
