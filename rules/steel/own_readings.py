"""A stat block's prose, read by the grammar except where the GM has said what a feature does."""

from collections.abc import Callable, Collection, Sequence

from attrs import evolve

from fracas.rules.core.state.features import Feature, Trigger
from fracas.rules.steel import results
from fracas.rules.steel.prose import with_prose_read
from fracas.rules.steel.prose.context import Creature
from fracas.rules.steel.prose.features import read_feature
from fracas.rules.steel.sheets import Ability, Passage, Sheet


def with_readings(
    sheet: Sheet, library_names: Callable[[], Sequence[str]], only_shown: Collection[str]
) -> Sheet:
    """Return the stat block with its prose read. The features in `only_shown` are never run."""
    creature = Creature(sheet, library_names)
    reminders: list[Trigger] = []

    def settled(ability: Ability) -> Ability:
        own = _own_rules(sheet, ability)
        if ability.name in only_shown:
            if not own:
                reminders.extend(_reminders(creature, ability))
            return evolve(ability, effects=tuple(map(_unread, ability.effects)))
        is_read = any(each.understood for each in ability.effects)
        if any(map(_acts, own)) and not is_read:
            return _carried_out(creature, ability, own)
        return ability

    abilities = tuple(map(settled, sheet.abilities))
    malice = tuple(map(settled, sheet.malice))
    sheet = evolve(sheet, abilities=abilities, malice=malice, rules=(*sheet.rules, *reminders))
    return with_prose_read(sheet, library_names, left_alone=only_shown)


def _own_rules(sheet: Sheet, ability: Ability) -> list[Feature]:
    name = ability.name.casefold()
    return [each for each in (*sheet.rules, *sheet.modifiers) if each.name.casefold() == name]


def _acts(rule: Feature) -> bool:
    """Return whether a trigger or a modifier does more than show words."""
    return not isinstance(rule, Trigger) or bool(rule.do)


def _unread(passage: Passage) -> Passage:
    return evolve(passage, understood={})


def _reminders(creature: Creature, ability: Ability) -> list[Trigger]:
    """Return triggers that show a feature's text when it would have run or been offered.

    An action needs none, since its text is shown when it is used.
    """
    _, reading = read_feature(creature, ability)
    if ability.is_a_trait:
        triggers = reading.rules
    elif ability.is_triggered:
        triggers = [each for each in reading.rules if each.optional or not each.do]
    else:
        return []
    text = " ".join(each.text for each in ability.effects).replace("*", "").strip()
    shown = [
        evolve(each, do=(), text=text or ability.trigger, optional=False, limit=None, cost=())
        for each in triggers
    ]
    return list(dict.fromkeys(shown))


def _carried_out(creature: Creature, ability: Ability, own: list[Feature]) -> Ability:
    """Return the ability with its text marked as done by the GM's own rules.

    A tier keeps the plain results that the grammar finds in it. Its other clauses are marked only
    if a rule is for that tier.
    """
    read, _ = read_feature(creature, ability)
    passages = []
    for passage, as_read in zip(ability.effects, read.effects, strict=True):
        understood = {passage.text: ""} if passage.text else {}
        for tier, printed in enumerate(passage.tiers, 1):
            has_a_rule = any(f"tier {tier}" in "|".join(each.if_).split("|") for each in own)
            for clause in results.read(printed):
                if isinstance(clause, results.Unread):
                    result = as_read.understood.get(clause.text, "")
                    if result or has_a_rule:
                        understood[clause.text] = result
        passages.append(evolve(passage, understood=understood))
    return evolve(ability, effects=tuple(passages))
