"""The features that a Forge Steel hero has in effect, and the numbers that they add up to."""

from collections.abc import Iterable, Iterator
from typing import Any

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.steel.sheets import CHARACTERISTICS

Json = dict[str, Any]
_CHOICES = ("Choice", "Perk", "Domain Feature", "Tagged Feature Choice", "Ancestry Feature Choice")
TIERS = ("tier1", "tier2", "tier3")
# The keywords of the abilities whose damage each imbuement of such an item raises by 1.
_IMBUED_DAMAGE = {"Imbued Weapon": {"Weapon"}, "Imbued Implement": {"Magic", "Psionic"}}


class Features:
    """A hero's active features, with the level, kits and scores on which their worth depends."""

    def __init__(self, record: Json) -> None:
        self.hero_class: Json = record["class"]
        self.level = _number(self.hero_class.get("level"), "class.level")
        self.echelon = (self.level + 2) // 3
        self._active = list(self._with_chosen(self._outermost(record)))
        self._customizations: list[Json] = record.get("abilityCustomizations") or []
        self.inventory: list[Json] = record["state"].get("inventory", [])
        resources = self.of_type("Heroic Resource")
        self.resource: str = resources[0].get("name", "") if resources else ""
        self.kits: list[Json] = []
        for choice in self.data("Kit"):
            self.kits += choice["selected"]
        self.scores: dict[str, int] = dict.fromkeys(CHARACTERISTICS, 0)
        for each in (*self.hero_class["characteristics"], *self.data("Characteristic Bonus")):
            name = each["characteristic"].casefold()
            self.scores[name] += _number(each["value"], "characteristics")

    def of_type(self, kind: str) -> list[Json]:
        """Return the active features of that type."""
        return [feature for feature in self._active if feature["type"] == kind]

    def data(self, kind: str) -> list[Json]:
        """Return the `data` of each active feature of that type."""
        return [feature["data"] for feature in self.of_type(kind)]

    def kit_bonus(self, name: str) -> int:
        """Return the highest bonus of that name among the hero's kits."""
        return max((_number(kit.get(name, 0), f"kit.{name}") for kit in self.kits), default=0)

    def bonus(self, name: str) -> int:
        """Return the sum of the features' bonuses to that field."""
        return sum(self.worth(each, name) for each in self.data("Bonus") if each["field"] == name)

    def customization(self, ability: Json) -> Json:
        """Return what the player has changed about an ability, which is mostly nothing."""
        for each in self._customizations:
            if each["abilityID"] == ability.get("id"):
                return each
        return {}

    def damage_bonus(self, keywords: list[str], way: str) -> dict[str, int]:
        """Return what each tier's damage gains. `way` is Melee, Ranged, or "" for neither."""
        flat = self._keyword_bonus("Ability Damage", keywords, way)
        for item in self.inventory:
            if _IMBUED_DAMAGE.get(item.get("type", ""), set()).intersection(keywords):
                flat += len(item.get("imbuements", []))
        from_kits = []
        if way and "Weapon" in keywords:
            from_kits = [kit.get(f"{way.lower()}Damage") or {} for kit in self.kits]
        by_tier = {}
        for tier in TIERS:
            by_tier[tier] = flat + max((each.get(tier, 0) for each in from_kits), default=0)
        return by_tier

    def distance_bonus(self, keywords: list[str], way: str) -> int:
        """Return what an ability's Melee or Ranged distance gains."""
        bonus = self._keyword_bonus("Ability Distance", keywords, way)
        if "Weapon" in keywords:
            bonus += self.kit_bonus(f"{way.lower()}Distance")
        return bonus

    def _keyword_bonus(self, kind: str, keywords: list[str], way: str) -> int:
        """Return the sum of the bonuses whose keywords all hold of an ability used in that way."""
        holding = {*keywords} - {"Melee", "Ranged"} | {way}
        fitting = [each for each in self.data(kind) if holding.issuperset(each["keywords"])]
        return sum(self.worth(each, kind) for each in fitting)

    def worth(self, bonus: Json, name: str) -> int:
        """Return what a bonus comes to for this hero. A problem calls it by `name`."""
        scores = [self.scores[each.casefold()] for each in bonus.get("valueCharacteristics", [])]
        factors = {
            "value": 1,
            "valuePerLevel": self.level - 1,
            "valuePerEchelon": self.echelon,
            "valueCharacteristicMultiplier": max(scores, default=0),
        }
        total = 0
        for key, factor in factors.items():
            total += _number(bonus.get(key) or 0, f"{name}.{key}") * factor
        return total

    def _outermost(self, record: Json) -> Iterator[Json]:
        """Yield the features that the hero has directly, and not by way of another."""
        yield from record.get("features", [])
        for name in ("ancestry", "career", "complication"):
            holder = record.get(name) or {}
            yield from holder.get("features", [])
        culture = record.get("culture") or {}
        for name in ("environment", "organization", "upbringing"):
            if culture.get(name):
                yield culture[name]
        subclasses = self.hero_class.get("subclasses", [])
        chosen = [each for each in subclasses if each.get("selected")]
        inventory = record["state"].get("inventory", [])
        yield from self._up_to_level([self.hero_class, *chosen, *inventory])
        yield from _from_titles(record["state"].get("titles", []))

    def _up_to_level(self, holders: Iterable[Json]) -> Iterator[Json]:
        """Yield what classes or items give a hero of this level."""
        for holder in holders:
            for step in holder.get("featuresByLevel", []):
                if step["level"] <= self.level:
                    yield from step["features"]
            for imbuement in holder.get("imbuements", []):
                yield imbuement["feature"]

    def _with_chosen(self, features: Iterable[Json]) -> Iterator[Json]:
        """Yield each feature, and then all that are in effect within it."""
        for feature in features:
            yield feature
            yield from self._with_chosen(self._chosen_within(feature))

    def _chosen_within(self, feature: Json) -> Iterator[Json]:
        """Yield the options that are in effect. The file holds the unchosen ones too."""
        kind = feature["type"]
        data = feature.get("data") or {}
        selected: Any = data.get("selected") or []
        if kind in _CHOICES:
            yield from selected if isinstance(selected, list) else [selected]
        elif kind == "Multiple Features":
            yield from data["features"]
        elif kind == "Kit":
            for kit in selected:
                yield from kit.get("features", [])
        elif kind == "Domain":
            for domain in selected:
                yield from domain.get("defaultFeatures", [])
        elif kind == "Item Choice":
            yield from self._up_to_level(selected)
        elif kind == "Title":
            yield from _from_titles(selected)
        elif kind == "Toggle":
            side = "featureChecked" if data.get("checked") else "featureUnchecked"
            if data.get(side):
                yield data[side]


def _from_titles(titles: Iterable[Json]) -> Iterator[Json]:
    for title in titles:
        for feature in title["features"]:
            if feature["id"] == title.get("selectedFeatureID"):
                yield feature


def _number(value: object, field: str) -> int:
    try:
        return fields.read(int, value)
    except BadField as bad:
        raise bad.within(field) from None
