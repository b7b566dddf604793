"""A Forge Steel hero's abilities, with their scores, bonuses and customizations worked in."""

import re
from collections.abc import Iterator

from fracas.content.importers.steel.forge_features import TIERS, Features, Json
from fracas.content.importers.steel.forge_tiers import in_numbers

_USAGES = {
    "Main Action": "main",
    "Maneuver": "maneuver",
    "Move Action": "move",
    "Triggered Action": "triggered",
}
_WAYS = ("Melee", "Ranged")
# A summoner's range is this plus their Reason.
_SUMMONER_RANGE = 5
_BULLET = re.compile(r"^[ \t]*[*-] ", re.MULTILINE)
_MARKUP = re.compile(r"[*`]|^#+ ", re.MULTILINE)


def ability_tables(hero: Features) -> list[Json]:
    """Return the fields of each of the hero's abilities. Of two with one name, the last is kept."""
    tables = [_ability(hero, each) for each in _chosen_abilities(hero)]
    return list({each["name"]: each for each in tables}.values())


def without_markdown(text: str) -> str:
    """Return the words of Forge Steel's Markdown, on one line."""
    text = _BULLET.sub("• ", text)
    return " ".join(_MARKUP.sub("", text).split())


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
    custom = hero.customization(ability)
    usage = _USAGES.get(ability["type"]["usage"], "trait")
    if ability["type"].get("free") and usage in ("maneuver", "triggered"):
        usage = f"free {usage}"
    keywords = ability.get("keywords", [])
    distances = [_distance(hero, each, keywords, custom) for each in ability.get("distance", [])]
    effects = []
    for section in ability.get("sections", []):
        if section["type"] == "roll":
            effects.append(_power_roll(hero, section["roll"], keywords, custom))
        elif section["type"] != "package":
            effects.append(_prose(section, hero.resource))
    if custom.get("notes"):
        effects.append({"name": "Notes", "text": without_markdown(custom["notes"])})
    return {
        "name": custom.get("name") or ability["name"],
        "usage": usage,
        "signature": ability.get("cost") == "signature",
        "cost": _cost(ability, custom),
        "keywords": keywords,
        "distance": " or ".join(distances),
        "target": ability.get("target", ""),
        "trigger": without_markdown(ability["type"].get("trigger", "")),
        "effects": effects,
    }


def _cost(ability: Json, custom: Json) -> int:
    printed = ability.get("cost")
    if not isinstance(printed, int) or not printed:
        return 0
    change: int = custom.get("costModifier") or 0
    return max(0, printed + change)


def _distance(hero: Features, distance: Json, keywords: list[str], custom: Json) -> str:
    """Return a distance as a stat block prints it. A bonus makes no area larger."""
    kind: str = distance["type"]
    value = distance.get("value", 0)
    added = custom.get("distanceBonus") or 0
    if kind == "Summoner Range":
        kind = "Ranged"
        value = _SUMMONER_RANGE + hero.scores["reason"]
    if kind in _WAYS:
        return f"{kind} {value + added + hero.distance_bonus(keywords, kind)}"
    if not value:
        return distance.get("special") or kind
    size = f"{value} x {distance['value2']}" if kind == "Line" else value
    if not distance.get("within"):
        return f"{size} {kind.lower()}"
    if "Ranged" in keywords:
        added += hero.distance_bonus(keywords, "Ranged")
    return f"{size} {kind.lower()} within {distance['within'] + added}"


def _prose(section: Json, resource: str) -> Json:
    """Return a passage. Only a Spend is an extra: any other number belongs to its heading."""
    name = section.get("name", "")
    text = without_markdown(section.get("text") or section.get("effect", ""))
    if not section.get("value"):
        return {"name": name, "text": text}
    amount = f"{section['value']}+" if section.get("repeatable") else section["value"]
    if name in ("", "Spend"):
        return {"name": "Spend", "text": text, "cost": f"{amount} {resource}".strip()}
    return {"name": f"{name} {amount}", "text": text}


def _power_roll(hero: Features, roll: Json, keywords: list[str], custom: Json) -> Json:
    swapped = (custom.get("characteristic") or "").casefold()
    scores = [hero.scores[swapped or name.casefold()] for name in roll["characteristic"]]
    # They differ only for an ability that is both melee and ranged.
    ways = [way for way in _WAYS if way in keywords] or [""]
    near = hero.damage_bonus(keywords, ways[0])
    far = hero.damage_bonus(keywords, ways[-1])
    added = custom.get("damageBonus") or 0
    tiers = []
    for tier in TIERS:
        printed = without_markdown(roll[tier])
        tiers.append(in_numbers(hero, printed, near[tier] + added, swapped))
    at_range = []
    if near != far:
        at_range = [far[tier] - near[tier] for tier in TIERS]
    return {
        "roll": max(scores, default=0) + roll.get("bonus", 0),
        "tiers": tiers,
        "at_range": at_range,
    }
