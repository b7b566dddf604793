"""When something happens: "at the start of each of their turns", "an ally deals damage to @"."""

import re
from collections.abc import Iterator

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import Match, NotUnderstood, part
from fracas.rules.core.state.features import Trigger
from fracas.rules.steel.prose.context import Context, distance_of
from fracas.rules.steel.prose.parties import (
    ITSELF,
    PARTY,
    PLACE,
    PRONOUN,
    STATES,
    Party,
    party_of,
    placed,
    potency_of,
    split_tests,
    states_of,
)
from fracas.rules.steel.prose.phrases import Phrases
from fracas.rules.steel.prose.words import (
    IS,
    ITS,
    MANNER,
    POTENCY,
    TYPE,
    TYPES,
    any_of,
    manner_tests,
)
from fracas.rules.steel.sheets import DAMAGE_TYPES


@frozen
class When:
    """A moment, as a trigger that does nothing yet, and the roles that its sentence names."""

    trigger: Trigger
    # Whom "they" means in the words that follow.
    subject: str = "self"
    # Whom "the triggering creature" and "the target" mean, if anyone.
    triggering: str = ""
    target: str = ""
    # Who deals the damage or makes the attack, if anyone.
    attacker: str = ""
    # Whom "the enemy" means, where the moment is an ally's.
    enemy: str = ""

    def on(self, moment: str) -> "When":
        """Return the same, at another moment of the same blow."""
        return evolve(self, trigger=evolve(self.trigger, on=moment))


# One sentence may name several moments: "enters the area or starts their turn there".
Whens = tuple[When, ...]
EVENTS: Phrases[Whens] = Phrases()
TIMES: Phrases[Whens] = Phrases()

_WHO = rf"(?P<who>{PARTY})"
_BY = rf"(?P<by>{PARTY})"
_HOW = rf"(?P<how>{MANNER})"
_WHERE = rf"(?: (?P<where>{PLACE}))?"
_OPENING = re.compile(
    r"(?:(?P<fight>the first time(?: in an encounter that)?)"
    r"|(?P<round>the first time each round that)"
    r"|(?P<turn>once per turn,? when)|when|whenever|if) "
    r"(?!each round|in an encounter)"
)
_ITSELF_OR_AN_ALLY = re.compile(rf"(?P<before>[^@]*)@ or (?P<ally>an ally {PLACE})(?P<after>[^@]*)")
_YOU_OR_ANOTHER = re.compile(
    rf"you,? or (?P<other>(?:an?|any|another) (?:creature|ally|hero)(?: {PLACE})?),? (?P<after>.*)"
)
_SELF_OR_ONE = re.compile(r"self or (?P<other>one (?:ally|creature))")
_RELATIVE = re.compile(r"(?P<party>(?:an?|any|each) [^,]{1,60}?) who (?P<rest>.*)")

TIMES.fix(rf"at the start of (?:each of )?{ITS} turns?", (When(Trigger(on="turn start")),))
TIMES.fix(rf"at the end of (?:each of )?{ITS} turns?", (When(Trigger(on="turn end")),))
TIMES.fix(r"at the start of (?:an|the) encounter", (When(Trigger(on="start")),))
TIMES.fix(r"at the start of each round", (When(Trigger(on="round start")),))
TIMES.fix(r"at the end of each round", (When(Trigger(on="round end")),))


def openings(text: str, context: Context) -> Iterator[tuple[Whens, str]]:
    """Yield each way in which a sentence opens with its moment, and the words after it."""
    yield from TIMES.starting(text, context)
    opening = _OPENING.match(text)
    if opening:
        for whens, rest in EVENTS.starting(text[opening.end() :], context):
            yield tuple(_limited(when, opening) for when in whens), rest
    relative = _RELATIVE.fullmatch(text)
    if relative:
        # "Any enemy who grabs it takes 2 damage" is "whenever an enemy grabs it, they take…".
        for whens, rest in EVENTS.starting(f"{relative['party']} {relative['rest']}", context):
            yield whens, f", they{rest}"


def events(text: str, context: Context) -> Whens:
    """Return the moments of a Trigger line, or raise NotUnderstood if any word is left over."""
    wordings = alternatives(text, context)
    if wordings:
        return events(*wordings[0]) + events(*wordings[1])
    either = _ITSELF_OR_AN_ALLY.fullmatch(text)
    if either:
        own = events(f"{either['before']}@{either['after']}", context)
        return own + events(f"{either['before']}{either['ally']}{either['after']}", context)
    for whens, rest in EVENTS.starting(text, context):
        if not rest:
            return whens
        if rest.startswith(", or "):
            return whens + events(rest.removeprefix(", or "), context)
    raise NotUnderstood


