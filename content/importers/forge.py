"""Forge Steel's heroes. The file stores no totals, so each is derived from the features that are active."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField
from fracas.rules.steel.sheets import CHARACTERISTICS, Sheet

Json = dict[str, Any]
_CHOICES = ("Choice", "Perk", "Domain Feature", "Tagged Feature Choice")
_IMBUED_STAMINA = {1: 6, 5: 6, 9: 9}
_USAGES = {
    "Main Action": "main",
    "Maneuver": "maneuver",
    "Move Action": "move",
    "Triggered Action": "triggered",
}
_POTENCIES = {"weak": -2, "average": -1, "strong": 0}
_SCORES = re.compile(r"(\d+) ?\+ ?([MARIP](?:(?:, or |, | or )[MARIP])*)\b")


def is_hero(record: Json) -> bool:
    return "class" in record and "state" in record


def hero(record: Json) -> Sheet:
    if not isinstance(record["class"], dict):
        raise BadField("The hero has none yet.", ("class",))
    return fields.read(Sheet, _Hero(record).table())


class _Hero:
    def __init__(self, record: Json) -> None:
        self._record = record
        self._class = record["class"]
        self._level = _number(self._class.get("level"), "class.level")
        self._echelon = (self._level + 2) // 3
        self._active = list(self._walk(self._roots()))
        self._kits = [kit for each in self._data("Kit") for kit in each["selected"]]
        self._scores: dict[str, int] = dict.fromkeys(CHARACTERISTICS, 0)
        for each in (*self._class["characteristics"], *self._data("Characteristic Bonus")):
            self._scores[each["characteristic"].casefold()] += _number(
                each["value"], "characteristics"
            )

    def table(self) -> Json:
        state, resource = (
            self._record["state"],
            next((each for each in self._active if each["type"] == "Heroic Resource"), {}),
        )
        armor = (item for item in state.get("inventory", []) if "Armor" in item.get("type", ""))
        imbued = sum(
            _IMBUED_STAMINA.get(each.get("level"), 0)
            for item in armor
            for each in item.get("imbuements", [])
        )
        return {
            **self._scores,
            "name": self._record.get("name") or "Unnamed Hero",
            "hero": True,
            "level": self._level,
            "ancestry": [
                each["name"] for each in (self._record.get("ancestry"), self._class) if each
            ],
            "stamina": self._bonus("Stamina") + self._kit("stamina") * self._echelon + imbued,
            "recoveries": self._bonus("Recoveries"),
            "recovery_bonus": self._bonus("Recovery Value"),
            "speed": max((each["speed"] for each in self._data("Speed")), default=5)
            + self._kit("speed")
            + self._bonus("Speed"),
            "stability": max(0, self._kit("stability") + self._bonus("Stability")),
            "size": self._size(),
            "immunity": self._defences("Immunity"),
            "weakness": self._defences("Weakness"),
            "resource": resource.get("name", ""),
            "victories": state.get("victories", 0),
            "stamina_lost": state.get("staminaDamage", 0),
            "recoveries_used": state.get("recoveriesUsed", 0),
            "abilities": list(
                {each["name"]: self._ability(each) for each in self._abilities()}.values()
            ),
        }

    def _roots(self) -> Iterator[Json]:
        record, culture = self._record, self._record.get("culture") or {}
        for holder in (
            record,
            *(record.get(name) or {} for name in ("ancestry", "career", "complication")),
        ):
            yield from holder.get("features", [])
        yield from filter(None, map(culture.get, ("environment", "organization", "upbringing")))
        subclasses = (each for each in self._class.get("subclasses", []) if each.get("selected"))
        yield from self._levelled([self._class, *subclasses, *record["state"].get("inventory", [])])
        yield from _titled(record["state"].get("titles", []))

    def _levelled(self, holders: Iterable[Json]) -> Iterator[Json]:
        for holder in holders:
            yield from (
                one
                for each in holder.get("featuresByLevel", [])
                if each["level"] <= self._level
                for one in each["features"]
            )
            yield from (each["feature"] for each in holder.get("imbuements", []))

    def _walk(self, features: Iterable[Json]) -> Iterator[Json]:
        """Unchosen options are in the file too, so only these ways down are followed."""
        for feature in features:
            yield feature
            kind, data = feature["type"], feature.get("data") or {}
            selected: Any = data.get("selected") or []
            if kind in _CHOICES or kind == "Ancestry Feature Choice":
                yield from self._walk(selected if isinstance(selected, list) else [selected])
            elif kind == "Multiple Features":
                yield from self._walk(data["features"])
            elif kind in ("Kit", "Domain"):
                yield from self._walk(
                    one
                    for each in selected
                    for one in each.get("features" if kind == "Kit" else "defaultFeatures", [])
                )
            elif kind in ("Item Choice", "Title"):
                yield from self._walk(
                    self._levelled(selected) if kind == "Item Choice" else _titled(selected)
                )
            elif kind == "Toggle":
                yield from self._walk(
                    filter(
                        None,
                        [data.get("featureChecked" if data.get("checked") else "featureUnchecked")],
                    )
                )

    def _data(self, kind: str) -> list[Json]:
        return [each["data"] for each in self._active if each["type"] == kind]

    def _kit(self, name: str) -> int:
        return max((_number(kit.get(name, 0), f"kit.{name}") for kit in self._kits), default=0)

    def _bonus(self, name: str) -> int:
        return sum(self._worth(each, name) for each in self._data("Bonus") if each["field"] == name)

    def _worth(self, bonus: Json, name: str) -> int:
        best = max(
            (self._scores[score.casefold()] for score in bonus.get("valueCharacteristics", [])),
            default=0,
        )
        factors = {"value": 1, "valuePerLevel": self._level - 1, "valuePerEchelon": self._echelon}
        factors["valueCharacteristicMultiplier"] = best
        return sum(
            _number(bonus.get(key) or 0, f"{name}.{key}") * factor
            for key, factor in factors.items()
        )

    def _defences(self, kind: str) -> dict[str, int]:
        modifiers = (
            one
            for each in self._data("Damage Modifier")
            for one in each["modifiers"]
            if one["type"] == kind
        )
        # Sorted, so that of two of one type the higher is kept.
        return dict(
            sorted((each["damageType"], max(0, self._worth(each, kind))) for each in modifiers)
        )

    def _size(self) -> str:
        former = (
            one
            for each in self._data("Ancestry Choice")
            for one in (each.get("selected") or {}).get("features", [])
        )
        sizes = [*self._data("Size"), *(each["data"] for each in former if each["type"] == "Size")]
        return next(
            (f"{each['size']['value']}{each['size'].get('mod') or ''}" for each in sizes), "1M"
        )

    def _abilities(self) -> Iterator[Json]:
        chosen = {
            each for data in self._data("Class Ability") for each in data.get("selectedIDs", [])
        }
        holders = (self._class, *self._class.get("subclasses", []))
        yield from (
            each
            for holder in holders
            for each in holder.get("abilities", [])
            if each["id"] in chosen
        )
        yield from (each["ability"] for each in self._data("Ability"))

    def _ability(self, ability: Json) -> Json:
        usage = _USAGES.get(ability["type"]["usage"], "trait")
        is_free, cost = (
            ability["type"].get("free") and usage in ("maneuver", "triggered"),
            ability.get("cost"),
        )
        return {
            "name": ability["name"],
            "usage": f"free {usage}" if is_free else usage,
            "signature": cost == "signature",
            "cost": cost if isinstance(cost, int) else 0,
            "keywords": ability.get("keywords", []),
            "distance": " or ".join(
                self._distance(each, ability) for each in ability.get("distance", [])
            ),
            "target": ability.get("target", ""),
            "trigger": ability["type"].get("trigger", ""),
            "effects": [
                self._passage(each, ability)
                for each in ability.get("sections", [])
                if each["type"] != "package"
            ],
        }

    def _distance(self, distance: Json, ability: Json) -> str:
        kind, value = distance["type"], distance.get("value", 0)
        if kind in ("Melee", "Ranged"):
            return f"{kind} {value + self._kit(f'{kind.lower()}Distance') * ('Weapon' in ability.get('keywords', []))}"
        within = f" within {distance['within']}" if distance.get("within") else ""
        size = f"{value} x {distance['value2']}" if kind == "Line" else value
        return f"{size} {kind.lower()}{within}" if value else distance.get("special") or kind

    def _passage(self, section: Json, ability: Json) -> Json:
        if section["type"] != "roll":
            cost = f"spend {section['value']}" if section.get("value") else ""
            return {
                "name": section.get("name", ""),
                "text": section.get("text") or section.get("effect", ""),
                "cost": cost,
            }
        roll = section["roll"]
        scores = [self._scores[name.casefold()] for name in roll["characteristic"]]
        keywords, names = ability.get("keywords", []), ("tier1", "tier2", "tier3")
        ways = [way for way in ("Melee", "Ranged") if way in keywords and "Weapon" in keywords] or [
            ""
        ]
        first, last = (
            [self._kit_damage(way, name) for name in names] for way in (ways[0], ways[-1])
        )
        boons = (
            each for each in self._data("Ability Damage") if set(each["keywords"]) <= set(keywords)
        )
        extra = sum(self._worth(each, "Ability Damage") for each in boons)
        return {
            "roll": max(scores, default=0) + roll.get("bonus", 0),
            "tiers": [
                self._tier(roll[name], kit + extra) for name, kit in zip(names, first, strict=True)
            ],
            "at_range": [far - near for near, far in zip(first, last, strict=True)]
            * (first != last),
        }

    def _kit_damage(self, way: str, tier: str) -> int:
        return max(
            ((kit.get(f"{way.lower()}Damage") or {}).get(tier, 0) for kit in self._kits), default=0
        )

    def _tier(self, text: str, bonus: int) -> str:
        """`3 + M damage; A < [weak] prone` in plain numbers."""
        initials = {name[0].upper(): score for name, score in self._scores.items()}
        text = _SCORES.sub(
            lambda found: str(
                int(found[1]) + max(initials[each] for each in re.findall("[MARIP]", found[2]))
            ),
            text,
        )
        text = re.sub(r"^\d+(?=( \w+)? damage)", lambda found: str(int(found[0]) + bonus), text)
        highest = max(self._scores.values())
        return re.sub(
            r"< ?\[?(weak|average|strong)\]?,?",
            lambda found: f"< {highest + _POTENCIES[found[1].lower()]}",
            text,
            flags=re.IGNORECASE,
        )


def _titled(titles: Iterable[Json]) -> Iterator[Json]:
    return (
        each
        for title in titles
        for each in title["features"]
        if each["id"] == title.get("selectedFeatureID")
    )


def _number(value: object, field: str) -> int:
    try:
        return fields.read(int, value)
    except BadField as bad:
        raise bad.within(field) from None
