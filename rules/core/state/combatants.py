"""A combatant: its stat block, its pools and the effects that it bears."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Literal

from attrs import Factory
from typing_extensions import TypeVar

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Name, Word
from fracas.rules.core.geometry.cells import CellName
from fracas.rules.core.state.copying import Copyable
from fracas.rules.core.state.features import StandingModifier, Trigger

if TYPE_CHECKING:
    from fracas.rules.core.state.fights import State

PARTY = "party"
FOES = "foes"

Id = str
Status = Literal["up", "dying", "stable", "out", "broken", "dead", "fled", "yielded"]

# Those who will take no further part, whatever their friends do.
GONE: tuple[Status, ...] = ("broken", "dead", "fled", "yielded")


@frozen(kw_only=True)
class StatBlock:
    """The fields that every system's stat block has."""

    # The words that `states` can give.
    STATES: ClassVar[tuple[str, ...]] = ()

    name: Name
    hero: bool = False
    special: Annotated[str, "Anything else that the GM should remember"] = ""
    immune: Annotated[tuple[Word, ...], "Conditions that do not stick to it"] = ()
    rules: tuple[Trigger, ...] = ()
    modifiers: tuple[StandingModifier, ...] = ()

    @property
    def span(self) -> int:
        """How many cells it is across, and how many tall."""
        return 1

    def states(self, combatant: "Combatant") -> tuple[str, ...]:
        """Return the words that hold of its bearer now, for a test such as `self:NAME`."""
        return ()

    def is_in_state(self, state: "State", combatant: "Combatant", name: str) -> bool:
        """Return whether one such word holds. A system adds those that `states` cannot list."""
        return name in self.states(combatant)

    def is_absent(self, combatant: "Combatant") -> bool:
        """Return whether something other than its status keeps its bearer out of the fight."""
        return False


SheetT = TypeVar("SheetT", bound=StatBlock, default=Any)


@frozen
class Pool:
    """A number that goes up and down in a fight, such as health or actions."""

    now: int
    max: int | None = None
    min: int = 0

    @classmethod
    def full(cls, size: int) -> "Pool":
        """Return a pool that stands at its maximum."""
        return cls(size, size)

    @property
    def top(self) -> int:
        """The maximum. A pool that has none is always full."""
        return self.now if self.max is None else self.max

    def at(self, now: int) -> "Pool":
        """Return the same pool at another level."""
        return Pool(now, self.max, self.min)


@frozen
class Clock:
    """The start or the end of somebody's n-th turn of the fight."""

    whose: Id
    edge: Literal["start", "end"]
    turn: int


@frozen
class Effect:
    """A condition, a stance or a marker, as one combatant bears it.

    `source` is who gave it, and `origin` is with which ability. One name may be borne twice, from
    different origins.
    """

    name: str
    value: int = 0
    source: Id | None = None
    origin: str = ""
    kind: str = ""
    until: Clock | None = None
    save_ends: bool = False
    # What it changes for its bearer, always. Those in `standing` have an `if`, or reach others.
    modifiers: Mapping[str, int] = Factory(dict)
    standing: tuple[StandingModifier, ...] = ()
    rules: tuple[Trigger, ...] = ()
    # It ends when its source is out of the fight, or when the round ends.
    ends_with: Literal["source", "round"] | None = None
    # It ends as soon as what it changes has counted.
    once: bool = False


@frozen(slots=False)
class Combatant(Copyable, Generic[SheetT]):
    """One creature in a fight. `sheet` is its own copy of its stat block."""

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
    # It was removed before it arrived.
    called_off: bool = False

    @property
    def up(self) -> bool:
        """Whether it is neither down nor gone."""
        return self.status == "up"

    @property
    def conditions(self) -> list[str]:
        """The names of its effects, each once."""
        return list(dict.fromkeys(effect.name for effect in self.effects))

    def effect(self, name: str) -> Effect | None:
        """Return its first effect of that name, if it has one."""
        for effect in self.effects:
            if effect.name == name:
                return effect
        return None

    def has(self, name: str) -> bool:
        """Return whether it bears an effect of that name."""
        return bool(self.effects) and self.effect(name) is not None
