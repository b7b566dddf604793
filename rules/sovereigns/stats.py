"""The stat line that follows from a Tier and a role."""

from math import ceil

from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.state import Pool
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Fighter, Sheet, State, Step

D20 = Dice(1, 20)
USUAL_AC = range(10, 17)
_ATK_BY_TIER = (2, 3, 5, 6, 8)


def tier_dice(sheet: Sheet, count: int = 1) -> Dice:
    """Return so many Tier dice, each a d4 to a d12. (Book: Monster Tier Scaling.)"""
    return Dice(count, 2 + 2 * sheet.tier)


def ladder_dice(sheet: Sheet, step: Step) -> Dice | None:
    """Return the dice of a step on the damage ladder, or None if its damage is flat.

    It is flat on the Light step, and always for a Minor. (Book: Declarations.)
    """
    if sheet.is_minor or step not in ("heavy", "crushing"):
        return None
    return tier_dice(sheet, 2 if step == "crushing" else 1)


def to_hit(sheet: Sheet) -> list[Modifier]:
    """Return what is added to an attack roll. (Book: Monster Statline.)"""
    if sheet.attack is not None:
        atk = sheet.attack
    elif sheet.hero:
        atk = 0
    else:
        atk = _ATK_BY_TIER[sheet.tier - 1]
    return [Modifier("ATK", atk), Modifier("ferocity", sheet.ferocity)]


def save_dc(sheet: Sheet) -> int:
    """Return the DC of saves against this creature. (Book: Monster Statline.)"""
    return 9 + 2 * sheet.tier


def ac(sheet: Sheet, house: House) -> Modifier:
    """Return the typed AC, or else the house rule's."""
    if sheet.ac is None:
        return Modifier("AC", house.ac, house=True)
    return Modifier("AC", sheet.ac)


def crit_range(sheet: Sheet, house: House) -> int:
    """Return the lowest natural roll that crits. (Book: Monster Statline.)

    Except for a Minor, it is a house rule unless it was typed.
    """
    if sheet.is_minor:
        return 20
    return sheet.crit or house.crit


def attacks(sheet: Sheet) -> int | None:
    """Return the attacks in a turn, or None for a hero with no limit. (Book: Monster Statline.)"""
    if sheet.attacks or sheet.hero:
        return sheet.attacks
    return 2 if sheet.is_sovereign or sheet.tier >= 4 else 1


def breaks_at(sheet: Sheet) -> int:
    """Return the Vigor at which a Minor breaks, or 0 if it never does. (Book: Monster Roles.)"""
    return sheet.tier if sheet.is_minor and not (sheet.fanatic or sheet.wall) else 0


def minor_pool(tier: int) -> int:
    """Return the size of a Minor's one pool. (Book: Monster Roles.)"""
    return 2 * tier


def sovereign_vitality(tier: int, heroes: int = 4) -> int:
    """Return a Sovereign's Vitality against so many heroes. (Book: Sovereign Statline.)"""
    return ceil((10 + 18 * tier) * heroes / 4)


def pools(sheet: Sheet, house: House) -> dict[str, Pool]:
    """Return the pools with which a stat block enters a fight.

    A Major's Vitality and a hero's pools are house rules. (Book: Monster Statline; Sovereign
    Statline; Sovereign Actions.)
    """
    if sheet.is_minor:
        return {"vigor": Pool.full(sheet.vigor or minor_pool(sheet.tier))}
    vigor = max(0, sheet.tier + sheet.heart) if sheet.vigor is None else sheet.vigor
    if sheet.is_sovereign:
        usual = sovereign_vitality(sheet.tier)
    else:
        usual = house.vitality_base + house.vitality_per_tier * sheet.tier
    found = {"vigor": Pool.full(vigor), "vitality": Pool.full(sheet.vitality or usual)}
    if sheet.hero:
        found["wounds"] = Pool(0, house.wounds if sheet.wounds is None else sheet.wounds)
    if sheet.is_sovereign:
        found["sovereign_actions"] = Pool.full(2 if sheet.tier >= 3 else 1)
    return found


def sovereigns_up(state: State) -> list[Fighter]:
    """Return the Sovereigns that are up."""
    return [each for each in state.combatants.values() if each.sheet.is_sovereign and each.up]
