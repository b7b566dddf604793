"""What Fracas makes of a feature's text, in the lines that the inspector puts under it."""

from attrs import evolve

from fracas.rules.core.basics.words import fold
from fracas.rules.core.display import READING
from fracas.rules.core.mechanics.features import GRADES
from fracas.rules.core.state.features import Feature, Trigger
from fracas.rules.core.triggers.describing import in_words, standing
from fracas.rules.steel.sheets import Ability, Fighter, State

_OPENING_WORDS = 5


def reading_lines(state: State, fighter: Fighter, ability: Ability) -> list[str]:
    """Return a line for each rule of an ability, each result in its tiers, and what is left."""
    lines = []
    for rule in (*fighter.sheet.rules, *fighter.sheet.modifiers):
        if rule.name.casefold() == ability.name.casefold():
            words = in_words(state, _without_repeats(rule, ability))
            now = standing(state, fighter, rule)
            lines.append(f"{words}." if now in GRADES else f"{words} [{now}].")
    for passage in ability.effects:
        for text, result in passage.understood.items():
            if result:
                lines.append(f"“{_opening(text)}” is read as “{result}”.")
    if any(each.understood for each in ability.effects):
        if not lines:
            lines.append("The game's own rules do this.")
        left = [each.left_to_the_gm for each in ability.effects]
        lines += [f"By hand: “{_opening(text)}”" for text in left if text]
    return [READING + line for line in dict.fromkeys(lines)]


def _without_repeats(rule: Feature, ability: Ability) -> Feature:
    """Return a rule without the ability's name and text, which are printed above it."""
    own_name = f"using {fold(ability.name)}"
    rule = evolve(rule, if_=tuple("using this" if each == own_name else each for each in rule.if_))
    if not (isinstance(rule, Trigger) and rule.text):
        return rule
    printed = " ".join(each.text for each in ability.effects).replace("*", "")
    if not set(rule.text.split()) <= set(printed.split()):
        return rule
    return evolve(rule, text=f"Fracas shows “{_opening(rule.text)}”")


def _opening(text: str) -> str:
    words = text.split()
    if len(words) <= _OPENING_WORDS:
        return text
    return " ".join(words[:_OPENING_WORDS]) + "…"
