"""The Steel Compendium's newer layout, rewritten as the older one that `compendium` reads."""

import re
from collections.abc import Sequence
from typing import Any

from fracas.content.importers.steel.compendium import plain_text
from fracas.rules.core import fields
from fracas.rules.core.basics.words import counted
from fracas.rules.steel.sheets import CHARACTERISTICS

Record = dict[str, Any]
_BOOK_PAGES = ("chapter", "monster", "rule")
_LABEL = re.compile(r"^\*\*([^*\n]{1,60}):\*\*", re.MULTILINE)
_TIERS = {"tier1": "low", "tier2": "mid", "tier3": "high"}
# The last row of an ability's table, which the source takes for the name of another feature.
_TABLE_ROW = re.compile(r"📏(?P<distance>[^*|]{0,80})[*| ]{1,20}🎯(?P<target>[^*|]{0,80})")
# An ability's whole table, which the source takes for the opening of its text.
_TABLE = re.compile(
    r"\*\*(?P<keywords>[^*|]*)\*\* *\| *\*\*(?P<usage>[^*|]*)\*\*[-|:* ]*"
    rf"{_TABLE_ROW.pattern}[*| ]*"
)
# How far each potency lies below the highest characteristic. (Heroes: Potency.)
_POTENCIES = {"WEAK": 2, "AVERAGE": 1, "STRONG": 0}


def is_book_page(record: Record) -> bool:
    """Return whether the record is a page of the book's running text, with nothing to import."""
    return record.get("type") in _BOOK_PAGES and "content" in record


def is_newer(record: Record) -> bool:
    """Return whether the record is a stat block or a block of features in the newer layout."""
    is_a_block = record.get("type") in ("statblock", "featureblock", "dynamic-terrain")
    return is_a_block and ("organization" in record or "scc" in (record.get("metadata") or {}))


def is_advancement(record: Record) -> bool:
    """Return whether the record holds what a retainer gains at later levels."""
    return is_newer(record) and ".retainer." in _id(record) and record["type"] == "featureblock"


def _id(record: Record) -> str:
    return str((record.get("metadata") or {}).get("scc", ""))


def in_older_layout(record: Record) -> Record:
    """Return the record with its features as the older layout has them."""
    features = [_feature(each) for each in _rejoined(record.get("features") or [])]
    if record["type"] == "statblock":
        highest = max(fields.read(int, record.get(name, 0)) for name in CHARACTERISTICS)
        for feature in features:
            feature["effects"] = [_with_numbers(each, highest) for each in feature["effects"]]
    return {**record, "features": features}


def omissions(records: Sequence[Record]) -> list[str]:
    """Return a warning on each kind of thing that the newer layout's records lack."""
    bare = 0
    for record in records:
        if record["type"] == "statblock":
            bare += sum(map(_has_only_tiers, record.get("features") or []))
    advancements = sum(map(is_advancement, records))
    warnings = []
    if bare:
        warnings.append(
            "The Compendium's newer layout omits the text of abilities that have tiers: their "
            f"effects, triggers, Malice extras and tests. This affects up to {bare} here, and "
            "nothing in these files can recover it. The published bestiary has it."
        )
    if advancements:
        warnings.append(
            f"Retainers arrive at their printed level, without the {counted(advancements, 'block')}"
            " of abilities that they gain later."
        )
    return warnings


def _has_only_tiers(feature: Record) -> bool:
    effects = feature.get("effects") or []
    return bool(effects) and not any(each.get("effect") for each in effects)


def _rejoined(features: list[Record]) -> list[Record]:
    """Return the features, with any that the source has split at its table made whole."""
    whole: list[Record] = []
    for feature in features:
        row = _TABLE_ROW.match(plain_text(feature.get("name")))
        if row and whole:
            whole[-1] = {**feature, **row.groupdict(), **whole[-1]}
        else:
            whole.append(feature)
    return whole


def _feature(feature: Record) -> Record:
    """Return a feature with its trigger apart, and the rest as a list of effects."""
    feature = _with_its_table_read(feature)
    if plain_text(feature.get("cost")).startswith(("Villain", "Signature")):
        feature = {**feature, "ability_type": feature["cost"], "cost": ""}
    effects = []
    for effect in feature.get("effects") or []:
        if "tier1" in effect:
            effects.append(effect)
        else:
            effects += _paragraphs(plain_text(effect.get("effect")), effect)
    effects += _malice_effects(feature)
    triggers = [each["effect"] for each in effects if each.get("name") == "Trigger"]
    return {
        "trigger": " ".join(triggers),
        **feature,
        "effects": [each for each in effects if each.get("name") != "Trigger"],
    }


def _with_its_table_read(feature: Record) -> Record:
    table = _TABLE.fullmatch(plain_text(feature.get("intro")))
    if table is None:
        return feature
    return {**feature, **table.groupdict(), "keywords": table["keywords"].split(","), "intro": ""}


def _paragraphs(text: str, effect: Record) -> list[Record]:
    """Return an effect for each bold label in the text. What comes before any is `effect`'s own."""
    opening, *rest = _LABEL.split(text)
    paragraphs = [{**effect, "effect": opening}] if opening.strip() else []
    for label, body in zip(rest[::2], rest[1::2], strict=True):
        paragraphs.append(_labelled(label, body))
    return paragraphs


def _labelled(label: str, text: str) -> Record:
    field = "cost" if label.endswith("Malice") else "name"
    return {field: label, "effect": text.strip()}


def _malice_effects(feature: Record) -> list[Record]:
    """Return the effects of a feature in a block, where each part has a field of its own."""
    before = [{"effect": feature[name]} for name in ("body", "intro") if feature.get(name)]
    after = [
        _labelled(plain_text(each.get("label")), each["text"])
        for each in feature.get("sections") or []
    ]
    if feature.get("trailing"):
        after.append({"effect": feature["trailing"]})
    roll = feature.get("power_roll")
    if not roll:
        return [*before, *after]
    tiered = {name: roll["tiers"][level] for name, level in _TIERS.items()}
    # A test's tiers go with the prose that calls for it.
    if roll.get("formula"):
        tiered["roll"] = roll["formula"]
    elif before:
        tiered |= before.pop()
    elif after:
        tiered |= after.pop(0)
    return [*before, tiered, *after]


def _with_numbers(effect: Record, highest: int) -> Record:
    """Return a retainer's effect with numbers for "highest characteristic" and for potencies."""
    filled = dict(effect)
    if "highest characteristic" in plain_text(effect.get("roll")):
        filled["roll"] = f"{highest:+}"
    for field in effect.keys() & {"effect", *_TIERS}:
        for word, below in _POTENCIES.items():
            filled[field] = plain_text(filled[field]).replace(f"< {word}", f"< {highest - below}")
    return filled
