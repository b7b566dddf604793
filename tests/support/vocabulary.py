"""Everything that a save can name, with its defaults, as lines of text.

There is one list for the format and one for each system, in `tests/saves/vocabulary/`. Each
version adds a section, in which `+` gains a line and `-` retires one. After adding a name, run
`python tests/support/vocabulary.py`.
"""

import pkgutil
import sys
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Literal, get_args, get_origin

import attrs

from fracas.content import Library
from fracas.rules import system_named
from fracas.rules.core import fields
from fracas.rules.core.commands import SHARED
from fracas.rules.core.deciding.marks import CountMark, WordsMark
from fracas.rules.core.events import EVENTS
from fracas.rules.core.language.declaring import parameters
from fracas.rules.core.questions import RecordedRoll
from fracas.rules.games.schema import WORDS, Game
from fracas.rules.games.sheets import Sheet
from fracas.rules.systems import SYSTEMS
from fracas.saves import format as save_format

FOLDER = Path(__file__).parent.parent / "saves" / "vocabulary"
# All game files share one engine, and so one list. This one uses all of it, and stands for them.
GAME_FILES = "games"
FULLEST_GAME = "fifth"
PARTS = ("format", *SYSTEMS, GAME_FILES)
# The last version of each that has been released, and whose section is therefore closed.
RELEASED = {"format": 1, "wizards": 1, "sovereigns": 1, "steel": 1}


def version_of(part):
    """Return the present version of the format, or of a system."""
    if part == "format":
        return save_format.VERSION
    return system_of(part).version


def system_of(part):
    """Return the system of any part but the format."""
    return system_named(FULLEST_GAME if part == GAME_FILES else part)


def lines_of(part):
    """Return the lines that hold for today's code. A system's include those of the format."""
    lines = set(_format_lines())
    if part == GAME_FILES:
        lines.update(_game_file_lines(system_of(part)))
    elif part != "format":
        lines.update(_system_lines(system_of(part)))
    return lines


def read_sections(part):
    """Return each version's lines, with their signs."""
    sections = {}
    path = FOLDER / f"{part}.txt"
    if not path.exists():
        return sections
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("version "):
            section = sections.setdefault(int(line.split()[1]), [])
        elif line:
            section.append(line)
    return sections


def in_force(sections):
    """Return the lines that the sections have gained and not retired."""
    lines = set()
    for section in sections.values():
        lines -= {line[2:] for line in section if line.startswith("- ")}
        lines |= {line[2:] for line in section if line.startswith("+ ")}
    return lines


def changes(part, listed):
    """Return what today's code has lost and gained, against those listed lines, with signs."""
    current = lines_of(part)
    gained = current - listed
    if part != "format":
        gained -= lines_of("format")
    lost = listed - current
    return [f"- {line}" for line in sorted(lost)] + [f"+ {line}" for line in sorted(gained)]


def update(part):
    """Write the section of the present version anew."""
    version = version_of(part)
    sections = read_sections(part)
    place = "saves/format.py" if part == "format" else f"rules/{part}/system.py"
    if version <= RELEASED.get(part, 0):
        if changes(part, in_force(sections)):
            sys.exit(f"Version {version} of {part} is released. Raise it first, in {place}.")
        return
    sections.pop(version, None)
    sections[version] = changes(part, in_force(sections))
    texts = ["\n".join([f"version {number}", *lines, ""]) for number, lines in sections.items()]
    (FOLDER / f"{part}.txt").write_text("\n".join(texts), encoding="utf-8")


def _format_lines():
    yield from _value_lines("head", save_format.Head)
    yield from _value_lines("dice", RecordedRoll)
    for name, event in EVENTS.items():
        yield from _value_lines(f"event {name}", event)
    yield from _mark_lines("fracas.rules.core")
    yield from _command_lines(SHARED)


def _system_lines(system):
    yield from _value_lines("sheet", system.sheet)
    yield from _rules_lines(system, SYSTEMS[system.id])
    yield from (f"condition {name}" for name in system.conditions)
    yield from (f"carried {name}" for name in system.lasting)
    yield from _pool_lines(system)


def _game_file_lines(system):
    """Yield what the engine names. A save holds its own game's numbers and conditions."""
    yield from _value_lines("game", Game)
    yield from _value_lines("sheet", Sheet)
    yield from _rules_lines(system, "fracas.rules.games")
    yield from (f"change {name}" for name in system.marker_fields)
    yield from (f"test {word}" for word in WORDS)
    yield from (f"moment {name}" for name in system.moments)
    yield from (f"cost {name}" for name in system.costs)
    yield from _pool_lines(system)


def _rules_lines(system, package):
    yield from _value_lines("setting", system.settings)
    yield from _mark_lines(package)
    yield from _command_lines(system.commands)
    for key, form in system.choices.items():
        yield from _value_lines(f"choice {key}", form.annotation)
    yield from (f"phrase {key}" for key in system.phrases)


def _pool_lines(system):
    for entry in Library(system).entries(["hero", "foe"]):
        pools = system.pools(entry.value, system.settings())
        yield from (f"pool {name} of a {entry.kind}" for name in pools)


def _value_lines(path, annotation, outer=()):
    """Yield a line for a value, for each word that it takes, and for each field within it."""
    kind = fields.core_type(annotation)
    origin = get_origin(kind)
    yield path
    if origin is Literal:
        yield from (f"{path} takes {word}" for word in get_args(kind))
    elif origin is tuple:
        yield from _value_lines(path, get_args(kind)[0], outer)
    elif origin is Mapping:
        for argument in get_args(kind):
            yield from _value_lines(path, argument, outer)
    elif attrs.has(origin or kind) and kind not in outer:
        for field in attrs.fields(origin or kind):
            yield from _value_lines(f"{path}.{field.name.rstrip('_')}", field.type, (*outer, kind))
            yield from _default_lines(f"{path}.{field.name.rstrip('_')}", field.default)


def _default_lines(path, default):
    if default is attrs.NOTHING:
        return
    if isinstance(default, attrs.Factory):
        default = default.factory()
    plain = None if default is None else fields.write(default)
    yield f"{path} = {plain!r}"


def _mark_lines(package):
    for found in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        for value in vars(import_module(found.name)).values():
            if isinstance(value, CountMark):
                yield f"mark {value.name} counts, for the {value.span}"
            elif isinstance(value, WordsMark):
                yield f"mark {value.name} holds words, for the {value.span}"


def _command_lines(commands):
    for command in commands:
        yield f"command {command.verb}"
        for parameter in parameters(command):
            path = f"command {command.verb} {parameter.name}"
            yield path
            yield from (f"{path} takes {word}" for word in fields.allowed(parameter.annotation))
            yield from _default_lines(path, parameter.default)


if __name__ == "__main__":
    for each in PARTS:
        update(each)
