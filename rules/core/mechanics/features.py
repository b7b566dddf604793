"""When a trigger or a modifier holds: its owner, its `who`, its `if` and its `unless`."""

from collections.abc import Collection, Iterable, Mapping

from fracas.rules.core.deciding.marks import SWITCHED_OFF
from fracas.rules.core.display import Grade, GradedFeature
from fracas.rules.core.mechanics.nearness import is_within
from fracas.rules.core.state import Combatant, Id, StatBlock, State
from fracas.rules.core.state.features import Feature, Relation, Trigger

# Each names a creature in a trigger's `do`, and may stand before a colon in an `if`.
ROLES = ("self", "them", "cause", "source")
# From the least automated to the most.
GRADES: tuple[Grade, ...] = ("text", "reminded", "offered", "runs")


def is_in_the_fight(state: State, combatant: Combatant) -> bool:
    """Return whether its stat block's features work. Those of the dying still do."""
    is_here = combatant.id in state.combatants and not combatant.sheet.is_absent(combatant)
    return is_here and combatant.status in ("up", "dying")


def is_switched_off(state: State, owner: Id | None, name: str) -> bool:
    """Return whether the GM has cancelled the owner's feature of that name."""
    return name.casefold() in SWITCHED_OFF.of(state, owner or "")


def is_related(relation: Relation, owner: Combatant, other: Combatant) -> bool:
    """Return whether `other` is the owner's self, ally, enemy or simply another."""
    if relation == "self" or other.id == owner.id:
        return relation == "self" and other.id == owner.id
    if relation == "ally":
        return other.side == owner.side
    if relation == "enemy":
        return other.side != owner.side
    return True


def tests_pass(
    state: State, feature: Feature, roles: Mapping[str, Id | None], words: Collection[str]
) -> bool:
    """Return whether all of a feature's `if` holds, and none of its `unless`."""
    if not all(_holds(state, test, roles, words) for test in feature.if_):
        return False
    return not any(_holds(state, test, roles, words) for test in feature.unless)


def _holds(state: State, test: str, roles: Mapping[str, Id | None], words: Collection[str]) -> bool:
    """Return whether one test holds. Of several that are parted by `|`, one is enough."""
    if "|" in test:
        return any(_holds(state, each, roles, words) for each in test.split("|"))
    role, colon, name = test.partition(":")
    if not colon:
        return test in words
    who = roles.get(role)
    if who is None:
        return False
    return is_so(state, state[who], name, roles)


def is_so(state: State, combatant: Combatant, word: str, roles: Mapping[str, Id | None]) -> bool:
    """Return whether a word is true of a creature.

    It is a condition, a status or one of the system's states; a role; `ally`, `enemy` or `within N`
    of the owner; or a condition from someone, as in `grabbed by self`.
    """
    if combatant.has(word) or combatant.status == word:
        return True
    if word in ROLES:
        return roles.get(word) == combatant.id
    owner = roles.get("self")
    if owner and word in ("ally", "enemy"):
        return is_related("ally" if word == "ally" else "enemy", state[owner], combatant)
    distance = word.removeprefix("within ")
    if owner and distance.isdecimal():
        # Where no map can tell, it is left to the GM, who can skip what follows.
        return is_within(state, state[owner], combatant, int(distance)) is not False
    condition, by, role = word.partition(" by ")
    if by and role in ROLES:
        sources = [each.source for each in combatant.effects if each.name == condition]
        return roles.get(role) in sources
    return bool(combatant.sheet.is_in_state(state, combatant, word))


def zone_acts_on(state: State, source: Id | None, feature: Feature, other: Combatant) -> bool:
    """Return whether a zone's feature is for this creature. Unless it says `who`, it is for all."""
    if feature.who == "self" or source is None:
        return True
    return is_related(feature.who, state[source], other)


def grade_of(feature: Feature) -> Grade:
    """Return the grade of a trigger's or a modifier's least automated part."""
    if not isinstance(feature, Trigger):
        return "runs"
    if feature.text or not feature.do:
        return "reminded"
    return "offered" if feature.optional else "runs"


def least(grades: Iterable[Grade]) -> Grade:
    """Return the least automated of several grades."""
    return min(grades, key=GRADES.index, default="text")


def graded_features(sheet: StatBlock) -> list[GradedFeature]:
    """Return the features that any stat block can have. Those of one name count as one."""
    by_name: dict[str, list[Feature]] = {}
    for feature in (*sheet.rules, *sheet.modifiers):
        by_name.setdefault(feature.name, []).append(feature)
    graded = []
    for name, parts in by_name.items():
        is_a_reaction = any(isinstance(each, Trigger) and each.optional for each in parts)
        kind = "triggered" if is_a_reaction else "trait"
        graded.append(GradedFeature(name, kind, least(map(grade_of, parts))))
    if sheet.special:
        graded.append(GradedFeature("Special", "trait", "text"))
    return graded
