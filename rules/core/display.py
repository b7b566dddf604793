"""What a system hands to the screen. The app lays these out, and knows no game."""

from typing import Literal

from fracas.rules.core.frozen import frozen
from fracas.rules.core.state import Id


@frozen
class Gauge:
    """A pool in the roster: a bar, pips, or only its label. `notches` are levels that matter."""

    label: str
    now: int
    max: int
    shape: Literal["bar", "pips", "word"] = "bar"
    notches: tuple[int, ...] = ()

    @property
    def caption(self) -> str:
        return self.label if self.shape == "word" else f"{self.label} {self.now}/{self.max}"


@frozen
class Slot:
    """A row of the queue: some combatants, or a stop with only a remark."""

    label: str
    standing: Literal["now", "next", "later", "done"]
    who: tuple[Id, ...] = ()
    remark: str = ""


@frozen
class Entry:
    """A paragraph of a stat block."""

    heading: str
    text: str


@frozen
class Condition:
    """What a condition does and what ends it. Either text may use `{value}`, `{kind}` and `{settings}`."""

    does: str
    ends: str
    stance: bool = False


@frozen
class Offer:
    """Something that one key does now. If it is not `ready`, the key starts the line for the GM to finish."""

    label: str
    line: str
    ready: bool = True
    topic: str = ""


def pips(left: int, most: int) -> str:
    """What is left of a small budget, such as a turn's actions."""
    return "●" * left + "○" * (most - left) if most < 10 else f"{left}/{most}"
