"""What happens at once: damage, conditions, movement, strikes. Each act is a command."""

import re

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import AND, COUNT, Match, NotUnderstood, count_of, part
from fracas.rules.core.language.tokens import quote
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.parties import PARTY, Party, party_of
from fracas.rules.steel.prose.phrases import Phrases
from fracas.rules.steel.prose.words import (
    AMOUNT,
    CONDITION,
    GESTURE,
    IS,
    ITS,
    SQUARES,
    TYPE,
    is_flavor,
    number_in,
)

# In a command, these stand for the clause's subject and for its object.
WHO = "{who}"
WHOM = "{whom}"


@frozen
class Act:
    """A command, or nothing but a `result`: words that a tier could hold, such as "push 2"."""

    command: str = ""
    result: str = ""
    # Whom it is done to, where that is not the subject.
    whom: Party | None = None
    is_only_for_itself: bool = False
    # The moment that it changes, if it must come before one.
    interrupts: str = ""


@frozen
class Affliction:
    """Conditions that are imposed. Only a duration shows that an unknown word is one."""

    names: tuple[str, ...]


NOTHING = Act()
ACTS: Phrases[Act | Affliction] = Phrases()

_WHOM = rf"(?P<whom>{PARTY})"
_DAMAGE = rf"(?P<amount>{AMOUNT}) (?:(?P<type>{TYPE}) )?damage"
_FAR = rf"(?:up to )?(?P<far>{SQUARES}|(?:half )?{ITS} speed)"
_AFTERWARDS = (
    r"(?: before or after (?:using this ability|making this strike|you make the strike)"
    r"(?:, or between each strike)?"
    r"| after the triggering effect resolves)?"
)
_RESOLVED = r"(?: after the (?:ability|strike|triggering \w+) (?:resolves|is resolved))?"
_WAYS = {"pushed": "push", "pulled": "pull", "slid": "slide", "pushes": "push"}
_SAVE_ENDS_EFFECT = r"one effect on (?:them|him|her|you) that can be ended by a saving throw"


def _whom(found: Match, context: Context) -> Party | None:
    return party_of(found["whom"], context) if part(found, "whom") else None


def _grant(what: str) -> Act:
    """Return the act that puts something on offer for the subject, such as a shift."""
    return Act(f"grant {WHO} {what}")


# Harm and healing.


@ACTS.add(rf"(?:takes? )?{_DAMAGE}", rf"deals? {_DAMAGE} to {_WHOM}")
def _damage(found: Match, context: Context) -> Act:
    amount = found["amount"].replace(" ", "")
    typed = f"{amount} {found['type']}" if found["type"] else amount
    whom = _whom(found, context)
    result = f"{typed} damage" if amount.isdecimal() and not whom else ""
    command = f"damage {WHOM if whom else WHO} {typed}"
    return Act(command, result, whom, is_only_for_itself=bool(whom))


@ACTS.add(rf"(?P<how>[a-z ]{{1,40}}), dealing {_DAMAGE} to {_WHOM}")
def _bursts(found: Match, context: Context) -> Act:
    if not is_flavor(found["how"]):
        raise NotUnderstood
    words = ["damage", WHOM, found["amount"].replace(" ", ""), part(found, "type")]
    return Act(" ".join(words).strip(), whom=_whom(found, context), is_only_for_itself=True)


@ACTS.add(rf"regains? (?P<amount>{AMOUNT}) stamina")
def _regains(found: Match, context: Context) -> Act:
    return Act(f"heal {WHO} {found['amount'].replace(' ', '')}")


@ACTS.add(r"regains? stamina equal to (?P<half>half )?the damage dealt")
def _drains(found: Match, context: Context) -> Act:
    return Act(f"drain {WHO} half" if found["half"] else f"drain {WHO}")


@ACTS.add(rf"gains? (?P<amount>{AMOUNT}) temporary stamina")
def _gains_temporary(found: Match, context: Context) -> Act:
    return Act(f"temporary {WHO} {found['amount'].replace(' ', '')}")


