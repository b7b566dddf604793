"""The moment of a trait or a reaction, read apart from its effect so that it can be a reminder."""

import re

from attrs import evolve

from fracas.content.importers.fifth.words import FEET, IT, ITS, KIND, cells
from fracas.rules.core.state.features import Trigger

_NEAR = re.compile(rf"within (\d{{1,3}}) {FEET}|(\d{{1,3}})-foot emanation")
_OWN_TURNS = rf"(?:each of )?{ITS} turns?"
# The first that is found in a text is its moment.
_MOMENTS = [
    (re.compile(pattern), trigger)
    for pattern, trigger in (
        (r"damage reduces @ to 0|@ (?:drops|is reduced) to 0", Trigger(on="falls")),
        (rf"\b(?:when|if) {IT} (?:dies|is destroyed)(?! outside| in )", Trigger(on="falls")),
        (r"enemy that starts its turn", Trigger(on="turn start", who="enemy")),
        (rf"@ starts {ITS} turn|at the start of {_OWN_TURNS}", Trigger(on="turn start")),
        (r"(?<!it )starts its turn", Trigger(on="turn start", who="other")),
        (rf"@ ends (?:any|{ITS}) turn|at the end of {_OWN_TURNS}", Trigger(on="turn end")),
        (r"creature (?:that )?ends its turn", Trigger(on="turn end", who="other")),
        (r"hits (?:@|it) with a melee|@ is hit by a melee", Trigger(on="hit", if_=("melee",))),
        (r"@ is hit by a ranged", Trigger(on="hit", if_=("ranged",))),
        (
            r"@ is hit by|attack(?: roll)? hits @(?!')|hits (?:@|it) with an attack",
            Trigger(on="hit"),
        ),
        (r"attack roll against it\b|targets @ with an attack", Trigger(on="targeted")),
        (r"attack roll hits the wearer", Trigger(on="hit", who="ally")),
        (rf"subjected to {KIND}(?: or {KIND})? damage", Trigger(on="would take damage")),
        (r"@ takes (?:[\w ]{1,30} )?damage(?! if| for)", Trigger(on="takes damage")),
        (r"dexterity saving throw to take only half", Trigger(on="fails a save", if_=("dex",))),
        (r"@ reduces a creature to 0", Trigger(on="falls", who="enemy")),
        (r"(?:@|and(?: then)?|it) hits (?:it|a \w+|with)\b", Trigger(on="hits")),
        (r"(?:ends its move|moves|creature is) within", Trigger(on="moves", who="enemy")),
        (r"makes (?:an ability check or )?a saving throw", Trigger(on="fails a save")),
        # Whatever bears on its attacks or its turn is best recalled as that starts.
        (r"advantage on [\w ]{0,30}(?:attack rolls?|d20 tests)", Trigger(on="turn start")),
        (r"as a bonus action", Trigger(on="turn start")),
        (r"advantage on [\w, ]{0,50}saving throws", Trigger(on="fails a save")),
    )
]


def moment_in(plain: str) -> Trigger | None:
    """Return a trigger, with nothing to do yet, for the moment that some words name."""
    for pattern, trigger in _MOMENTS:
        found = pattern.search(plain)
        if found is None:
            continue
        near = _NEAR.search(plain, found.start()) or _NEAR.search(plain)
        if near and trigger.who != "self":
            return evolve(trigger, within=cells(near[1] or near[2]))
        kinds = re.findall(KIND, found[0])
        return evolve(trigger, if_=("|".join(kinds),)) if kinds else trigger
    return None
