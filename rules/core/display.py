"""What a system hands to the screen. The app lays these out, and knows no game."""

from collections.abc import Iterable, Sequence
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
class Aim:
    """Where an ability is aimed before the GM has said."""

    # Its shape on a map, such as `line:10` or `cube:3`.
    area: str = ""
    # How far from its user that area may begin. With 0, a burst spreads from the user.
    within: int = 0
    # Whom it takes where there is no area to lay: `enemies`, `allies`, `team`, or nobody.
    each: str = ""


@frozen
class CardLine:
    """A feature on a card: a few words for a glance, and its whole text for when it is chosen.

    In `text` and `gist`, words between asterisks are emphasised.
    """

    name: str
    # The heading that it stands under, in the game's own words.
    section: str
    # Short of room, a card keeps its actions longest, and its traits least long.
    kind: Literal["action", "reaction", "special", "trait"]
    text: str = ""
    # Its range, roll and cost, each in a word or two.
    terms: tuple[str, ...] = ()
    # What each result of its roll does, to be set side by side.
    tiers: tuple[str, ...] = ()
    # What it does, or when, if that is not simply the start of its text.
    gist: str = ""
    grade: Grade = "runs"
    # Why it cannot be used just now, in a word or two.
    spent: str = ""
    # It is what the key for attacking uses.
    is_signature: bool = False
    # The start of the command that uses it, which lacks only its targets.
    command: str = ""
    aim: Aim = Aim()


@frozen
class Card:
    """A stat block as the screen draws it."""

    # Such as its level and its role.
    rank: str = ""
    # The rows of a grid.
    numbers: tuple[tuple[Entry, ...], ...] = ()
    # Its defences, and whatever else needs no line of its own.
    facts: tuple[Entry, ...] = ()
    # Those of one section stand together.
    lines: tuple[CardLine, ...] = ()
    # What is written above each of a line's tiers.
    tier_labels: tuple[str, ...] = ()


@frozen
class RosterRow:
    """What the roster says of a combatant or of its squad. The first gauge is its health."""

    gauges: tuple[Gauge, ...]
    # It has a reaction that it has not used in this round.
    can_react: bool = False
    captain: Id | None = None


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


def health_in_words(now: int, top: int) -> Gauge:
    """Return how hurt someone looks: a word, and a bar of 100 that says no more than the word."""
    if now >= top:
        return Gauge("unhurt", 100, 100)
    if 4 * now >= 3 * top:
        return Gauge("scratched", 90, 100)
    if 2 * now >= top:
        return Gauge("hurt", 65, 100)
    if 4 * now >= top:
        return Gauge("badly hurt", 40, 100)
    return Gauge("barely standing", 15, 100)


def in_sections(lines: Iterable[CardLine], sections: Sequence[str]) -> tuple[CardLine, ...]:
    """Return a card's lines in the order of their sections."""
    return tuple(sorted(lines, key=lambda line: sections.index(line.section)))


def in_a_row(numbers: Iterable[Entry]) -> str:
    """Return labelled numbers as one line, such as `Speed 5 · Armor 1`."""
    return " · ".join(f"{each.heading} {each.text}".strip() for each in numbers)


def pips(left: int, most: int) -> str:
    """Return what is left of a budget, such as a turn's actions, as dots if it is small."""
    if most >= 10:
        return f"{left}/{most}"
    return "●" * left + "○" * (most - left)
