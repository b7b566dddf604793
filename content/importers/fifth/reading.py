"""Reading all the features of one stat block."""

import re
from collections.abc import Iterator, Sequence

from attrs import Factory, define, evolve

from fracas.content.importers.fifth import actions
from fracas.content.importers.fifth.attacks import OPENER
from fracas.content.importers.fifth.features import Feature, Parts
from fracas.content.importers.fifth.reactions import is_a_reaction, read_reaction
from fracas.content.importers.fifth.saves import save_in
from fracas.content.importers.fifth.traits import read_trait, reminder
from fracas.content.importers.fifth.words import Creature
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.prose import count_of
from fracas.rules.core.state import features
from fracas.rules.games.sheets import Action, Trait

_LEGENDARY_RESISTANCE = "Legendary Resistance"
_USUAL_LEGENDARY_USES = 3
_ONE_OF_THESE = re.compile(r"uses one of the following [a-z ]+[.:]$")


@define
class Reading:
    """A stat block's actions and traits, what carries them out, and what could not be read."""

    abilities: list[Action] = Factory(list)
    traits: list[Trait] = Factory(list)
    rules: list[features.Feature] = Factory(list)
    legendary: int = 0
    legendary_resistance: int = 0
    unread: list[str] = Factory(list)


def read_features(name: str, parts: Parts) -> Reading:
    """Return what the features of the creature with that name do."""
    creature = Creature(name, [each.text for each in parts.features])
    reading = Reading()
    printed = []
    for feature, own_name in _named(list(_placed(parts, creature))):
        if feature.section == "trait":
            _add_trait(reading, feature, own_name, creature)
        else:
            printed.append((actions.bare_action(feature, own_name), feature.text))
    rolled = [actions.with_its_roll(action, text, creature) for action, text in printed]
    _share_recharges(rolled)
    simple = [each for each in rolled if not _may_have_parts(each)]
    simple.sort(key=lambda each: each.usage != "action")
    for action, (_, text) in zip(rolled, printed, strict=True):
        if _may_have_parts(action):
            action = actions.with_its_parts(action, text, creature, simple)
        elif action.usage == "reaction":
            reading.rules += read_reaction(action, creature, simple)
        reading.abilities.append(action)
        reading.unread += _faults(action)
    if any(each.usage == "legendary" for each in rolled):
        reading.legendary = _legendary_uses(parts.legendary_uses, reading.unread)
    if parts.strays:
        reading.traits.append(Trait(name="Unread lines", text=" ".join(parts.strays)))
        reading.unread.append(f"lines that belong to no feature (“{parts.strays[0][:40]}…”)")
    return reading


def _placed(parts: Parts, creature: Creature) -> Iterator[Feature]:
    """Yield the features, each in the section that its wording shows where a heading is missing."""
    is_among_actions = False
    for feature in parts.features:
        section = feature.section
        if section == "trait" and not parts.has_headings:
            is_among_actions |= _is_an_action(feature, creature)
            section = "action" if is_among_actions else section
        elif section == "trait" and OPENER.match(feature.text):
            section = "action"
        if section != "legendary" and is_a_reaction(feature.text, creature):
            section = "reaction"
        yield evolve(feature, section=section)


def _is_an_action(feature: Feature, creature: Creature) -> bool:
    if _is_multiattack(feature.name) or OPENER.match(feature.text):
        return True
    if save_in(feature.text, creature) is None:
        return False
    return "recharge" in feature.bracket.casefold() or not reminder(feature.text, creature)


def _named(printed: Sequence[Feature]) -> Iterator[tuple[Feature, str]]:
    """Yield each feature with a name that no other has, and that a command can hold."""
    taken: set[str] = set()
    for number, feature in enumerate(printed, 1):
        name = re.sub(r'["|]', "'", feature.name)[: limits.NAME_LENGTH // 2].strip()
        choices = [name, f"{name} ({feature.bracket[:30] or feature.section})", f"{name} {number}"]
        name = next((each for each in choices if each.casefold() not in taken), choices[-1])
        taken.add(name.casefold())
        yield feature, name


def _add_trait(reading: Reading, feature: Feature, name: str, creature: Creature) -> None:
    text = f"{feature.text} ({feature.bracket})" if feature.bracket else feature.text
    uses = actions.daily_uses(feature.bracket)
    if name.title() == _LEGENDARY_RESISTANCE and uses:
        name = _LEGENDARY_RESISTANCE
        reading.legendary_resistance = uses
    elif feature.bracket:
        # A bracket limits the trait in a way that a trigger would not.
        reading.rules += [evolve(each, name=name) for each in reminder(text, creature)]
    else:
        reading.rules += read_trait(name, text, creature)
    reading.traits.append(Trait(name=name, text=text))
    if OPENER.search(text):
        reading.unread.append(f"the attack within {name}")


def _share_recharges(rolled: list[Action]) -> None:
    """Give the recharge of “one of the following breath weapons” to each breath after it."""
    for place, whole in enumerate(rolled):
        if not (whole.recharge and _ONE_OF_THESE.search(whole.text)):
            continue
        for later, each in enumerate(rolled[place + 1 :], place + 1):
            is_of_that_sort = each.name.split()[-1] in whole.name
            if each.recharge or each.uses or not is_of_that_sort:
                break
            note = f"{each.by_hand} It spends the other {whole.name} too.".strip()
            rolled[later] = evolve(each, recharge=whole.recharge, by_hand=note)


def _is_multiattack(name: str) -> bool:
    return name.casefold().replace("-", "").startswith("multiattack")


def _may_have_parts(action: Action) -> bool:
    if action.is_attack or action.save:
        return False
    return action.usage == "legendary" or _is_multiattack(action.name)


def _faults(action: Action) -> list[str]:
    """Return what the GM should be told was not read: a roll or its damage, and nothing finer."""
    if OPENER.search(action.text) and not action.is_attack:
        return [f"the attack roll of {action.name}"]
    if len(OPENER.findall(action.text)) > 1:
        return [f"a second attack within {action.name}"]
    if _is_multiattack(action.name) and not action.makes:
        return [f"the parts of {action.name}"]
    hit = action.text.partition("Hit:")[2].partition(". ")[0]
    lacks_damage = action.is_attack and not (action.damage or action.save or action.riders)
    if lacks_damage and (not hit or re.search(r"\d|damage", hit)):
        return [f"the damage of {action.name}"]
    if re.search(r"Saving Throw:", action.text) and not (action.save or action.is_attack):
        return [f"the save of {action.name}"]
    return []


def _legendary_uses(written: str, unread: list[str]) -> int:
    if not written:
        unread.append(f"how many legendary actions it has (taken as {_USUAL_LEGENDARY_USES})")
        return _USUAL_LEGENDARY_USES
    return int(written) if written.isdecimal() else count_of(written.casefold())
