"""How hard an encounter is, by its monsters' encounter values. (Monsters: Encounter building.)"""

from fractions import Fraction

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import GONE, PARTY
from fracas.rules.steel import stats
from fracas.rules.steel.sheets import State

VICTORIES = {"trivial": 0, "easy": 1, "standard": 1, "hard": 2, "extreme": 2}


@frozen
class Difficulty:
    """An encounter's difficulty, with the monsters' total EV and the heroes' strength."""

    name: str
    value: Fraction
    strength: Fraction

    def __str__(self) -> str:
        return f"{self.name} (EV {float(self.value):.4g} against {float(self.strength):.4g})"


def rate(state: State, *, is_ending: bool = False) -> Difficulty | None:
    """Return the encounter's difficulty, or None if it lacks heroes or monsters with an EV.

    We use the average hero where levels are mixed, and count each minion as a quarter of its EV.
    A wave that has not come by the end does not count.
    """
    # The fallen still count once the GM has tidied them off the roster.
    tidied = (each for each in state.removed.values() if each.status in GONE)
    came = list(state.combatants.values()) if is_ending or state.finished else state.expected
    everyone = [each for each in (*came, *tidied) if not each.sheet.is_object]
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
    return Difficulty(_name(value, strength, one_hero), value, strength)


def _name(value: Fraction, strength: Fraction, one_hero: Fraction) -> str:
    if value < strength - one_hero:
        return "trivial"
    if value < strength:
        return "easy"
    if value <= strength + one_hero:
        return "standard"
    if value <= strength + 3 * one_hero:
        return "hard"
    return "extreme"
