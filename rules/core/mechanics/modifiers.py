"""What markers, standing modifiers, auras and zones add to a creature's numbers."""

from collections.abc import Collection, Iterator

from fracas.rules.core.basics.words import signed
from fracas.rules.core.dice import Modifier
from fracas.rules.core.effects import marker_bonuses
from fracas.rules.core.mechanics.features import (
    is_in_the_fight,
    is_related,
    is_switched_off,
    tests_pass,
    zone_acts_on,
)
from fracas.rules.core.mechanics.nearness import is_in_zone, is_within
from fracas.rules.core.state import Combatant, Id, State
from fracas.rules.core.state.features import StandingModifier

# A modifier that applies, and whether it is sure to. It is not where only a map could tell.
_Found = tuple[StandingModifier, bool]


def bonuses(
    state: State,
    bearer: Combatant,
    field: str,
    other: Combatant | None = None,
    words: Collection[str] = (),
) -> list[Modifier]:
    """Return a term for everything that changes one of the bearer's numbers just now.

    `other` is the other party to the roll or the blow, and `words` are its keywords and flags. A
    term that needs positions, with no map to give them, is `unsure`: it has a name and no value.
    """
    terms = marker_bonuses(bearer, field)
    other_id = other.id if other else None
    found = list(_from_creatures(state, bearer, field, other_id, words))
    if state.zones:
        found += _from_zones(state, bearer, field, other_id, words)
    named = set()
    # Two auras of one name count once, and a sure one is the one that counts.
    for modifier, is_sure in sorted(found, key=lambda each: not each[1]):
        if modifier.name not in named:
            named.add(modifier.name)
            terms.append(_term(modifier, field, is_sure))
    return terms


def _term(modifier: StandingModifier, field: str, is_sure: bool) -> Modifier:
    value = modifier.changes[field]
    if is_sure:
        return Modifier(modifier.name, value)
    where = "inside" if modifier.within is None else f"within {modifier.within}"
    return Modifier(f"{modifier.name} {signed(value)} if {where}", 0, unsure=True)


def _from_creatures(
    state: State, bearer: Combatant, field: str, other: Id | None, words: Collection[str]
) -> Iterator[_Found]:
    for owner in state.combatants.values():
        if not (owner.sheet.modifiers or owner.effects):
            continue
        for modifier, source in _held_by(owner, field):
            if not _reaches(state, owner, modifier, bearer):
                continue
            if modifier.who == "self":
                roles = {"self": owner.id, "them": other, "source": source}
            else:
                roles = {"self": owner.id, "them": bearer.id, "cause": other, "source": source}
            if not tests_pass(state, modifier, roles, words):
                continue
            is_near = _is_near(state, owner, modifier, roles["them"])
            if is_near is not False:
                yield modifier, bool(is_near)


def _held_by(owner: Combatant, field: str) -> list[tuple[StandingModifier, Id | None]]:
    """Return the owner's modifiers of one number, each with whoever gave it."""
    held: list[tuple[StandingModifier, Id | None]] = []
    for modifier in owner.sheet.modifiers:
        if field in modifier.changes:
            held.append((modifier, owner.id))
    for effect in owner.effects:
        for modifier in effect.standing:
            if field in modifier.changes:
                held.append((modifier, effect.source))
    return held


def _reaches(state: State, owner: Combatant, modifier: StandingModifier, bearer: Combatant) -> bool:
    if not is_related(modifier.who, owner, bearer):
        return False
    if is_switched_off(state, owner.id, modifier.name):
        return False
    return modifier.who == "self" or is_in_the_fight(state, owner)


def _is_near(
    state: State, owner: Combatant, modifier: StandingModifier, them: Id | None
) -> bool | None:
    if modifier.within is None:
        return True
    if them is None:
        return False
    return is_within(state, owner, state[them], modifier.within)


def _from_zones(
    state: State, bearer: Combatant, field: str, other: Id | None, words: Collection[str]
) -> Iterator[_Found]:
    for zone in state.zones.values():
        roles = {"self": zone.source, "them": bearer.id, "cause": other, "source": zone.source}
        for modifier in zone.modifiers:
            if field not in modifier.changes or not tests_pass(state, modifier, roles, words):
                continue
            if not zone_acts_on(state, zone.source, modifier, bearer):
                continue
            is_inside = is_in_zone(state, zone, bearer)
            if is_inside is not False:
                yield modifier, bool(is_inside)
