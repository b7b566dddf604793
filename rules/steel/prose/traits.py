"""Reading a trait: each sentence either names its moment, or holds all the time."""

import re

from attrs import evolve

from fracas.rules.core.basics.prose import NotUnderstood
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.state.features import StandingModifier, Trigger
from fracas.rules.steel.prose import moments
from fracas.rules.steel.prose.acts import THAT_CONDITION, Act
from fracas.rules.steel.prose.changes import Change, Immunity
from fracas.rules.steel.prose.clauses import Clause, clauses_of
from fracas.rules.steel.prose.commands import (
    Cast,
    commands_for,
    marker_name,
    provided,
    tests_of_the_other_party,
)
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.moments import When, Whens
from fracas.rules.steel.prose.parties import ITSELF, Party, split_tests
from fracas.rules.steel.prose.readings import Reading
from fracas.rules.steel.prose.words import GESTURE, ITS, TYPE, TYPES, any_of, is_flavor, number_in

_AURA = re.compile(
    r"(?:@'s [a-z]+ create|@ (?:emits|is (?:always |constantly )?surrounded by)) "
    r"an? (?P<size>\d) aura of (?P<flavor>[a-z ]+?)(?: around them)?"
)
_SURROUNDED = re.compile(r"@ is surrounded by an? [a-z]+")
_HALVED = re.compile(r"damage dealt to (?P<who>.+) is halved")
_TIME_LAST = re.compile(
    r"(?P<rest>.+) (?P<time>at the (?:start|end) of "
    r"(?:(?:each of )?(?:their|his|her) turns?|each round))"
    rf"(?: unless (?:they|he|she) took (?P<halted_by>{TYPES}) "
    rf"since the start of {ITS} previous turn)?"
)
_MOMENT_LAST = re.compile(r"(?P<rest>(?:@|the director) [^,]+) (?P<moment>whenever [^,]+)")
# "While it has a tail, … it can lose its tail to…" happens once.
_USED_UP = re.compile(
    r"while @ has an? (?P<thing>[a-z]+), (?P<before>.+) lose their (?P=thing) to (?P<after>.+)"
)
# Where a blow must be caught, for a command that changes it.
_CAUGHT_AT = {
    ("would take damage", "takes damage"): "would take damage",
    ("would take damage", "targeted"): "would take damage",
    ("would fall", "falls"): "would fall",
    ("targeted", "targeted"): "targeted",
    ("targeted", "takes damage"): "would take damage",
}


class TraitReader:
    """Reads the sentences of one trait in their order, since each may lean on the one before."""

    def __init__(self, context: Context, antecedent: Party | None = None) -> None:
        self._context = context
        # A moment that the last sentence named and only described: "it sprays burning blood".
        self._pending: Whens = ()
        # Whom "they" means as a sentence starts. After one that has a moment, that is unclear.
        self._antecedent = antecedent

    def read(self, text: str) -> Reading:
        """Return what a plain sentence means, or raise NotUnderstood."""
        pending = self._pending
        antecedent = self._antecedent
        self._pending = ()
        self._antecedent = None
        text = text.removeprefix("additionally, ")
        aura = _AURA.fullmatch(text)
        if aura:
            self._context.area = number_in(aura["size"])
            if is_flavor(aura["flavor"]):
                return Reading()
        if _SURROUNDED.fullmatch(text):
            return Reading()
        halved = _HALVED.fullmatch(text)
        if halved:
            text = f"whenever {halved['who']} takes damage, the damage is halved"
        if pending:
            return triggered(pending, text, self._context)
        reading = self._with_a_moment(text)
        if reading:
            return reading
        clauses = clauses_of(text, self._context, antecedent)
        if clauses and clauses[-1].subject == ITSELF:
            self._antecedent = ITSELF
        return standing(clauses, self._context)

    @property
    def waits_for_more(self) -> bool:
        """Whether the last sentence only named a moment, and means nothing without the next."""
        return bool(self._pending)

    def _with_a_moment(self, text: str) -> Reading | None:
        moment_last = _MOMENT_LAST.fullmatch(text)
        if moment_last:
            text = f"{moment_last['moment']}, {moment_last['rest']}"
        used_up = _USED_UP.fullmatch(text)
        if used_up:
            text = f"{used_up['before']} {used_up['after']}"
        for whens, rest in moments.openings(text, self._context):
            if not rest.startswith(", "):
                continue
            if used_up:
                whens = tuple(_once_a_fight(when) for when in whens)
            rest = rest.removeprefix(", ")
            if re.fullmatch(f"they {GESTURE}", rest) and is_flavor(rest):
                self._pending = whens
                return Reading()
            try:
                return triggered(whens, rest, self._context)
            except NotUnderstood:
                continue
        return self._with_its_time_last(text)

    def _with_its_time_last(self, text: str) -> Reading | None:
        found = _TIME_LAST.fullmatch(text)
        if found is None or not text.startswith(("@ ", "they ")):
            return None
        whens, _ = next(moments.TIMES.starting(found["time"], self._context))
        reading = triggered(whens, found["rest"], self._context)
        if found["halted_by"]:
            return self._halted_by(any_of(TYPE, found["halted_by"]), reading)
        return reading

    def _halted_by(self, types: str, reading: Reading) -> Reading:
        """Return the reading, with a marker that skips it once after damage of those types."""
        name = self._context.ability.name
        marker = marker_name(self._context, "halted")
        is_halted = f"self:{marker}"
        rules = [evolve(each, unless=(*each.unless, is_halted)) for each in reading.rules]
        halt = f"cond self {quote(marker)}"
        resume = f"clear self {quote(marker)}"
        rules.append(Trigger(name=name, on="takes damage", if_=(types,), do=(halt,)))
        rules.append(Trigger(name=name, on=rules[0].on, if_=(is_halted,), do=(resume,)))
        return Reading(rules)