def alternatives(text: str, context: Context) -> list[tuple[str, Context]]:
    """Return a moment that is a hero's own or another's as those two, or else nothing."""
    either = _YOU_OR_ANOTHER.fullmatch(text)
    if either:
        return [(f"{who} {either['after']}", context) for who in ("you", either["other"])]
    targets = _SELF_OR_ONE.fullmatch(context.ability.target.casefold())
    if targets and "the target" in text:
        abilities = [evolve(context.ability, target=each) for each in ("self", targets["other"])]
        return [(text, evolve(context, ability=each)) for each in abilities]
    return []


def _limited(when: When, opening: Match) -> When:
    if opening["fight"]:
        return evolve(when, trigger=evolve(when.trigger, limit="fight"))
    if opening["round"]:
        return evolve(when, trigger=evolve(when.trigger, limit="round"))
    if opening["turn"]:
        return evolve(when, trigger=evolve(when.trigger, limit="turn"))
    return when


def _when(
    on: str,
    found: Match,
    context: Context,
    tests: tuple[str, ...] = (),
    unless: tuple[str, ...] = (),
) -> When:
    """Return the moment that happens to the match's `who`, and that its `by` causes."""
    who = _watched(found["who"], context)
    if part(found, "where"):
        who = placed(who, found["where"], context)
    if part(found, "potency"):
        who = who.that_is((potency_of(found["potency"]),))
    if who.around_the_target:
        raise NotUnderstood
    who_role = "self" if who == ITSELF else "them"
    by_role = "them" if who == ITSELF else "cause"
    required, excluded = split_tests(who_role, who.states)
    required += [*tests, *manner_tests(part(found, "how"))]
    within = who.within
    by = _watched(found["by"], context) if part(found, "by") else None
    if by:
        by_required, by_excluded = _tests_of_the_cause(by, by_role)
        required += by_required
        excluded += by_excluded
        if who == ITSELF:
            within = by.within
    trigger = Trigger(
        on=on,
        who="self" if who == ITSELF else who.relation,
        within=within,
        if_=tuple(required),
        unless=(*excluded, *unless),
    )
    subject = by_role if by and found.start("by") < found.start("who") else who_role
    return When(
        trigger,
        subject="self" if by == ITSELF and subject == by_role else subject,
        triggering=by_role if subject == "self" else subject,
        target=_role_of_the_target(found, who_role, by_role),
        attacker=by_role,
        enemy=by_role if by and by.relation == "enemy" else "",
    )


def _watched(text: str, context: Context) -> Party:
    """Return whose moment it is. "The target" is whomever the ability could target."""
    party = party_of(text, context)
    if party == PRONOUN:
        return ITSELF
    if party.role == "target":
        return possible_targets(context)
    if party.role == "triggering" or party.count in ("two", "three"):
        raise NotUnderstood
    return party


def possible_targets(context: Context) -> Party:
    """Return those whom the ability's own Target line allows."""
    printed = context.ability.target.casefold()
    if printed == "self":
        return ITSELF
    if not re.fullmatch(
        r"(one|each) (creature|enemy|ally)( (or|and) object)?( in the area)?", printed
    ):
        raise NotUnderstood
    within = distance_of(context.ability)
    if within is None or (printed.startswith("each") and context.area is None):
        raise NotUnderstood
    return evolve(party_of(printed.removesuffix(" in the area"), context), within=within)


def _tests_of_the_cause(by: Party, role: str) -> tuple[list[str], list[str]]:
    if by == ITSELF:
        return [f"{role}:self"], []
    required, excluded = split_tests(role, by.states)
    if by.relation != "other":
        required.append(f"{role}:{by.relation}")
    if by.within is not None and role == "cause":
        required.append(f"cause:within {by.within}")
    return required, excluded


def _role_of_the_target(found: Match, who_role: str, by_role: str) -> str:
    if found["who"] == "the target":
        return who_role
    if part(found, "by") == "the target":
        return by_role
    return ""


