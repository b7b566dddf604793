"""What a game says about building an encounter: what foes are worth, and how they are grouped."""

from collections.abc import Mapping
from typing import Generic

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import Id, SettingsT, SheetT, State


@frozen
class Band:
    """A degree of difficulty. It runs from its `least` value up to that of the next band."""

    name: str
    least: int


@frozen
class Rating:
    """How hard an encounter is: its `value`, counted in `unit`, and the party's bands.

    `name` is the verdict, which other rules may have moved away from the value's own band.
    """

    name: str
    value: float
    unit: str
    bands: tuple[Band, ...]


class Building(Generic[SheetT, SettingsT]):
    """A game's rules for building encounters. By default it has no budget and no squads."""

    # The headings over a foe's level and its value. A game that puts no value on foes has "".
    level_name = "Level"
    value_name = ""
    # Searches of the library to suggest.
    search_examples: tuple[str, ...] = ()
    # The pool of each hero that the budget depends on, if there is one.
    hero_pool = ""
    # The kinds that the `objective` command takes, each with the book's name for it.
    objective_kinds: Mapping[str, str] = {}

    def value(self, sheet: SheetT) -> float:
        """Return what one such foe adds to an encounter."""
        return 0

    def batch(self, sheet: SheetT) -> int:
        """Return how many such foes are added at once."""
        return 1

    def squad_size(self, sheet: SheetT) -> int:
        """Return the most that fight as one squad, or 0 if they form none."""
        return 0

    def can_captain(self, sheet: SheetT) -> bool:
        """Return whether such a creature may lead a squad."""
        return False

    def captain_command(self, captain: Id, member: Id) -> str:
        """Return the command that gives a member's squad its captain, or "" if there is none."""
        return ""

    def rating(self, state: State[SheetT, SettingsT]) -> Rating | None:
        """Return how hard the fight is, or None if there are no heroes or the game cannot say."""
        return None
