"""What a creature can do in a forecast, and what trying it out has shown it to be worth."""

from collections.abc import Mapping
from typing import Literal

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.display import Aim


@frozen(kw_only=True)
class Move:
    """One of a creature's abilities, or a deed that anyone can do."""

    name: str
    # The kind of action that it takes, in the system's words.
    slot: str
    at: Literal["enemies", "allies", "self"] = "enemies"
    # How many cells away a target can be, and how many it can have.
    reach: int = 1
    count: int = 1
    # Its shape on a map, if it has one, and whether allies in that are safe.
    area: Aim | None = None
    spares_allies: bool = True
    # What it costs besides its action, counted in points of health.
    price: float = 0
    # What it does for one target on average, in points of health: see `appraising.py`.
    harm: float = 0
    healing: float = 0
    other: float = 0

    @property
    def is_useful(self) -> bool:
        """Whether it does anything that Fracas carries out."""
        return self.harm + self.healing + self.other > 0


# Each stat block's moves, by its name.
Playbook = Mapping[str, tuple[Move, ...]]
