"""The numbers that follow from a stat block and from what its owner bears."""

from collections.abc import Iterable

from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.dice import Modifier
from fracas.rules.core.effects import marker_bonuses
from fracas.rules.core.state import Pool
from fracas.rules.wizards.house import House
from fracas.rules.wizards.sheets import (
    BARE_HANDS,
    IMPROVISED,
    TIERS,
    Attribute,
    Fighter,
    Sheet,
    State,
    Weapon,
)

ACTIONS = 3
HEAVY_ARMOR = 2
IN_HAND = WordsMark("in_hand", "fight")


def attribute(sheet: Sheet, name: Attribute) -> int:
    given: int | None = getattr(sheet, name)
    if given is not None:
        return given
    return 0 if sheet.hero else TIERS.index(sheet.tier)


def best(sheet: Sheet, names: Iterable[Attribute]) -> Modifier:
    name = max(names, key=lambda each: attribute(sheet, each))
    return Modifier(name.capitalize(), attribute(sheet, name))


def to_hit(sheet: Sheet, *names: Attribute) -> Modifier:
    """A hero attacks with an attribute, and a creature with its Attack."""
    if sheet.hero and sheet.attack is None:
        return best(sheet, names)
    return Modifier("Attack", sheet.attack or 0)


def pools(sheet: Sheet, house: House) -> dict[str, Pool]:
    # The book gives a level-1 hero 12 before toughness, and a Lesser foe at least 4.
    hp = sheet.hp or (max(1, 12 + house.level_hp * (sheet.level - 1)) if sheet.hero else 4)
    stress = {"stress": Pool(0, max(0, 4 + attribute(sheet, "presence")))} if sheet.hero else {}
    return {"hp": Pool.full(hp), **stress, "actions": Pool.full(ACTIONS)}


def level_damage(sheet: Sheet, house: House) -> int:
    return sum(sheet.level >= level for level in house.level_damage) if sheet.hero else 0


def speed(fighter: Fighter, *, slowed: bool | None = None) -> int:
    sheet = fighter.sheet
    spaces = max(0, sheet.speed - (sheet.hero and sheet.armor >= HEAVY_ARMOR))
    if fighter.has("slowed") if slowed is None else slowed:
        return max(min(spaces, 1), spaces // 2)
    return spaces


def in_hand(state: State, fighter: Fighter) -> Weapon:
    """The weapon last drawn, else the first that is listed."""
    weapons = fighter.sheet.weapons
    if weapons and not (fighter.effects or weapons[0].inflicts or IN_HAND.of(state, fighter.id)):
        return weapons[0]
    weapons = tuple(each for each in weapons if not each.inflicts)
    if fighter.has("disarmed"):
        return next((each for each in weapons if not each.wielded), IMPROVISED)
    drawn = IN_HAND.of(state, fighter.id)
    return next(
        (each for each in weapons if each.name in drawn), weapons[0] if weapons else BARE_HANDS
    )


def has_shield_up(state: State, fighter: Fighter) -> bool:
    return fighter.sheet.shield and not in_hand(state, fighter).two_handed


def base_defense(state: State, fighter: Fighter) -> int:
    sheet = fighter.sheet
    if sheet.defense is not None:
        return sheet.defense
    return (attribute(sheet, "agility") if sheet.hero else 0) + has_shield_up(state, fighter)


def defense(state: State, fighter: Fighter) -> list[Modifier]:
    """What comes off a roll against this target."""
    terms = [Modifier("Defense", -base_defense(state, fighter))]
    if fighter.has("defending"):
        terms.append(Modifier("Defend", -state.settings.defend, house=True))
    return terms + [
        Modifier(each.label, -each.value) for each in marker_bonuses(fighter, "defense")
    ]
