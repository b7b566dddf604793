"""What a tier's result says, read from its words: `6 fire damage; push 2; M < 2 prone (save ends)`."""

import re
from functools import lru_cache
from typing import Literal, cast

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.steel.sheets import CHARACTERISTICS, DAMAGE_TYPES, Characteristic


@frozen
class Potency:
    """It applies only to a target whose characteristic is strictly below this."""

    characteristic: Characteristic
    below: int


@frozen
class Damage:
    """`types` is empty for untyped damage, and has several where the attacker chooses one."""

    amount: int
    types: tuple[str, ...] = ()
    potency: Potency | None = None


@frozen
class Forced:
    way: Literal["push", "pull", "slide"]
    squares: int
    vertical: bool = False
    potency: Potency | None = None


@frozen
class Affliction:
    """One of the nine conditions, or one that a stat block invents."""

    name: str
    ends: Literal["", "save", "eot"] = ""
    potency: Potency | None = None


@frozen
class Unread:
    """A clause that is not understood, word for word. It is shown to the GM, and never guessed at."""

    text: str


Clause = Damage | Forced | Affliction | Unread


_TYPE = "|".join(DAMAGE_TYPES)
_POTENCY = r"(?:(?P<score>[marip]) ?< ?(?P<below>-?\d{1,2}) +)?"
_DAMAGE = re.compile(
    rf"{_POTENCY}(?P<amount>\d{{1,6}})(?: (?P<types>(?:{_TYPE})(?:(?:, or |, | or )(?:{_TYPE}))*))? damage",
    re.IGNORECASE,
)
_FORCED = re.compile(
    rf"{_POTENCY}(?P<vertical>vertical )?(?P<way>push|pull|slide) (?P<squares>\d{{1,2}})",
    re.IGNORECASE,
)
_AFFLICTIONS = re.compile(
    rf"{_POTENCY}(?P<names>[a-z]+(?:(?:, and |, | and )[a-z]+)*)(?: \((?P<ends>save ends|eot)\))?",
    re.IGNORECASE,
)
_JOINT = re.compile(r", and |, or |, | and | or ")
_NINE = (
    "bleeding",
    "dazed",
    "frightened",
    "grabbed",
    "prone",
    "restrained",
    "slowed",
    "taunted",
    "weakened",
)
_ENDS: dict[str, Literal["", "save", "eot"]] = {"": "", "save ends": "save", "eot": "eot"}


@lru_cache(maxsize=4096)
def read(text: str) -> tuple[Clause, ...]:
    """The clauses in their written order. A bare number is that much damage."""
    text = " ".join(text.replace("−", "-").split())
    if text.casefold().rstrip(".") in ("", "no effect"):
        return ()
    return tuple(
        clause for part in text.split(";") if part.strip() for clause in _clauses(part.strip())
    )


def _clauses(text: str) -> list[Clause]:
    plain = text.removesuffix(".")
    if found := _DAMAGE.match(f"{plain} damage" if plain.isdecimal() else plain):
        rest = text[found.end() :]
        # Damage that goes on into a sentence, such as "3 damage for each square" or ", or if", is not that much damage.
        goes_on = rest.startswith((", ", ". ", " and ")) and not rest.startswith(", or ")
        if not rest.strip(".") or (goes_on and not found["score"]):
            types = tuple(_JOINT.split(found["types"].lower())) if found["types"] else ()
            rest = re.sub(r"^(, and|,|\.| and) ?", "", rest)
            return [
                Damage(int(found["amount"]), types, _potency(found)),
                *(_clauses(rest) if rest else ()),
            ]
    if found := _FORCED.fullmatch(plain):
        way = cast(Literal["push", "pull", "slide"], found["way"].lower())
        return [Forced(way, int(found["squares"]), bool(found["vertical"]), _potency(found))]
    if found := _AFFLICTIONS.fullmatch(plain):
        names, ends = _JOINT.split(found["names"].lower()), _ENDS[(found["ends"] or "").lower()]
        # Only a duration shows that a word which is not one of the nine is a condition.
        if ends or all(name in _NINE for name in names):
            # Prone ends by standing up, whatever it is listed with.
            return [
                Affliction(name, "" if name == "prone" and names[1:] else ends, _potency(found))
                for name in names
            ]
    return [Unread(text)]


def _potency(found: re.Match[str]) -> Potency | None:
    if not found["score"]:
        return None
    return Potency(
        next(name for name in CHARACTERISTICS if name[0] == found["score"].lower()),
        int(found["below"]),
    )
