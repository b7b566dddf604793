"""What holds for a while: edges, extra damage, immunities, and what a creature cannot do."""

import re
from collections.abc import Mapping
from typing import Literal

from attrs import Factory, evolve

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import OR, Match, NotUnderstood, count_of, part
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.parties import PARTY, STATES, Party, party_of, states_of
from fracas.rules.steel.prose.phrases import Phrases
from fracas.rules.steel.prose.words import (
    AMOUNT,
    CONDITION,
    HAS,
    ITS,
    MANNER,
    TYPE,
    manner_tests,
    number_in,
)


@frozen
class Change:
    """Changes to the subject's numbers, by the fields of a modifier. `noun` names its marker."""

    noun: str
    numbers: Mapping[str, int] = Factory(dict)
    tests: tuple[str, ...] = ()
    # The other party, where it holds only against some.
    against: Party | None = None
    # Whether it is for this use of the ability alone, or for the subject's next.
    scope: Literal["", "this", "next"] = ""


@frozen
class ExtraDamage:
    """More damage for the ability's target."""

    amount: str
    type: str = ""


@frozen
class Immunity:
    """Conditions that the subject cannot have."""

    names: tuple[str, ...]


@frozen
class Requirement:
    """The state in which an ability's target must be."""

    state: str


@frozen
class Lapse:
    """The subject loses what the trait's earlier sentences gave it."""


CHANGES: Phrases[Change | ExtraDamage | Immunity | Lapse | Requirement] = Phrases()

EDGE = r"(?P<edge>(?:(?:gains?|has|have|takes?) )?(?:an edge|a bane|a double (?:edge|bane)))"
_ON = (
    rf"(?: (?:on|with) (?:(?P<next>{ITS} next (?:strike|power roll|ability))"
    rf"|(?P<this>this ability|the strike)|(?P<how>{MANNER})))?"
)
_AGAINST = rf"(?: (?:made |used )?(?:against|to) (?P<against>{PARTY}))?"
_EXTRA = rf"an (?:extra|additional) (?P<amount>{AMOUNT}) (?:(?P<type>{TYPE}) )?damage"


def edges_in(text: str) -> int:
    """Return the edges that words matching EDGE give. A bane is −1."""
    size = 2 if "double" in text else 1
    return size if "edge" in text else -size


def edge_against(edges: int, tests: tuple[str, ...]) -> Change:
    """Return the change that gives others so many edges against the subject."""
    return Change("opening" if edges > 0 else "guard", {"edge_against": edges}, tests)


def edge_noun(edges: int) -> str:
    """Return what a marker with so many edges is called."""
    return "edge" if edges > 0 else "bane"


def _narrowed(change: Change, found: Match, context: Context) -> Change:
    """Return the change for only those rolls, and against only those, that the words name."""
    if part(found, "next"):
        change = evolve(change, scope="next", tests=manner_tests(found["next"]))
    elif part(found, "this"):
        change = evolve(change, scope="this")
    elif part(found, "how"):
        change = evolve(change, tests=manner_tests(found["how"]))
    if part(found, "against"):
        change = evolve(change, against=party_of(found["against"], context))
    return change


@CHANGES.add(rf"{EDGE}{_ON}{_AGAINST}")
def _edge(found: Match, context: Context) -> Change:
    edges = edges_in(found["edge"])
    return _narrowed(Change(edge_noun(edges), {"edge": edges}), found, context)


@CHANGES.add(rf"{EDGE} on the escape grab maneuver")
def _edge_on_escaping(found: Match, context: Context) -> Change:
    return Change("grip", {"escape": edges_in(found["edge"])})


@CHANGES.add(
    rf"deals? an (?:extra|additional) (?P<amount>\d{{1,3}}) damage{_ON}{_AGAINST}",
    rf"(?:gains?|{HAS}) a \+(?P<amount>\d{{1,2}}) damage bonus to (?P<how>{MANNER})",
)
def _deals_more(found: Match, context: Context) -> Change:
    return _narrowed(Change("damage", {"damage": int(found["amount"])}), found, context)


@CHANGES.add(rf"(?:also )?takes? {_EXTRA}")
def _takes_more(found: Match, context: Context) -> ExtraDamage:
    return ExtraDamage(found["amount"].replace(" ", ""), part(found, "type"))


@CHANGES.add(
    rf"(?:(?:gains?|takes?|{HAS}) )?a (?P<amount>[+-]\d{{1,2}}) (?:bonus|penalty) to "
    r"(?P<what>speed|stability|saving throws|power rolls)"
)
def _bonus(found: Match, context: Context) -> Change:
    field = {"saving throws": "saves", "power rolls": "rolls"}.get(found["what"], found["what"])
    return Change(field, {field: int(found["amount"])})


