"""The Steel Compendium's stat blocks and Malice features, as its older layout has them."""

import re
from typing import Any

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import fold
from fracas.rules.steel.sheets import ALL, CHARACTERISTICS, DAMAGE_TYPES, Ability, Sheet

_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)")
_NUMBERS = {"two": 2, "three": 3, "four": 4}
_WAYS = ("swim", "climb", "fly", "hover")
# Prose which says that the tiers after it are for another moment, or for other targets.
_LATER = re.compile(
    r"\bat the (start|end) of [^.]*(round|turn)\b"
    r"|\b(any|an?) (creature|enemy) who [^.]*makes? a|\bif any creature\b"
    r"|\bif the target accepts\b|\bcan make an? [^.]*test|\bthe target dies and\b|\|\s*\*\*📏",
    re.IGNORECASE,
)
_REQUIRED = ("name", "level", "stamina")
_COPIED = (*_REQUIRED, "speed", "stability", "free_strike", *CHARACTERISTICS)
_TESTED = re.compile(rf"\b({'|'.join(CHARACTERISTICS)})\b(?=[^.]{{0,20}} test)")


@frozen
class MaliceBlock:
    """The Malice features that a family's members have from a level on."""

    name: str
    level: int
    features: tuple[Ability, ...]


def is_malice(record: dict[str, Any]) -> bool:
    """Return whether the record is a block of Malice features."""
    if record.get("type") != "featureblock" and "kind" not in record:
        return False
    headings = [str(record.get(key, "")) for key in ("featureblock_type", "name", "kind")]
    return "malice" in " ".join(headings).casefold()


def malice_block(record: dict[str, Any]) -> MaliceBlock:
    """Return the block of Malice features that the record holds."""
    level = fields.read(int, record.get("level", 0))
    features = fields.reader(tuple[Ability, ...])(_abilities(record))
    return MaliceBlock(plain_text(record.get("name")), level, features)


def traits(record: dict[str, Any]) -> tuple[Ability, ...]:
    """Return a feature block that is not Malice as traits. The first is its introduction."""
    heading = {
        "name": plain_text(record.get("name")),
        "usage": "trait",
        "effects": [{"text": plain_text(record.get("flavor"))}],
    }
    found: tuple[Ability, ...] = fields.reader(tuple[Ability, ...])([heading, *_abilities(record)])
    return found


def stat_block(record: dict[str, Any]) -> tuple[Sheet, list[str]]:
    """Return a monster, and a sentence on each thing that fits no field and is kept as text."""
    for name in _REQUIRED:
        if name not in record:
            raise BadField("This is missing.", (name,))
    abilities = _abilities(record)
    oddities: list[str] = []
    table = {name: record[name] for name in _COPIED if name in record}
    table |= _movement(record)
    table |= {
        "role": _roles(record),
        "ancestry": record.get("ancestry") or record.get("keywords") or [],
        "ev": _first_number(plain_text(record.get("ev"))),
        "size": _size(record, oddities),
        "immunity": _defences(record, "immunities", oddities),
        "weakness": _defences(record, "weaknesses", oddities),
        "with_captain": plain_text(record.get("with_captain")),
    }
    table |= _numbers_in_prose(abilities)
    table["special"] = "; ".join(oddities)
    table["abilities"] = abilities
    return fields.read(Sheet, table), [f"“{each}” is kept as text." for each in oddities]


def _roles(record: dict[str, Any]) -> object:
    return record.get("roles") or [
        plain_text(record.get("organization")),
        plain_text(record.get("role")),
    ]


def _movement(record: dict[str, Any]) -> dict[str, Any]:
    """Return a field for each way of moving that the rules know, and the rest as text."""
    ways = [way.strip() for way in plain_text(record.get("movement")).split(",") if way.strip()]
    table: dict[str, Any] = {way: way in map(fold, ways) for way in _WAYS}
    table["movement"] = ", ".join(way for way in ways if fold(way) not in _WAYS)
    return table


def _size(record: dict[str, Any], oddities: list[str]) -> str:
    """Return the first size that the record gives. Anything more is added to `oddities`."""
    size = plain_text(record.get("size", "1M"))
    plain = re.match(r"1[TSML]|\d+", size, re.IGNORECASE)
    if plain is None or plain[0] != size:
        oddities.append(f"Size {size}")
    return plain[0] if plain else size


