"""A Forge Steel hero's abilities, with their scores and kit bonuses worked in."""

import re
from collections.abc import Iterator

from fracas.content.importers.steel.forge_features import Features, Json

_USAGES = {
    "Main Action": "main",
    "Maneuver": "maneuver",
    "Move Action": "move",
    "Triggered Action": "triggered",
}
_TIERS = ("tier1", "tier2", "tier3")
# What each potency adds to the hero's highest characteristic.
_POTENCIES = {"weak": -2, "average": -1, "strong": 0}
_POTENCY = re.compile(r"< ?\[?(weak|average|strong)\]?,?", re.IGNORECASE)
# Such as `3 + M or A`.
_PLUS_SCORE = re.compile(r"(\d+) ?\+ ?([MARIP](?:(?:, or |, | or )[MARIP])*)\b")
_LEADING_DAMAGE = re.compile(r"^\d+(?=( \w+)? damage)")


def ability_tables(hero: Features) -> list[Json]:
    """Return the fields of each of the hero's abilities. Of two with one name, the last is kept."""
    by_name = {each["name"]: _ability(hero, each) for each in _chosen_abilities(hero)}
    return list(by_name.values())


def _chosen_abilities(hero: Features) -> Iterator[Json]:
    chosen = set()
    for choice in hero.data("Class Ability"):
        chosen.update(choice.get("selectedIDs", []))
    for holder in (hero.hero_class, *hero.hero_class.get("subclasses", [])):
        for ability in holder.get("abilities", []):
            if ability["id"] in chosen:
                yield ability
    for granted in hero.data("Ability"):
        yield granted["ability"]


def _ability(hero: Features, ability: Json) -> Json:
    usage = _USAGES.get(ability["type"]["usage"], "trait")
    if ability["type"].get("free") and usage in ("maneuver", "triggered"):
        usage = f"free {usage}"
    cost = ability.get("cost")
    keywords = ability.get("keywords", [])
    distances = [_distance(hero, each, keywords) for each in ability.get("distance", [])]
    effects = []
    for section in ability.get("sections", []):
        if section["type"] == "roll":
            effects.append(_power_roll(hero, section["roll"], keywords))
        elif section["type"] != "package":
            effects.append(_prose(section))
    return {
        "name": ability["name"],
        "usage": usage,
        "signature": cost == "signature",
        "cost": cost if isinstance(cost, int) else 0,
        "keywords": keywords,
        "distance": " or ".join(distances),
        "target": ability.get("target", ""),
        "trigger": ability["type"].get("trigger", ""),
        "effects": effects,
    }


def _distance(hero: Features, distance: Json, keywords: list[str]) -> str:
    kind: str = distance["type"]
    value = distance.get("value", 0)
    if kind in ("Melee", "Ranged"):
        from_kit = hero.kit_bonus(f"{kind.lower()}Distance") if "Weapon" in keywords else 0
        return f"{kind} {value + from_kit}"
    if not value:
        return distance.get("special") or kind
    size = f"{value} x {distance['value2']}" if kind == "Line" else value
    within = f" within {distance['within']}" if distance.get("within") else ""
    return f"{size} {kind.lower()}{within}"


def _prose(section: Json) -> Json:
    return {
        "name": section.get("name", ""),
        "text": section.get("text") or section.get("effect", ""),
        "cost": f"spend {section['value']}" if section.get("value") else "",
    }


def _power_roll(hero: Features, roll: Json, keywords: list[str]) -> Json:
    scores = [hero.scores[name.casefold()] for name in roll["characteristic"]]
    near, far = _kit_damage_near_and_far(hero, keywords)
    from_features = 0
    for bonus in hero.data("Ability Damage"):
        if set(bonus["keywords"]) <= set(keywords):
            from_features += hero.worth(bonus, "Ability Damage")
    at_range = []
    if near != far:
        at_range = [far[tier] - near[tier] for tier in _TIERS]
    return {
        "roll": max(scores, default=0) + roll.get("bonus", 0),
        "tiers": [_in_numbers(hero, roll[tier], near[tier] + from_features) for tier in _TIERS],
        "at_range": at_range,
    }


def _kit_damage_near_and_far(
    hero: Features, keywords: list[str]
) -> tuple[dict[str, int], dict[str, int]]:
    """Return the kits' damage by tier, twice. They differ only for a melee and ranged weapon."""
    ways = [way for way in ("Melee", "Ranged") if way in keywords]
    if not ways or "Weapon" not in keywords:
        nothing = dict.fromkeys(_TIERS, 0)
        return nothing, nothing
    return _kit_damage(hero, ways[0]), _kit_damage(hero, ways[-1])


def _kit_damage(hero: Features, way: str) -> dict[str, int]:
    bonuses = [kit.get(f"{way.lower()}Damage") or {} for kit in hero.kits]
    best = {}
    for tier in _TIERS:
        best[tier] = max((bonus.get(tier, 0) for bonus in bonuses), default=0)
    return best


def _in_numbers(hero: Features, text: str, extra_damage: int) -> str:
    """Return a tier result such as `3 + M damage; A < [weak] prone` in plain numbers."""
    by_initial = {name[0].upper(): score for name, score in hero.scores.items()}

    def with_score(found: re.Match[str]) -> str:
        best = max(by_initial[initial] for initial in re.findall("[MARIP]", found[2]))
        return str(int(found[1]) + best)

    def with_extra_damage(found: re.Match[str]) -> str:
        return str(int(found[0]) + extra_damage)

    def as_number(found: re.Match[str]) -> str:
        return f"< {max(hero.scores.values()) + _POTENCIES[found[1].lower()]}"

    text = _PLUS_SCORE.sub(with_score, text)
    text = _LEADING_DAMAGE.sub(with_extra_damage, text)
    return _POTENCY.sub(as_number, text)
