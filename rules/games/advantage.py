"""Rolling twice, and keeping the better or the worse."""

from collections.abc import Iterable

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.deciding.scene import Judge, read_roll
from fracas.rules.core.dice import Modifier
from fracas.rules.core.events import Rolled
from fracas.rules.core.questions import Roll
from fracas.rules.games.sheets import Scene


@frozen
class Leaning:
    """The reasons for advantage and for disadvantage. Any number of both cancel out."""

    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()

    @classmethod
    def of(cls, terms: Iterable[Modifier]) -> "Leaning":
        """Return the leaning of some terms: those above 0 give advantage."""
        terms = list(terms)
        advantages = dict.fromkeys(term.label for term in terms if term.value > 0)
        disadvantages = dict.fromkeys(term.label for term in terms if term.value < 0)
        return cls(tuple(advantages), tuple(disadvantages))

    @property
    def word(self) -> str:
        """What it comes to: "advantage", "disadvantage", or "" for one roll."""
        if self.advantages and not self.disadvantages:
            return "advantage"
        if self.disadvantages and not self.advantages:
            return "disadvantage"
        return ""

    @property
    def reasons(self) -> str:
        """Why, in a few words, or "" if there is no reason either way."""
        if self.word:
            return f"{self.word}: {', '.join(self.advantages or self.disadvantages)}"
        if self.advantages:
            return f"{', '.join(self.advantages)} cancels {', '.join(self.disadvantages)}"
        return ""


def typed_leaning(*, advantage: bool, disadvantage: bool) -> tuple[Modifier, ...]:
    """Return a term for each of the two flags that the GM typed."""
    terms = []
    if advantage:
        terms.append(Modifier("GM", 1))
    if disadvantage:
        terms.append(Modifier("GM", -1))
    return tuple(terms)


def leaning_roll(
    scene: Scene, roll: Roll, leaning: Leaning, judge: Judge | None, *, low_is_good: bool = False
) -> Rolled:
    """Make a roll, twice if it leans, and return it unlogged. What a player calls out is final."""
    if not leaning.word:
        roll = noted(roll, leaning.reasons)
        return read_roll(roll, scene.throw(roll), judge)
    keeps_higher = (leaning.word == "advantage") != low_is_good
    asked = evolve(noted(roll, leaning.reasons), keeps="higher" if keeps_higher else "lower")
    first = scene.throw(asked)
    if first.called:
        return read_roll(roll, first, judge)
    second = scene.throw(evolve(asked, is_second=True))
    if second.called:
        return read_roll(roll, second, judge)
    keep = max if keeps_higher else min
    kept = keep(first, second, key=lambda each: each.natural or 0)
    both = f"{first.natural} and {second.natural}, with {leaning.reasons}"
    return read_roll(noted(roll, both), kept, judge)


def noted(roll: Roll, note: str) -> Roll:
    """Return the roll with some words among its terms, which add nothing to it."""
    if not note:
        return roll
    return evolve(roll, modifiers=(*roll.modifiers, Modifier(note, 0, unsure=True)))
