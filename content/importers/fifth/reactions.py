"""Reactions, as the triggers that offer them or recall them at their moment."""

import re
from collections.abc import Sequence

from attrs import evolve

from fracas.content.importers.fifth.moments import moment_in
from fracas.content.importers.fifth.multiattack import read_makes
from fracas.content.importers.fifth.traits import reminder
from fracas.content.importers.fifth.words import IT, ITS, Creature
from fracas.rules.core.basics.prose import sentences
from fracas.rules.core.state.features import Feature, Trigger
from fracas.rules.games.attacks import WOULD_BE_HIT
from fracas.rules.games.sheets import Action

_LABELLED = re.compile(r"Trigger: (?P<trigger>.+?) Response ?[:—-] ?(?P<response>.+)")
_PARRY = re.compile(
    rf"{IT} adds (?P<bonus>\d{{1,2}}) to {ITS} ac against (?:(?:that|the) attack, possibly causing"
    r" (?:it|the attack) to miss|one (?P<manner>melee |ranged )?attack"
    " that would hit (?:it|him|her))"
)
# The GM who takes the offer has seen to this.
_ARMED = re.compile(r"to do so, @ must see the attacker and be wielding a (?:melee weapon|shield)")


def is_a_reaction(text: str, creature: Creature) -> bool:
    """Return whether its wording alone shows that a feature is a reaction."""
    return bool(_LABELLED.match(text) or _PARRY.match(creature.plain(text.partition(". ")[0])))


def read_reaction(action: Action, creature: Creature, others: Sequence[Action]) -> list[Feature]:
    """Return the trigger for a reaction. One with no known moment gets none."""
    labelled = _LABELLED.match(action.text)
    response = labelled["response"] if labelled else action.text
    moment = moment_in(creature.plain(labelled["trigger"] if labelled else action.text))
    offer = _parry(response, moment, creature)
    if offer is None and moment and labelled:
        offer = _use(action, response, moment, creature, others)
    if offer:
        return [evolve(offer, name=action.name, optional=True, cost=("reaction",))]
    shown = [evolve(moment, text=action.text)] if moment else reminder(action.text, creature)
    if not shown and re.search(r"\bcasts\b.*\bShield\b", action.text):
        shown = [Trigger(on="hit", text=action.text)]
    return [evolve(each, name=action.name) for each in shown]


def _parry(response: str, moment: Trigger | None, creature: Creature) -> Trigger | None:
    first, *others = sentences(response) or [""]
    found = _PARRY.fullmatch(creature.plain(first))
    if found is None:
        return None
    tests = moment.if_ if moment else tuple((found["manner"] or "").split())
    left = [each for each in others if not _ARMED.fullmatch(creature.plain(each))]
    return Trigger(on=WOULD_BE_HIT, if_=tests, do=(f"parry {found['bonus']}",), text=" ".join(left))


def _use(
    action: Action, response: str, moment: Trigger, creature: Creature, others: Sequence[Action]
) -> Trigger | None:
    """Return the trigger for a response that is all a save, or all one of its other actions."""
    if action.save and re.match(r"\w+ Saving Throw: DC \d+, the triggering creature", response):
        return evolve(moment, do=(f'use "{action.name}" them',), text=action.by_hand)
    makes = read_makes(response, creature, others)
    if len(makes.parts) == 1 and not makes.unread:
        return evolve(moment, do=(f'use "{makes.parts[0][0]}" them',))
    return None
