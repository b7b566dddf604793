"""What only heroes' prose says: the moments of their gains, their marks, and going next."""

import re

from attrs import evolve

from fracas.rules.core.state.features import Trigger
from fracas.rules.steel.prose import moments, reminders
from fracas.rules.steel.prose.context import Context, Creature, distance_of
from fracas.rules.steel.prose.phrases import NotUnderstood
from fracas.rules.steel.prose.readings import Reading, is_too_long
from fracas.rules.steel.sheets import YET_TO_ACT, Ability, Sheet
from fracas.rules.steel.vocabulary import HANDS_OVER

_GOES_NEXT = re.compile(r"\byou take your turn after the triggering\b")
_MARKS = re.compile(
    r"the target is (?P<mark>[a-z]+ed) by you until the end of the encounter"
    r"[^.]*you use this ability again"
)
_HALVES = re.compile(r"\b(?:halves?|takes? half) the (?:triggering )?damage")
_OWN_AREA = re.compile(r"in the area of your (?P<name>[a-z ]{1,40}) ability")
_IN_SIGHT = " within your line of effect"
# These include the hero, whom the grammar's "a creature" leaves out.
_ANYONE = re.compile(r"^(a creature|any hero) (?=is |rolls |within )")


def moments_of_a_gain(event: str, sheet: Sheet) -> list[Trigger]:
    """Return blank triggers for an event that gives a hero their resource. There may be none.

    They are optional if some of the words are left for the GM to judge.
    """
    if is_too_long(event):
        return []
    context = Context(Creature(sheet, tuple), Ability(name="gain"))
    text = context.creature.plain(_with_distances(event.casefold(), sheet))
    is_sure = _IN_SIGHT not in text
    text = _ANYONE.sub(r"you or \1 ", text.replace(_IN_SIGHT, ""))
    try:
        found = [when.trigger for when in moments.events(text, context)]
    except NotUnderstood:
        found = reminders.moments_of_a_trigger(text, context)
        is_sure = False
    triggers = [evolve(each, optional=not is_sure) for each in found]
    if re.search(r"\bhero\b", text):
        return [_for_a_hero(each) for each in triggers]
    return triggers


def _for_a_hero(trigger: Trigger) -> Trigger:
    """Return the trigger for a hero's moment. A hero who falls is only dying, and dies later."""
    role = "self" if trigger.who == "self" else "them"
    tests = (*trigger.if_, f"{role}:hero")
    if trigger.on == "falls":
        return evolve(trigger, on="becomes dead", if_=tests)
    return evolve(trigger, if_=tests)


def _with_distances(text: str, sheet: Sheet) -> str:
    """Return the text with "within 10" and the area of the hero's own ability in squares."""
    own_area = _OWN_AREA.search(text)
    for ability in sheet.abilities:
        reach = distance_of(ability)
        if own_area and reach and ability.name.casefold() == own_area["name"]:
            text = text.replace(own_area[0], f"within {reach} squares")
    return re.sub(r"(within \d+) of you", r"\1 squares of you", text)


def completed(reading: Reading, context: Context) -> Reading:
    """Return the reading of a hero's ability, with what only heroes' abilities do."""
    effect = _effect(context)
    rules = [_in_time(each, effect) if each.optional else each for each in reading.rules]
    return evolve(reading, rules=[*rules, *_on_use(effect, context)])


def _in_time(offer: Trigger, effect: str) -> Trigger:
    """Return an offer that comes only while it can still do what it says.

    Halving cannot wait until after the blow. Whoever takes the offer is shown any proviso.
    """
    if offer.on == "takes damage" and _HALVES.search(effect):
        return evolve(offer, on="would take damage", do=("halve", *offer.do))
    if offer.on == "turn end" and _GOES_NEXT.search(effect):
        tests = (*offer.if_, f"self:{YET_TO_ACT}")
        return evolve(offer, on=HANDS_OVER, if_=tests, do=("permit self",))
    return offer


def _on_use(effect: str, context: Context) -> list[Trigger]:
    """Return the triggers by which using the ability lets its user go next, or marks its target."""
    using = Trigger(name=context.ability.name, if_=(context.using,))
    if _GOES_NEXT.search(effect):
        return [evolve(using, on="uses", do=("permit self",))]
    marks = _MARKS.search(effect)
    if marks is None:
        return []
    mark = marks["mark"]
    commands = (f'clear "others/{mark} by self" {mark}', f"cond them {mark}")
    return [evolve(using, on="affects", do=commands)]


def _effect(context: Context) -> str:
    """Return all that the ability does with nothing more spent, in lower case."""
    texts = [passage.text for passage in context.ability.effects if not passage.cost]
    return " ".join(texts).replace("*", "").casefold()
