"""The Steel Compendium's stat blocks and Malice features, in its older schema and its newer."""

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
# Prose which says that the tiers after it are for another moment, or for others than the ability's targets.
_LATER = re.compile(
    r"\bat the (start|end) of [^.]*(round|turn)\b|\b(any|an?) (creature|enemy) who [^.]*makes? a|\bif any creature\b"
    r"|\bif the target accepts\b|\bcan make an? [^.]*test|\bthe target dies and\b|\|\s*\*\*📏",
    re.IGNORECASE,
)
_REQUIRED = ("name", "level", "stamina")


@frozen
class MaliceBlock:
    name: str
    level: int
    features: tuple[Ability, ...]


def is_malice(record: dict[str, Any]) -> bool:
    heading = (
        f"{record.get('featureblock_type', '')} {record.get('name', '')} {record.get('kind', '')}"
    )
    return (
        record.get("type") == "featureblock" or "kind" in record
    ) and "malice" in heading.casefold()


def malice_block(record: dict[str, Any]) -> MaliceBlock:
    level = fields.read(int, record.get("level", 0))
    return MaliceBlock(
        _text(record.get("name")), level, fields.reader(tuple[Ability, ...])(_abilities(record))
    )


def traits(record: dict[str, Any]) -> tuple[Ability, ...]:
    """A feature block that is not Malice, as traits: first what it says of them all."""
    heading = {
        "name": _text(record.get("name")),
        "usage": "trait",
        "effects": [{"text": _text(record.get("flavor"))}],
    }
    found: tuple[Ability, ...] = fields.reader(tuple[Ability, ...])([heading, *_abilities(record)])
    return found


def stat_block(record: dict[str, Any], oddities: list[str]) -> Sheet:
    """What fits no field is kept as text, and added to `oddities`."""
    for name in _REQUIRED:
        if name not in record:
            raise BadField("This is missing.", (name,))
    abilities = _abilities(record)
    prose = " ".join(
        passage.get("text", "") for each in abilities for passage in each["effects"]
    ).casefold()
    ways = [way.strip() for way in _text(record.get("movement")).split(",") if way.strip()]
    size = _text(record.get("size", "1M"))
    if not (plain_size := re.match(r"1[TSML]|\d+", size, re.IGNORECASE)) or plain_size[0] != size:
        oddities.append(f"Size {size}")
    table = {
        **{
            name: record[name]
            for name in (*_REQUIRED, "speed", "stability", "free_strike", *CHARACTERISTICS)
            if name in record
        },
        **{way: way in map(fold, ways) for way in _WAYS},
        "role": record.get("roles")
        or [_text(record.get(name)) for name in ("organization", "role")],
        "ancestry": record.get("ancestry") or record.get("keywords") or [],
        "ev": _first_number(_text(record.get("ev"))),
        "size": plain_size[0] if plain_size else size,
        "movement": ", ".join(way for way in ways if fold(way) not in _WAYS),
        "immunity": _defences(record, "immunities", oddities),
        "weakness": _defences(record, "weaknesses", oddities),
        "with_captain": _text(record.get("with_captain")),
        "turns": _count(r"(\w+) turns each round", prose) or "none",
        "triggers": _count(r"(\w+) triggered actions in a round", prose) or 1,
        "end_effect": _count(r"take (\d+) damage (?:or [^.]* in order )?to end", prose),
        "special": "; ".join(oddities),
        "abilities": abilities,
    }
    oddities[:] = [f"“{each}” is kept as text." for each in oddities]
    return fields.read(Sheet, table)


def _text(value: object) -> str:
    """Links are reduced to their labels, and a lone dash to nothing."""
    text = _LINK.sub(r"\1", "" if value is None else str(value)).strip()
    return "" if text == "-" else text


def _first_number(text: str) -> int:
    return int(found[0]) if (found := re.search(r"\d{1,6}", text)) else 0


def _count(pattern: str, prose: str) -> int:
    return (
        (_NUMBERS.get(found[1]) or _first_number(found[1]))
        if (found := re.search(pattern, prose))
        else 0
    )


def _list(record: dict[str, Any], name: str, of: type) -> list[Any]:
    items = record.get(name) or []
    if not isinstance(items, list) or not all(isinstance(each, of) for each in items):
        raise BadField("This is not the list that the format has here.", (name,))
    return items


def _defences(record: dict[str, Any], name: str, oddities: list[str]) -> dict[str, int]:
    """A type with no number shares that of the one before it."""
    entries, found, amount = [_text(each) for each in _list(record, name, str)], {}, 0
    for entry in entries:
        kind, _, number = fold(entry).partition(" ")
        amount = ALL if number == "all" else _first_number(number) or amount
        if kind not in (*DAMAGE_TYPES, "damage") or not amount:
            oddities.append(f"{name.capitalize()}: {', '.join(entries)}")
            break
        found[kind] = amount
    return found


def _abilities(record: dict[str, Any]) -> list[dict[str, Any]]:
    return [_ability(each) for each in _list(record, "features", dict)]


def _ability(feature: dict[str, Any]) -> dict[str, Any]:
    kind, cost = _text(feature.get("ability_type")).casefold(), _text(feature.get("cost"))
    usage = _text(feature.get("usage")).casefold().removesuffix(" action")
    return {
        "name": _text(feature.get("name")),
        "usage": "villain" if "villain" in f"{kind} {cost}".casefold() else usage or "trait",
        "signature": "signature" in kind,
        "keywords": list(filter(None, map(_text, _list(feature, "keywords", str)))),
        **{name: _text(feature.get(name)) for name in ("distance", "target", "trigger")},
        "cost": _first_number(cost) if "malice" in cost.casefold() else 0,
        "cost_text": cost,
        "effects": _passages(_list(feature, "effects", dict)),
    }


def _passages(effects: list[dict[str, Any]]) -> list[dict[str, Any]]:
    passages = [_passage(each) for each in effects]
    for at, passage in enumerate(passages):
        if "tiers" in passage:
            # What is printed with a roll comes after it; what is printed with a test leads up to it.
            leading = passages[: at + ("roll" not in passage)]
            passage["later"] = any(_LATER.search(each["text"]) for each in leading)
            break
    return passages


def _passage(effect: dict[str, Any]) -> dict[str, Any]:
    passage: dict[str, Any] = {
        key: _text(effect.get(name))
        for key, name in {"name": "name", "text": "effect", "cost": "cost"}.items()
    }
    if "tier1" in effect:
        passage["tiers"] = [
            _text(effect[name]) for name in ("tier1", "tier2", "tier3") if name in effect
        ]
        if roll := re.search(r"([+-]) ?(\d+)", _text(effect.get("roll"))):
            passage["roll"] = roll[1] + roll[2]
        else:
            passage["test"] = _tested(passage["text"].casefold())
    return passage


def _tested(text: str) -> list[str]:
    """The characteristics that the last sentence about a test lets the target choose from."""
    if "test using their highest characteristic" in text:
        return list(CHARACTERISTICS)
    named = [
        re.findall(rf"\b({'|'.join(CHARACTERISTICS)})\b(?=[^.]{{0,20}} test)", each)
        for each in text.split(". ")
    ]
    return list(dict.fromkeys(next(filter(None, reversed(named)), [])))
