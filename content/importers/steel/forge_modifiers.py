"""A Forge Steel hero's bonuses to what is not among their abilities, such as a free strike."""

from collections.abc import Iterator

from fracas.content.importers.steel.forge_features import TIERS, Features
from fracas.rules.core.state.features import StandingModifier
from fracas.rules.steel.ability_use import CALLED

_FREE_STRIKE = "using free strike"


def modifiers(hero: Features) -> tuple[StandingModifier, ...]:
    """Return the hero's bonuses to free strikes, saving throws and forced movement."""
    found = [*_to_free_strikes(hero, "Melee"), *_to_free_strikes(hero, "Ranged")]
    found += _to_saves_and_forced_movement(hero)
    return tuple(each for each in found if any(each.changes.values()))


def _to_free_strikes(hero: Features, way: str) -> Iterator[StandingModifier]:
    """Yield what kits, features and imbued weapons add to a melee or a ranged free strike."""
    keywords = [way, "Strike", "Weapon"]
    name = "Kit and gear"
    tests = (_FREE_STRIKE, way.lower())
    farther = hero.distance_bonus(keywords, way)
    yield StandingModifier(name=name, if_=tests, changes={"distance": farther})
    damage = hero.damage_bonus(keywords, way)
    for number, tier in enumerate(TIERS, 1):
        at_that_tier = (*tests, f"tier {number}")
        yield StandingModifier(name=name, if_=at_that_tier, changes={"damage": damage[tier]})


def _to_saves_and_forced_movement(hero: Features) -> Iterator[StandingModifier]:
    for feature in hero.of_type("Bonus"):
        field = feature["data"]["field"]
        name = f"{feature.get('name') or field} bonus"
        if field == "Save":
            yield StandingModifier(name=name, changes={"saves": hero.worth(feature["data"], field)})
        elif field.startswith("Forced Movement"):
            ways = [way for way in ("push", "pull", "slide") if way in field.casefold()]
            yield StandingModifier(
                name=name,
                if_=tuple(ways),
                # What a player calls out has its bonuses already.
                unless=(f"using {CALLED}",),
                changes={"forced": hero.worth(feature["data"], field)},
            )
