"""How hard an encounter is, by its monsters' encounter values."""

from fractions import Fraction

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import GONE, PARTY
from fracas.rules.steel import stats
from fracas.rules.steel.sheets import State

VICTORIES = {"trivial": 0, "easy": 1, "standard": 1, "hard": 2, "extreme": 2}


@frozen
class Difficulty:
    name: str
    value: Fraction
    strength: Fraction

    def __str__(self) -> str:
        return f"{self.name} (EV {float(self.value):.4g} against {float(self.strength):.4g})"


def rate(state: State) -> Difficulty | None:
    # The fallen still count once the GM has tidied them off the roster.
    tidied = (each for each in state.removed.values() if each.status in GONE)
    everyone = [each for each in (*state.expected, *tidied) if "object" not in each.sheet.role]
    allies = [
        each.sheet
        for each in everyone
        if each.side == PARTY and (each.sheet.hero or "mount" not in each.sheet.role)
    ]
    foes = [each.sheet for each in everyone if each.side != PARTY]
    if not allies or not any(each.ev for each in foes):
        return None
    one_hero = Fraction(sum(4 + 2 * each.level for each in allies), len(allies))
    strength = one_hero * (len(allies) + stats.average_victories(state) // 2)
    value = sum((Fraction(each.ev, 4 if each.is_minion else 1) for each in foes), Fraction())
    under = {
        "trivial": value < strength - one_hero,
        "easy": value < strength,
        "standard": value <= strength + one_hero,
        "hard": value <= strength + 3 * one_hero,
    }
    return Difficulty(
        next((name for name, holds in under.items() if holds), "extreme"), value, strength
    )
