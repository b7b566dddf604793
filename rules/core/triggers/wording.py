"""The English for the words in which triggers are written. A system adds its own to these.

In a predicate, `{is}`, `{has}` and a verb's `{s}` agree with whoever it is said of.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from attrs import Factory

from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.state import State

# What follows "When". `{it}` is the creature whose moment it is. A noun in braces, and `{from}`,
# take the words that a trigger tests: "a melee strike lands on it".
MOMENTS = {
    "": "a creature enters it or starts a turn in it",
    "hit": "{an attack} lands on {it}",
    "hits": "{it} lands {an attack}",
    "takes damage": "{it} takes damage{from}",
    "falls": "damage{from} brings {it} down",
    "turn start": "{it} starts a turn",
    "turn end": "{it} ends a turn",
    "round start": "a round starts",
    "round end": "a round ends",
    "start": "the fight starts",
    "targeted": "{an attack} is aimed at {it}",
    "would take damage": "{it} is about to take damage{from}",
    "would fall": "{it} is about to fall{from}",
    "healed": "{it} regains health",
    "acts": "{it} spends an action",
    "moves": "{it} moves or is moved",
    "moves, forced": "{it} is force moved",
    "enters": "{other} comes{near}",
    "leaves": "{other} moves away",
}

# Each command's pattern, with its sentence. `{who}` is the subject, and `{whom}` another creature.
# `{n}` takes a number or dice, and any other slot takes one word. The first that fits is used.
COMMANDS = {
    "damage {who} {n}": "{who} take{s} {n} damage",
    "damage {who} {n} raw": "{who} take{s} {n} damage that nothing reduces",
    "damage {who} {n} {kind}": "{who} take{s} {n} {kind} damage",
    "damage {who} {n} kind={kind}": "{who} take{s} {n} {kind} damage",
    "heal {who} {n}": "{who} regain{s} {n} health",
    "clear {who} {name}": "{who} {is} no longer {name}",
    "gain {who} {pool} -{n}": "{who} lose{s} {n} {pool}",
    "gain {who} {pool} {n}": "{who} gain{s} {n} {pool}",
    "attack {whom}": "{who} attack{s} {whom}",
    "use {name}": "{who} use{s} {name}",
    "use {name} {whom}": "{who} use{s} {name} on {whom}",
    "add {name}": "one {name} joins the fight",
    "add {name} x1": "one {name} joins the fight",
    "add {name} x{n}": "{n} × {name} join the fight",
    "slay {who}": "{who} die{s}",
    "flee {who}": "{who} flee{s}",
    "surrender {who}": "{who} surrender{s}",
    "reveal {who}": "{who} {is} revealed",
    "halve": "the damage is halved",
    "reduce {n}": "the damage is reduced by {n}",
    "redirect {who}": "{who} become{s} the target instead",
    "survive": "the fall is averted",
    "succeed": "the save succeeds",
}

_USUAL_NOUNS = ("strike", "maneuver", "spell", "save")


@frozen(kw_only=True)
class Wording:
    """How one system's triggers read. Its settings class holds it, as `WORDING`."""

    # Both are tried before the core's.
    moments: Mapping[str, str] = Factory(dict)
    commands: Mapping[str, str] = Factory(dict)
    # Tests that name what a blow is, such as a strike. Other words describe it, such as melee.
    nouns: Mapping[str, str] = Factory(lambda: {each: each for each in _USUAL_NOUNS})
    # The rest are by a regular expression, whose groups the wording can name, as `\1`.
    # Tests that are a clause of their own, as it would follow "if".
    clauses: Mapping[str, str] = Factory(dict)
    # What a creature can be, as a predicate.
    states: Mapping[str, str] = Factory(dict)
    # A field with its change, such as `edge -1`, as a predicate.
    changes: Mapping[str, str] = Factory(dict)
    # A cost, such as `stress:2`. One that is worded "" goes unsaid.
    costs: Mapping[str, str] = Factory(dict)
    # Given a stat block and an ability's name: whether using it only shows its text.
    is_by_hand: Callable[[Any, str], bool] = lambda sheet, name: False


_PLAIN = Wording()


def wording_of(state: State) -> Wording:
    """Return the wording of the fight's system."""
    return getattr(state.settings, "WORDING", _PLAIN)


def looked_up(table: Mapping[str, str], text: str) -> str | None:
    """Return the wording of the first regular expression that matches all the text, or None."""
    for pattern, wording in table.items():
        found = re.fullmatch(pattern, text)
        if found:
            return found.expand(wording)
    return None
