"""The stat line that follows from a Tier and a role."""

from math import ceil

from fracas.rules.core.basics.words import counted
from fracas.rules.core.dice import Dice, Modifier
from fracas.rules.core.state import GONE, PARTY, Pool
from fracas.rules.sovereigns.house import House
from fracas.rules.sovereigns.sheets import Sheet, State, Step

D20 = Dice(1, 20)
USUAL_AC = range(10, 17)
_ATK = (2, 3, 5, 6, 8)


def tier_dice(sheet: Sheet, count: int = 1) -> Dice:
    return Dice(count, 2 + 2 * sheet.tier)


def ladder_dice(sheet: Sheet, step: Step) -> Dice | None:
    """None where the damage is flat: on the Light step, and always for a Minor."""
    return (
        None
        if sheet.is_minor or step not in ("heavy", "crushing")
        else tier_dice(sheet, 1 + (step == "crushing"))
    )


def to_hit(sheet: Sheet) -> list[Modifier]:
    usual = 0 if sheet.hero else _ATK[sheet.tier - 1]
    return [
        Modifier("ATK", usual if sheet.attack is None else sheet.attack),
        Modifier("ferocity", sheet.ferocity),
    ]


def save_dc(sheet: Sheet) -> int:
    return 9 + 2 * sheet.tier


def ac(sheet: Sheet, house: House) -> Modifier:
    return Modifier("AC", house.ac, house=True) if sheet.ac is None else Modifier("AC", sheet.ac)


def crit_range(sheet: Sheet, house: House) -> int:
    return 20 if sheet.is_minor else sheet.crit or house.crit


def attacks(sheet: Sheet) -> int | None:
    if sheet.attacks or sheet.hero:
        return sheet.attacks
    return 2 if sheet.is_sovereign or sheet.tier >= 4 else 1


def breaks_at(sheet: Sheet) -> int:
    return sheet.tier if sheet.is_minor and not (sheet.fanatic or sheet.wall) else 0


def sovereign_vitality(tier: int, heroes: int = 4) -> int:
    return ceil((10 + 18 * tier) * heroes / 4)


def pools(sheet: Sheet, house: House) -> dict[str, Pool]:
    if sheet.is_minor:
        return {"vigor": Pool.full(sheet.vigor or 2 * sheet.tier)}
    vigor = max(0, sheet.tier + sheet.heart) if sheet.vigor is None else sheet.vigor
    usual = (
        sovereign_vitality(sheet.tier)
        if sheet.is_sovereign
        else house.vitality_base + house.vitality_per_tier * sheet.tier
    )
    found = {"vigor": Pool.full(vigor), "vitality": Pool.full(sheet.vitality or usual)}
    if sheet.hero:
        found["wounds"] = Pool(0, house.wounds if sheet.wounds is None else sheet.wounds)
    if sheet.is_sovereign:
        found["sovereign_actions"] = Pool.full(2 if sheet.tier >= 3 else 1)
    return found


def heroes(state: State) -> int:
    """Retainers and followers do not count."""
    return sum(
        each.sheet.hero and each.side == PARTY and each.status not in GONE
        for each in state.combatants.values()
    )


def lethality(state: State) -> str:
    foes = [each.sheet for each in state.expected if each.side != PARTY and not each.sheet.wall]
    party, majors = heroes(state), sum(each.is_major for each in foes)
    if not party or not foes:
        return ""
    if any(each.is_sovereign for each in foes):
        steps = sum(each.is_minor for each in foes)
        return "a Sovereign" + (f", {counted(steps, 'step')} up" if steps else "")
    if majors >= party:
        return "a hard fight" if majors == party else "a raid"
    return "a fight" if 2 * majors >= party else "less than a fight"
