"""What the keys of each screen do, and which they are unless the GM has chosen others."""

from collections.abc import Mapping

from fracas.rules.core.basics.frozen import frozen

_CAPTIONS = {
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "Esc",
    "home": "Home",
    "end": "End",
    "enter": "Enter",
    "delete": "Del",
}


@frozen
class Action:
    """Something that a key does: a method in a screen's `handlers`, or the command of that name."""

    id: str
    key: str
    help: str

    @property
    def caption(self) -> str:
        """The key as hints and help show it."""
        is_chord = len(self.key) > 1 and not self.key.isalpha()
        return _CAPTIONS.get(self.key, self.key.title() if is_chord else self.key)


PANE_ACTIONS = (
    Action("inspect_previous", "up", "Inspect the one above"),
    Action("inspect_next", "down", "Inspect the one below"),
    Action("toggle_map", "M", "Show or hide the map"),
    Action("forecast", "C", "Chances: play the fight out from here, many times"),
    Action("summary", "I", "Show the summary of the fight so far"),
    Action("palette", "", "Search the commands, as Ctrl+P always does"),
    Action("quit", "", "Quit, as Ctrl+Q always does"),
    Action("help", "?", "Show the keys and the commands"),
)
FIGHT_ACTIONS = (
    Action("next", "space", "Start the fight, or begin the next turn"),
    Action("command", ":", "Type a command"),
    Action("force", "f", "Force the command that was just refused"),
    Action("inspect", "i", "Inspect someone, by tag"),
    Action("inspector_on", "right", "Show more of the stat block"),
    Action("inspector_back", "left", "Go back in the stat block"),
    Action("log_back", "pageup", "Scroll the log back"),
    Action("log_on", "pagedown", "Scroll the log on"),
    Action("reference", "/", "Look up a rule"),
    Action("settings", "o", "Settings: who rolls, house rules, theme and keys"),
    Action("replay", "R", "Replay the fight; from there, correct a step or fork it"),
    Action("branches", "B", "List the branches that undo has left, and restore one"),
    Action("export", "X", "Export the fight as Markdown or HTML"),
    Action("keep", "L", "Keep whoever is inspected in the library"),
    Action("save_as", "W", "Save the fight somewhere else"),
    Action("home", "Q", "Back to the start screen"),
    *PANE_ACTIONS,
)
REPLAY_ACTIONS = (
    Action("step_on", "right", "One command on"),
    Action("step_back", "left", "One command back"),
    Action("turn_on", "t", "The next turn"),
    Action("turn_back", "T", "The turn before"),
    Action("round_on", "r", "The next round"),
    Action("round_back", "R", "The round before"),
    Action("moment_on", "k", "The next key moment: a fall, a Critical, a phase or a bookmark"),
    Action("moment_back", "K", "The key moment before"),
    Action("first", "home", "The start"),
    Action("last", "end", "The end"),
    Action("jump", "g", "Go to a round"),
    Action("search", "/", "Search the log"),
    Action("match_on", "n", "The next match"),
    Action("match_back", "N", "The match before"),
    Action("play", "space", "Play, or pause"),
    Action("faster", "+", "Play faster"),
    Action("slower", "-", "Play slower"),
    Action("fork", "p", "Play on from here, as a new fight"),
    Action("rerun", "a", "Run the same encounter again, as a new fight"),
    Action("inspector_on", "i", "Show more of the stat block"),
    Action("close", "escape", "Leave the replay"),
    *PANE_ACTIONS,
)
CORRECTING_ACTIONS = (
    Action("amend", "e", "Amend the marked step"),
    Action("erase", "x", "Strike the marked step out"),
)

# By the name of its table in the settings: what a GM would call each screen, and its actions.
# A fight has its system's commands too.
SCREENS: Mapping[str, tuple[str, tuple[Action, ...]]] = {
    "fight": ("A fight", FIGHT_ACTIONS),
    "replay": ("A replay", (*REPLAY_ACTIONS, *CORRECTING_ACTIONS)),
    "area": (
        "Aiming an area",
        (
            Action("shape", "*", "Begin an area in place of a target, or change its shape"),
            Action("larger", "+", "Make it larger"),
            Action("smaller", "-", "Make it smaller"),
        ),
    ),
    "start": (
        "The start screen",
        (
            Action("build", "b", "Build an encounter"),
            Action("edit", "e", "Edit the chosen encounter"),
            Action("parties", "p", "Go to the parties"),
            Action("new", "n", "Go to the new fights"),
            Action("library", "l", "Open the library"),
            Action("keys", "o", "Choose the theme and the keys"),
        ),
    ),
    "builder": (
        "The encounter builder",
        (
            Action("up", "up", "The row above"),
            Action("down", "down", "The row below"),
            Action("less", "left", "One fewer, or the choice before"),
            Action("more", "right", "One more, or the next choice"),
            Action("edit", "enter", "Edit this row"),
            Action("add", "a", "Add foes"),
            Action("title", "t", "The title"),
            Action("map", "m", "Draw the map"),
            Action("notes", "n", "The notes"),
            Action("group", "g", "These foes' group"),
            Action("alias", "c", "Their cover name"),
            Action("wave", "w", "The round in which they arrive"),
            Action("hide", "h", "Hide them from the players, or show them"),
            Action("remove", "x", "Remove them"),
            Action("save", "s", "Save the encounter"),
            Action("play", "p", "Play it"),
            Action("forecast", "f", "Forecast it"),
            Action("leave", "escape", "Leave the builder"),
        ),
    ),
    "drawing": (
        "Drawing a map",
        (
            Action("hexes", "ctrl+t", "Squares or hexes"),
            Action("open_field", "ctrl+n", "Begin with an open field"),
        ),
    ),
    "library": (
        "The library",
        (
            Action("system", "f2", "Filter by system"),
            Action("level", "f3", "Filter by level or Tier"),
            Action("role", "f4", "Filter by kind or role"),
            Action("up", "up", "The entry above"),
            Action("down", "down", "The entry below"),
            Action("page_back", "pageup", "Go back in the stat block"),
            Action("page_on", "pagedown", "Show more of the stat block"),
            Action("new", "ctrl+n", "Make a new entry"),
            Action("copy", "ctrl+y", "Copy this one"),
            Action("editor", "ctrl+o", "Edit it in $EDITOR"),
            Action("correct", "ctrl+r", "Correct how one of its features is read"),
        ),
    ),
    "import": ("Importing", (Action("published", "f2", "Download the published bestiary"),)),
    "form": (
        "A form",
        (Action("save", "ctrl+s", "Save"), Action("remove", "delete", "Clear this field")),
    ),
    "forecast": (
        "A forecast",
        (
            Action("cancel", "c", "Stop"),
            Action("more", "m", "Ten times as many runs"),
            Action("worst", "w", "Watch the party's worst fight"),
            Action("best", "b", "Watch its best"),
            Action("any", "r", "Watch one at random"),
        ),
    ),
    "questions": (
        "Answers to questions",
        (
            Action("force", "f", "In a correction, force the refused commands through"),
            Action("undo", "u", "In the summary, take the ending back"),
            Action("abandon", "y", "Leave a fight that could not be saved"),
            Action("keep", "s", "Save an encounter on leaving it"),
            Action("discard", "d", "Discard its changes"),
        ),
    ),
}
# On these a letter is text.
TYPED_ON = ("area", "drawing", "library", "import", "form")
