"""The conditions: what each does and what ends it. (Book: Combat, conditions.)"""

from collections.abc import Collection

from fracas.rules.core.dice import Modifier
from fracas.rules.core.display import Condition
from fracas.rules.core.mechanics import ground
from fracas.rules.core.mechanics.modifiers import bonuses
from fracas.rules.wizards.sheets import Fighter, State

CONDITIONS = {
    "prone": Condition("Melee hits it at +2; it acts at −2", "Stand (1 action)"),
    "staggered": Condition("−2 to its rolls; Staggered again is Stunned", "Recover (1 action)"),
    "stunned": Condition("Loses one action; Staggered or Stunned again knocks it out", ""),
    "grabbed": Condition(
        "Cannot move; −2 to act",
        "escape, a Maneuver against the grabber (1 action)",
        needs_source=True,
        ends_with_source=True,
    ),
    "disarmed": Condition(
        "Improvised attacks only", "draw a weapon, or an ally rearms it (1 action)"
    ),
    "frightened": Condition(
        "−2 near the source, which it cannot approach",
        "Endure (1 action), or the source gone",
        needs_source=True,
        ends_with_source=True,
    ),
    "ongoing": Condition(
        "{value} damage as each activation begins, past Armor", "tend it (1 action)"
    ),
    "weakened": Condition("Takes double from {kind}", "Recover or tend (1 action)"),
    "entangled": Condition("Cannot move; −2 to act", "escape or Endure (1 action)"),
    "slowed": Condition("Speed is halved", ""),
    "shaken": Condition(
        "−1 to all rolls; must Endure a fright; faltering again breaks it", "a night's rest"
    ),
    "surprised": Condition("Loses one action", "", stance=True),
    "scrambling": Condition(
        "Knocked back: spends its next action getting into reach", "", stance=True
    ),
    "defending": Condition(
        "+{settings.defend} Defense (house rule); a foe leaving its reach draws a free Strike",
        "",
        stance=True,
    ),
    "steady": Condition(
        "+{settings.steady} to its next attack roll (house rule)", "that attack", stance=True
    ),
    "suppressed": Condition(
        "−{settings.suppress} to its next attack roll (house rule)", "that attack", stance=True
    ),
    "disengaged": Condition("Draws no free Strike from the foes now beside it", "", stance=True),
}

_STANCES = [name for name, condition in CONDITIONS.items() if condition.stance]
LOST_WHEN_DOWN = ("staggered", "stunned", *_STANCES)
# These name the kind of harm that they deal or double.
HAVE_A_KIND = ("ongoing", "weakened")
# Each of these is −2 to its bearer's rolls.
_HINDERING = ("prone", "staggered", "grabbed", "entangled", "frightened")


def modifiers_to_every_roll(
    state: State, fighter: Fighter, other: Fighter | None = None, words: Collection[str] = ()
) -> list[Modifier]:
    """Return what Shaken and modifiers add, even to a death save. (Book: Resolution, Faltering.)"""
    shaken = [Modifier("Shaken", -1)] if fighter.has("shaken") else []
    return shaken + bonuses(state, fighter, "rolls", other, words)


def roll_modifiers(
    state: State, fighter: Fighter, other: Fighter | None = None, words: Collection[str] = ()
) -> list[Modifier]:
    """Return what a fighter's conditions and modifiers add to any roll but a death save."""
    terms = []
    for name in _HINDERING:
        if not fighter.has(name):
            continue
        if name == "frightened" and not _is_near_its_fear(state, fighter):
            continue
        terms.append(Modifier(name.capitalize(), -2))
    return terms + modifiers_to_every_roll(state, fighter, other, words)


def _is_near_its_fear(state: State, fighter: Fighter) -> bool:
    """Return whether the source of the fighter's fear is near (house rule).

    Without a map it is taken to be, and the GM can switch the penalty off.
    """
    fear = fighter.effect("frightened")
    if not (fear and fear.source):
        return True
    seen = ground.relative_position(state, fighter, state[fear.source])
    return seen is None or seen.distance <= state.settings.near


def is_immune(fighter: Fighter, name: str) -> bool:
    """Return whether the fighter cannot suffer a condition. (Book: Combat, conditions.)"""
    if name == "disarmed" and not any(weapon.wielded for weapon in fighter.sheet.weapons):
        return True
    return name in fighter.sheet.immune
