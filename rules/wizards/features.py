"""What a stat block can do, and how far each of those things is automated."""

from fracas.rules.core.display import Grade, GradedFeature
from fracas.rules.core.mechanics.features import graded_features
from fracas.rules.wizards.sheets import Advanced, Sheet

# The traits that the rules apply by themselves, by their fields.
_TRAITS = {
    "shield": "Shield",
    "tiny": "Tiny",
    "pack": "Pack",
    "hide": "Tough Hide",
    "bane": "Bane",
    "resist": "Resist",
    "weakness": "Weakness",
    "immune": "Immune",
}


def features(sheet: Sheet) -> list[GradedFeature]:
    """Return its weapons, traits and Advanced Actions, and then what any stat block can have."""
    found = [GradedFeature(weapon.name, "action", "runs") for weapon in sheet.weapons]
    for field, name in _TRAITS.items():
        if getattr(sheet, field):
            found.append(GradedFeature(name, "trait", "runs"))
    for ability in sheet.abilities:
        kind = "triggered" if ability.reaction else "action"
        found.append(GradedFeature(ability.name, kind, grade(ability)))
    return found + graded_features(sheet)


def grade(ability: Advanced) -> Grade:
    """Return how far an Advanced Action is automated. Any other reaction has no known moment."""
    if ability.reroll or ability.intercept:
        return "offered"
    does = (ability.attack, ability.damage, ability.heal, ability.gives, ability.lifts)
    if ability.reaction or not any(does):
        return "text"
    return "runs"
