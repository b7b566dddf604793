"""What must be so for a clause to hold: "if the target has M < 2", "while it is winded"."""

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.prose import Match, NotUnderstood, part
from fracas.rules.steel.prose.context import Context
from fracas.rules.steel.prose.parties import (
    ITSELF,
    NOT,
    PARTY,
    STATES,
    Party,
    party_of,
    potency_of,
    states_of,
)
from fracas.rules.steel.prose.phrases import Phrases
from fracas.rules.steel.prose.words import HAS, IS, POTENCY


@frozen
class Proviso:
    """Either a party that must be in its `states`, or `words` that must hold of the ability."""

    party: Party | None = None
    words: tuple[str, ...] = ()


PROVISOS: Phrases[Proviso] = Phrases()

_THIS = r"(?:this ability|the ability|it)"

PROVISOS.fix(rf"if {_THIS} gains an edge or has a double edge", Proviso(words=("edge",)))
PROVISOS.fix(rf"if {_THIS} has a double edge", Proviso(words=("double edge",)))
PROVISOS.fix(
    rf"if (?:{_THIS} is )?used (?:as part of|with) (?:a charge|the charge main action)",
    Proviso(words=("charging",)),
)
PROVISOS.fix(r"for any tier outcome", Proviso())


@PROVISOS.add(r"on a (?P<tier>tier [123]) outcome")
def _on_a_tier(found: Match, context: Context) -> Proviso:
    return Proviso(words=(found["tier"],))


@PROVISOS.add(rf"if (?P<who>{PARTY}) {HAS} (?P<potency>{POTENCY})")
def _has_a_low_score(found: Match, context: Context) -> Proviso:
    return Proviso(_one(found, context).that_is((potency_of(found["potency"]),)))


@PROVISOS.add(rf"if (?P<who>{PARTY}) {HAS} an? (?P<trait>[a-z]+ [a-z]+)(?=,)")
def _has_a_trait(found: Match, context: Context) -> Proviso:
    # Only a trait that the creature shares shows that the words name one.
    if not any(each.name.casefold() == found["trait"] for each in context.creature.sheet.abilities):
        raise NotUnderstood
    return Proviso(_one(found, context).that_is((f"with {found['trait']}",)))


@PROVISOS.add(
    rf"(?:if|while) (?P<who>{PARTY}) (?:{IS}|(?P<no>isn't|aren't)) (?P<states>{STATES})"
    r"(?: when they use this ability)?",
    rf"while (?P<states>{STATES})",
)
def _is_in_a_state(found: Match, context: Context) -> Proviso:
    test = states_of(found["states"], context)
    if part(found, "no"):
        test = f"{NOT}{test}"
    # An ability's own tiers come first, and must not make its proviso true.
    return Proviso(_one(found, context).that_is((test,), already=True))


def _one(found: Match, context: Context) -> Party:
    if not part(found, "who"):
        return ITSELF
    party = party_of(found["who"], context)
    if party.role == "some":
        raise NotUnderstood
    return party
