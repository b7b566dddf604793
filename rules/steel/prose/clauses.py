"""Parting a sentence into clauses: who does what, for how long, and provided what."""

import re
from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import Match, NotUnderstood, part
from fracas.rules.steel.prose import acts
from fracas.rules.steel.prose.acts import ACTS, Act, Affliction
from fracas.rules.steel.prose.changes import (
    CHANGES,
    EDGE,
    OF_THE_ABILITY,
    Change,
    ExtraDamage,
    Immunity,
    Lapse,
    Requirement,
    edge_against,
    edges_in,
    more_potent,
)
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.durations import DURATIONS, Until
from fracas.rules.steel.prose.parties import ITSELF, PARTY, PRONOUN, TARGET, Party, party_of
from fracas.rules.steel.prose.phrases import Phrases
from fracas.rules.steel.prose.provisos import PROVISOS, Proviso
from fracas.rules.steel.prose.words import ITS, MANNER, is_flavor, manner_tests

Deed = Act | Affliction | Change | ExtraDamage | Immunity | Lapse | Requirement


@frozen
class Clause:
    """One thing that a sentence says. `may` is whether it says "can".

    It `is_optional` if the GM must be asked. What is granted, such as a shift, asks by itself.
    """

    subject: Party
    deed: Deed
    may: bool = False
    is_optional: bool = False
    until: Until = ""
    provisos: tuple[Proviso, ...] = ()
    is_for_itself_too: bool = False


# These bound the work on one sentence, whatever it holds.
_MOST_CLAUSES = 6
_MOST_TRIES = 4

_LEAD_IN = re.compile(
    r"(?:additionally|then|from the start of the encounter"
    r"|at any point during the movement|after using this ability), "
)
_SUBJECT = re.compile(rf"(?P<itself_too>@ and )?(?P<who>{PARTY}) ")
_ADVERBS = re.compile(r"(?:(?:also|then|immediately|each|can(?= )) ){0,3}")
_JOINT = re.compile(r"(?:,? and then |,? then |,? and |, )")

# Clauses that do not begin with the creature that they are about.
_WHOLE: Phrases[Clause] = Phrases()
_THE_ABILITY = r"(?:(?:this|the) ability|the (?:triggering )?strike|it|@)"


def clauses_of(text: str, context: Context, antecedent: Party | None) -> list[Clause]:
    """Return all the clauses of some words, or raise NotUnderstood if any word is left over.

    `antecedent` is whom "they" means, and is the subject if the words begin with none.
    """
    lead_in = _LEAD_IN.match(text)
    if lead_in:
        text = text[lead_in.end() :]
    for until, rest in DURATIONS.starting(text, context):
        clauses = clauses_of(rest.removeprefix(", "), context, antecedent)
        return [evolve(each, until=each.until or until) for each in clauses]
    start = Clause(antecedent or PRONOUN, Lapse())
    found = _read_on(text, context, start, _MOST_CLAUSES)
    if found is None:
        raise NotUnderstood
    clauses = _sharing_durations([each for each in found if each.deed != acts.NOTHING])
    return clauses + [evolve(each, subject=ITSELF) for each in clauses if each.is_for_itself_too]


def _read_on(text: str, context: Context, previous: Clause, room: int) -> list[Clause] | None:
    """Return the clauses up to the end of the sentence. Each takes on from the previous one."""
    if not room:
        return None
    for clause, rest in islice(_clauses_starting(text, context, previous), _MOST_TRIES):
        clause, rest = _with_endings(clause, rest, context)
        if not rest:
            return [clause]
        joint = _JOINT.match(rest)
        following = joint and _read_on(rest[joint.end() :], context, clause, room - 1)
        if following:
            return [clause, *following]
    return None


