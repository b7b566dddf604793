"""Reactions that change a roll or a blow. (Book: Combat, reactions.)

They are choices, so they can be taken after the roll or the blow was entered.
"""

from typing import Literal

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.deciding.moments import Moment, Rule
from fracas.rules.core.events import Acted
from fracas.rules.core.state import Id
from fracas.rules.wizards import costs, reach
from fracas.rules.wizards.sheets import Advanced, Fighter, Scene

# Each is both the key of a choice and a field of an Advanced Action.
ReactionKind = Literal["reroll", "intercept"]


def react(scene: Scene, kind: ReactionKind, ally: Id, *, worthwhile: bool = True) -> Id | None:
    """Offer a reaction on an ally's behalf, and return whoever takes it and has paid for it.

    One that is not `worthwhile` is not offered, but can still be typed.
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
    scene.emit(Acted(who, kind, ally, ability.name))
    costs.mark_stress(scene, who, ability.stress_cost, ability.name)
    return who


def _intercept(scene: Scene, moment: Moment) -> None:
    assert moment.subject
    moment.redirected_to = react(scene, "intercept", moment.subject)


INTERCEPT = Rule("Intercept", "targeted", _intercept)


def _able_to_react(scene: Scene, kind: ReactionKind, ally: Id) -> tuple[Id, ...]:
    """Return those on the ally's side who could take this reaction now."""
    state = scene.state
    able = []
    for fighter in state.side(scene[ally].side):
        if not fighter.sheet.abilities or not _ability_for(fighter, kind):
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
