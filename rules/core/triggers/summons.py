"""Finding the stat blocks that a fight's triggers may bring in, for a forecast to take along."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.language.lookups import ContentSource, StatBlocks
from fracas.rules.core.language.tokens import tokens
from fracas.rules.core.state import StatBlock, State
from fracas.rules.core.state.features import Trigger
from fracas.rules.core.triggers.script import commands_in


def summons_of(state: State, library: ContentSource) -> StatBlocks:
    """Return all that any `add` in a trigger names, and all that those may bring in in turn."""
    found: dict[str, StatBlock] = {}
    wanted = list(_names_added(_scripts_in(state)))
    while wanted:
        # One that the library lacks is refused in the forecast, as it would be at the table.
        with suppress(Refused):
            sheet = library.fetch(("foe", "hero"), wanted.pop())
            if sheet.name not in found:
                found[sheet.name] = sheet
                wanted += _names_added(_scripts_of(sheet.rules))
    return StatBlocks(tuple(found.values()))


def _scripts_in(state: State) -> Iterator[str]:
    for combatant in state.expected:
        yield from _scripts_of(combatant.sheet.rules)
        for effect in combatant.effects:
            yield from _scripts_of(effect.rules)
    for zone in state.zones.values():
        yield from _scripts_of(zone.rules)
    for countdown in state.countdowns.values():
        yield from countdown.do


def _scripts_of(triggers: Iterable[Trigger]) -> Iterator[str]:
    for trigger in triggers:
        yield from trigger.do


def _names_added(scripts: Iterable[str]) -> Iterator[str]:
    for line in commands_in(scripts):
        verb, *arguments = tokens(line)
        if verb.text.casefold() == "add" and arguments:
            yield arguments[0].text
