"""What the builder says beside each row: what it is for, and which keys change it."""

from collections.abc import Mapping

from rich.text import Text

from fracas.app.views.text import wrapped
from fracas.content.files.documents import tables
from fracas.rules.core.basics.words import printable
from fracas.rules.core.log.narration import shown

# By a row's kind: the title of the pane beside it, and what the pane says.
ABOUT = {
    "system": ("Game", "The rules of the fight. Parties and foes belong to a game."),
    "title": ("Title", "What the start screen calls the encounter."),
    "about": ("About", "A line about the encounter, for the start screen."),
    "party": ("Party", "The heroes who face it. Any of them can sit it out."),
    "pool": (
        "The heroes",
        "The budget depends on this. If you set a number, every hero begins the fight with it, "
        "in place of what they carry from earlier fights.",
    ),
    "add": ("Add foes", "Search the library by name, level or role."),
    "map": ("Map", "Paint terrain, and place everyone, as in a fight. A fight needs no map."),
    "objective": ("Objective", "What the heroes must do to win. It stays in view in the fight."),
    "zone": ("Zone", "A lasting place, such as a fire, that acts on whoever is in it."),
    "countdown": ("Countdown", "Something that happens in a later round, as a roof falls."),
    "notes": ("Notes", "Reminders for you, which open the fight's log."),
}
# By a foe's field: what to call it, and what to say when asking for it.
FOE_QUESTIONS = {
    "count": ("Count", "How many there are."),
    "group": ("Group", "Foes with the same group name belong together. Leave it empty for none."),
    "side": ("Side", "Type party for allies, or any name for a third side. Empty is the foes'."),
    "alias": ("Cover name", "What the players see in place of the name. Leave it empty for none."),
    "round": (
        "Wave",
        "The round in which they arrive. Leave it empty to have them there from the start.",
    ),
}
FOOTER = {
    "add": "add foes", "map": "map", "save": "save", "play": "play", "forecast": "forecast",
    "undo": "undo", "hand_over": "export", "leave": "leave",
}  # fmt: skip
_HEADINGS = {"do": "Commands"}
_EDITED = {"edit": "edit", "remove": "remove"}
ROW_KEYS = {
    "system": {"less": "", "more": "change the game"},
    "party": {"less": "", "more": "change the party"},
    "hero": {"edit": "sit out, or take part"},
    "pool": {"less": "", "more": "change", "remove": "as the party has them"},
    "add": {"edit": "search the library"},
    "foe": {
        "less": "", "more": "count", "group": "group", "captain": "captain", "divide": "divide",
        "side": "side", "wave": "wave", "hide": "hide", "alias": "alias", "remove": "remove",
    },
    "map": {"edit": "draw it", "map_text": "type or paste it", "remove": "remove"},
    "objective": _EDITED,
    "zone": _EDITED,
    "countdown": _EDITED,
    "new_zone": {"edit": "add one"},
    "new_countdown": {"edit": "add one"},
}  # fmt: skip
# The keys that work on any row.
OVERVIEW = {
    "add": "Add foes",
    "title": "Give it a title",
    "map": "Draw a map",
    "objective": "Set an objective",
    "zone": "Add a zone",
    "countdown": "Add a countdown",
    "notes": "Write notes",
    "forecast": "See how the fight may go",
    "play": "Save it and play",
    "hand_over": "Export it for another GM",
}


def details(table: Mapping[str, object], width: int) -> list[Text]:
    """Return a line for each field of a zone, a countdown or an objective."""
    lines = []
    for key, value in table.items():
        heading = f"{_HEADINGS.get(key, printable(key).capitalize()):<9} "
        for item in tables(value):
            if isinstance(item, dict):
                item = " ".join(f"{name}={shown(each)}" for name, each in item.items())
            text = Text.assemble((heading, "bold"), printable(shown(item)))
            lines += wrapped(text, width)
            heading = " " * len(heading)
    return lines


def explanation(about: str, keys: list[tuple[str, str]], width: int) -> list[Text]:
    """Return what a row is for, and under it a line for each key."""
    lines = [*wrapped(Text(about), width, rest=""), Text()]
    for key, label in keys:
        lines.append(Text.assemble((f"{key:>2}  ", "bold magenta"), (label, "dim")))
    return lines
