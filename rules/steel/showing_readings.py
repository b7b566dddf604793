"""What Fracas makes of a feature's text, in the lines that the inspector puts under it."""

from attrs import evolve

from fracas.rules.core.display import READING
from fracas.rules.core.state.features import Feature, Trigger
from fracas.rules.core.triggers.describing import in_words, standing
from fracas.rules.steel.sheets import Ability, Fighter, State

_OPENING_WORDS = 5


def reading_lines(state: State, fighter: Fighter, ability: Ability, grade: str) -> list[str]:
    """Return a line for each rule of an ability, each result in its tiers, and what is left."""
    lines = []
    for rule in (*fighter.sheet.rules, *fighter.sheet.modifiers):
        if rule.name.casefold() == ability.name.casefold():
            words = in_words(state, _without_its_text(rule, ability))
            now = standing(state, fighter, rule)
            lines.append(words if now == grade else f"{words} [{now}]")
    for passage in ability.effects:
        for text, result in passage.understood.items():
            if result:
                lines.append(f"“{_opening(text)}” → {result}")
    if any(each.understood for each in ability.effects):
        if not lines:
            lines.append("the game's own rules do this")
        left = [each.left_to_the_gm for each in ability.effects]
        lines += [f"left to you: “{_opening(text)}”" for text in left if text]
    return [READING + line for line in dict.fromkeys(lines)]


def _without_its_text(rule: Feature, ability: Ability) -> Feature:
    """Return a rule that only points to the text that it shows, if that is printed above it."""
    if not (isinstance(rule, Trigger) and rule.text):
        return rule
    printed = " ".join(each.text for each in ability.effects).replace("*", "")
    if not set(rule.text.split()) <= set(printed.split()):
        return rule
    return evolve(rule, text=f"show “{_opening(rule.text)}”")


def _opening(text: str) -> str:
    words = text.split()
    if len(words) <= _OPENING_WORDS:
        return text
    return " ".join(words[:_OPENING_WORDS]) + "…"
