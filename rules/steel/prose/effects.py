"""Reading what an ability does beyond plain results: Effect lines, extras and tier clauses."""

import re

from attrs import evolve

from fracas.rules.core.basics.prose import NotUnderstood
from fracas.rules.core.state.features import StandingModifier, Trigger
from fracas.rules.steel import results
from fracas.rules.steel.prose.acts import Act
from fracas.rules.steel.prose.changes import Change, ExtraDamage, Requirement
from fracas.rules.steel.prose.clauses import Clause, clauses_of
from fracas.rules.steel.prose.commands import (
    Cast,
    Provided,
    commands_for,
    printed_result,
    provided,
)
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.parties import ITSELF, TARGET, Party, potency_of, split_tests
from fracas.rules.steel.prose.provisos import Proviso
from fracas.rules.steel.prose.readings import Reading
from fracas.rules.steel.prose.riders import read_rider
from fracas.rules.steel.prose.traits import modifiers_for
from fracas.rules.steel.prose.words import POTENCY

_POTENCY_FIRST = re.compile(rf"(?P<potency>{POTENCY}) (?P<rest>.+)")
_ONLY_SOME = re.compile(r"each [a-z]+ed ")
# These are known for each target, and not for the ability as a whole.
_OF_ONE_TARGET = ("edge", "double edge", "tier 1", "tier 2", "tier 3")