@EVENTS.add(
    rf"{_WHO} takes? (?:(?P<types>{TYPES}) ?)?(?:damage)?(?<=damage)(?: from {_HOW}| from {_BY})?",
    rf"{_BY} deals? (?P<rolled>rolled )?damage to {_WHO}(?: with {_HOW})?",
    rf"{_BY} damages? {_WHO}(?: with {_HOW})?",
)
def _takes_damage(found: Match, context: Context) -> Whens:
    tests = []
    if part(found, "types"):
        tests.append(any_of(TYPE, found["types"]))
    if part(found, "rolled"):
        tests.append("rolled")
    return (_when("takes damage", found, context, tuple(tests)),)


@EVENTS.add(
    rf"{_WHO} {IS} targeted by {_HOW}",
    rf"{_WHO} {IS} targeted by (?P<by>an enemy)'s (?P<how>ability)",
    rf"{_BY} targets? {_WHO} with {_HOW}",
    rf"{_BY} (?:makes?|uses?) {_HOW} against {_WHO}",
)
def _is_targeted(found: Match, context: Context) -> Whens:
    return (_when("targeted", found, context),)


@EVENTS.add(rf"{_BY} grabs {_WHO} or uses {_HOW} against (?:@|them|him|her)")
def _is_grabbed_or_struck(found: Match, context: Context) -> Whens:
    struck = _when("hit", found, context)
    # A melee ability that grabs counts once.
    others = [test for test in struck.trigger.if_ if test not in manner_tests(found["how"])]
    grabbing = evolve(struck.trigger, on="gains grabbed", if_=tuple(others), unless=("melee",))
    return struck, evolve(struck, trigger=grabbing)


@EVENTS.add(
    rf"{_WHO} (?:{IS} reduced to 0 stamina|dies){_WHERE}"
    rf"(?: by damage that isn't (?P<types>{TYPES})(?: and {ITS} body isn't destroyed)?)?"
)
def _falls(found: Match, context: Context) -> Whens:
    unless = (any_of(TYPE, found["types"]),) if found["types"] else ()
    return (_when("falls", found, context, unless=unless),)


@EVENTS.add(
    rf"{_WHO} (?:{IS} made|becomes?) winded(?P<or_falls> or reduced to 0 stamina)?"
    r"(?P<first> for the first time in the encounter)?"
)
def _becomes_winded(found: Match, context: Context) -> Whens:
    winded = _when("becomes winded", found, context)
    if found["first"]:
        winded = evolve(winded, trigger=evolve(winded.trigger, limit="fight"))
    if found["or_falls"]:
        return winded, winded.on("falls")
    return (winded,)


@EVENTS.add(rf"{_WHO} (?P<edge>start|end)s? {ITS} turn{_WHERE}(?: and has (?P<potency>{POTENCY}))?")
def _starts_or_ends_a_turn(found: Match, context: Context) -> Whens:
    return (_when(f"turn {found['edge']}", found, context),)


@EVENTS.add(
    rf"{_WHO} (?:enters the (?:area|aura)) for the first time in a round or starts their turn there"
)
def _enters_or_starts_in_the_area(found: Match, context: Context) -> Whens:
    if context.area is None:
        raise NotUnderstood
    when = _when("enters", found, context)
    entering = evolve(when, trigger=evolve(when.trigger, within=context.area))
    return entering, entering.on("turn start")


@EVENTS.add(
    rf"{_WHO} (?:comes|(?P<willingly>willingly )?moves|moves or is force moved) (?P<where>{PLACE})"
)
def _comes_near(found: Match, context: Context) -> Whens:
    return (_when("enters", found, context, unless=("forced",) if found["willingly"] else ()),)


@EVENTS.add(rf"{_WHO} (?:willingly )?moves or shifts away from @")
def _moves_away(found: Match, context: Context) -> Whens:
    return (_when("leaves", found, context, unless=("forced",)),)


@EVENTS.add(rf"{_WHO} (?:willingly )?moves?(?P<or_forced> or is forced? moved)?")
def _moves(found: Match, context: Context) -> Whens:
    return (_when("moves", found, context, unless=() if found["or_forced"] else ("forced",)),)


@EVENTS.add(rf"{_WHO} {IS} force moved{_WHERE}")
def _is_force_moved(found: Match, context: Context) -> Whens:
    return (_when("moves", found, context, ("forced",)),)


@EVENTS.add(rf"{_WHO} regains? stamina")
def _is_healed(found: Match, context: Context) -> Whens:
    return (_when("healed", found, context),)


