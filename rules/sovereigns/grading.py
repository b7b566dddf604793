"""A stat block's features, each with how far it is automated."""

from fracas.rules.core.display import Grade, GradedFeature
from fracas.rules.core.mechanics.features import graded_features
from fracas.rules.sovereigns.sheets import Ability, Phase, Sheet


def features(sheet: Sheet) -> list[GradedFeature]:
    """Return its abilities, its phases, its traits and its triggers."""
    graded = []
    for ability in sheet.abilities:
        kind = "action" if ability.type == "attack" else ability.type
        graded.append(GradedFeature(ability.name, kind, grade_of(ability)))
    for script in sheet.phases:
        graded.append(GradedFeature(f"Phase {script.number}", "phase", _grade_of_phase(script)))
    if sheet.fanatic:
        graded.append(GradedFeature("Fanatic", "trait", "runs"))
    if sheet.is_sovereign:
        graded.append(GradedFeature("Sovereign Actions", "triggered", "offered"))
        graded.append(GradedFeature("Sovereign Protection", "trait", "runs"))
    return [*graded, *graded_features(sheet)]


def grade_of(ability: Ability) -> Grade:
    """Return an ability's grade. Each is offered at its moment, but its text is only shown."""
    return "reminded" if ability.text else "offered"


def _grade_of_phase(script: Phase) -> Grade:
    if script.arena:
        return "reminded"
    return "offered" if script.exit else "runs"
