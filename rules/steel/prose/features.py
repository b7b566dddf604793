"""Reading one feature whole: a trait, a triggered action, or any other ability."""

import re
from collections.abc import Callable
from contextlib import suppress

from attrs import evolve

from fracas.rules.core.basics.prose import NotUnderstood
from fracas.rules.core.state.features import Trigger
from fracas.rules.steel import results
from fracas.rules.steel.prose import heroes, reactions, reminders
from fracas.rules.steel.prose.context import Context, Creature
from fracas.rules.steel.prose.effects import EffectReader
from fracas.rules.steel.prose.readings import (
    Reading,
    is_too_long,
    limits_its_neighbours,
    statements,
)
from fracas.rules.steel.prose.traits import TraitReader, with_lapses
from fracas.rules.steel.sheets import Ability, Passage, Sheet

_END_EFFECT = re.compile(
    r"at the end of each of \S+ turns, @ can take (\d+) damage to end one effect on \w+ that can "
    r"be ended by a saving throw"
)
_SOLO_TURNS = re.compile(r"@ can take two turns each round|\w+ can't take turns consecutively")
_TEST = re.compile(
    r"(?:each|the) target (?:must make|makes) (?:either )?an? \w+ test(?: or an? \w+ test)?"
)
_NEAR_A_PRONOUN = re.compile(r"(?:adjacent to|squares? of) (?:them|him|her)\b")
_EVEN_IF_DAZED = re.compile(r"\w+ can use this feature even if \w+ (?:is|are) dazed")


def read_feature(creature: Creature, ability: Ability) -> tuple[Ability, Reading]:
    """Return the ability with what was understood of it marked, and what that means."""
    context = Context.of(creature, ability)
    ability, reading = _by_its_kind(context)
    if creature.sheet.hero:
        return heroes.completed(ability, reading, context)
    return ability, reading


def _by_its_kind(context: Context) -> tuple[Ability, Reading]:
    ability = context.ability
    if ability.is_a_trait:
        return _trait(context)
    if ability.is_triggered and not ability.tiered:
        return reactions.read(context)
    ability, reading = _action(context)
    if ability.is_triggered:
        reading.add(reactions.using_it(context))
    return ability, reading


def _trait(context: Context) -> tuple[Ability, Reading]:
    reading = Reading()
    passages = []
    for passage in context.ability.effects:
        reader = TraitReader(context)
        passage, part = _passage(passage, context, reader.read)
        try:
            part = with_lapses(part, context)
            if reader.waits_for_more or (passage.tiers and part.rules):
                raise NotUnderstood
        except NotUnderstood:
            passage = evolve(passage, understood={})
            part = Reading()
        passages.append(passage)
        reading.add(part)
        for trigger in _reminders(passage, context, part):
            reading.add_trigger(trigger)
    return evolve(context.ability, effects=tuple(passages)), reading


def _reminders(passage: Passage, context: Context, read: Reading) -> list[Trigger]:
    """Return the triggers that show a trait's unread sentences. Each goes with its neighbours."""
    unread = [each for each in statements(passage.text) if each not in passage.understood]
    own_moments: list[list[Trigger]] = []
    for sentence in unread:
        if is_too_long(sentence):
            own_moments.append([])
        else:
            own_moments.append(reminders.moments_for(context.creature.plain(sentence), context))
    of_what_runs = [evolve(each, do=(), optional=False, limit=None) for each in read.rules[:1]]
    latest = next(filter(None, own_moments), of_what_runs)
    triggers = []
    for sentence, own in zip(unread, own_moments, strict=True):
        latest = own or latest
        text = sentence.replace("*", "")
        triggers += [evolve(each, name=context.ability.name, text=text) for each in latest]
    return triggers


def _action(context: Context) -> tuple[Ability, Reading]:
    ability = context.ability
    replacing = _extras_that_replace(ability)
    # "Only creatures with souls can be…" limits the clauses of the tiers.
    spares_some = any(re.search(r"(?:^|\. )Only ", each.text) for each in ability.effects)
    reading = Reading()
    passages = []
    for passage in ability.effects:
        tests = (f"extra {ability.extras.index(passage) + 1}",) if passage.cost else ()
        is_rolled = passage is ability.tiered
        passage, part = _passage(passage, context, EffectReader(context, tests).read)
        if is_rolled and not spares_some:
            passage = _with_tiers_read(passage, context, reading)
        passages.append(passage)
        if not passage.cost:
            part.rules = [evolve(each, unless=(*each.unless, *replacing)) for each in part.rules]
        reading.add(part)
    return evolve(ability, effects=tuple(passages)), reading


def _extras_that_replace(ability: Ability) -> list[str]:
    """Return the test for each extra that does something "instead" of the Effect line."""
    numbered = enumerate(ability.extras, 1)
    return [f"extra {number}" for number, extra in numbered if "instead" in extra.text]


def _with_tiers_read(passage: Passage, context: Context, reading: Reading) -> Passage:
    """Read the tiers' unusual clauses into `reading`, and return the passage with those marked."""
    understood = dict(passage.understood)
    for tier, printed in enumerate(passage.tiers, 1):
        reader = EffectReader(context, (f"tier {tier}",))
        for clause in results.read(printed):
            if isinstance(clause, results.Unread) and not is_too_long(clause.text):
                with suppress(NotUnderstood):
                    result, rest = reader.read_tier_clause(context.creature.plain(clause.text))
                    understood[clause.text] = result
                    reading.add(rest)
    return evolve(passage, understood=understood)


def _passage(
    passage: Passage, context: Context, read: Callable[[str], Reading]
) -> tuple[Passage, Reading]:
    """Read each sentence whole or not at all. One that is not read may hold back the others."""
    reading = Reading()
    built_in: list[str] = []
    understood: list[str] = []
    is_limited = False
    for sentence in statements(passage.text):
        try:
            if is_too_long(sentence):
                raise NotUnderstood
            text = context.creature.plain(sentence)
            if _NEAR_A_PRONOUN.search(text) and "@" not in text:
                raise NotUnderstood  # It may be counted from someone else.
            if _is_built_in(text, passage, context.creature.sheet, follows_one=bool(built_in)):
                built_in.append(sentence)
            else:
                reading.add(read(text))
                understood.append(sentence)
        except NotUnderstood:
            is_limited = is_limited or limits_its_neighbours(sentence)
    only_describes = not (reading.rules or reading.modifiers or reading.immune or built_in)
    if is_limited or only_describes:
        understood = []
        reading = Reading()
    return evolve(passage, understood=dict.fromkeys([*built_in, *understood], "")), reading


def _is_built_in(text: str, passage: Passage, sheet: Sheet, *, follows_one: bool) -> bool:
    """Return whether the game's own rules already do what the sentence says."""
    end_effect = _END_EFFECT.fullmatch(text)
    if end_effect:
        return int(end_effect[1]) == sheet.end_effect
    if text == "this damage can't be reduced in any way":
        return follows_one
    if _SOLO_TURNS.fullmatch(text):
        return sheet.turns_a_round == 2
    if _TEST.fullmatch(text):
        return bool(passage.test)
    return bool(_EVEN_IF_DAZED.fullmatch(text))
