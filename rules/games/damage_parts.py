"""A part of an action's damage, as it is written: `1d6+2 slashing`, or `1d4 fire if advantage`."""

import re
from functools import lru_cache

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.core.dice import Dice, Formula, is_formula
from fracas.rules.core.state.features import Feature

_PART = re.compile(
    r"(?P<amount>[\dd]+(?: ?[-+−] ?[\dd]+)*)(?: (?!if |unless )(?P<kind>[^\W\d]\S*))?"
    r"(?: if (?P<if>.+?))?(?: unless (?P<unless>.+))?"
)


@frozen
class DamagePart:
    """Dice and numbers of one kind of damage, each with its sign. It counts if `tests` pass."""

    terms: tuple[tuple[int, Dice | int], ...]
    kind: str
    tests: Feature

    @property
    def mean(self) -> float:
        """Its average."""
        return sum(
            sign * (term.mean if isinstance(term, Dice) else term) for sign, term in self.terms
        )


@lru_cache(maxsize=4096)
def damage_part(text: str) -> DamagePart:
    """Return the part that some text spells, or raise BadField."""
    found = _PART.fullmatch(fold(text))
    if found is None:
        raise BadField(f"“{text}” is not damage. Try 7, 1d6+2 or 2d6 fire.")
    terms: tuple[tuple[int, Dice | int], ...]
    try:
        if is_formula(found["amount"]):
            terms = Formula.named(found["amount"]).terms
        else:
            terms = ((1, fields.reader(fields.Amount)(found["amount"])),)
    except Refused as refusal:
        raise BadField(f"“{text}” is not damage. {refusal}") from None
    tests = Feature(if_=_tests(found["if"]), unless=_tests(found["unless"]))
    return DamagePart(terms, found["kind"] or "", tests)


def checked_part(text: str) -> str:
    """Return the text of a part, or raise BadField if it is none."""
    damage_part(text)
    return " ".join(text.split())


def with_kind(text: str, kind: str) -> str:
    """Return the text of a part, with that kind if it names none."""
    found = _PART.fullmatch(fold(text))
    if found is None or found["kind"] or not kind:
        return text
    tests = found.string[found.end("amount") :]
    return f"{found['amount']} {kind}{tests}"


def _tests(text: str | None) -> tuple[str, ...]:
    return tuple(text.split(" and ")) if text else ()