class EffectReader:
    """Reads the sentences of one passage. They apply while all the `tests` hold."""

    def __init__(self, context: Context, tests: tuple[str, ...]) -> None:
        self._context = context
        self._blank = Trigger(name=context.ability.name, if_=(context.using, *tests))
        is_for_itself = context.ability.target.casefold() == "self"
        self._cast = Cast(target="self" if is_for_itself else "them")
        if _ONLY_SOME.match(context.ability.target.casefold()):
            # An area catches the others too, so its words about "the target" are left to the GM.
            self._cast = Cast()
        self._antecedent: Party | None = None

    def read(self, text: str) -> Reading:
        """Return what a plain sentence means, or raise NotUnderstood."""
        antecedent = self._antecedent
        self._antecedent = None
        rider = read_rider(text, self._blank, self._context)
        if rider:
            return rider
        clauses = clauses_of(text, self._context, antecedent)
        reading = Reading()
        for clause in clauses:
            reading.add(self._clause(clause))
        self._antecedent = clauses[-1].subject.plain if clauses else ITSELF
        return reading

    def read_tier_clause(self, text: str) -> tuple[str, Reading]:
        """Return what of a tier's clause is a plain result, in the usual words, and the rest."""
        potency = _POTENCY_FIRST.fullmatch(text)
        clauses = clauses_of(potency["rest"] if potency else text, self._context, TARGET)
        if not clauses:
            raise NotUnderstood
        plain_results = []
        reading = Reading()
        for clause in clauses:
            if potency:
                proviso = Proviso(TARGET.that_is((potency_of(potency["potency"]),)))
                clause = evolve(clause, provisos=(proviso, *clause.provisos))
            if isinstance(clause.deed, Change) and clause.deed.scope == "this":
                raise NotUnderstood  # The roll is over by then.
            found = provided(clause, self._cast)
            is_plain = found.subject.plain == TARGET and not (found.if_ or clause.is_optional)
            result = printed_result(clause, found.subject) if is_plain else ""
            if result:
                plain_results.append(result)
            else:
                reading.add(self._clause(clause))
        return "; ".join(plain_results), reading

    def _clause(self, clause: Clause) -> Reading:
        found = provided(clause, self._cast)
        if isinstance(clause.deed, Requirement) and found.subject == TARGET and not found.if_:
            return Reading(modifiers=[self._barring_all_but(clause.deed.state)])
        change = self._change_to_this_use(clause, found)
        if change:
            return Reading(modifiers=self._modifiers(change, found))
        if isinstance(clause.deed, Act) and clause.deed.interrupts:
            raise NotUnderstood
        self._require_states_unchanged(clause, found.subject)
        commands = commands_for(clause, found.subject, self._cast, self._context)
        trigger = evolve(
            self._blank,
            if_=(*self._blank.if_, *found.if_),
            unless=found.unless,
            do=tuple(commands),
            optional=clause.is_optional,
        )
        trigger = evolve(trigger, on="affects" if _is_for_each_target(trigger) else "uses")
        if self._is_once_for_the_user(trigger):
            trigger = evolve(trigger, if_=(*trigger.if_, "first target"))
        if found.subject.role == "target" and found.subject.count == "one":
            return Reading(_for_one_target(trigger))
        return Reading([trigger])

    def _is_once_for_the_user(self, trigger: Trigger) -> bool:
        """Return whether it goes by the one roll, and touches no target. (Heroes: Power roll.)

        A target's own test counts for that target, and each minion of a squad for itself.
        """
        passage = self._context.ability.tiered
        if passage is None or passage.roll is None or self._context.creature.sheet.is_minion:
            return False
        return trigger.on == "affects" and not _names_the_target(trigger)

    def _barring_all_but(self, state: str) -> StandingModifier:
        allowed, _ = split_tests("them", (state,))
        return StandingModifier(
            name=self._blank.name, if_=self._blank.if_, unless=tuple(allowed), changes={"barred": 1}
        )

    def _change_to_this_use(self, clause: Clause, found: Provided) -> Change | None:
        """Return the change that the clause makes to this use's own numbers, if it makes one."""
        deed = clause.deed
        if isinstance(deed, Change) and deed.noun == "targets":
            return deed
        if clause.until or not self._context.ability.tiered:
            return None
        if isinstance(deed, ExtraDamage) and found.subject.plain == TARGET:
            # Dice, or another type, are dealt apart from the tier's damage.
            if not deed.amount.isdecimal() or deed.type not in ("", self._damage_type()):
                return None
            return Change("damage", {"damage": int(deed.amount)}, against=found.subject)
        if not isinstance(deed, Change) or found.subject.role != "self":
            return None
        is_implied = not (deed.scope or deed.tests) and deed.numbers.keys() <= {"edge", "damage"}
        return deed if deed.scope == "this" or is_implied else None

    def _modifiers(self, change: Change, found: Provided) -> list[StandingModifier]:
        tests = (*self._blank.if_, *found.if_)
        blank = StandingModifier(name=self._blank.name, if_=tests, unless=found.unless)
        user = found.subject if found.subject.role == "self" else ITSELF
        return modifiers_for(user, change, blank)

    def _damage_type(self) -> str:
        """Return the one type of the damage that its first tier deals, or ""."""
        passage = self._context.ability.tiered
        for clause in results.read(passage.tiers[0]) if passage else ():
            if isinstance(clause, results.Damage) and len(clause.types) == 1:
                return clause.types[0]
        return ""

    def _require_states_unchanged(self, clause: Clause, subject: Party) -> None:
        """Refuse a test of how things stood before the tiers, if the tiers could change that."""
        passage = self._context.ability.tiered
        printed = " ".join(passage.tiers).casefold() if passage else ""
        for party in (subject, *(each.party for each in clause.provisos)):
            if party and party.already:
                names = "|".join(party.states).split("|")
                if any(name in printed for name in names) or "winded" in names:
                    raise NotUnderstood


def _is_for_each_target(trigger: Trigger) -> bool:
    return _names_the_target(trigger) or any(test in _OF_ONE_TARGET for test in trigger.if_)


def _names_the_target(trigger: Trigger) -> bool:
    texts = (*trigger.do, *trigger.if_, *trigger.unless)
    return any(re.search(r"\bthem\b", text) for text in texts)


def _for_one_target(trigger: Trigger) -> list[Trigger]:
    """Return triggers that run on an only target, and are offered once if there are several."""
    alone = evolve(trigger, if_=(*trigger.if_, "only target"))
    chosen = evolve(trigger, unless=(*trigger.unless, "only target"), optional=True, limit="turn")
    return [alone, chosen]
