"""A creature from the book's one line: `Name: HP · Defense · Armor · Attack +N (damage) · Speed · special`."""

import re
from collections import defaultdict
from typing import get_args

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.wizards.sheets import TIERS, Immunity, Sheet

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
# Left as text: every launch imports this, and compiling it takes milliseconds.
_LINE = (
    rf"(?i)[\s|]*(?P<name>[^:|]+?)\s*[:|]\s*{_GAP.join(_NUMBERS)}[\s·•|,;]*\(?{_number('damage', 'damage', 'dmg')}"
    r"(?: (?P<kind>[a-z]+)(?: damage)?(?=\)))?\)?"
    rf"{_GAP}{_number('speed', 'speed')}(?:{_GAP}(?P<special>.*?))?[\s|]*"
)
_STARTS_A_TRAIT = rf"resists?|weakness|bane|tough|tiny|cannot|immune|{'|'.join(TIERS)}"
_KIND = rf"(?!(?:{_STARTS_A_TRAIT})\b)[\w-]+"
# After `or` a kind may have an article and a noun, as in `or a blessed blade`. After a comma it stands alone.
_FURTHER = rf"(?:,? \(?(?:or|and) (?:an? )?({_KIND})(?: {_KIND}(?=[).;]|$))?|, ({_KIND})(?=[,.;)]| or | and |$))"
_KINDS = rf"\b(resist|weakness|bane)s?\b\W*(?:(?:is|to)\b\W*)?({_KIND})((?:{_FURTHER})*)"
_IMMUNITIES = {"tripped": "prone", "knocked back": "knockback", "fear": "frightened"}
_IMMUNITIES |= {name: name for name in get_args(Immunity)}


def read_stat_line(text: str) -> Sheet:
    if not (found := re.fullmatch(_LINE, " ".join(text.replace("−", "-").split()))):
        raise Refused(
            "A stat line is Name: HP · Defense · Armor · Attack +N (damage) · Speed · special"
        )
    table: dict[str, object] = {name: value or "" for name, value in found.groupdict().items()}
    weapon = {"damage": table.pop("damage"), "kind": table.pop("kind")}
    return fields.read(
        Sheet, {**table, "weapons": [weapon], **_traits((found["special"] or "").casefold())}
    )


def _traits(special: str) -> dict[str, object]:
    """What of the special is a rule. All of it is also kept as text."""
    kinds: dict[str, list[str]] = defaultdict(list)
    for trait, first, further, *_ in re.findall(_KINDS, special):
        kinds[trait] += [first, *map("".join, re.findall(_FURTHER, further))]
    for clause in re.findall(r"\b(?:cannot be|can't be|immune to)\b([^;.·]*)", special):
        kinds["immune"] += [
            name for word, name in _IMMUNITIES.items() if re.search(rf"\b{word}\b", clause)
        ]
    traits: dict[str, object] = {name: list(dict.fromkeys(words)) for name, words in kinds.items()}
    if hide := re.search(r"tough hide\W*(\d+)", special):
        traits["hide"] = hide[1]
    clauses = [each.strip() for each in re.split(r"[,;.·()]", special)]
    traits["tier"] = next((each for each in clauses if each in TIERS), TIERS[0])
    return {**traits, "tiny": bool(re.search(r"\btiny\b", special))}
