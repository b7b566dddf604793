"""Reading a creature from the book's one line. (Book: creatures, the stat line.)

The line is `Name: HP · Defense · Armor · Attack +N (damage) · Speed · special`.
"""

import re
from collections import defaultdict
from typing import get_args

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import Refused
from fracas.rules.wizards.sheets import ATTRIBUTES, TIERS, Immunity, Sheet


def _number(name: str, *labels: str) -> str:
    """Return the pattern of a number, with its label before it, after it, or not at all."""
    label = "|".join(labels)
    label_before = rf"(?:(?:{label})\W?\s*?)?"
    # A label that a number follows belongs to that number.
    label_after = rf"(?:\s(?:{label})\b(?!\W?\s*[+-]?\d))?"
    return rf"{label_before}(?P<{name}>[+-]?\d+){label_after}"


# The patterns are left as text, since compiling them on import takes milliseconds.
_SEPARATOR = r"[\s·•|,;]"
_GAP = rf"{_SEPARATOR}+"
_NAME = r"[\s|]*(?P<name>[^:|]+?)\s*[:|]\s*"
_HP = _number("hp", "hp", "hit points")
_DEFENSE = _number("defense", "defense", "defence", "def")
_ARMOR = _number("armor", "armor", "armour", "arm")
_ATTACK = _number("attack", "attack", "atk")
_DAMAGE_KIND = r"(?: (?P<kind>[a-z]+)(?: damage)?(?=\)))?"
_DAMAGE = rf"\(?{_number('damage', 'damage', 'dmg')}{_DAMAGE_KIND}\)?"
_SPEED = _number("speed", "speed")
_SPECIAL = rf"(?:{_GAP}(?P<special>.*?))?[\s|]*"
_LINE = (
    rf"(?i){_NAME}{_HP}{_GAP}{_DEFENSE}{_GAP}{_ARMOR}{_GAP}"
    rf"{_ATTACK}{_SEPARATOR}*{_DAMAGE}{_GAP}{_SPEED}{_SPECIAL}"
)

_STARTS_A_TRAIT = (
    rf"resists?|weakness|bane|tough|tiny|cannot|immune|{'|'.join((*TIERS, *ATTRIBUTES))}"
)
_KIND = rf"(?!(?:{_STARTS_A_TRAIT})\b)[\w-]+"
# After `or` a kind may have an article and a noun, as in `or a blessed blade`.
_KIND_AFTER_OR = rf",? \(?(?:or|and) (?:an? )?({_KIND})(?: {_KIND}(?=[).;]|$))?"
_KIND_AFTER_COMMA = rf", ({_KIND})(?=[,.;)]| or | and |$)"
_FURTHER_KIND = rf"(?:{_KIND_AFTER_OR}|{_KIND_AFTER_COMMA})"
_TRAIT_WITH_KINDS = (
    rf"\b(resist|weakness|bane)s?\b\W*(?:(?:is|to)\b\W*)?({_KIND})((?:{_FURTHER_KIND})*)"
)
_IMMUNITY_CLAUSE = r"\b(?:cannot be|can't be|immune to)\b([^;.·]*)"
# The words of such a clause, each with the immunity that it means.
_IMMUNITIES = {"tripped": "prone", "knocked back": "knockback", "fear": "frightened"}
_IMMUNITIES |= {name: name for name in get_args(Immunity)}
_TIER = rf"(?:tier\W*)?({'|'.join(TIERS)})(?: tier)?"
# Only as a clause by itself: in `Might +2 when angry` the number is not the attribute.
_ATTRIBUTE = (
    rf"(?:^|[,;.·(] ?|\b(?:and|with) )({'|'.join(ATTRIBUTES)}):? ?([+-]?\d+)"
    r"(?= ?(?:[,;.·)]|and\b|$))"
)
# The number follows the name at once, or is in brackets later in the sentence.
_HIDE = r"tough hide(?:[^\w.;·]*|[^\d.;·(]*\(-)(\d+)"
_PACK = r"\bin (?:a pack|packs)\b|(?:^|[,;.·] ?)pack(?=$|[,;.·:]| \()|\+1 when it outnumbers"
_COUNTS = {"one": 1, "two": 2, "three": 3}
_ATTACKS = (
    rf"\b(?P<count>{'|'.join(_COUNTS)}) (?P<limb>attack|strike|fist|claw|bite)s?"
    r"(?: attacks?)? (?:each|an|per) activation"
)
_ROCK = r"\b(?:(?:hurls|throws) a|or one) rock\b"
_BLOWS = {
    "knockdown": r"\b(?:hit|success) knocks (?:you |the target )?prone",
    "knockback": r"\bcritical (?:also )?knocks (?:you |the target )?back",
}


