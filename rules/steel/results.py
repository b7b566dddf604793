"""A tier's result, read from its words: `6 fire damage; push 2; M < 2 prone (save ends)`."""

import re
from functools import lru_cache
from typing import Literal, cast

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.steel.sheets import BY_INITIAL, DAMAGE_TYPES, STANDARD_CONDITIONS, Characteristic


@frozen
class Potency:
    """A test of a clause: it applies only if the target's characteristic is below this."""

    characteristic: Characteristic
    below: int


@frozen
class Damage:
    """So much damage. With no `types` it is untyped; of several, the attacker chooses one."""

    amount: int
    types: tuple[str, ...] = ()
    potency: Potency | None = None
    # Dice that are rolled and added, such as 2d6.
    dice: str = ""


@frozen
class Forced:
    """Forced movement of so many squares."""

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
    """A clause that is not understood. It is shown to the GM word for word, never guessed at."""

    text: str


Clause = Damage | Forced | Affliction | Unread


_TYPE = "|".join(DAMAGE_TYPES)
_POTENCY = r"(?:(?P<score>[marip]) ?< ?(?P<below>-?\d{1,2}) +)?"
_DAMAGE = re.compile(
    rf"{_POTENCY}(?:(?P<dice>[1-9]d(?:[2-9]|1\d|20)) ?\+ ?)?(?P<amount>\d{{1,6}})"
    rf"(?: (?P<types>(?:{_TYPE})(?:(?:, or |, | or )(?:{_TYPE}))*))? damage",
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
_SEPARATOR = re.compile(r", and |, or |, | and | or ")
_ENDS: dict[str, Literal["", "save", "eot"]] = {"": "", "save ends": "save", "eot": "eot"}


@lru_cache(maxsize=4096)
def read(text: str) -> tuple[Clause, ...]:
    """Return the clauses in their written order. A bare number is that much damage."""
    text = " ".join(text.replace("−", "-").split())
    if text.casefold().rstrip(".") in ("", "no effect"):
        return ()
    clauses = []
    for part in text.split(";"):
        if part.strip():
            clauses += _clauses(part.strip())
    return tuple(clauses)


def _clauses(text: str) -> list[Clause]:
    """Return the clauses in the text between two semicolons."""
    return _damage(text) or _forced_movement(text) or _afflictions(text) or [Unread(text)]


def _damage(text: str) -> list[Clause]:
    """Return the damage with which the text begins, and then the clauses that follow it."""
    plain = text.removesuffix(".")
    found = _DAMAGE.match(f"{plain} damage" if plain.isdecimal() else plain)
    if not found:
        return []
    rest = text[found.end() :]
    # Damage that goes on into a sentence, as with "3 damage for each square" or "3 damage, or
    # if", is not that much damage.
    another_follows = rest.startswith((", ", ". ", " and ")) and not rest.startswith(", or ")
    if rest.strip(".") and (found["score"] or not another_follows):
        return []
    types = tuple(_SEPARATOR.split(found["types"].lower())) if found["types"] else ()
    damage = Damage(int(found["amount"]), types, _potency(found), found["dice"] or "")
    rest = re.sub(r"^(, and|,|\.| and) ?", "", rest)
    return [damage, *_clauses(rest)] if rest else [damage]


def _forced_movement(text: str) -> list[Clause]:
    found = _FORCED.fullmatch(text.removesuffix("."))
    if not found:
        return []
    way = cast(Literal["push", "pull", "slide"], found["way"].lower())
    return [Forced(way, int(found["squares"]), bool(found["vertical"]), _potency(found))]


def _afflictions(text: str) -> list[Clause]:
    found = _AFFLICTIONS.fullmatch(text.removesuffix("."))
    if not found:
        return []
    names = _SEPARATOR.split(found["names"].lower())
    ends = _ENDS[(found["ends"] or "").lower()]
    # Only a duration shows that a word which is not one of the nine is a condition.
    if not ends and not all(name in STANDARD_CONDITIONS for name in names):
        return []
    clauses: list[Clause] = []
    for name in names:
        # Prone ends by standing up, whatever it is listed with.
        is_listed_prone = name == "prone" and len(names) > 1
        clauses.append(Affliction(name, "" if is_listed_prone else ends, _potency(found)))
    return clauses


def _potency(found: re.Match[str]) -> Potency | None:
    if not found["score"]:
        return None
    return Potency(BY_INITIAL[found["score"].lower()], int(found["below"]))
