"""Reactions that change a roll or a blow. They are choices, so they can be taken after it was entered."""

from typing import Literal

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.events import Acted
from fracas.rules.core.state import Id
from fracas.rules.wizards import costs, reach
from fracas.rules.wizards.sheets import Advanced, Fighter, Scene

Knack = Literal["reroll", "intercept"]


def _knack(fighter: Fighter, knack: Knack) -> Advanced | None:
    for ability in fighter.sheet.abilities:
        if getattr(ability, knack):
            return ability
    return None


def _too_far(scene: Scene, knack: Knack, fighter: Fighter, ally: Id) -> bool:
    return knack == "intercept" and reach.is_beyond(scene.state, fighter, scene[ally], 1)


def react(scene: Scene, knack: Knack, ally: Id, *, worthwhile: bool = True) -> Id | None:
    """Offers the knack to those on the ally's side who have it, and charges whoever takes it up."""
    state = scene.state
    barred = (ally, state.active) if knack == "intercept" else ()
    able = [
        each.id
        for each in (state.side(scene[ally].side) if worthwhile else ())
        if each.sheet.abilities
        and _knack(each, knack)
        and costs.can_react(state, each)
        and each.id not in barred
        and not _too_far(scene, knack, each, ally)
    ]
    who = scene.choose(knack, ally, tuple(able))
    if not who:
        return None
    ability = _knack(scene[who], knack)
    if ability is None:
        raise Refused(f"{scene[who].name} has no Advanced Action that can {knack}.")
    if scene[who].side != scene[ally].side or (knack == "intercept" and who == ally):
        scene.forbid(f"{ability.name} is for an ally of {scene[who].name}'s.")
    if _too_far(scene, knack, scene[who], ally):
        scene.forbid(f"{scene[who].name} is not beside {scene[ally].name}.")
    costs.spend_reaction(scene, who, ability)
    scene.emit(Acted(who, knack, ally, ability.name))
    costs.mark_stress(scene, who, ability.stress_cost, ability.name)
    return who
