"""A trigger's `do`: parting it into commands, and reading each of them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import advice
from fracas.rules.core.language.declaring import Command, Request
from fracas.rules.core.language.lookups import Context
from fracas.rules.core.language.parsing import parse

# A run of anything but semicolons, in which quoted text may hold them.
_COMMAND = re.compile(r'(?:[^;\n"“”]|["“”][^"“”]*["“”]?)+')


def commands_in(do: Iterable[str]) -> list[str]:
    """Return the single commands, whether they were given as a list or parted by semicolons."""
    commands: list[str] = []
    for text in do:
        commands += _parted(text)
    return commands


@lru_cache(maxsize=1024)
def _parted(text: str) -> tuple[str, ...]:
    commands = [found.strip() for found in _COMMAND.findall(text)]
    return tuple(command for command in commands if command)


def read_command(line: str, context: Context) -> Request:
    """Parse one of a trigger's commands, and refuse any that could reach beyond the fight.

    A stat block is someone else's text, so this holds whenever one is read, even from a save.
    """
    verb = line.split()[0].casefold()
    known = context.system.verbs
    if verb not in known:
        fit = [name for name, each in known.items() if _is_fit(each)]
        raise Refused(f"There is no command called “{verb}”.{advice(verb, fit)}")
    if not _is_fit(known[verb]):
        raise Refused(f"A trigger cannot give the command `{verb}`.")
    request = parse(line, context)
    if request.force or request.throws or request.answers or request.decisions:
        raise Refused("A trigger's command takes no `force`, no `roll=` and no choice.")
    return request


def _is_fit(command: type) -> bool:
    return issubclass(command, Command) and command.in_triggers
