"""Reading what a condition does to its bearer: "A target weakened this way has damage weakness 3".

The sentence is read as a trait of the bearer's, and its rules are attached to the condition.
"""

import re

from attrs import evolve

from fracas.rules.core.basics.prose import Match, NotUnderstood, part
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state.features import Trigger
from fracas.rules.steel.prose.commands import tests_as_keys
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.parties import ITSELF
from fracas.rules.steel.prose.readings import Reading
from fracas.rules.steel.prose.traits import TraitReader

_BEARER = r"(?:an?|any|each|the) (?:target|creature|enemy)"
_OPENINGS = (
    re.compile(rf"{_BEARER} (?:made )?(?P<name>[a-z]+) this way "),
    re.compile(rf"while (?:{_BEARER} is )?(?P<name>[a-z]+) this way, "),
    re.compile(r"(?:an?|any) (?P<invented>[a-z]+(?: soaked)?) (?P<noun>target|creature|object) "),
)
_ON_ITS_TURNS = " at the start of each of @'s turns"


def read_rider(text: str, blank: Trigger, context: Context) -> Reading | None:
    """Return the trigger that attaches a sentence's rules to a condition, if it is such a sentence.

    `blank` has the tests under which the sentence's passage applies.
    """
    found = _opening(text, context)
    if found is None:
        return None
    name = part(found, "invented") or found["name"]
    if not context.creature.knows_state(name):
        raise NotUnderstood
    rest = text[found.end() :]
    if not found[0].startswith("while"):
        rest = f"the target {rest}"
    reading = _as_its_bearers_trait(rest, context)
    if part(found, "noun") == "object":
        rules = [evolve(each, if_=(*each.if_, "self:object")) for each in reading.rules]
        reading = Reading(rules)
    if part(found, "invented") and blank.if_ == (context.using,):
        # It means the same whichever of the creature's abilities imposes it.
        trigger = evolve(blank, on=f"gains {name}", who="other", if_=("cause:self",))
    else:
        trigger = evolve(blank, on="affects", if_=(*blank.if_, f"them:{name}"))
    return Reading([evolve(trigger, do=tuple(_attaching(name, reading)))])


def _opening(text: str, context: Context) -> Match | None:
    for pattern in _OPENINGS:
        found = pattern.match(text)
        if found is None:
            continue
        invented = part(found, "invented")
        if not invented or invented in context.creature.invented_conditions:
            return found
    return None


def _as_its_bearers_trait(text: str, context: Context) -> Reading:
    is_on_the_sources_turns = text.endswith(_ON_ITS_TURNS)
    text = text.replace(_ON_ITS_TURNS, " at the start of each of their turns")
    # From here on `@` is the bearer, so the sentence must not speak of the source.
    if "@" in text:
        raise NotUnderstood
    reading = TraitReader(context, ITSELF).read(
        re.sub(r"\b(?:a|the) (?:target|creature)\b", "@", text)
    )
    if not is_on_the_sources_turns:
        return reading
    return Reading([evolve(each, who="other", if_=("them:source",)) for each in reading.rules])


def _attaching(condition: str, reading: Reading) -> list[str]:
    """Return the commands that give a condition the rules that were read for its bearer."""
    if reading.immune or not (reading.rules or reading.modifiers):
        raise NotUnderstood
    every_keys = []
    for modifier in reading.modifiers:
        if modifier.who != "self" or modifier.within is not None:
            raise NotUnderstood
        keys = [f"{field}={value:+}" for field, value in modifier.changes.items()]
        every_keys.append(keys + tests_as_keys(list(modifier.if_), list(modifier.unless)))
    for trigger in reading.rules:
        script = "; ".join(trigger.do)
        if trigger.optional or trigger.limit or trigger.within is not None or '"' in script:
            raise NotUnderstood
        keys = [f"on={quote(trigger.on)}", f"do={quote(script)}"]
        if trigger.who != "self":
            keys.append(f"who={trigger.who}")
        every_keys.append(keys + tests_as_keys(list(trigger.if_), list(trigger.unless)))
    return [" ".join(["attach them", quote(condition), *keys]) for keys in every_keys]
