"""How hard an encounter is, by its monsters' encounter values. (Monsters: Encounter building.)"""

from fractions import Fraction

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import GONE, PARTY
from fracas.rules.steel import objectives, stats, terrain
from fracas.rules.steel.sheets import Fighter, State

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
    A wave that has not come by the end does not count. An objective may move the result.
    """
    # The fallen still count once the GM has tidied them off the roster.
    tidied = (each for each in state.removed.values() if each.status in GONE)
    came = list(state.combatants.values()) if is_ending or state.finished else state.expected
    everyone = [*came, *tidied]
    party = party_strength(state, everyone)
    foes = [each for each in everyone if each.side != PARTY and _adds_its_value(each)]
    objective = objectives.current(state)
    if objective:
        foes = [each for each in foes if objective.counts(state, each)]
    if party is None or not any(each.sheet.ev for each in foes):
        return None
    strength, one_hero = party
    values = [each.sheet.encounter_value * terrain.patches(state, each) for each in foes]
    value = sum(values, Fraction())
    name = _name(value, strength, one_hero)
    if objective:
        name = _harder(name, objective.difficulty_steps(state, value))
    return Difficulty(name, value, strength)


def party_strength(state: State, everyone: list[Fighter]) -> tuple[Fraction, Fraction] | None:
    """Return the strength of the party and that of its average hero, or None if it has nobody."""
    allies = [each.sheet for each in everyone if each.side == PARTY and _counts_as_a_hero(each)]
    if not allies:
        return None
    one_hero = Fraction(sum(4 + 2 * each.level for each in allies), len(allies))
    return one_hero * (len(allies) + stats.average_victories(state) // 2), one_hero


def _counts_as_a_hero(ally: Fighter) -> bool:
    if ally.sheet.is_object:
        return False
    return ally.sheet.dies_as_a_hero or "mount" not in ally.sheet.role


def _adds_its_value(foe: Fighter) -> bool:
    """Return whether it is a creature or dynamic terrain. Any other object is scenery."""
    return not foe.sheet.is_object or foe.sheet.terrain is not None


def _harder(name: str, steps: int) -> str:
    """Return the difficulty that is so many steps up from this one, or down if negative."""
    names = list(VICTORIES)
    place = names.index(name) + steps
    return names[max(0, min(place, len(names) - 1))]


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
