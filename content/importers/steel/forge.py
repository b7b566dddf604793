"""Forge Steel's heroes. The file stores no totals, so each is worked out from their features."""

import re

from attrs import evolve

from fracas.content.importers.sources import SourceFile
from fracas.content.importers.steel.forge_abilities import ability_tables
from fracas.content.importers.steel.forge_features import Features, Json
from fracas.content.importers.steel.forge_gains import gain_triggers
from fracas.content.importers.steel.forge_modifiers import modifiers
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.steel.sheets import Sheet

# What an imbuement of each level adds to the Stamina of the armor's wearer.
_IMBUED_STAMINA = {1: 6, 5: 6, 9: 9}
_MOVEMENT_FLAGS = ("swim", "climb", "fly", "hover")
_EXPORT_SUFFIX = re.compile(r"\.(?:ds|drawsteel)-([a-z-]+)")
# A key that only this kind of export has, for a file that has been renamed.
_TELLING_KEYS = {
    "freeStrikeDamage": "monster",
    "addOns": "monster group",
    "damageMods": "terrain",
    "monsterGroups": "sourcebook",
}


def is_hero(record: Json) -> bool:
    """Return whether the record is a hero that Forge Steel exported."""
    return "class" in record and "state" in record


def why_not_a_hero(file: SourceFile) -> str:
    """Return what to say of one of Forge Steel's other exports, or "" if the file is not one."""
    if not isinstance(file.data, dict) or is_hero(file.data):
        return ""
    kinds = [kind for key, kind in _TELLING_KEYS.items() if key in file.data]
    suffix = _EXPORT_SUFFIX.fullmatch(file.place.suffix.lower())
    if suffix and suffix[1] != "hero":
        kinds.append(suffix[1].replace("-", " "))
    if not kinds:
        return ""
    return (
        f"This is a Forge Steel {kinds[0]} export. Fracas takes only heroes from Forge Steel, "
        "and monsters and terrain from the Steel Compendium."
    )


def hero(record: Json) -> Sheet:
    """Return an exported hero's stat block."""
    if not isinstance(record["class"], dict):
        raise BadField("The hero has none yet.", ("class",))
    features = Features(record)
    state = record["state"]
    thresholds = [each["value"] for each in features.data("Save Threshold")]
    table = {
        **features.scores,
        **_movement(features),
        "name": record.get("name") or "Unnamed Hero",
        "hero": True,
        "level": features.level,
        "ancestry": [each["name"] for each in (record.get("ancestry"), record["class"]) if each],
        "stamina": _stamina(features),
        "recoveries": features.bonus("Recoveries"),
        "recovery_bonus": features.bonus("Recovery Value"),
        "speed": _speed(features),
        "stability": max(0, features.kit_bonus("stability") + features.bonus("Stability")),
        "size": _size(features),
        "immunity": _defences(features, "Immunity"),
        "weakness": _defences(features, "Weakness"),
        "immune": _condition_immunities(features),
        "saves_on": min(thresholds, default=6),
        "disengage": 1 + features.kit_bonus("disengage") + features.bonus("Disengage"),
        "resource": features.resource,
        "victories": state.get("victories", 0),
        "stamina_lost": state.get("staminaDamage", 0),
        "recoveries_used": state.get("recoveriesUsed", 0),
        "abilities": ability_tables(features),
    }
    sheet = fields.read(Sheet, table)
    return evolve(sheet, rules=gain_triggers(features, sheet), modifiers=modifiers(features))


def _stamina(features: Features) -> int:
    stamina = features.bonus("Stamina") + features.kit_bonus("stamina") * features.echelon
    for item in features.inventory:
        if "Armor" in item.get("type", ""):
            for imbuement in item.get("imbuements", []):
                stamina += _IMBUED_STAMINA.get(imbuement.get("level"), 0)
    return stamina


def _speed(features: Features) -> int:
    base: int = max((each["speed"] for each in features.data("Speed")), default=5)
    return base + features.kit_bonus("speed") + features.bonus("Speed")


def _movement(features: Features) -> Json:
    """Return the fields for the ways in which the hero moves, other than on foot."""
    modes = dict.fromkeys(each["mode"].casefold() for each in features.data("Movement Mode"))
    others = [mode for mode in modes if mode not in _MOVEMENT_FLAGS]
    return {"movement": ", ".join(others), **{flag: flag in modes for flag in _MOVEMENT_FLAGS}}


def _condition_immunities(features: Features) -> list[str]:
    names: set[str] = set()
    for immunity in features.data("Condition Immunity"):
        names.update(name.casefold() for name in immunity["conditions"])
    return sorted(names)


def _size(features: Features) -> str:
    """Return the hero's own size, or else that of a revenant's former ancestry."""
    sizes = features.data("Size")
    for choice in features.data("Ancestry Choice"):
        former = choice.get("selected") or {}
        sizes += [each["data"] for each in former.get("features", []) if each["type"] == "Size"]
    if not sizes:
        return "1M"
    size = sizes[0]["size"]
    return f"{size['value']}{size.get('mod') or ''}"


def _defences(features: Features, kind: str) -> dict[str, int]:
    """Return the immunities or the weaknesses by damage type. Of two, the higher is kept."""
    amounts = []
    for feature in features.data("Damage Modifier"):
        for modifier in feature["modifiers"]:
            if modifier["type"] == kind:
                amounts.append((modifier["damageType"], max(0, features.worth(modifier, kind))))
    return dict(sorted(amounts))
