"""The rule systems. Each is imported only when a fight needs it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Protocol

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import advice, fold
from fracas.rules.core.system import System

# From the id of a system that is written in Python to the package whose `SYSTEM` it is.
SYSTEMS = {
    "wizards": "fracas.rules.wizards",
    "sovereigns": "fracas.rules.sovereigns",
    "steel": "fracas.rules.steel",
}


class SystemSource(Protocol):
    """Further systems, such as the game files in a folder. The rules themselves read no file."""

    def ids(self) -> list[str]:
        """Return the ids of its systems, without loading any."""

    def system(self, system_id: str) -> System:
        """Return one of its systems, or raise Refused if that is broken."""


# Where an id that is not in `SYSTEMS` is looked for, in order.
SOURCES: list[SystemSource] = []


def register(system_id: str, module: str) -> None:
    """Make a further system known: the `SYSTEM` of the module with that name."""
    SYSTEMS[system_id] = module


def system_ids() -> list[str]:
    """Return the id of every system, broken ones included."""
    ids = list(SYSTEMS)
    for source in SOURCES:
        ids += source.ids()
    return list(dict.fromkeys(ids))


def system_named(name: str) -> System:
    """Return the system with that id, or raise Refused."""
    wanted = fold(name)
    if wanted in SYSTEMS:
        system: System = import_module(SYSTEMS[wanted]).SYSTEM
        return system
    for source in SOURCES:
        if wanted in source.ids():
            return source.system(wanted)
    raise Refused(f"There is no rule system called “{name}”.{advice(name, system_ids())}")


def system_as_saved(system_id: str, definition: Mapping[str, object]) -> System:
    """Return the system with that id or, if a game's `definition` is given, just that game."""
    if not definition:
        return system_named(system_id)
    from fracas.rules.games.system import game_system

    return game_system(system_id, definition)