@ACTS.add(rf"(?P<way>gain|lose)s? (?P<amount>{AMOUNT}) (?P<pool>surges?|recover(?:y|ies))")
def _gains_or_loses(found: Match, context: Context) -> Act:
    pool = "surges" if found["pool"].startswith("surge") else "recoveries"
    if "+" in found["amount"]:
        raise NotUnderstood
    sign = "-" if found["way"] == "lose" else ""
    return Act(f"gain {WHO} {pool} {sign}{found['amount']}")


ACTS.fix(r"loses? all (?:their|your) surges", Act(f"set {WHO} surges=0"))
ACTS.fix(r"spends? a recovery", _grant("recovery"))
ACTS.fix(r"dies", Act(f"slay {WHO}"))
ACTS.fix(rf"{IS} reduced to 0 stamina", Act(f"fell {WHO}"))


@ACTS.add(rf"{GESTURE}(?=$|,| and )")
def _gestures(found: Match, context: Context) -> Act:
    if not is_flavor(found[0].removeprefix("takes up")):
        raise NotUnderstood
    return NOTHING


@ACTS.add(r"instead (?:has|have) (?P<amount>\d{1,3}) stamina")
def _survives(found: Match, context: Context) -> Act:
    command = "survive"
    if found["amount"] != "1":
        command += f"; set {WHO} stamina={found['amount']}"
    return Act(command, interrupts="would fall")


ACTS.fix(
    r"(?:halves?|takes? half) (?:the|any) (?:triggering )?damage"
    r"(?: from (?:it|the (?:triggering )?strike))?",
    Act("halve", interrupts="would take damage"),
)
ACTS.fix(
    r"(?:becomes?|is) the (?:new )?target of the (?:triggering )?(?:strike|ability)(?: instead)?"
    r"|becomes? the triggering ability's target instead",
    Act(f"redirect {WHO}", interrupts="targeted"),
)


# Conditions.

_NAME = (
    rf"(?:knocked prone|frightened of @|{CONDITION}|blood soaked|[a-z]+ed|wet|burning|invisible)"
)
_NAMES = rf"(?P<names>{_NAME}(?:{AND}{_NAME}){{0,3}})(?: by @)?"


@ACTS.add(
    rf"(?:{IS} (?:also |automatically |then )?|(?:falls?|turns?|becomes?) )?{_NAMES}",
    rf"(?:{IS} (?:also |automatically |then )?)?(?P<names>{_NAME})",
    rf"{IS} (?P<names>[a-z]+)(?= \((?:save ends|eot)\))",
)
def _afflicted(found: Match, context: Context) -> Affliction:
    listed = found["names"].replace("knocked ", "").replace(" of @", "")
    return Affliction(tuple(re.split(AND, listed)))


ACTS.fix(rf"ends? {_SAVE_ENDS_EFFECT}", _grant("end"))
ACTS.fix(r"ends? one condition (?:on themself|affecting them)", _grant("clear"))
ACTS.fix(
    rf"chooses? {_SAVE_ENDS_EFFECT}\. that effect instead ends at the end of {ITS} turn",
    _grant("shorten"),
)
# The reader of the trait fills in the condition that set it off.
THAT_CONDITION = "{condition}"
ACTS.fix(r"ends? that condition", Act(f"clear {WHO} {THAT_CONDITION}"))


# Movement.


@ACTS.add(
    rf"{IS} (?:also )?(?P<up>vertical(?:ly)? )?(?P<way>pushed|pulled|slid) (?:up to )?"
    rf"(?P<far>{SQUARES})(?P<toward> toward @)?",
    r"(?P<up>vertical )?(?P<way>push|pull|slide) (?P<far>\d{1,2})",
    rf"(?P<up>vertical(?:ly)? )?(?P<way>pushes|push|pull|slide)s? {_WHOM} "
    rf"(?:up to )?(?P<far>{SQUARES})",
)
def _forced(found: Match, context: Context) -> Act:
    way = _WAYS.get(found["way"], found["way"])
    if part(found, "toward") and way != "pull":
        raise NotUnderstood
    result = f"{'vertical ' if found['up'] else ''}{way} {number_in(found['far'])}"
    whom = _whom(found, context)
    return Act(result=result, whom=whom, is_only_for_itself=bool(whom))