@EVENTS.add(rf"{_WHO} fails? a saving throw")
def _fails_a_save(found: Match, context: Context) -> Whens:
    return (_when("fails a save", found, context),)


@EVENTS.add(rf"{_WHO} (?:uses?|makes?) (?:{_HOW}|an? (?P<usage>main|triggered) action)")
def _uses(found: Match, context: Context) -> Whens:
    tests = [found["usage"]] if found["usage"] else []
    if "power roll" in part(found, "how"):
        tests.append("rolled")
    return (_when("uses", found, context, tuple(tests)),)


@EVENTS.add(rf"{_WHO} obtains? a (?P<tier>tier [123]) outcome on (?:a|one) power roll")
def _obtains_a_tier(found: Match, context: Context) -> Whens:
    return (_when("affects", found, context, (found["tier"], "first target")),)


@EVENTS.add(rf"{_WHO} {IS} (?:knocked |made )?(?P<states>{STATES})")
def _gains_a_condition(found: Match, context: Context) -> Whens:
    names = states_of(found["states"], context).split("|")
    if "winded" in names or "flying" in names:
        raise NotUnderstood
    return tuple(_when(f"gains {name}", found, context) for name in names)


@EVENTS.add(rf"{_WHO} ends the (?P<name>[a-z]+) effect")
def _loses_a_condition(found: Match, context: Context) -> Whens:
    name = states_of(found["name"], context)
    when = _when(f"loses {name}", found, context)
    # By then they are no longer in that state.
    others = tuple(test for test in when.trigger.if_ if test != f"them:{name}")
    return (evolve(when, trigger=evolve(when.trigger, if_=others)),)


# The wordings that heroes' abilities and resources use.


@EVENTS.add(rf"{_WHO} takes? damage that isn't untyped(?: or (?P<types>{TYPES}))?")
def _takes_typed_damage(found: Match, context: Context) -> Whens:
    types = [each for each in DAMAGE_TYPES if each not in part(found, "types")]
    return (_when("takes damage", found, context, ("|".join(types),)),)


@EVENTS.add(
    rf"{_BY} (?:uses an ability to )?(?:deals? (?P<rolled>rolled )?damage to|damages?) "
    r"(?P<who>a creature) (?:you have )?(?P<mark>marked|judged)(?: by you)?",
    r"(?P<by>a creature) (?P<mark>marked|judged) by you deals damage to (?P<who>you)",
)
def _damage_with_a_mark(found: Match, context: Context) -> Whens:
    tests = [f"them:{found['mark']} by self"]
    if part(found, "rolled"):
        tests.append("rolled")
    return (_when("takes damage", found, context, tuple(tests)),)


@EVENTS.add(r"you deal damage incorporating 1 or more surges")
def _deals_damage_with_surges(found: Match, context: Context) -> Whens:
    return (When(Trigger(on="takes damage", who="other", if_=("cause:self", "surging"))),)


@EVENTS.add(rf"{_WHO} starts? {ITS} turn or takes? damage")
def _starts_a_turn_or_takes_damage(found: Match, context: Context) -> Whens:
    return _when("turn start", found, context), _when("takes damage", found, context)


@EVENTS.add(rf"{_WHO} becomes? winded or {IS} dying")
def _becomes_winded_or_dying(found: Match, context: Context) -> Whens:
    return _when("becomes winded", found, context), _when("becomes dying", found, context)


@EVENTS.add(
    rf"{_WHO} would be force moved", rf"{_BY} force moves? (?P<who>a creature(?: or object)?)"
)
def _forced_movement(found: Match, context: Context) -> Whens:
    return (_when("moves", found, context, ("forced",)),)


@EVENTS.add(rf"{_WHO} uses? a heroic ability")
def _uses_a_heroic_ability(found: Match, context: Context) -> Whens:
    return (_when("uses", found, context, ("costly",)),)


@EVENTS.add(r"the director uses an ability that costs malice")
def _malice_is_spent(found: Match, context: Context) -> Whens:
    return (When(Trigger(on="uses", who="enemy", if_=("costly",), unless=("them:hero",))),)


@EVENTS.add(rf"{_WHO} rolls? a natural 19 or 20")
def _rolls_a_critical(found: Match, context: Context) -> Whens:
    return (_when("uses", found, context, ("critical",)),)
