"""What only heroes' prose says: the moments of their gains, their marks, and going next."""

import re

from attrs import evolve

from fracas.rules.core.basics.prose import NotUnderstood
from fracas.rules.core.state.features import Trigger
from fracas.rules.steel.prose import moments, reminders
from fracas.rules.steel.prose.context import Context, Creature, distance_of
from fracas.rules.steel.prose.readings import Reading, is_too_long, statements
from fracas.rules.steel.sheets import (
    BY_INITIAL,
    CHARACTERISTICS,
    DAMAGE_TYPES,
    YET_TO_ACT,
    Ability,
    Sheet,
)
from fracas.rules.steel.vocabulary import HANDS_OVER

_GOES_NEXT = re.compile(r"\byou take your turn after the triggering\b")
_MARKS = re.compile(
    r"the target is (?P<mark>[a-z]+ed) by you until the end of the encounter"
    r"[^.]*you use this ability again"
)
_TYPE = rf"(?P<type>{'|'.join(DAMAGE_TYPES)})"
_PUNISHES = re.compile(
    r"whenever a creature (?P<mark>[a-z]+ed) by you uses a main action"
    r"(?: and is within your line of effect)?, you can use a free triggered action to deal "
    rf"{_TYPE} damage equal to (?P<twice>twice )?your (?P<score>{'|'.join(CHARACTERISTICS)}) "
    r"score to them\."
)
_GIVES_A_RECOVERY = re.compile(
    r"you spend a recovery and the target regains stamina equal to your recovery value\."
)
_REBOUNDS = re.compile(rf"the target takes {_TYPE} damage equal to half the triggering damage\.")
_ENDS_IF_DYING = re.compile(r"\bends (?:only )?if you are dying\b")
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
    # Fracas cannot know whether an area that outlasts the encounter is active.
    area = _own_area(event.casefold(), sheet)
    is_sure = _IN_SIGHT not in text and area is None
    text = _ANYONE.sub(r"you or \1 ", text.replace(_IN_SIGHT, ""))
    try:
        found = [when.trigger for when in moments.events(text, context)]
    except NotUnderstood:
        found = reminders.moments_of_a_trigger(text, context)
        is_sure = False
    triggers = [evolve(each, optional=not is_sure) for each in found]
    if area and _ENDS_IF_DYING.search(_effect(area)):
        triggers = [evolve(each, unless=(*each.unless, "self:dying")) for each in triggers]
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


def _own_area(text: str, sheet: Sheet) -> Ability | None:
    """Return the hero's ability in whose area the text says that something happens, if any."""
    found = _OWN_AREA.search(text)
    for ability in sheet.abilities:
        if found and ability.name.casefold() == found["name"]:
            return ability
    return None


def _with_distances(text: str, sheet: Sheet) -> str:
    """Return the text with "within 10" and the area of the hero's own ability in squares."""
    area = _own_area(text, sheet)
    reach = distance_of(area) if area else None
    if reach:
        text = _OWN_AREA.sub(f"within {reach} squares", text)
    return re.sub(r"(within \d+) of you", r"\1 squares of you", text)


def completed(ability: Ability, reading: Reading, context: Context) -> tuple[Ability, Reading]:
    """Return a hero's ability and its reading, with what only heroes' abilities do."""
    effect = _effect(ability)
    rules = [_in_time(each, effect) if each.optional else each for each in reading.rules]
    rules += [*_on_use(effect, context), *_punishing(effect, context)]
    read = [_MARKS, _PUNISHES]
    answer = _answer(ability, rules)
    if answer:
        rules = [_answering(each, answer, ability) for each in rules]
        read += [_GIVES_A_RECOVERY, _REBOUNDS]
    return _with_understood(ability, read), evolve(reading, rules=rules)


def _with_understood(ability: Ability, patterns: list[re.Pattern[str]]) -> Ability:
    """Return the ability with the sentences marked that the patterns read."""
    passages = []
    for passage in ability.effects:
        understood = dict(passage.understood)
        for sentence in () if passage.cost else statements(passage.text):
            plain = sentence.replace("*", "").casefold()
            if any(pattern.search(plain) for pattern in patterns):
                understood[sentence] = ""
        passages.append(evolve(passage, understood=understood))
    return evolve(ability, effects=tuple(passages))


def _answer(ability: Ability, rules: list[Trigger]) -> str:
    """Return the command for a triggered action's whole effect, or ""."""
    effect = _effect(ability)
    if not ability.is_triggered or not rules or not ability.trigger.startswith("The target "):
        return ""
    if _GIVES_A_RECOVERY.fullmatch(effect) and "deals" not in ability.trigger:
        return "recovery them by=self"
    rebounds = _REBOUNDS.fullmatch(effect)
    is_dealt_to_another = all(each.on == "takes damage" and each.who != "self" for each in rules)
    if rebounds and is_dealt_to_another and "deals damage" in ability.trigger:
        return f"rebound cause {rebounds['type']}"
    return ""


def _answering(offer: Trigger, answer: str, ability: Ability) -> Trigger:
    """Return the offer with the command in place of the ability's text. Its extras are shown."""
    command = answer.replace("them by=self", "self") if offer.who == "self" else answer
    extras = [f"For {each.cost.removeprefix('spend ')}: {each.text}" for each in ability.extras]
    return evolve(offer, do=(command,), text=" ".join(extras).replace("*", ""))


def _punishing(effect: str, context: Context) -> list[Trigger]:
    """Return the offer to harm a creature that the hero has marked, as it uses a main action."""
    found = _PUNISHES.search(effect)
    if found is None:
        return []
    amount = context.creature.sheet.score(BY_INITIAL[found["score"][0]])
    if found["twice"]:
        amount *= 2
    offer = Trigger(
        name=context.ability.name,
        on="uses",
        who="enemy",
        if_=("main", f"them:{found['mark']} by self"),
        do=(f"damage them {max(0, amount)} {found['type']}",),
        optional=True,
        cost=("free triggered",),
    )
    return [offer]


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


def _effect(ability: Ability) -> str:
    """Return all that the ability does with nothing more spent, in lower case."""
    texts = [passage.text for passage in ability.effects if not passage.cost]
    return " ".join(texts).replace("*", "").casefold()
