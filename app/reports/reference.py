"""The reference to a system's commands and conditions, for the help screen and the manual."""

from fracas.rules.core import fields
from fracas.rules.core.basics.words import fold
from fracas.rules.core.display import Entry
from fracas.rules.core.language.declaring import Parameter, Syntax, parameters, usage
from fracas.rules.core.log.narration import shown
from fracas.rules.core.state import Settings
from fracas.rules.core.system import System

UNIVERSAL = (
    ("force", "Go through although a rule refuses. The log shows the override."),
    ("roll=N,N", "The table's dice, one sum for each roll, in order."),
    ("total=N", "The finished total that a player calls out; natural=N adds the dice."),
    ("result=NAME", "The result that a player calls out."),
)
AREAS = (
    ("Ranges", "In place of WHO: a-e is everyone from the tag a to the tag e."),
    (
        "Cells",
        "The arrow keys move the last cell of a command. After a colon they stretch a rectangle.",
    ),
    (
        "Areas",
        "In place of WHO: burst:2, burst:2:c4, cube:3:c4, cone:3:c4, line:5x2:c4, wall:c4:c8.",
    ),
)
FIXED_KEYS = (
    ("1 to 0", "Take up what is offered under the command line"),
    ("Ctrl+P", "Search the commands, or change the theme"),
    ("Ctrl+Q", "Quit"),
)


def commands(system: System) -> dict[str, list[tuple[str, str, str]]]:
    """Return each command's verb, usage and help by topic. The help says what its flags mean."""
    topics: dict[str, list[tuple[str, str, str]]] = {}
    for command in system.commands:
        sentences = [command.help()]
        for parameter in parameters(command):
            about = fields.about(parameter.annotation)
            if about and parameter.is_flag:
                sentences.append(f"{parameter.name}: {about[0].lower()}{about[1:]}.")
        row = (command.verb, usage(command), " ".join(sentences))
        topics.setdefault(command.topic, []).append(row)
    return topics


def choices(system: System) -> list[tuple[str, str]]:
    """Return each choice that a command may leave open: how it is typed, and what it means."""
    rows = []
    for key, choice in system.choices.items():
        option = Parameter(key, choice.annotation, Syntax.OPTION)
        rows.append((f"{option.name}=", f"{fields.about(choice.annotation)}: {option.label}."))
    return rows


def conditions(system: System, settings: Settings | None = None) -> list[tuple[str, str]]:
    """Return each condition's name, and what it does and how it ends under those settings."""
    words = {"value": "N", "kind": "one kind of harm", "settings": settings or system.settings()}
    rows = []
    for name, condition in system.conditions.items():
        text = f"{condition.does}."
        if condition.ends:
            text += f" Ends: {condition.ends}."
        rows.append((name.capitalize(), text.format(**words)))
    return rows


def entries(system: System, settings: Settings) -> list[Entry]:
    """Return all that the reference holds, with the house rules as they stand in this fight."""
    found = list(system.glossary)
    found += [Entry(name, text) for name, text in conditions(system, settings)]
    shared_settings = fields.annotations(Settings)
    for name, annotation in fields.annotations(system.settings).items():
        if name not in shared_settings:
            text = f"{fields.about(annotation)}: {shown(getattr(settings, name))}."
            found.append(Entry(f"House rule: {name.replace('_', ' ')}", text))
    for rows in commands(system).values():
        found += [Entry(f"Command: {verb}", f"{about}\n{usage}") for verb, usage, about in rows]
    return found


def search(among: list[Entry], query: str) -> list[Entry]:
    """Return the entries that hold every word of the query, those with all in the heading first."""
    found = [each for each in among if _holds(f"{each.heading} {each.text}", query)]
    return sorted(found, key=lambda each: not is_named(each, query))


def is_named(entry: Entry, query: str) -> bool:
    """Return whether an entry's heading holds every word of the query."""
    return _holds(entry.heading, query)


def _holds(text: str, query: str) -> bool:
    return all(word in _searchable(text) for word in _searchable(query).split())


def _searchable(text: str) -> str:
    return fold(text).replace("ё", "е")
