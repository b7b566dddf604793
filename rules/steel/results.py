"""What a tier's result says, read from its words: `6 fire damage; push 2; M < 2 prone (save ends)`."""

from functools import lru_cache
from typing import Literal

from attrs import frozen

from fracas.rules.steel.sheets import Characteristic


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


@lru_cache(maxsize=4096)
def read(text: str) -> tuple[Clause, ...]:
    """The clauses in their written order. A bare number is that much damage."""
    return (Damage(int(text)),) if text.strip().isdecimal() else (Unread(text),)