def _clauses_starting(
    text: str, context: Context, previous: Clause
) -> Iterator[tuple[Clause, str]]:
    """Yield each clause with which the text could start, and the text after it."""
    for proviso, rest in PROVISOS.starting(text, context):
        proviso = _resolved(proviso, previous.subject)
        subject = proviso.party.plain if proviso.party else previous.subject
        provided = evolve(previous, subject=subject, provisos=(*previous.provisos, proviso))
        if len(provided.provisos) <= _MOST_CLAUSES:
            yield from _clauses_starting(rest.lstrip(", "), context, provided)
    for clause, rest in _WHOLE.starting(text, context):
        subject = previous.subject if clause.subject == PRONOUN else clause.subject
        yield evolve(clause, subject=subject, provisos=previous.provisos), rest
    named = _SUBJECT.match(text)
    if named:
        try:
            subject = party_of(named["who"], context)
        except NotUnderstood:
            return
        if subject == PRONOUN:
            subject = previous.subject
        start = Clause(subject, Lapse(), provisos=previous.provisos)
        start = evolve(start, is_for_itself_too=bool(named["itself_too"]))
        yield from _predicates(text[named.end() :], context, start)
    else:
        yield from _predicates(text, context, evolve(previous, until=""))


def _predicates(text: str, context: Context, clause: Clause) -> Iterator[tuple[Clause, str]]:
    """Yield the clause with each deed with which the text could start, the longest first."""
    adverbs = _ADVERBS.match(text)
    assert adverbs
    may = "can" in adverbs[0].split()
    text = text[adverbs.end() :]
    deeds: list[tuple[Deed, str]] = [
        *ACTS.starting(text, context),
        *CHANGES.starting(text, context),
    ]
    for deed, rest in sorted(deeds, key=lambda each: len(each[1])):
        # What is granted is on offer anyway.
        is_granted = isinstance(deed, Act) and deed.command.startswith("grant")
        is_optional = clause.is_optional or (may and not is_granted)
        yield evolve(clause, deed=deed, may=may, is_optional=is_optional), rest


def _with_endings(clause: Clause, rest: str, context: Context) -> tuple[Clause, str]:
    """Return the clause with the duration and the proviso that follow it, and what then is left."""
    for until, after in DURATIONS.starting(rest.removeprefix(" "), context):
        clause = evolve(clause, until=until)
        rest = after
    for proviso, after in PROVISOS.starting(rest.removeprefix(" "), context):
        if not after:
            provisos = (*clause.provisos, _resolved(proviso, clause.subject))
            return evolve(clause, provisos=provisos), ""
    return clause, rest


def _resolved(proviso: Proviso, antecedent: Party) -> Proviso:
    if proviso.party is None or proviso.party.role != "pronoun":
        return proviso
    party = antecedent.plain.that_is(proviso.party.states, already=proviso.party.already)
    return evolve(proviso, party=party)


def _sharing_durations(clauses: list[Clause]) -> list[Clause]:
    """Let a duration hold for the clauses just before it: "slowed and can't shift (EoT)"."""
    shared: list[Clause] = []
    for clause in reversed(clauses):
        if (
            shared
            and _can_share_a_duration(clause.deed)
            and not clause.until
            and shared[-1].subject == clause.subject
        ):
            clause = evolve(clause, until=shared[-1].until)
        shared.append(clause)
    return shared[::-1]


def _can_share_a_duration(deed: Deed) -> bool:
    if isinstance(deed, Affliction):
        # These end by standing up and by escaping.
        return not set(deed.names) <= {"prone", "grabbed"}
    return isinstance(deed, Change) and not deed.scope


@_WHOLE.add(
    rf"{_THE_ABILITY} (?P<rest>(?:gains|has|takes|deals|targets|can|chooses|ignores) [^,]*?)"
    r"(?=,| and (?!conc)| if |$)"
)
def _of_the_ability(found: Match, context: Context) -> Clause:
    for deed, rest in OF_THE_ABILITY.starting(found["rest"], context):
        is_about_targets = isinstance(deed, Change) and deed.noun == "targets"
        if not rest and (is_about_targets or not found[0].startswith("@")):
            return Clause(TARGET if isinstance(deed, ExtraDamage) else ITSELF, deed)
    raise NotUnderstood


