"""What a hero takes from one fight to the next."""

from collections.abc import Mapping
from typing import Any

from attrs import Factory

from fracas.rules.core.fields import Name
from fracas.rules.core.frozen import frozen
from fracas.rules.core.state import Effect, Status


@frozen
class Change:
    """A field of a stat block that changed in play. It holds for as long as the library still says what it `was`."""

    was: object
    now: object


@frozen
class Carried:
    """Pools are kept as differences from a fresh hero's, so they outlast an edit to the stat block."""

    status: Status = "up"
    pools: Mapping[str, int] = Factory(dict)
    tops: Mapping[str, int] = Factory(dict)
    effects: tuple[Effect, ...] = ()
    marks: tuple[str, ...] = ()
    changes: Mapping[str, Change] = Factory(dict)


@frozen
class Muster:
    """A party as it stands: its heroes' stat blocks, and what each of them carries, by name."""

    name: Name
    heroes: tuple[Any, ...]
    carried: Mapping[str, Carried]
