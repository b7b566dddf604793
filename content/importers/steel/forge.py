"""Forge Steel's heroes. The file stores no totals, so each is worked out from their features."""

from fracas.content.importers.steel.forge_abilities import ability_tables
from fracas.content.importers.steel.forge_features import Features, Json
from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.steel.sheets import Sheet

# What an imbuement of each level adds to the Stamina of the armor's wearer.
_IMBUED_STAMINA = {1: 6, 5: 6, 9: 9}


def is_hero(record: Json) -> bool:
    """Return whether the record is a hero that Forge Steel exported."""
    return "class" in record and "state" in record


def hero(record: Json) -> Sheet:
    """Return an exported hero's stat block."""
    if not isinstance(record["class"], dict):
        raise BadField("The hero has none yet.", ("class",))
    features = Features(record)
    state = record["state"]
    resources = features.of_type("Heroic Resource")
    table = {
        **features.scores,
        "name": record.get("name") or "Unnamed Hero",
        "hero": True,
        "level": features.level,
        "ancestry": [each["name"] for each in (record.get("ancestry"), record["class"]) if each],
        "stamina": _stamina(features, state.get("inventory", [])),
        "recoveries": features.bonus("Recoveries"),
        "recovery_bonus": features.bonus("Recovery Value"),
        "speed": _speed(features),
        "stability": max(0, features.kit_bonus("stability") + features.bonus("Stability")),
        "size": _size(features),
        "immunity": _defences(features, "Immunity"),
        "weakness": _defences(features, "Weakness"),
        "resource": resources[0].get("name", "") if resources else "",
        "victories": state.get("victories", 0),
        "stamina_lost": state.get("staminaDamage", 0),
        "recoveries_used": state.get("recoveriesUsed", 0),
        "abilities": ability_tables(features),
    }
    return fields.read(Sheet, table)


def _stamina(features: Features, inventory: list[Json]) -> int:
    stamina = features.bonus("Stamina") + features.kit_bonus("stamina") * features.echelon
    for item in inventory:
        if "Armor" in item.get("type", ""):
            for imbuement in item.get("imbuements", []):
                stamina += _IMBUED_STAMINA.get(imbuement.get("level"), 0)
    return stamina


def _speed(features: Features) -> int:
    base: int = max((each["speed"] for each in features.data("Speed")), default=5)
    return base + features.kit_bonus("speed") + features.bonus("Speed")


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
