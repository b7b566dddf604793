"""A creature from the book's one line: `Name: HP · Defense · Armor · Attack +N (damage) · Speed · special`."""

import re

from fracas.rules.core import fields
from fracas.rules.core.errors import Refused
from fracas.rules.wizards.sheets import TIERS, Sheet

_GAP = r"[\s·•|,;]+"


def _number(name: str, *labels: str) -> str:
    """A number, with its label before it, after it, or not at all."""
    label = "|".join(labels)
    return rf"(?:(?:{label})\W?\s*?)?(?P<{name}>[+-]?\d+)(?:\s(?:{label})\b(?!\W?\s*[+-]?\d))?"


_NUMBERS = (
    _number("hp", "hp", "hit points"),
    _number("defense", "defense", "defence", "def"),
    _number("armor", "armor", "armour", "arm"),
    _number("attack", "attack", "atk"),
)
_LINE = re.compile(
    rf"[\s|]*(?P<name>[^:|]+?)\s*[:|]\s*{_GAP.join(_NUMBERS)}[\s·•|,;]*\(?{_number('damage', 'damage', 'dmg')}\)?"
    rf"{_GAP}{_number('speed', 'speed')}(?:{_GAP}(?P<special>.*?))?[\s|]*",
    re.IGNORECASE,
)
_TRAITS = {
    "hide": r"tough hide\W*(\d+)",
    "resist": r"resist\W+(\w+(?:(?:,| or| and) \w+)*(?=\))|\w+)",
    "weakness": r"weakness\W+(\w+(?:(?:,| or| and) \w+)*(?=\))|\w+)",
    "bane": r"bane\W+(\w+(?: or \w+)*)",
    "tier": rf"\b({'|'.join(TIERS)})\b",
}


def read_stat_line(text: str) -> Sheet:
    if not (found := _LINE.fullmatch(" ".join(text.replace("−", "-").split()))):
        raise Refused("A stat line is Name: HP · Defense · Armor · Attack +N (damage) · Speed · special")
    table: dict[str, object] = {name: value or "" for name, value in found.groupdict().items()}
    special = (found["special"] or "").casefold()
    traits = {name: re.search(pattern, special) for name, pattern in _TRAITS.items()}
    table |= {name: re.sub(" or | and ", ",", trait[1]) for name, trait in traits.items() if trait}
    table |= {"tiny": bool(re.search(r"\btiny\b", special)), "weapons": [{"damage": table.pop("damage")}]}
    table.pop("damage", None)
    return fields.read(Sheet, table)
