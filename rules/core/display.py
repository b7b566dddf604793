"""What a system hands to the screen. The app lays these out, and knows no game."""

from typing import TYPE_CHECKING, Literal

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import Id
from fracas.rules.core.state.features import Trigger

if TYPE_CHECKING:
    from fracas.rules.core.deciding.moments import Rule

# How far a feature is automated: Fracas knows no moment for it, shows its words at that moment,
# offers it under a digit, or runs it.
Grade = Literal["text", "reminded", "offered", "runs"]
# What a further dose of a condition does. `apart`: each ability's dose keeps its own clock.
# `replace`: the old one ends. `worse`: the higher value is kept, and the clock restarts.
Stacking = Literal["apart", "replace", "worse"]
# It begins each line of a stat block that says what Fracas makes of a feature's text.
READING = "» "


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
        """Return the label, with the level unless the gauge is only a word."""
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
    """One of a game's conditions: what it does and what ends it, in words, and how it is borne.

    Either text may use `{value}`, `{kind}` and `{settings}`.
    """

    does: str
    ends: str
    # A stance is taken by an action, so `cond` does not suggest it.
    stance: bool = False
    # If it is given with no source, its source is the enemy whose turn it is.
    needs_source: bool = False
    ends_with_source: bool = False
    # In place of the system's `stacking`.
    stacking: Stacking | None = None
    # What it does by itself, at which moments.
    rules: "tuple[Rule | Trigger, ...]" = ()


@frozen
class GradedFeature:
    """One of a creature's features. Its `kind` is trait, triggered, action, or a system's own."""

    name: str
    kind: str
    grade: Grade


@frozen
class Offer:
    """Something that one key does now.

    If it is not `ready`, the key starts the line for the GM to finish.
    """

    label: str
    line: str
    ready: bool = True
    topic: str = ""


def pips(left: int, most: int) -> str:
    """Return what is left of a budget, such as a turn's actions, as dots if it is small."""
    if most >= 10:
        return f"{left}/{most}"
    return "●" * left + "○" * (most - left)
