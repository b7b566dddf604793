"""The reference to a system's commands and conditions, for the help screen and the manual alike."""

from collections.abc import Callable

from fracas.rules.core import fields
from fracas.rules.core.basics.words import fold
from fracas.rules.core.display import Entry
from fracas.rules.core.language.declaring import Parameter, Syntax, parameters, usage
from fracas.rules.core.log.narration import shown
from fracas.rules.core.state import Settings
from fracas.rules.core.system import System

# An action, the keys that follow its own, and what they do.
_IN_SHORT = (
    (
        "next",
        "",
        "Start the fight; after that, begin the next turn. If there is a choice, press a tag.",
    ),
    (
        "attack",
        "c Enter",
        "Attack whoever is tagged c. Every combatant has a tag, the letter beside its name.",
    ),
    ("attack", "c 14 Enter", "The same, with 14 on the table's own dice."),
    ("damage", "c 7 Enter", "Deal 7 damage. A comma after a tag adds a target."),
    ("cond", "c pr Enter", "Give a condition; its first letters are enough."),
    ("add", "gob x4 Enter", "Add four goblins from the library."),
    ("command", "foe Thug Enter", "Make a foe on the spot. Any field may follow its name."),
    (
        "undo",
        "",
        "Undo, as far back as you like. There is no save key: everything is saved at once.",
    ),
)
UNIVERSAL = (
    ("force", "Go through although a rule refuses. The log shows the override."),
    ("roll=N,N", "The table's dice, one sum for each roll, in order."),
    ("total=N", "The finished total that a player calls out; natural=N adds the dice."),
    ("result=NAME", "The result that a player calls out."),
)
AREAS = (
    (
        "Cells",
        "The arrow keys move the last cell of a command. After a colon they stretch a rectangle.",
    ),
    (
        "Areas",
        "In place of WHO: burst:2, burst:2:c4, cube:3:c4, line:5:c4, line:5x2:c4, wall:c4:c8.",
    ),
)
FIXED_KEYS = (
    ("1 to 0", "Take up what is offered under the command line"),
    ("Ctrl+P", "Search the commands, or change the theme"),
    ("Ctrl+Q", "Quit"),
)


def in_short(key_for: Callable[[str], str]) -> list[tuple[str, str]]:
    return [(f"{key_for(action)} {then}".strip(), about) for action, then, about in _IN_SHORT]


def commands(system: System) -> dict[str, list[tuple[str, str, str]]]:
    """By topic: each command's verb, usage and help, with what its flags mean."""
    topics: dict[str, list[tuple[str, str, str]]] = {}
    for command in system.commands:
        notes = [(each, fields.about(each.annotation)) for each in parameters(command)]
        flags = [
            f"{each.name}: {about[0].lower()}{about[1:]}."
            for each, about in notes
            if about and each.is_flag
        ]
        topics.setdefault(command.topic, []).append(
            (command.verb, usage(command), " ".join([command.help(), *flags]))
        )
    return topics


def choices(system: System) -> list[tuple[str, str]]:
    forms = [Parameter(key, form.annotation, Syntax.OPTION) for key, form in system.choices.items()]
    return [(f"{each.name}=", f"{fields.about(each.annotation)}: {each.label}.") for each in forms]


def conditions(system: System, settings: Settings | None = None) -> list[tuple[str, str]]:
    words = {"value": "N", "kind": "one kind of harm", "settings": settings or system.settings()}
    return [
        (
            name.capitalize(),
            f"{each.does}.{f' Ends: {each.ends}.' * bool(each.ends)}".format(**words),
        )
        for name, each in system.conditions.items()
    ]


def entries(system: System, settings: Settings) -> list[Entry]:
    """Everything that the reference holds. House rules are given as they stand in this fight."""
    house = fields.annotations(system.settings).keys() - fields.annotations(Settings).keys()
    return [
        *system.glossary,
        *(Entry(name, text) for name, text in conditions(system, settings)),
        *(
            Entry(
                f"House rule: {name.replace('_', ' ')}",
                f"{fields.about(kind)}: {shown(getattr(settings, name))}.",
            )
            for name, kind in fields.annotations(system.settings).items()
            if name in house
        ),
        *(
            Entry(f"Command: {verb}", f"{about}\n{usage}")
            for rows in commands(system).values()
            for verb, usage, about in rows
        ),
    ]


def search(among: list[Entry], query: str) -> list[Entry]:
    """Those that hold every word, the ones with it in their heading first."""

    def holds(text: str) -> bool:
        return all(word in _searchable(text) for word in _searchable(query).split())

    return sorted(
        (each for each in among if holds(f"{each.heading} {each.text}")),
        key=lambda each: not holds(each.heading),
    )


def _searchable(text: str) -> str:
    return fold(text).replace("ё", "е")
