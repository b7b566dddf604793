"""From a printed feature to an action: its limits, and then its attack, its save or its parts."""

import re
from collections.abc import Sequence
from typing import cast

from attrs import evolve

from fracas.content.importers.fifth.areas import area_in, range_in
from fracas.content.importers.fifth.attacks import OPENER, read_attack
from fracas.content.importers.fifth.features import Feature
from fracas.content.importers.fifth.multiattack import read_makes
from fracas.content.importers.fifth.saves import Save, save_in
from fracas.content.importers.fifth.words import Creature, touches_a_rule
from fracas.rules.core.basics.prose import sentences
from fracas.rules.games.sheets import Action, Usage

_RECHARGE = re.compile(r"recharges?:? (?:on (?:a )?)?([2-6])(?: ?[-—,] ?[3-6])*", re.IGNORECASE)
_USES = re.compile(r"([1-9]\d?) ?(?:/|per )(?:day|(?:short |long )?rest)(?! each)", re.IGNORECASE)
_AFTER_A_REST = re.compile(r"recharges? after a [a-z ]*rest", re.IGNORECASE)
_COST = re.compile(r"(?:costs )?([1-9]) actions?", re.IGNORECASE)
_ONCE_A_ROUND = re.compile(
    r"(?:Failure or Success: )?[^.:]{1,60} can't take this action again until the start of its"
    r" next turn\.(?P<more> ?)"
)
# A sentence that only says where an action lands.
_AIMS = re.compile(
    r"@ (?:exhales|spits|sprays|breathes|targets|(?:hurls|throws) [a-z ]+ at a point)"
    r" (?:(?!\bif\b|, and|must)[^;])+"
)


def daily_uses(bracket: str) -> int | None:
    """Return how often a feature can be used in a fight, if the bracket after its name says."""
    uses = _USES.search(bracket)
    if uses:
        return int(uses[1])
    return 1 if _AFTER_A_REST.search(bracket) else None


def bare_action(feature: Feature, name: str) -> Action:
    """Return the action with its limits and its text, of which nothing is read yet."""
    recharge = _RECHARGE.search(feature.bracket)
    cost = _COST.search(feature.bracket)
    unsaid = feature.bracket
    for pattern in (_RECHARGE, _USES, _AFTER_A_REST, _COST):
        unsaid = pattern.sub("", unsaid)
    unsaid = unsaid.strip(",; ")
    return Action(
        name=name,
        usage=cast(Usage, feature.section),
        text=f"{feature.text} ({unsaid})" if unsaid else feature.text,
        recharge=int(recharge[1]) if recharge else None,
        uses=daily_uses(feature.bracket),
        cost=int(cost[1]) if cost else 1,
        once_a_round=bool(_ONCE_A_ROUND.search(feature.text)),
    )


def with_its_roll(action: Action, text: str, creature: Creature) -> Action:
    """Return the action with the attack or the save that its text holds, if it holds one."""
    text = _without_its_limit(text)
    attack = read_attack(evolve(action, text=text), creature)
    if attack:
        return evolve(attack, text=action.text)
    save = None if OPENER.search(text) else save_in(text, creature)
    return _with_a_save(action, save, creature) if save else action


def with_its_parts(
    action: Action, text: str, creature: Creature, others: Sequence[Action]
) -> Action:
    """Return the action with the others that it is made of, if its text names any."""
    makes = read_makes(_without_its_limit(text), creature, others)
    # A spell is cast by hand, and the list of all its spells would only be in the way.
    if not makes.parts or (len(makes.parts) == 1 and " to cast " in text):
        return action
    return evolve(action, makes=makes.written(), by_hand=" ".join(makes.unread))


def _without_its_limit(text: str) -> str:
    return _ONCE_A_ROUND.sub(" ", text).strip()


def _with_a_save(action: Action, save: Save, creature: Creature) -> Action:
    before = [each for each in sentences(save.before) if not _only_sets_the_scene(each, creature)]
    where = " ".join(map(creature.plain, [save.who, *sentences(save.before)]))
    riders = save.failure.riders("failure", action.name)
    riders += save.success.riders("success", action.name)
    unread = [*before, *save.unread()]
    if save.success.damage:
        unread.append(f"Success: {' plus '.join(save.success.damage)} damage.")
    area = area_in(where)
    return evolve(
        action,
        save=save.score,
        dc=save.dc,
        half=save.half,
        damage=tuple(save.failure.damage),
        area=area,
        range=range_in(where if area or not save.who.casefold().startswith("each") else ""),
        riders=tuple(riders),
        by_hand=" ".join(unread),
    )


def _only_sets_the_scene(sentence: str, creature: Creature) -> bool:
    if sentence.startswith(("Trigger:", "Response")):
        return False
    return bool(_AIMS.fullmatch(creature.plain(sentence))) or not touches_a_rule(sentence)
