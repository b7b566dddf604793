"""Fitting a fight to the party: a Sovereign's Vitality, and the lethality dial."""

from fracas.rules.core.basics.words import counted
from fracas.rules.core.events import PoolChanged
from fracas.rules.core.state import GONE, PARTY, Pool
from fracas.rules.sovereigns import stats
from fracas.rules.sovereigns.sheets import Fighter, Scene, State


def party_size(state: State) -> int:
    """Return how many heroes are fighting. Retainers do not count. (Book: Sovereign Statline.)"""
    heroes = [each for each in state.side(PARTY) if each.sheet.hero and each.status not in GONE]
    return len(heroes)


def scale_sovereign(scene: Scene, fighter: Fighter) -> None:
    """Fit a Sovereign's Vitality to the party, unless it was typed. (Book: Sovereign Statline.)

    The book has parties of three to five, and other sizes are a house rule.
    """
    sheet = fighter.sheet
    if not sheet.is_sovereign or sheet.vitality:
        return
    house = scene.settings
    present = party_size(scene.state)
    heroes = max(house.fewest_heroes, min(present, house.most_heroes))
    most = stats.sovereign_vitality(sheet.tier, heroes)
    pool = fighter.pools["vitality"]
    is_unscaled = pool.top == stats.sovereign_vitality(sheet.tier)
    if not is_unscaled or most == pool.top:
        return
    # The damage that it has taken stays, but scaling neither kills nor revives it.
    now = max(1, pool.now + most - pool.top) if pool.now else 0
    cause = f"as for {heroes} heroes"
    if present not in (3, 5):
        cause += ", house rule"
    scene.emit(PoolChanged(fighter.id, "vitality", Pool(now, most), cause))


def lethality(state: State) -> str:
    """Return what the lethality dial calls the fight, or "" if a side is empty.

    A wave counts until the fight ends without it. (Book: Monster Roles.)
    """
    heroes = party_size(state)
    counted_in = list(state.combatants.values()) if state.finished else state.expected
    foes = [each.sheet for each in counted_in if each.side != PARTY and not each.sheet.wall]
    if not heroes or not foes:
        return ""
    majors = len([foe for foe in foes if foe.is_major])
    if not any(foe.is_sovereign for foe in foes):
        return _dial_of_majors(majors, heroes)
    parts = ["a Sovereign"]
    minors = len([foe for foe in foes if foe.is_minor])
    if minors:
        parts.append(f"{counted(minors, 'step')} up")
    if majors:
        parts.append(f"and {_dial_of_majors(majors, heroes)} beside it")
    return ", ".join(parts)


def _dial_of_majors(majors: int, heroes: int) -> str:
    if majors > heroes:
        return "a raid"
    if majors == heroes:
        return "a hard fight"
    if 2 * majors >= heroes:
        return "a fight"
    return "less than a fight"
