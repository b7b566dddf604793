"""Whom a sentence is about: "the target", "each adjacent enemy", "one ally within 5 squares"."""

import re
from typing import Literal

from attrs import evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import NotUnderstood
from fracas.rules.core.state.features import Relation
from fracas.rules.steel.prose.context import Context, distance_of
from fracas.rules.steel.prose.words import HAS, IS, POTENCY, SQUARES, number_in

NOT = "not-"


@frozen
class Party:
    """A creature, or several. The fields after `states` describe those whose role is `some`."""

    role: Literal["self", "target", "triggering", "pronoun", "some"]
    # What they must be: `prone|grabbed`, `m<2`, `not-minion`.
    states: tuple[str, ...] = ()
    # Whether the states are those from before the ability was used.
    already: bool = False
    relation: Relation = "other"
    count: str = "each"
    within: int | None = None
    around_the_target: bool = False
    may_be_itself: bool = False

    def that_is(self, states: tuple[str, ...], *, already: bool = False) -> "Party":
        """Return those of the party who are also in these states."""
        return evolve(self, states=(*self.states, *states), already=self.already or already)

    @property
    def plain(self) -> "Party":
        """The same party, whatever state it is in."""
        return evolve(self, states=(), already=False)


ITSELF = Party("self")
TARGET = Party("target")
PRONOUN = Party("pronoun")

_STATE = r"(?:prone|winded|flying|hidden|wet|bleeding|burning|[a-z]{2,}ed)"
STATES = rf"(?:already )?{_STATE}(?:(?:, {_STATE}){{0,4}},? or {_STATE})?"
_CENTRE = r"(?:@|them|him|her|you|(?:the|a|any|each) target)"
PLACE = (
    rf"(?:adjacent to {_CENTRE}|within distance"
    rf"|within {SQUARES}(?: of {_CENTRE})?|in the (?:area|aura)"
    r"|in the encounter|on the encounter map)"
)
_HURT = r"(?:who has less than full stamina|(?:who is )?not at full stamina)"
_WHO_IS = rf"(?:who (?:{HAS} {POTENCY}|{IS} {STATES})|affected by a condition|{_HURT})"
_ADJECTIVES = rf"(?:(?:adjacent|non-minion|size 1|{_STATE}) ){{0,2}}"
_NOUN = (
    r"(?:(?:creature|enemy)(?: (?:and|or) object)?|creatures|objects|enemies"
    r"|ally(?: of @)?|allies|hero"
    r"|<[a-z ]{1,30}>(?: ally)?|targets?)"
)
_COUNT = r"(?:each|any|all|another|an?|one|two|three)"
_NAMED = (
    r"(?:@|you|one <[a-z ]{1,30}> acting this turn|they|them|he|him|she|her"
    r"|the targets?|that target"
    r"|(?:the triggering|that|the) (?:creature(?: or object)?|enemy|ally))"
)
_SOME = rf"(?:{_COUNT} )?{_ADJECTIVES}{_NOUN}(?: {PLACE})?(?: {_WHO_IS})?"
PARTY = rf"(?:@ or one ally {PLACE}|{_NAMED}|{_SOME})"

_DESCRIBED = re.compile(
    rf"(?:(?P<count>{_COUNT}) )?(?P<adjectives>{_ADJECTIVES})(?P<noun>{_NOUN})"
    rf"(?: (?P<place>{PLACE}))?(?: (?P<who_is>{_WHO_IS}))?"
)
_COUNT_WORDS = {"a": "a", "an": "a", "another": "a", "one": "one", "two": "two", "three": "three"}


def party_of(text: str, context: Context) -> Party:
    """Return the meaning of words that match PARTY."""
    if text in ("@", "you") or text.endswith("acting this turn"):
        return ITSELF
    if text in ("they", "them", "he", "him", "she", "her"):
        return PRONOUN
    if text in ("the target", "the targets", "that target"):
        return TARGET
    if text.startswith(("the ", "that ")):
        noun = text.split()[-1]
        return Party("triggering", relation=_party_for_noun(noun, "each").relation)
    if text.startswith("@ or one ally"):
        return evolve(party_of(text.removeprefix("@ or "), context), may_be_itself=True)
    found = _DESCRIBED.fullmatch(text)
    if found is None:
        raise NotUnderstood
    party = _party_for_noun(found["noun"], _COUNT_WORDS.get(found["count"], "each"))
    for adjective in re.findall(r"size 1|\S+", found["adjectives"]):
        party = _with_adjective(party, adjective, context)
    if found["place"]:
        party = placed(party, found["place"], context)
    if found["who_is"]:
        party = _with_relative_clause(party, found["who_is"], context)
    return party


def _party_for_noun(noun: str, count: str) -> Party:
    if noun.startswith("target"):
        if count in ("two", "three"):
            raise NotUnderstood
        return evolve(TARGET, count="one") if count == "one" else TARGET
    if noun.startswith("<"):
        kin, _, ally = noun[1:].partition(">")
        if ally:
            return Party("some", (kin,), relation="ally", count=count)
        return Party("some", (kin,), count=count, may_be_itself=True)
    if noun.startswith("all") or noun == "hero":
        return Party("some", relation="ally", count=count)
    if noun == "objects":
        return Party("some", ("object",))
    if noun == "enemy and object":
        return Party("some", ("enemy|object",), count=count)
    if noun.startswith("enem"):
        return Party("some", relation="enemy", count=count)
    return Party("some", count=count)


def _with_adjective(party: Party, adjective: str, context: Context) -> Party:
    if adjective == "adjacent":
        return placed(party, "adjacent to @", context)
    if adjective == "size 1":
        return party.that_is((adjective,))
    if adjective == "non-minion":
        return party.that_is((f"{NOT}minion",))
    return party.that_is((states_of(adjective, context),))


def _with_relative_clause(party: Party, clause: str, context: Context) -> Party:
    if clause == "affected by a condition":
        return party.that_is(("afflicted",))
    if clause.endswith("full stamina"):
        return party.that_is(("hurt",), already=True)
    if "<" in clause:
        return party.that_is((potency_of(clause),))
    described = clause.split(" ", 2)[2]
    return party.that_is((states_of(described, context),), already="already" in clause)


def placed(party: Party, place: str, context: Context) -> Party:
    """Return those of the party who are in a place that matches PLACE."""
    if party.role != "some":
        raise NotUnderstood
    if "encounter" in place:
        return party
    within: int | None
    if place.startswith("adjacent"):
        within = 1
    elif place == "within distance":
        within = distance_of(context.ability)
    elif place.startswith("in the"):
        within = context.area
    else:
        within = number_in(place)
    if within is None:
        raise NotUnderstood
    return evolve(party, within=within, around_the_target=place.endswith("target"))


def states_of(text: str, context: Context) -> str:
    """Return one test for words that match STATES, such as `prone|grabbed`."""
    names = [word for word in re.findall(r"[a-z]+", text) if word not in ("already", "or")]
    if not all(context.creature.knows_state(name) for name in names):
        raise NotUnderstood
    return "|".join(names)


def potency_of(text: str) -> str:
    """Return the test for the potency in the text: `m<2`."""
    return str(re.findall(POTENCY, text)[0]).replace(" ", "")


def split_tests(role: str, states: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Return the `if` and the `unless` that say that a role is in these states."""
    required = []
    excluded = []
    for state in states:
        names = state.removeprefix(NOT).split("|")
        test = "|".join(f"{role}:{name}" for name in names)
        if state.startswith(NOT):
            excluded.append(test)
        else:
            required.append(test)
    return required, excluded
