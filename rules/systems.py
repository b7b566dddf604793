"""The rule systems. Each is imported only when a fight needs it."""

from importlib import import_module

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import advice, fold
from fracas.rules.core.system import System

# From a system's id to the package whose `SYSTEM` it is.
SYSTEMS = {
    "wizards": "fracas.rules.wizards",
    "sovereigns": "fracas.rules.sovereigns",
    "steel": "fracas.rules.steel",
}


def register(system_id: str, module: str) -> None:
    """Make a further system known: the `SYSTEM` of the module with that name."""
    SYSTEMS[system_id] = module


def system_named(name: str) -> System:
    """Return the system with that id, or raise Refused."""
    if fold(name) not in SYSTEMS:
        raise Refused(f"There is no rule system called “{name}”.{advice(name, SYSTEMS)}")
    system: System = import_module(SYSTEMS[fold(name)]).SYSTEM
    return system
