"""The whole state of a fight: its combatants, its turn, its marks and its map."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal

from attrs import Factory
from typing_extensions import TypeVar

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.fields import Word
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.state.combatants import PARTY, Combatant, Id, SheetT
from fracas.rules.core.state.copying import Copyable
from fracas.rules.core.state.features import Countdown, Firing, Zone

Span = Literal["turn", "round", "fight"]


@frozen(kw_only=True)
class Settings:
    """What every fight lets the GM choose. A system adds its house rules."""

    table: Annotated[
        tuple[Word, ...], "The sides that roll real dice: Fracas asks for each roll"
    ] = ()
    typed: Annotated[
        Literal["dice", "total"],
        "Whether a typed number is the dice, or the player's finished total",
    ] = "dice"


SettingsT = TypeVar("SettingsT", bound=Settings, default=Any)


@frozen
class Mark:
    """A small thing that a rule must remember until its span is over. See `deciding.marks`."""

    span: Span
    count: int = 0
    words: tuple[str, ...] = ()


@frozen(slots=False)
class State(Copyable, Generic[SheetT, SettingsT]):
    """A fight at one point in time."""

    settings: SettingsT
    title: str = ""
    round: int = 0
    active: Id | None = None
    # Those who have begun a turn in this round, in order.
    acted: tuple[Id, ...] = ()
    combatants: Mapping[Id, Combatant[SheetT]] = Factory(dict)
    removed: Mapping[Id, Combatant[SheetT]] = Factory(dict)
    # By the mark's name and whose it is. One of the whole fight has "" for an id.
    marks: Mapping[tuple[str, Id], Mark] = Factory(dict)
    finished: bool = False
    board: Board | None = None
    party: str = ""
    camp: bool = False
    # Each by its name, in lower case.
    zones: Mapping[str, Zone] = Factory(dict)
    countdowns: Mapping[str, Countdown] = Factory(dict)
    # The triggers that are on offer, other than those that would change the last command.
    offers: tuple[Firing, ...] = ()

    def __getitem__(self, who: Id) -> Combatant[SheetT]:
        """Return a combatant, even a removed one: the log and old effects still name it."""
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
        """Those who have yet to arrive. Until they do, they are kept with the removed."""
        return [each for each in self.removed.values() if each.arrives]

    @property
    def expected(self) -> list[Combatant[SheetT]]:
        """Those who are here, and those who have yet to arrive."""
        return [*self.combatants.values(), *self.waves]

    @property
    def sides(self) -> list[str]:
        """The party, then the other sides as they appeared."""
        present = dict.fromkeys([each.side for each in self.combatants.values()])
        return sorted(present, key=lambda side: side != PARTY)

    def side(self, name: str) -> list[Combatant[SheetT]]:
        """Return those who are on that side."""
        return [each for each in self.combatants.values() if each.side == name]

    def enemies(self, of: Combatant[SheetT]) -> list[Combatant[SheetT]]:
        """Return those who are on any other side."""
        return [each for each in self.combatants.values() if each.side != of.side]

    def allies(self, of: Combatant[SheetT]) -> list[Combatant[SheetT]]:
        """Return the others on the same side."""
        return [each for each in self.side(of.side) if each.id != of.id]

    def round_after(self, rounds: int) -> int:
        """Return the round at whose start so many are over. Before round 1, count from it."""
        return max(self.round, 1) + rounds

    def rounds_before(self, later_round: int) -> int:
        """Return how many rounds are left before a later one starts, the running one included."""
        return later_round - max(self.round, 1)

    def changing(self, who: Id, **changes: Any) -> "State[SheetT, SettingsT]":
        """Return the state with those fields of one combatant changed."""
        changed = self.combatants[who].but(**changes)
        return self.but(combatants={**self.combatants, who: changed})