@ACTS.add(rf"(?P<way>shift|move|teleport|jump|fly|flie)s? {_FAR}{_AFTERWARDS}")
def _moves(found: Match, context: Context) -> Act:
    way = found["way"].replace("flie", "fly")
    far = found["far"]
    if far.startswith("half"):
        return _grant(f"{way} half")
    if far.endswith("speed"):
        return _grant(f"{way} speed")
    return _grant(f"{way} {number_in(far)}")


ACTS.fix(r"attempts? to hide(?: as a free maneuver)?", _grant("hide"))
ACTS.fix(r"attempts? to hide even (?:if|while) observed", _grant("hide observed"))


# Strikes and actions.


@ACTS.add(
    r"(?:makes? a (?P<free>free strike)|uses? (?:a|their|his|her) signature ability)"
    rf"(?: against (?:(?:a creature|one enemy) of @'s choice|{_WHOM}))?{_RESOLVED}"
)
def _attacks(found: Match, context: Context) -> Act:
    kind = "strike" if found["free"] else "signature"
    whom = _whom(found, context)
    if whom:
        return Act(f"grant {WHO} {kind} on={WHOM}", whom=whom)
    return _grant(kind)


@ACTS.add(r"makes? a (?P<way>melee|ranged) free strike")
def _strikes_in_one_way(found: Match, context: Context) -> Act:
    return _grant(f"strike {found['way']}")


@ACTS.add(r"makes? a (?P<melee>melee )?free strike before dying")
def _strikes_before_dying(found: Match, context: Context) -> Act:
    reach = 1 if found["melee"] else context.creature.reach
    return Act(f"strike one:enemies:{reach}", is_only_for_itself=True, interrupts="would fall")


@ACTS.add(rf"uses? (?P<name>[a-z' !<>-]{{1,40}}?) against {_WHOM}{_RESOLVED}")
def _uses_an_ability(found: Match, context: Context) -> Act:
    for ability in context.creature.sheet.abilities:
        if context.creature.plain(ability.name) == found["name"] and ability != context.ability:
            command = f"use {quote(ability.name)} {WHOM}"
            return Act(command, whom=_whom(found, context), is_only_for_itself=True)
    raise NotUnderstood


ACTS.fix(rf"(?:takes?|uses?) (?:a|an additional) main action(?: on {ITS} turn)?", _grant("main"))
ACTS.fix(rf"(?:takes?|uses?) (?:a|an additional) maneuver(?: on {ITS} turn)?", _grant("maneuver"))


# Summons.

_SUMMONED = rf"(?P<count>{COUNT}) (?P<name>[a-z <>]{{1,40}}?)"
_NEARBY = (
    r"(?: in(?:to)? (?:an )?unoccupied spaces?)?"
    r"(?: within distance| anywhere in the area| adjacent to @)"
)
SUMMONS = rf"{_SUMMONED} appears?{_NEARBY}"


def summoning(found: Match, context: Context) -> Act:
    """Return the act that brings in the one stat block of the library that the words name."""
    count = count_of(found["count"])
    wanted = re.sub("[<>]", "", found["name"])
    singular = wanted.removesuffix("s") if count > 1 else wanted
    names = context.creature.library_names()
    exact = [name for name in names if name.casefold() == singular]
    partial = [name for name in names if f" {singular} " in f" {name.casefold()} "]
    candidates = exact or partial
    if len(candidates) != 1:
        raise NotUnderstood
    return Act(f"add {quote(candidates[0])} x{count}", is_only_for_itself=True)


ACTS.add(rf"summons? {_SUMMONED}{_NEARBY}")(summoning)