def _numbers_in_prose(abilities: list[dict[str, Any]]) -> dict[str, Any]:
    """Return the fields that only the text of a monster's traits gives."""
    texts = []
    for ability in abilities:
        texts += [passage["text"] for passage in ability["effects"]]
    prose = " ".join(texts).casefold()
    return {
        "turns": _count(r"(\w+) turns each round", prose) or "none",
        "triggers": _count(r"(\w+) triggered actions in a round", prose) or 1,
        "end_effect": _count(r"take (\d+) damage (?:or [^.]* in order )?to end", prose),
    }


def plain_text(value: object) -> str:
    """Return a value as text, with links reduced to their labels and a lone dash to nothing."""
    if value is None:
        return ""
    text = _LINK.sub(r"\1", str(value)).strip()
    return "" if text == "-" else text


def _first_number(text: str) -> int:
    found = re.search(r"\d{1,6}", text)
    return int(found[0]) if found else 0


def _count(pattern: str, prose: str) -> int:
    """Return the number, in words or figures, that the pattern's group finds, or else 0."""
    found = re.search(pattern, prose)
    if found is None:
        return 0
    return _NUMBERS.get(found[1]) or _first_number(found[1])


def _list(record: dict[str, Any], name: str, of: type) -> list[Any]:
    items = record.get(name) or []
    if not isinstance(items, list) or not all(isinstance(each, of) for each in items):
        raise BadField("This is not the list that the format has here.", (name,))
    return items


def _defences(record: dict[str, Any], name: str, oddities: list[str]) -> dict[str, int]:
    """Return amounts by damage type. A type with no number shares that of the one before it."""
    entries = [plain_text(each) for each in _list(record, name, str)]
    found = {}
    amount = 0
    for entry in entries:
        kind, _, number = fold(entry).partition(" ")
        if number == "all":
            amount = ALL
        elif _first_number(number):
            amount = _first_number(number)
        if kind not in (*DAMAGE_TYPES, "damage") or not amount:
            oddities.append(f"{name.capitalize()}: {', '.join(entries)}")
            break
        found[kind] = amount
    return found


def _abilities(record: dict[str, Any]) -> list[dict[str, Any]]:
    return [_ability(each) for each in _list(record, "features", dict)]


def _ability(feature: dict[str, Any]) -> dict[str, Any]:
    kind = plain_text(feature.get("ability_type")).casefold()
    cost = plain_text(feature.get("cost"))
    usage = plain_text(feature.get("usage")).casefold().removesuffix(" action")
    if "villain" in kind or "villain" in cost.casefold():
        usage = "villain"
    keywords = [plain_text(each) for each in _list(feature, "keywords", str)]
    return {
        "name": plain_text(feature.get("name")),
        "usage": usage or "trait",
        "signature": "signature" in kind,
        "keywords": [keyword for keyword in keywords if keyword],
        "distance": plain_text(feature.get("distance")),
        "target": plain_text(feature.get("target")),
        "trigger": plain_text(feature.get("trigger")),
        "cost": _first_number(cost) if "malice" in cost.casefold() else 0,
        "cost_text": cost,
        "effects": _passages(_list(feature, "effects", dict)),
    }


def _passages(effects: list[dict[str, Any]]) -> list[dict[str, Any]]:
    passages = [_passage(each) for each in effects]
    for at, passage in enumerate(passages):
        if "tiers" in passage:
            leading = passages[:at]
            # What is printed with a test leads up to it. What is printed with a roll follows it.
            if "roll" not in passage:
                leading.append(passage)
            passage["later"] = any(_LATER.search(each["text"]) for each in leading)
            break
    return passages


def _passage(effect: dict[str, Any]) -> dict[str, Any]:
    passage: dict[str, Any] = {
        "name": plain_text(effect.get("name")),
        "text": plain_text(effect.get("effect")),
        "cost": plain_text(effect.get("cost")),
    }
    if "tier1" not in effect:
        return passage
    tiers = [name for name in ("tier1", "tier2", "tier3") if name in effect]
    passage["tiers"] = [plain_text(effect[name]) for name in tiers]
    roll = re.search(r"([+-]) ?(\d+)", plain_text(effect.get("roll")))
    if roll:
        passage["roll"] = roll[1] + roll[2]
    else:
        passage["test"] = _tested(passage["text"].casefold())
    return passage


def _tested(text: str) -> list[str]:
    """Return the characteristics that the last sentence about a test lets the target choose."""
    if "test using their highest characteristic" in text:
        return list(CHARACTERISTICS)
    for sentence in reversed(text.split(". ")):
        named = _TESTED.findall(sentence)
        if named:
            return list(dict.fromkeys(named))
    return []
