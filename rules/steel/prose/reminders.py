"""Finding the moment at which to show a sentence whose effect was not read.

A moment that the sentence names is taken even if some of its qualifiers are not understood: the
GM reads those. One that holds all the time is shown just before it can matter.
"""

import re

from attrs import evolve

from fracas.rules.core.state.features import Trigger
from fracas.rules.steel.prose import moments
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.words import ITS

_OWN_TURN = Trigger(on="turn start")
_ATTACKED = Trigger(on="targeted", limit="round")
_SELF = r"(?:@|them|him|her)"

# The first cue that a sentence holds gives its moment.
_CUES = (
    (
        r"start of (?:an|the) encounter|(?:starts|enters) (?:the encounter|combat)",
        Trigger(on="start"),
    ),
    (r"start of each round", Trigger(on="round start")),
    (rf"end of (?:each of )?{ITS} turns?(?:,|$)|@ doesn't end their turn", Trigger(on="turn end")),
    (r"^(?:once per (?:turn|round)|on (?:each of )?\S+ turn|at the start of)", _OWN_TURN),
    (r"\bally\b.{0,40}reduced to 0 stamina", Trigger(on="falls", who="ally")),
    (r"@.{0,30} (?:reduced to 0 stamina|is killed|is destroyed)|^@ dies only", Trigger(on="falls")),
    (r"enemy who (?:starts|ends) their turn", Trigger(on="turn start", who="enemy")),
    (r"ally who starts their turn", Trigger(on="turn start", who="ally")),
    (r"(?:creature|>) who starts their turn", Trigger(on="turn start", who="other")),
    (r"(?:enemy|creature) who (?:enters|comes|shifts adjacent)", Trigger(on="enters", who="enemy")),
    (
        r"enemy who makes a saving throw|enemy .{0,40}saving throws",
        Trigger(on="turn end", who="enemy"),
    ),
    (r"regains? stamina (?:in the area|while within)", Trigger(on="healed", who="other")),
    (r"ended by a saving throw", Trigger(on="turn end")),
    (rf"(?:against|targeting|targets?) {_SELF}(?!')|@ is targeted", _ATTACKED),
    (r"(?:@|they) (?:has|have) (?:\w+ )?(?:cover|concealment|immunity|weakness)", _ATTACKED),
    (r"@ (?:halves|takes \w* ?damage)|knock @|has cover", _ATTACKED),
    (r"(?:@|they|he|she) (?:\w+ ){0,2}(?:move|burrow|shift|jump|climb|fl[yi]|swim)", _OWN_TURN),
    (r"(?:@|they) (?:\w+ ){0,2}(?:attempt|grab|carry|target|use|make|deal|negate)", _OWN_TURN),
    (
        r"(?:@|they) (?:ignores?|has speed|gains? an edge|doesn't need|has line of effect)",
        _OWN_TURN,
    ),
    (r"(?:@'s|their) (?:abilities|strikes)|dealt by @|cost @ extra movement", _OWN_TURN),
    (
        r"(?:damage dealt to|strikes? made against) (?:an|any) ally",
        Trigger(on="targeted", who="ally"),
    ),
    (
        r"enemy.{0,50}can't shift|difficult terrain for enemies",
        Trigger(on="turn start", who="enemy"),
    ),
)
_NEAR = re.compile(r"adjacent|within (\d{1,2}) squares?|in the (area|aura)")


def moments_for(text: str, context: Context) -> list[Trigger]:
    """Return blank triggers for the moments of a plain sentence. It may have none."""
    text = text.removeprefix("additionally, ")
    if text.startswith("while this "):
        return []  # It holds only while something lasts that Fracas does not know of.
    for whens, _ in moments.openings(text, context):
        return [_as_a_reminder(when.trigger) for when in whens]
    for cue, trigger in _CUES:
        if re.search(cue, text):
            return [_within_its_reach(trigger, text, context)]
    return []


def moments_of_a_trigger(text: str, context: Context) -> list[Trigger]:
    """Return blank triggers for a triggered action's Trigger line, from the way that it starts."""
    wordings = moments.alternatives(text, context)
    if wordings:
        return moments_of_a_trigger(*wordings[0]) + moments_of_a_trigger(*wordings[1])
    starts = sorted(moments.EVENTS.starting(text, context), key=lambda each: len(each[1]))
    if starts:
        return [_as_a_reminder(when.trigger) for when in starts[0][0]]
    return moments_for(f"when {text}", context)


def _as_a_reminder(trigger: Trigger) -> Trigger:
    # Whether this is "the first time" may hang on words that were not understood.
    return evolve(trigger, limit=None)


def _within_its_reach(trigger: Trigger, text: str, context: Context) -> Trigger:
    near = _NEAR.search(text)
    if trigger.who == "self" or near is None:
        return trigger
    if near[2]:
        return evolve(trigger, within=context.area)
    return evolve(trigger, within=int(near[1] or 1))
