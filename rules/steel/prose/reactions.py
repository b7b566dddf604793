"""Reading a triggered action: its Trigger line gives the moment, and its Effect the commands."""

from attrs import evolve

from fracas.rules.core.basics.prose import NotUnderstood
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state.features import Trigger
from fracas.rules.steel.prose import moments, reminders
from fracas.rules.steel.prose.clauses import Clause, clauses_of
from fracas.rules.steel.prose.commands import Cast, commands_for, provided
from fracas.rules.steel.prose.context import Context, distance_of
from fracas.rules.steel.prose.moments import When, Whens
from fracas.rules.steel.prose.parties import Party
from fracas.rules.steel.prose.readings import (
    Reading,
    is_too_long,
    limits_its_neighbours,
    statements,
)
from fracas.rules.steel.prose.traits import cast_at, in_time_for
from fracas.rules.steel.sheets import Ability, Passage


def read(context: Context) -> tuple[Ability, Reading]:
    """Return a triggered action that has no roll, marked as far as it was read, and its offer."""
    ability = context.ability
    try:
        whens = _moments(context)
        understood = _readable_sentences(whens[0], context)
        rules = [_offer(when, understood, context) for when in whens]
    except NotUnderstood:
        return ability, _reminding(context)
    passages = []
    for passage in ability.effects:
        own = [each for each in statements(passage.text) if each in understood]
        passages.append(evolve(passage, understood=dict.fromkeys(own, "")))
    ability = evolve(ability, effects=tuple(passages))
    left = " ".join(filter(None, map(_left_with_its_cost, passages)))
    return ability, Reading([evolve(each, text=left) for each in rules])


def _left_with_its_cost(passage: Passage) -> str:
    left = passage.left_to_the_gm
    return f"For {passage.cost.removeprefix('spend ')}: {left}" if left and passage.cost else left


def using_it(context: Context) -> Reading:
    """Return the offers to use a triggered action that has a roll."""
    try:
        rules = []
        for when in _moments(context):
            command = f"use {quote(context.ability.name)} {quote(_target_word(when, context))}"
            rules.append(evolve(_optional(when.trigger, context), do=(command,)))
    except NotUnderstood:
        return _reminding(context)
    return Reading(rules)


def _moments(context: Context) -> Whens:
    """Return the moments of the Trigger line, if every word of it is understood."""
    if is_too_long(context.ability.trigger):
        raise NotUnderstood
    return moments.events(context.creature.plain(context.ability.trigger), context)


def _target_word(when: When, context: Context) -> str:
    """Return the word for the ability's targets, by its Target line."""
    if when.target:
        return when.target
    printed = context.ability.target.casefold()
    if printed.startswith("the triggering") and when.triggering:
        return when.triggering
    return Cast().word(moments.possible_targets(context))


def _readable_sentences(when: When, context: Context) -> list[str]:
    """Return the sentences of the Effect that can be carried out at that moment."""
    understood: list[str] = []
    for passage in context.ability.effects:
        for sentence in () if passage.cost else statements(passage.text):
            try:
                _offer(when, [*understood, sentence], context)
                understood.append(sentence)
            except NotUnderstood:
                if not understood or limits_its_neighbours(sentence):
                    raise
    return understood


def _offer(when: When, sentences: list[str], context: Context) -> Trigger:
    if not sentences or any(is_too_long(each) for each in sentences):
        raise NotUnderstood
    clauses: list[Clause] = []
    for sentence in sentences:
        antecedent = clauses[-1].subject.plain if clauses else None
        clauses += clauses_of(context.creature.plain(sentence), context, antecedent)
    if not clauses:
        raise NotUnderstood
    when = in_time_for(when, clauses)
    cast = _cast(when, context)
    commands = []
    for place, clause in enumerate(clauses):
        found = provided(clause, cast)
        # One key does it all, so it has no room for a second choice or a test of its own.
        is_a_choice = (clause.is_optional and place) or (
            clause.subject.role == "target" and clause.subject.count == "one"
        )
        if found.if_ or found.unless or is_a_choice:
            raise NotUnderstood
        commands += commands_for(clause, _as_target(found.subject, context), cast, context)
    return evolve(_optional(when.trigger, context), do=tuple(commands))


def _cast(when: When, context: Context) -> Cast:
    try:
        return cast_at(when, _target_word(when, context))
    except NotUnderstood:
        return cast_at(when, "")


def _as_target(subject: Party, context: Context) -> Party:
    """Return the subject. Where the Target line is "One ally", "the ally" is that target."""
    if subject.role == "triggering" and context.ability.target.casefold() == "one ally":
        return evolve(subject, role="target")
    return subject


def _optional(trigger: Trigger, context: Context) -> Trigger:
    is_aimed_back = context.ability.target.casefold().startswith("the triggering")
    if is_aimed_back and trigger.who == "self" and trigger.within is None:
        trigger = evolve(trigger, within=distance_of(context.ability))
    return evolve(trigger, name=context.ability.name, optional=True, cost=_costs(context))


def _costs(context: Context) -> tuple[str, ...]:
    ability = context.ability
    if not ability.cost:
        return (ability.usage,)
    currency = "resource" if context.creature.sheet.hero else "malice"
    return ability.usage, f"{currency}:{ability.cost}"


def _reminding(context: Context) -> Reading:
    """Return what puts a triggered action in front of the GM when only its moment is known.

    A monster's words are shown. A player knows their own, so a hero's is offered by name.
    """
    ability = context.ability
    if is_too_long(ability.trigger):
        return Reading()
    blanks = reminders.moments_of_a_trigger(context.creature.plain(ability.trigger), context)
    if context.creature.sheet.hero:
        command = f"use {quote(ability.name)}"
        return Reading([evolve(_optional(each, context), do=(command,)) for each in blanks])
    effect = " ".join(passage.text for passage in ability.effects if not passage.cost)
    text = f"{ability.trigger} {effect}".replace("*", "").strip()
    costs = _costs(context)
    # One blow on several creatures would show the same words for each.
    blanks = [each if each.who == "self" else evolve(each, limit="turn") for each in blanks]
    return Reading([evolve(each, name=ability.name, text=text, cost=costs) for each in blanks])
