"""Triggers, modifiers, zones and countdowns in words, and how far each is automated."""

import re

from fracas.rules.core.display import CardLine, Entry
from fracas.rules.core.mechanics.features import GRADES, grade_of, is_switched_off, least
from fracas.rules.core.state import Combatant, State
from fracas.rules.core.state.features import Feature, Firing, Trigger
from fracas.rules.core.triggers.parties import Cast
from fracas.rules.core.triggers.paying import is_spent
from fracas.rules.core.triggers.sentences import sentence
from fracas.rules.core.triggers.wording import wording_of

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
        text="\n".join(f"{in_words(state, each)}." for each in parts),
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
    """Return when a trigger or a modifier holds and what it does, without the last full stop."""
    return sentence(cast_of(state), feature).removesuffix(".")


def cast_of(state: State, firing: Firing | None = None) -> Cast:
    """Return the words for the fight's creatures. A firing's roles go by their names."""
    names = {f"@{each.id}": each.name for each in state.everyone}
    if firing:
        roles = {
            "self": firing.owner,
            "them": firing.them,
            "cause": firing.cause,
            "source": firing.source,
        }
        names |= {role: state[who].name for role, who in roles.items() if who}
    return Cast(wording_of(state), names)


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