def _once_a_fight(when: When) -> When:
    return evolve(when, trigger=evolve(when.trigger, limit="fight"))


def triggered(whens: Whens, text: str, context: Context) -> Reading:
    """Return the triggers that do what the words say, at each of the moments."""
    reading = Reading()
    for when in whens:
        antecedent = ITSELF if when.subject == "self" else Party("triggering")
        clauses = clauses_of(text, context, antecedent)
        when = in_time_for(when, clauses)
        cast = cast_at(when, when.target)
        for clause in clauses:
            if _is_for_that_turn(clause, when):
                clause = evolve(clause, until="eot")
            found = provided(clause, cast)
            commands = commands_for(clause, found.subject, cast, context)
            has_fallen = (when.trigger.on, when.trigger.who) == ("falls", "self")
            if has_fallen and any(command.startswith("grant self") for command in commands):
                raise NotUnderstood
            trigger = evolve(
                when.trigger,
                name=context.ability.name,
                if_=(*when.trigger.if_, *found.if_),
                unless=(*when.trigger.unless, *found.unless),
                do=tuple(_with_that_condition(command, when) for command in commands),
                optional=clause.is_optional,
            )
            reading.add_trigger(trigger)
    # Each trigger of one name spends the same limit, so the first would shut out the rest.
    if any(when.trigger.limit for when in whens) and len(reading.rules) > len(whens):
        raise NotUnderstood
    return reading


def _is_for_that_turn(clause: Clause, when: When) -> bool:
    """Return whether it is like "an enemy who starts their turn there can't shift"."""
    is_a_ban = isinstance(clause.deed, Change) and clause.deed.noun.startswith("cannot")
    return is_a_ban and not clause.until and when.trigger.on == "turn start"


def cast_at(when: When, target: str) -> Cast:
    """Return who is who at a moment. Only before its roll can an attacker be given a marker."""
    attacker = when.attacker if when.trigger.on == "targeted" else ""
    return Cast(target, when.triggering, attacker, when.enemy)


def in_time_for(when: When, clauses: list[Clause]) -> When:
    """Return when in a blow the clauses act: before it only if they change it."""
    needs = set()
    for clause in clauses:
        if isinstance(clause.deed, Act) and clause.deed.interrupts:
            needs.add(clause.deed.interrupts)
        elif isinstance(clause.deed, Change) and clause.deed.scope == "this":
            needs.add("targeted")
    if not needs:
        return when.on("hit") if when.trigger.on == "targeted" else when
    key = (needs.pop(), when.trigger.on)
    if needs or key not in _CAUGHT_AT:
        raise NotUnderstood
    return when.on(_CAUGHT_AT[key])


def _with_that_condition(command: str, when: When) -> str:
    if THAT_CONDITION not in command:
        return command
    if not when.trigger.on.startswith("gains "):
        raise NotUnderstood
    return command.replace(THAT_CONDITION, quote(when.trigger.on.removeprefix("gains ")))


def standing(clauses: list[Clause], context: Context) -> Reading:
    """Return the modifiers and the immunities of clauses that hold all the time."""
    reading = Reading()
    for clause in clauses:
        if clause.until or clause.may:
            raise NotUnderstood
        found = provided(clause, Cast())
        if isinstance(clause.deed, Immunity) and found.subject == ITSELF and not clause.provisos:
            reading.immune += clause.deed.names
        elif isinstance(clause.deed, Change) and not clause.deed.scope:
            blank = StandingModifier(name=context.ability.name, if_=found.if_, unless=found.unless)
            reading.modifiers += modifiers_for(found.subject, clause.deed, blank)
        else:
            raise NotUnderstood
    return reading


def modifiers_for(
    subject: Party, change: Change, blank: StandingModifier
) -> list[StandingModifier]:
    """Return the blank modifier, filled in with the change and with whom it reaches."""
    is_an_aura = subject.role == "some"
    if is_an_aura and (subject.count not in ("each", "a") or subject.around_the_target):
        raise NotUnderstood
    if not is_an_aura and subject.role != "self":
        raise NotUnderstood
    required, excluded = split_tests("them" if is_an_aura else "self", subject.states)
    within = subject.within
    against = change.against
    if against:
        if against.role == "some" and against.within is not None and not is_an_aura:
            within = against.within
        elif against.role not in ("some", "target") or against.within is not None:
            raise NotUnderstood
        must, must_not = tests_of_the_other_party(against, "cause" if is_an_aura else "them")
        required += must
        excluded += must_not
    modifier = evolve(
        blank,
        who=subject.relation if is_an_aura else "self",
        within=within,
        if_=(*blank.if_, *change.tests, *required),
        unless=(*blank.unless, *excluded),
        changes=change.numbers,
    )
    if subject.may_be_itself:
        return [modifier, *modifiers_for(ITSELF.that_is(subject.states), change, blank)]
    return [modifier]


def with_lapses(reading: Reading, context: Context) -> Reading:
    """Return a trait's reading, with its modifiers off while it bears the marker of a `Lapse`."""
    marker = marker_name(context, "lost")
    if not any(marker in command for trigger in reading.rules for command in trigger.do):
        return reading
    if not reading.modifiers:
        raise NotUnderstood
    lost = f"self:{marker}"
    modifiers = [evolve(each, unless=(*each.unless, lost)) for each in reading.modifiers]
    return evolve(reading, modifiers=modifiers)
