"""How far each of a stat block's features is automated."""

from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import Factory, define

from fracas.rules.core.basics.words import fold
from fracas.rules.core.display import Grade, GradedFeature
from fracas.rules.core.mechanics.features import grade_of, graded_features, least
from fracas.rules.core.state.features import Feature, Trigger
from fracas.rules.core.triggers.script import commands_in
from fracas.rules.steel import abilities, malice, results
from fracas.rules.steel.sheets import Ability, Passage, Sheet

_PICKS = ("one:", "two:", "three:")
_GRANTS_THAT_RUN = (" main", " maneuver")


@define
class Share:
    """So many out of so many."""

    count: int = 0
    total: int = 0

    def add(self, counts: bool) -> None:
        """Add one to the total, and to the count if it counts."""
        self.total += 1
        if counts:
            self.count += 1


@define
class Tally:
    """How much of some stat blocks is automated."""

    # Traits and triggered actions that run, are offered, or are shown at their moment.
    placed: Share = Factory(Share)
    # Those that run or are offered.
    automated: Share = Factory(Share)
    # Tier clauses that are no plain result, and apply all the same.
    clauses: Share = Factory(Share)
    # Effect lines and extras that run or are offered.
    effects: Share = Factory(Share)
    # The number of features of each grade.
    grades: Counter[Grade] = Factory(Counter)


def features(sheet: Sheet) -> list[GradedFeature]:
    """Return its abilities, Malice features, triggers and modifiers. Those of one name are one."""
    graded = {}
    bought = [each for each in sheet.malice if not malice.only_points_to_others(each)]
    for ability in (*sheet.abilities, *bought):
        kind = "malice" if ability in bought else _kind(ability)
        graded[fold(ability.name)] = GradedFeature(ability.name, kind, grade(sheet, ability))
    for each in graded_features(sheet):
        graded.setdefault(fold(each.name), each)
    has_read_end_effect = any("to end one effect" in each for each in _understood(sheet))
    if sheet.end_effect and not has_read_end_effect:
        graded.setdefault("end effect", GradedFeature("End Effect", "trait", "offered"))
    return list(graded.values())


def _understood(sheet: Sheet) -> Iterator[str]:
    for ability in sheet.abilities:
        for passage in ability.effects:
            yield from passage.understood


def _kind(ability: Ability) -> str:
    if ability.is_triggered:
        return "triggered"
    if ability.usage == "trait":
        return "trait" if ability.is_a_trait else "malice"
    return "villain" if ability.usage == "villain" else "action"


def grade(sheet: Sheet, ability: Ability) -> Grade:
    """Return the grade of an ability's least automated part.

    Triggers and modifiers that the GM wrote under its name stand for its prose.
    """
    every_part = (*sheet.rules, *sheet.modifiers)
    parts = [each for each in every_part if fold(each.name) == fold(ability.name)]
    grades: list[Grade] = ["runs", *map(_grade_of_part, parts)]
    has_a_moment = any(isinstance(each, Trigger) for each in parts)
    is_read = any(passage.understood for passage in ability.effects)
    has_leftovers = any(abilities.left_over(passage, ability) for passage in ability.effects)
    # The grammar's own offer to use a triggered action leaves its prose unread.
    if parts and not is_read and not any(map(_only_uses_it, parts)):
        has_leftovers = False
    if ability.is_triggered and not has_a_moment:
        grades.append("text")
    elif ability.is_a_trait and (has_leftovers or not (parts or is_read)):
        grades.append("reminded" if "reminded" in grades else "text")
    elif has_leftovers:
        grades.append("reminded")
    if ability.tiered and not all(_unusual_clauses(ability.tiered)):
        grades.append("reminded")
    if ability.extras:
        grades.append("offered")
    return least(grades)


def _only_uses_it(part: Feature) -> bool:
    return isinstance(part, Trigger) and any(line.startswith("use ") for line in part.do)


def _grade_of_part(part: Feature) -> Grade:
    """Return the grade of a trigger or a modifier. A grant or a choice of whom waits for the GM."""
    commands = commands_in(part.do) if isinstance(part, Trigger) else []
    if any(_waits_for_the_gm(line) for line in commands):
        return least([grade_of(part), "offered"])
    return grade_of(part)


def _waits_for_the_gm(command: str) -> bool:
    if any(pick in command for pick in _PICKS):
        return True
    return command.startswith("grant ") and not command.endswith(_GRANTS_THAT_RUN)


def _unusual_clauses(passage: Passage) -> Iterator[bool]:
    """Yield, for each clause of its tiers that is no plain result, whether it was understood."""
    for text in passage.tiers:
        for clause in results.read(text):
            if isinstance(clause, results.Unread):
                yield clause.text in passage.understood


def tally(sheets: Iterable[Sheet]) -> Tally:
    """Return how much of these stat blocks, whose prose has been read, is automated."""
    counted = Tally()
    for sheet in sheets:
        counted.grades.update(each.grade for each in features(sheet))
        for ability in sheet.abilities:
            _count(counted, sheet, ability)
    return counted


def _count(counted: Tally, sheet: Sheet, ability: Ability) -> None:
    if ability.is_a_trait or ability.is_triggered:
        reached = grade(sheet, ability)
        counted.placed.add(reached != "text")
        counted.automated.add(reached in ("offered", "runs"))
    has_effect_lines = not (ability.usage in ("trait", "villain") or ability.is_triggered)
    for passage in ability.effects:
        if passage.text and has_effect_lines:
            counted.effects.add(not passage.left_to_the_gm)
        for is_understood in _unusual_clauses(passage):
            counted.clauses.add(is_understood)
