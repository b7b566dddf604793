"""The numbers that follow from a stat block and from what its owner bears."""

from collections.abc import Collection, Iterable

from attrs import evolve

from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.dice import Modifier
from fracas.rules.core.mechanics.modifiers import bonuses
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
# The name of the weapon that was last drawn.
IN_HAND = WordsMark("in_hand", "fight")


def attribute(sheet: Sheet, name: Attribute) -> int:
    """Return an attribute. Unless it is given, a creature's is its tier's.

    (Book: Attributes; creatures, tiers.)
    """
    given: int | None = getattr(sheet, name)
    if given is not None:
        return given
    return 0 if sheet.hero else TIERS.index(sheet.tier)


def best(sheet: Sheet, names: Iterable[Attribute]) -> Modifier:
    """Return the highest of these attributes, as a term of a roll."""
    name = max(names, key=lambda each: attribute(sheet, each))
    return Modifier(name.capitalize(), attribute(sheet, name))


def to_hit(sheet: Sheet, *names: Attribute) -> Modifier:
    """Return a hero's best of these attributes, or a creature's Attack. (Book: Combat, attacks.)"""
    if sheet.hero and sheet.attack is None:
        return best(sheet, names)
    return Modifier("Attack", sheet.attack or 0)


def pools(sheet: Sheet, house: House) -> dict[str, Pool]:
    """Return Hit Points, a hero's stress track, and actions. (Book: Resolution, stress.)"""
    found = {"hp": Pool.full(sheet.hp or _usual_hp(sheet, house))}
    if sheet.hero:
        boxes = max(0, 4 + attribute(sheet, "presence"))
        found["stress"] = Pool(0, boxes)
    found["actions"] = Pool.full(ACTIONS)
    return found


def _usual_hp(sheet: Sheet, house: House) -> int:
    """Return the Hit Points of a stat block that gives none."""
    # The book gives a level-1 hero 12 before toughness, and a Lesser foe at least 4.
    if sheet.hero:
        return max(1, 12 + house.level_hp * (sheet.level - 1))
    return 4


def level_damage(sheet: Sheet, house: House) -> int:
    """Return the damage that a hero's level adds (house rule)."""
    if not sheet.hero:
        return 0
    return len([level for level in house.level_damage if sheet.level >= level])


def speed(fighter: Fighter, *, slowed: bool | None = None) -> int:
    """Return the spaces of one Move. (Book: Gear and Harm, armor.)

    `slowed` says whether to count the fighter as Slowed, whatever it bears.
    """
    sheet = fighter.sheet
    spaces = sheet.speed
    if sheet.hero and sheet.armor >= HEAVY_ARMOR:
        spaces = max(0, spaces - 1)
    if slowed is None:
        slowed = fighter.has("slowed")
    # Halving rounds down, but never takes the last space (our reading).
    if slowed and spaces > 1:
        return spaces // 2
    return spaces


def in_hand(state: State, fighter: Fighter) -> Weapon:
    """Return the weapon last drawn, or else the first that is listed. A snare is never in hand."""
    weapons = [each for each in fighter.sheet.weapons if not each.inflicts]
    if fighter.has("disarmed"):
        natural = [each for each in weapons if not each.wielded]
        return natural[0] if natural else IMPROVISED
    drawn = IN_HAND.of(state, fighter.id)
    for weapon in weapons:
        if weapon.name in drawn:
            return weapon
    return weapons[0] if weapons else BARE_HANDS


def has_shield_up(state: State, fighter: Fighter) -> bool:
    """Return whether the fighter has a shield and a hand for it. (Book: Gear and Harm, weapons.)"""
    return fighter.sheet.shield and not in_hand(state, fighter).two_handed


def base_defense(state: State, fighter: Fighter) -> int:
    """Return Defense as it is given, or else Agility and shield. (Book: Combat, Defense.)"""
    sheet = fighter.sheet
    if sheet.defense is not None:
        return sheet.defense
    value = attribute(sheet, "agility") if sheet.hero else 0
    if has_shield_up(state, fighter):
        value += 1
    return value


def defense(
    state: State, fighter: Fighter, attacker: Fighter | None = None, words: Collection[str] = ()
) -> list[Modifier]:
    """Return the terms that come off a roll against this fighter. (Book: Combat, Defense.)"""
    terms = [Modifier("Defense", -base_defense(state, fighter))]
    if fighter.has("defending"):
        terms.append(Modifier("Defend", -state.settings.defend, house=True))
    for bonus in bonuses(state, fighter, "defense", attacker, words):
        terms.append(evolve(bonus, value=-bonus.value))
    return terms
