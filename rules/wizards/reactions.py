"""Reactions that change a roll or a blow. (Book: Combat, reactions.)

They are choices, so they can be taken after the roll or the blow was entered.
"""

from typing import Literal

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.marks import WordsMark
from fracas.rules.core.deciding.moments import Moment
from fracas.rules.core.events import Acted
from fracas.rules.core.mechanics.abilities import spend_use, why_spent
from fracas.rules.core.state import GONE, Id
from fracas.rules.wizards import costs, reach
from fracas.rules.wizards.moments import subject_of
from fracas.rules.wizards.sheets import Advanced, Fighter, Scene

# Each is both the key of a choice and a field of an Advanced Action.
ReactionKind = Literal["reroll", "intercept"]

# Those who have stepped in front of the blow that is under way.
_INTERCEPTING = WordsMark("intercepting", "turn")


def react(scene: Scene, kind: ReactionKind, ally: Id, *, worthwhile: bool = True) -> Id | None:
    """Offer a reaction on an ally's behalf, and return whoever takes it.

    Its stress is left for `pay_for`. One that is not `worthwhile` is not offered, but can still
    be typed.
    """
    offered = _able_to_react(scene, kind, ally) if worthwhile else ()
    who = scene.choose(kind, ally, offered)
    if not who:
        return None
    reactor = scene[who]
    ability = _ability_for(reactor, kind)
    if ability is None:
        raise Refused(f"{reactor.name} has no Advanced Action that can {kind}.")
    if reactor.side != scene[ally].side or (kind == "intercept" and who == ally):
        scene.forbid(f"{ability.name} is for an ally of {reactor.name}'s.")
    if _is_too_far(scene, kind, reactor, ally):
        scene.forbid(f"{reactor.name} is not beside {scene[ally].name}.")
    costs.spend_reaction(scene, who, ability)
    spend_use(scene, who, ability)
    scene.emit(Acted(who, kind, ally, ability.name))
    return who


def pay_for(scene: Scene, kind: ReactionKind, who: Id) -> None:
    """Mark the stress for a reaction, once what it bought has happened (our reading)."""
    ability = _ability_for(scene[who], kind)
    if ability and scene[who].status not in GONE:
        costs.mark_stress(scene, who, ability.stress_cost, ability.name)


def intercept(scene: Scene, moment: Moment) -> None:
    """Offer to take a blow that is meant for an ally, and redirect it to whoever does."""
    guardian = react(scene, "intercept", subject_of(moment), worthwhile=bool(moment.other))
    if guardian:
        moment.redirected_to = guardian
        _INTERCEPTING.add(scene, "", guardian)


def pay_for_intercepts(scene: Scene, moment: Moment) -> None:
    """Mark the stress of those who have just taken a blow for an ally."""
    guardians = _INTERCEPTING.of(scene.state)
    _INTERCEPTING.set(scene, "")
    for who in guardians:
        pay_for(scene, "intercept", who)


def _able_to_react(scene: Scene, kind: ReactionKind, ally: Id) -> tuple[Id, ...]:
    """Return those on the ally's side who could take this reaction now."""
    state = scene.state
    able = []
    for fighter in state.side(scene[ally].side):
        ability = _ability_for(fighter, kind)
        if ability is None or why_spent(state, fighter.id, ability):
            continue
        if kind == "intercept" and fighter.id in (ally, state.active):
            continue
        if costs.can_react(state, fighter) and not _is_too_far(scene, kind, fighter, ally):
            able.append(fighter.id)
    return tuple(able)


def _ability_for(fighter: Fighter, kind: ReactionKind) -> Advanced | None:
    """Return the fighter's first Advanced Action that is this kind of reaction."""
    for ability in fighter.sheet.abilities:
        if getattr(ability, kind):
            return ability
    return None


def _is_too_far(scene: Scene, kind: ReactionKind, fighter: Fighter, ally: Id) -> bool:
    """Return whether the reaction needs the fighter beside the ally, and the map says it is not."""
    return kind == "intercept" and reach.is_beyond(scene.state, fighter, scene[ally], 1)