@_WHOLE.add(r"(?:the|its) potency(?: of this ability)? increases by (?P<amount>\d)")
def _more_potent(found: Match, context: Context) -> Clause:
    return Clause(ITSELF, more_potent(found["amount"]))


@_WHOLE.add(
    rf"(?:(?P<next>the next (?:strike|ability))|(?P<how>{MANNER})) "
    rf"(?:(?:made |used )?against|targeting|that targets?) (?P<who>{PARTY}) {EDGE}"
)
def _edge_against(found: Match, context: Context) -> Clause:
    change = edge_against(edges_in(found["edge"]), manner_tests(found["next"] or found["how"]))
    if found["next"]:
        change = evolve(change, scope="next")
    return Clause(party_of(found["who"], context), change)


@_WHOLE.add(
    rf"(?:(?:@ and (?:each of )?their )?allies|each ally) {EDGE} on (?P<how>{MANNER}) "
    r"(?:made )?against (?P<who>the target|them|@)"
)
def _allies_have_an_edge(found: Match, context: Context) -> Clause:
    # The marker is on the target, whose enemies they are.
    tests = (*manner_tests(found["how"]), "them:enemy")
    return Clause(party_of(found["who"], context), edge_against(edges_in(found["edge"]), tests))


@_WHOLE.add(
    rf"(?P<how>{MANNER}) targeting (?P<who>{PARTY}) that would take a bane from cover or "
    r"concealment have a double bane instead"
)
def _doubled_cover(found: Match, context: Context) -> Clause:
    tests = (*manner_tests(found["how"]), "cover|concealment")
    return Clause(party_of(found["who"], context), edge_against(-1, tests))


@_WHOLE.add(rf"(?P<who>{PARTY}) can't be hidden from (?:@|them|him|her)")
def _sees_the_hidden(found: Match, context: Context) -> Clause:
    seen = party_of(found["who"], context)
    return Clause(ITSELF, Change("sight", {"sees_hidden": 1}, against=seen))


@_WHOLE.add(
    rf"{ITS} (?P<how>abilities|strikes) deal an extra (?P<amount>\d{{1,2}}) damage"
    rf"(?: to (?P<whom>{PARTY}))?"
)
def _its_abilities_deal_more(found: Match, context: Context) -> Clause:
    subject = ITSELF if found[0].startswith("@") else PRONOUN
    change = Change("damage", {"damage": int(found["amount"])}, manner_tests(found["how"]))
    if found["whom"]:
        change = evolve(change, against=party_of(found["whom"], context))
    return Clause(subject, change)


_WHOLE.fix(
    r"@ can attempt to hide even while observed$",
    Clause(ITSELF, Change("stealth", {"hides_observed": 1})),
)


@_WHOLE.add(r"the director (?:also )?gains (?P<amount>\d) malice")
def _malice(found: Match, context: Context) -> Clause:
    return Clause(ITSELF, Act(f"gain self malice {found['amount']}"))


@_WHOLE.add(acts.SUMMONS)
def _appear(found: Match, context: Context) -> Clause:
    return Clause(ITSELF, acts.summoning(found, context))


@_WHOLE.add(rf"{ITS} (?P<how>[a-z ]{{1,40}}(?=, dealing ))(?P<rest>, dealing [^,]*)")
def _part_of_it_bursts(found: Match, context: Context) -> Clause:
    if is_flavor(part(found, "how")):
        for deed, rest in ACTS.starting(found["how"] + found["rest"], context):
            if not rest:
                return Clause(ITSELF, deed)
    raise NotUnderstood


_WHOLE.fix(
    r"(?:the|any) damage(?: (?:from|dealt by) the (?:triggering )?(?:strike|ability))? is halved",
    Clause(ITSELF, Act("halve", interrupts="would take damage")),
)
_WHOLE.fix(r"the target's speed is 0", Clause(TARGET, Change("immobile", {"immobile": 1})))
