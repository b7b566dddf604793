"""Retainers, who follow a hero and act within that hero's turn. (Monsters: Retainers in combat.)"""

from fracas.rules.core.basics.words import fold
from fracas.rules.core.state import Id
from fracas.rules.steel.sheets import Fighter, State


def mentor_of(state: State, fighter: Fighter) -> Fighter | None:
    """Return the hero on its side whom a retainer's `mentor` names, in full or by its start."""
    if not (fighter.sheet.mentor and fighter.sheet.is_retainer):
        return None
    name = fold(fighter.sheet.mentor)
    allies = state.side(fighter.side)
    heroes = [each for each in allies if each.sheet.hero and not each.sheet.is_retainer]
    named = [each for each in heroes if fold(each.name) == name]
    if not named:
        named = [each for each in heroes if fold(each.name).startswith(name)]
    return named[0] if len(named) == 1 else None


def partners(state: State, fighter: Fighter) -> list[Fighter]:
    """Return those who share its turn: a hero's retainers, or a retainer's mentor and fellows."""
    mentor = mentor_of(state, fighter) or fighter
    if not mentor.sheet.hero:
        return []
    followers = [each for each in state.combatants.values() if each.sheet.mentor]
    retinue = [each for each in followers if mentor_of(state, each) is mentor]
    return [each for each in (mentor, *retinue) if each.id != fighter.id]


def surge_holder(state: State, who: Id) -> Fighter:
    """Return whose surges a creature gains and spends: its mentor's, or else its own."""
    return mentor_of(state, state[who]) or state[who]
