"""Dice, and the labelled numbers that are added to them."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from random import Random

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold, signed


@frozen
class Dice:
    """Some dice of one size, such as 2d6."""

    count: int
    sides: int

    @classmethod
    def named(cls, name: str) -> "Dice":
        """Return the dice that a name such as `2d6` or `d20` stands for."""
        count, _, sides = name.partition("d")
        return cls(int(count or 1), int(sides))

    def __str__(self) -> str:
        if self.count > 1:
            return f"{self.count}d{self.sides}"
        return f"d{self.sides}"

    @property
    def sums(self) -> range:
        """Return every sum that the dice can make."""
        return range(self.count, self.count * self.sides + 1)

    @property
    def mean(self) -> float:
        """Return the average sum."""
        return self.count * (self.sides + 1) / 2

    def roll(self, random: Random) -> int:
        """Roll the dice and return their sum."""
        return sum([int(random.random() * self.sides) + 1 for _ in range(self.count)])


@cache
def ways(dice: Dice) -> dict[int, int]:
    """Return in how many ways the dice make each sum."""
    counts = {0: 1}
    for _ in range(dice.count):
        grown: Counter[int] = Counter()
        for subtotal, count in counts.items():
            grown.update({subtotal + face: count for face in range(1, dice.sides + 1)})
        counts = grown
    return dict(counts)


@frozen
class Modifier:
    """One term of a sum. `house` marks a number from a house rule, not from the book."""

    label: str
    value: int
    house: bool = False

    @property
    def caption(self) -> str:
        """Return the label, marked if it is a house rule."""
        return f"{self.label} (house rule)" if self.house else self.label

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.caption}" if self.value else f"[{self.caption}]"


def total(modifiers: Iterable[Modifier]) -> int:
    """Return the sum of the modifiers."""
    return sum([modifier.value for modifier in modifiers])


def switched_off(terms: list[Modifier], names: Iterable[str]) -> list[Modifier]:
    """Return the terms without those that the GM names, by a label or the start of one."""
    for name in names:
        off = [term for term in terms if fold(term.label) == name]
        if not off:
            off = [term for term in terms if fold(term.label).startswith(name)]
        if not off:
            labels = (fold(term.label) for term in terms if term.value)
            raise Refused(f"This roll has no modifier called “{name}”.{advice(name, labels)}")
        terms = [term for term in terms if term not in off]
    return terms
