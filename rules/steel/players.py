"""What the players are shown of a creature."""

from fracas.rules.core.display import Gauge
from fracas.rules.steel import stats
from fracas.rules.steel.sheets import Fighter


def hero_numbers(fighter: Fighter) -> list[str]:
    """Return an ally's Stamina, and what it has to spend."""
    pools = fighter.pools
    numbers = [f"Stamina {pools['stamina'].now}/{pools['stamina'].top}"]
    if pools["temporary"].now:
        numbers.append(f"Temporary {pools['temporary'].now}")
    if fighter.up and stats.is_winded(fighter):
        numbers.append("Winded")
    if fighter.sheet.hero:
        resource = fighter.sheet.resource.capitalize() or "Resource"
        numbers.append(f"{resource} {pools['resource'].now}")
        if pools["surges"].now:
            numbers.append(f"Surges {pools['surges'].now}")
    if fighter.sheet.dies_as_a_hero:
        numbers.append(f"Recoveries {pools['recoveries'].now}/{pools['recoveries'].top}")
    return numbers


def apparent_health(foe: Fighter) -> Gauge:
    """Return whether a foe is winded, which anyone can tell. (Heroes: Damage and Stamina.)"""
    # A minion has only its squad's pool, which would count those who are hidden.
    if foe.sheet.is_minion:
        return Gauge("standing", 100, 100)
    if stats.is_winded(foe):
        return Gauge("winded", 40, 100)
    if foe.pools["stamina"].now < foe.pools["stamina"].top:
        return Gauge("hurt", 85, 100)
    return Gauge("unhurt", 100, 100)