@CHANGES.add(
    rf"(?:(?:gains?|{HAS}) )?(?P<type>{TYPE}|damage) "
    r"(?P<kind>immunity|weakness) (?P<amount>\d{1,2})"
)
def _defence(found: Match, context: Context) -> Change:
    return Change(found["kind"], {f"{found['type']}_{found['kind']}": int(found["amount"])})


_SUFFERED = rf"(?:made |knocked )?{CONDITION}"


@CHANGES.add(rf"can't be (?P<names>{_SUFFERED}(?:{OR}{_SUFFERED}){{0,8}})")
def _immune(found: Match, context: Context) -> Immunity:
    return Immunity(tuple(re.findall(CONDITION, found["names"])))


def _switch(pattern: str, noun: str, *fields: str) -> None:
    """Add a phrase that switches one of the game's rules on or off for the subject."""
    CHANGES.fix(pattern, Change(noun, dict.fromkeys(fields, 1)))


_switch(r"can't stand(?: up)?", "cannot stand", "cannot_stand")
_switch(r"can't shift", "cannot shift", "cannot_shift")
_switch(r"can't hide", "cannot hide", "cannot_hide")
_switch(r"can't regain stamina", "cannot heal", "cannot_heal")
_switch(r"can't use triggered actions", "cannot react", "cannot_react")
_switch(r"can't be flanked", "unflankable", "unflankable")
_switch(rf"{HAS} speed 0", "immobile", "immobile")
_switch(rf"{HAS} concealment(?: from all creatures)?", "concealment", "concealed")
_switch(rf"{HAS} cover", "cover", "covered")
_switch(r"do(?:es)?n't provoke oppor?tunity attacks(?: by moving)?", "evasion", "unprovoking")
_switch(r"ignores? difficult terrain", "stride", "ignores_difficult")
_SEES_PAST_BOTH = Change("sight", {"ignores_cover": 1, "ignores_concealment": 1})
CHANGES.fix(r"ignores? (?:cover and concealment|concealment and cover)", _SEES_PAST_BOTH)
CHANGES.fix(
    r"doesn't take a bane on strikes against creatures with concealment or cover",
    evolve(_SEES_PAST_BOTH, tests=("strike",)),
)
_switch(
    r"ignores? concealment|doesn't take a bane on strikes against creatures with concealment",
    "sight",
    "ignores_concealment",
)


@CHANGES.add(
    rf"must be (?:(?P<hurt>at less than full stamina)|(?P<states>{STATES})(?P<by> by @)?)$"
)
def _must_be(found: Match, context: Context) -> Requirement:
    if found["hurt"]:
        return Requirement("hurt")
    state = states_of(found["states"], context)
    if found["by"] and "|" in state:
        raise NotUnderstood
    return Requirement(f"{state} by self" if found["by"] else state)


CHANGES.fix(r"loses? this (?:immunity|trait)", Lapse())


# What can be said of an ability itself: "this ability gains an edge".
OF_THE_ABILITY: Phrases[Change | ExtraDamage] = Phrases()


@OF_THE_ABILITY.add(rf"{EDGE}{_AGAINST}")
def _ability_has_an_edge(found: Match, context: Context) -> Change:
    edges = edges_in(found["edge"])
    return _narrowed(Change(edge_noun(edges), {"edge": edges}, scope="this"), found, context)


@OF_THE_ABILITY.add(rf"deals {_EXTRA}")
def _ability_deals_more(found: Match, context: Context) -> ExtraDamage:
    return ExtraDamage(found["amount"].replace(" ", ""), part(found, "type"))


@OF_THE_ABILITY.add(
    r"(?:targets|can target|can strike|chooses) (?P<count>one|two|three) additional "
    r"(?:targets?|creatures? or objects?|creatures?)(?P<each> for each (?:\d )?malice spent)?"
)
def _more_targets(found: Match, context: Context) -> Change:
    field = "targets_per_extra" if found["each"] else "more_targets"
    return Change("targets", {field: count_of(found["count"])}, scope="this")


OF_THE_ABILITY.fix(
    r"ignores cover and concealment",
    Change("sight", {"ignores_cover": 1, "ignores_concealment": 1}, scope="this"),
)


OF_THE_ABILITY.fix(
    r"ignores concealment", Change("sight", {"ignores_concealment": 1}, scope="this")
)


def more_potent(text: str) -> Change:
    """Return the change that raises this ability's potency by the number in the text."""
    amount = number_in(text)
    if amount <= 0:
        raise NotUnderstood
    return Change("potency", {"potency": amount}, scope="this")
