"""The rule systems. Each is imported only when a fight needs it."""

import re
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Protocol

from fracas.rules.core import fields
from fracas.rules.core.basics.errors import BadField, Refused
from fracas.rules.core.basics.words import advice, fold
from fracas.rules.core.system import System

# From the id of a system that is written in Python to the package whose `SYSTEM` it is.
SYSTEMS = {
    "wizards": "fracas.rules.wizards",
    "sovereigns": "fracas.rules.sovereigns",
    "steel": "fracas.rules.steel",
}
# An id names a folder of the library, so it holds nothing that a path would read.
_ID = re.compile(r"[^\W_][\w-]{0,39}")


class SystemSource(Protocol):
    """Further systems, such as the game files in a folder. The rules themselves read no file."""

    def ids(self) -> list[str]:
        """Return the ids of its systems, without loading any."""

    def left_out(self) -> list[str]:
        """Return a line for each system that it leaves out, since its id is unusable or taken."""

    def system(self, system_id: str) -> System:
        """Return one of its systems, or raise Refused if that is broken."""


# Where an id that is not in `SYSTEMS` is looked for, in order.
SOURCES: list[SystemSource] = []
# Functions that add to `SOURCES`. Each is called once, when a source is first wanted.
WHEN_WANTED: list[Callable[[], None]] = []


def register(system_id: str, module: str) -> None:
    """Make a further system known: the `SYSTEM` of the module with that name."""
    SYSTEMS[system_id] = module


def system_ids() -> list[str]:
    """Return the id of every system, broken ones included."""
    ids = list(SYSTEMS)
    for source in _sources():
        ids += source.ids()
    return list(dict.fromkeys(ids))


def first_system_id(names: Sequence[str]) -> str:
    """Return the first of the names that is a system's id, or "".

    A source is asked only if those before it know none of the names.
    """
    if not names:
        return ""
    for name in names:
        if name in SYSTEMS:
            return name
    for source in _sources():
        ids = source.ids()
        for name in names:
            if name in ids:
                return name
    return ""


def is_system_id(name: str) -> bool:
    """Return whether a system has that id, even a broken one."""
    return bool(first_system_id([name]))


def require_usable_id(system_id: str) -> None:
    """Raise BadField unless the text could be a system's id."""
    if not _ID.fullmatch(system_id):
        raise BadField(
            f"“{system_id}” cannot be a game's id, which is one word of at most 40 letters, "
            "digits, hyphens and underscores."
        )


def sound_systems(problems: list[str] | None = None) -> list[System]:
    """Return every system that can be loaded. What is wrong with the rest joins `problems`."""
    systems = []
    found = []
    for system_id in system_ids():
        try:
            systems.append(system_named(system_id))
        except Refused as refusal:
            found.append(str(refusal))
    for source in _sources():
        found += source.left_out()
    if problems is not None:
        problems += dict.fromkeys(found)  # A game fails as the one that it is like does.
    return systems


def system_named(name: str) -> System:
    """Return the system with that id, or raise Refused."""
    wanted = fold(name)
    if wanted in SYSTEMS:
        system: System = import_module(SYSTEMS[wanted]).SYSTEM
        return system
    for source in _sources():
        if wanted in source.ids():
            return source.system(wanted)
    require_usable_id(wanted)
    raise Refused(f"There is no rule system called “{name}”.{advice(name, system_ids())}")


def system_as_saved(system_id: str, definition: Mapping[str, object]) -> System:
    """Return the system with that id or, if a game's `definition` is given, just that game.

    Raises BadField if the definition is garbled, or if its id is not one that a file could have.
    """
    if not definition:
        return system_named(system_id)
    from fracas.rules.games.references import check_references
    from fracas.rules.games.schema import Game
    from fracas.rules.games.system import game_system

    require_usable_id(system_id)
    game = fields.read(Game, definition, stored=True)
    check_references(game)
    # TOML reorders keys. Written afresh, an unchanged game gives the very system of its file.
    return game_system(system_id, fields.write(game))


def latest_version(system: System) -> System:
    """Return a fight's game as its file has it now, or as it is if that is broken or gone."""
    try:
        return system_named(system.id)
    except Refused:
        return system


def _sources() -> list[SystemSource]:
    while WHEN_WANTED:
        WHEN_WANTED.pop()()
    return SOURCES