def read_stat_line(text: str) -> Sheet:
    """Return the stat block that a line describes, or refuse a line of another form."""
    tidied = " ".join(text.replace("−", "-").split())
    found = re.fullmatch(_LINE, tidied)
    if not found:
        raise Refused(
            "A stat line is Name: HP · Defense · Armor · Attack +N (damage) · Speed · special"
        )
    table: dict[str, object] = {name: value or "" for name, value in found.groupdict().items()}
    special = (found["special"] or "").casefold()
    weapon = {"damage": table.pop("damage"), "kind": table.pop("kind")}
    table["weapons"] = _weapons(weapon, special)
    return fields.read(Sheet, table | _traits(special))


def _weapons(weapon: dict[str, object], special: str) -> list[dict[str, object]]:
    """Return the line's weapon as its special describes it, and any rock that it hurls."""
    keywords = [keyword for keyword, words in _BLOWS.items() if re.search(words, special)]
    first = weapon | {"keywords": keywords}
    attacks = re.search(_ATTACKS, special)
    if attacks:
        first["limit"] = _COUNTS[attacks["count"]]
    if attacks and attacks["limb"] not in ("attack", "strike"):
        first["name"] = attacks["limb"].capitalize()
        first["keywords"] = ["natural", *keywords]
    if not re.search(_ROCK, special):
        return [first]
    rock = weapon | {"name": "Rock", "range": "short", "keywords": ["natural", *keywords]}
    if attacks:
        rock["limit"] = 1
    return [first, rock]


def _traits(special: str) -> dict[str, object]:
    """Return the fields that a special's words set. All of it is also kept as text."""
    traits: dict[str, object] = {}
    for name, words in _listed_traits(special).items():
        traits[name] = list(dict.fromkeys(words))
    hide = re.search(_HIDE, special)
    if hide:
        traits["hide"] = hide[1]
    traits.update(re.findall(_ATTRIBUTE, special))
    traits["pack"] = bool(re.search(_PACK, special))
    traits["tier"] = _tier(special)
    traits["tiny"] = bool(re.search(r"\btiny\b", special))
    return traits


def _listed_traits(special: str) -> dict[str, list[str]]:
    """Return what a special lists under Resist, Weakness, Bane and immunity."""
    lists: dict[str, list[str]] = defaultdict(list)
    for trait, first, further, *_ in re.findall(_TRAIT_WITH_KINDS, special):
        lists[trait].append(first)
        for after_or, after_comma in re.findall(_FURTHER_KIND, further):
            lists[trait].append(after_or or after_comma)
    for clause in re.findall(_IMMUNITY_CLAUSE, special):
        for word, name in _IMMUNITIES.items():
            if re.search(rf"\b{word}\b", clause):
                lists["immune"].append(name)
    return lists


def _tier(special: str) -> str:
    """Return the tier that is a clause by itself, as in `Dire tier`, or else the lowest."""
    for clause in re.split(r"[,;.·()]", special):
        tier = re.fullmatch(_TIER, clause.strip())
        if tier:
            return tier[1]
    return TIERS[0]
