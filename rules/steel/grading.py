"""How far each of a stat block's features is automated."""

from fracas.rules.core.display import Grade, GradedFeature
from fracas.rules.core.mechanics.features import graded_features, least
from fracas.rules.steel import abilities, results
from fracas.rules.steel.sheets import Ability, Sheet

_KINDS = {
    "trait": "trait",
    "triggered": "triggered",
    "free triggered": "triggered",
    "villain": "villain",
}


def features(sheet: Sheet) -> list[GradedFeature]:
    """Return its abilities, Malice features, triggers and modifiers. Those of one name are one."""
    as_data = {each.name: each for each in graded_features(sheet)}
    if sheet.end_effect:
        as_data.setdefault("End Effect", GradedFeature("End Effect", "trait", "offered"))
    kinds = [(each, _KINDS.get(each.usage, "action")) for each in sheet.abilities]
    kinds += [(each, "malice") for each in sheet.malice]
    graded = {}
    for ability, kind in kinds:
        grade = _grade(ability, kind, as_data.get(ability.name))
        graded[ability.name] = GradedFeature(ability.name, kind, grade)
    others = [each for each in as_data.values() if each.name not in graded]
    return [*graded.values(), *others]


def _grade(ability: Ability, kind: str, as_data: GradedFeature | None) -> Grade:
    """Return an ability's grade. Triggers and modifiers of its own name stand for its prose."""
    grades: list[Grade] = ["runs"]
    if as_data:
        grades.append(as_data.grade)
    elif kind in ("trait", "triggered"):
        grades.append("text")
    elif any(abilities.unapplied(passage, ability) for passage in ability.effects):
        grades.append("reminded")
    for text in ability.tiered.tiers if ability.tiered else ():
        if any(isinstance(clause, results.Unread) for clause in results.read(text)):
            grades.append("reminded")
    return least(grades)
