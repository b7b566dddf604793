"""Triggers, modifiers, zones and countdowns in words, and how far each is automated."""

import re

from fracas.rules.core.basics.words import signed
from fracas.rules.core.display import CardLine, Entry
from fracas.rules.core.mechanics.features import GRADES, grade_of, is_switched_off, least
from fracas.rules.core.state import Combatant, State
from fracas.rules.core.state.features import Feature, Firing, StandingModifier, Trigger
from fracas.rules.core.triggers.paying import is_spent
from fracas.rules.core.triggers.script import commands_in

_NOUNS = {
    "near": ("creature", "creatures"),
    "allies": ("ally", "allies"),
    "enemies": ("enemy", "enemies"),
}
_NEARBY = re.compile(
    r"\b(?:(?P<count>one|two|three):)?(?P<relation>near|allies|enemies):(?P<distance>\d+)"
    r"(?P<of_them>:them)?(?P<objects>/enemy\|object)?(?![\d:/])(?=(?P<more> )?)"
)


def feature_entries(state: State, owner: Combatant) -> list[Entry]:
    """Return a paragraph for each trigger and modifier of a stat block, with its grade."""
    entries = []
    for feature in (*owner.sheet.rules, *owner.sheet.modifiers):
        words = f"{in_words(state, feature)} [{standing(state, owner, feature)}]"
        entries.append(Entry(feature.name, words))
    return entries


def feature_lines(state: State, owner: Combatant) -> list[CardLine]:
    """Return a card's line for each trigger and modifier. Those of one name share a line."""
    by_name: dict[str, list[Feature]] = {}
    for feature in (*owner.sheet.rules, *owner.sheet.modifiers):
        by_name.setdefault(feature.name, []).append(feature)
    return [_feature_line(state, owner, name, parts) for name, parts in by_name.items()]


def _feature_line(state: State, owner: Combatant, name: str, parts: list[Feature]) -> CardLine:
    is_a_reaction = any(isinstance(each, Trigger) and each.optional for each in parts)
    return CardLine(
        name,
        section="Reactions" if is_a_reaction else "Traits",
        kind="reaction" if is_a_reaction else "trait",
        text="\n".join(with_several_spelt_out(in_words(state, each)) for each in parts),
        grade=least(map(grade_of, parts)),
        spent=why_idle(state, owner, parts),
    )


def why_idle(state: State, owner: Combatant, parts: list[Feature]) -> str:
    """Return "switched off" or "spent" if that holds for all the parts of a feature, or else ""."""
    standings = {standing(state, owner, each) for each in parts}
    if len(standings) == 1 and standings.isdisjoint(GRADES):
        return standings.pop()
    return ""


def standing(state: State, owner: Combatant, feature: Feature) -> str:
    """Return the grade of a trigger or a modifier, or else that it is switched off or spent."""
    if is_switched_off(state, owner.id, feature.name):
        return "switched off"
    if _is_spent(state, owner, feature):
        return "spent"
    return grade_of(feature)


def _is_spent(state: State, owner: Combatant, feature: Feature) -> bool:
    if not isinstance(feature, Trigger):
        return False
    return is_spent(state, Firing(trigger=feature, owner=owner.id))


def in_words(state: State, feature: Feature) -> str:
    """Return when a trigger or a modifier holds, and what it does."""
    when = []
    does = []
    if isinstance(feature, Trigger):
        when.append(f"on {feature.on or 'entering or starting a turn in it'}")
        does += [with_names(state, line) for line in commands_in(feature.do)]
        does.append(feature.text.rstrip("."))
    elif isinstance(feature, StandingModifier):
        for name, value in feature.changes.items():
            does.append(f"{name.replace('_', ' ')} {signed(value)}")
    when += _qualifiers(feature)
    parts = [", ".join(when), "; ".join(filter(None, does))]
    return " → ".join(filter(None, parts))


def with_names(state: State, line: str) -> str:
    """Return a command with names in place of ids."""
    names = {each.id: each.name for each in state.everyone} if "@" in line else {}
    return re.sub(r"@([^\s,\"]+)", lambda found: names.get(found[1], found[0]), line)


def with_several_spelt_out(line: str) -> str:
    """Return a command with "one ally within 2" in place of `one:allies:2`, and the like."""
    return _NEARBY.sub(_spelt_out, line)


def _spelt_out(found: re.Match[str]) -> str:
    one, many = _NOUNS[found["relation"]]
    if found["objects"]:
        one = "enemy and object"
    count = found["count"]
    if count is None:
        who = f"each {one}"
    else:
        who = f"{count} {one if count == 'one' else many}"
    where = f"within {found['distance']}"
    if found["of_them"]:
        where += " of them"
    # A comma keeps the distance apart from an amount that follows.
    return f"{who} {where}{',' if found['more'] else ''}"


def _qualifiers(feature: Feature) -> list[str]:
    words = []
    if feature.who != "self":
        words.append(f"any {feature.who}")
    if feature.within is not None:
        words.append(f"within {feature.within}")
    if feature.if_:
        words.append(f"if {' and '.join(feature.if_)}")
    if feature.unless:
        words.append(f"unless {' or '.join(feature.unless)}")
    if isinstance(feature, Trigger):
        if feature.limit:
            words.append(f"once a {feature.limit}")
        if feature.cost:
            words.append(f"costs {' and '.join(feature.cost).replace(':', ' ')}")
    return words
