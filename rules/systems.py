"""The rule systems. Each is imported only when a fight needs it."""

from importlib import import_module

from fracas.rules.core.errors import Refused
from fracas.rules.core.system import System
from fracas.rules.core.words import advice, fold

# From a system's id to the package whose `SYSTEM` it is.
SYSTEMS = {
    "wizards": "fracas.rules.wizards",
    "sovereigns": "fracas.rules.sovereigns",
    "steel": "fracas.rules.steel",
}


def system_named(name: str) -> System:
    if fold(name) not in SYSTEMS:
        raise Refused(f"There is no rule system called “{name}”.{advice(name, SYSTEMS)}")
    system: System = import_module(SYSTEMS[fold(name)]).SYSTEM
    return system
