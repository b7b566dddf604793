"""Dice, and the labelled numbers that are added to them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Annotated

from fracas.rules.core import fields
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import advice, fold, signed

_TERM = re.compile(r"([+-]?)(?=[\dd])(\d*)(?:d(\d+))?")
_FORMULA = re.compile(r"[+-]?(\d*d\d+|\d+)([+-](\d*d\d+|\d+)){0,19}", re.ASCII)
# A die is also written with these, or typed with the first on a Cyrillic layout.
_DICE_LETTERS = str.maketrans("вдк−", "ddd-")
_Count = Annotated[int, fields.Between(1, limits.DICE)]
_Sides = Annotated[int, fields.Between(1, limits.SIDES)]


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


@frozen
class Formula:
    """Dice and numbers that are added up, such as 2d6+3. Each of the `terms` has its sign."""

    text: str
    terms: tuple[tuple[int, Dice | int], ...]

    @classmethod
    def named(cls, typed: str) -> "Formula":
        """Return the formula that the text spells, or raise Refused."""
        text = _plain(typed)
        if not _FORMULA.fullmatch(text):
            raise Refused(f"“{typed}” is not a roll. Try 2d6+3, d20 or 3d8-1d4.")
        if "d" not in text:
            raise Refused("There are no dice in that. Try 2d6+3.")
        terms = []
        for sign, number, sides in _TERM.findall(text):
            if sides:
                part = Dice(fields.reader(_Count)(number or 1), fields.reader(_Sides)(sides))
            else:
                part = fields.reader(fields.Amount)(number)
            terms.append((-1 if sign == "-" else 1, part))
        return cls(text, tuple(terms))

    @property
    def dice(self) -> list[Dice]:
        """Its dice, without its numbers."""
        return [part for _, part in self.terms if isinstance(part, Dice)]


def is_formula(text: str) -> bool:
    """Return whether the text spells dice, with or without numbers added."""
    plain = _plain(text)
    return "d" in plain and bool(_FORMULA.fullmatch(plain))


def _plain(text: str) -> str:
    return "".join(text.casefold().split()).translate(_DICE_LETTERS)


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
    # It would apply if positions were right, and no map tells: so it is named, and adds nothing.
    unsure: bool = False

    @property
    def caption(self) -> str:
        """Return the label, marked if it is a house rule."""
        return f"{self.label} (house rule)" if self.house else self.label

    def __str__(self) -> str:
        return f"{signed(self.value)} {self.caption}" if self.value else f"[{self.caption}]"


def telling(terms: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """Return the terms that are worth showing: those that add something, or that might."""
    return tuple([term for term in terms if term.value or term.unsure])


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
