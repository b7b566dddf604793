"""Which key does what. A keymap is plain data: help, hints and the palette all read it."""

from collections.abc import Iterable

from attrs import frozen
from textual.events import Key

from fracas.rules.core.system import System

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>si"
_CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮіш"
_SAME_PLACE = str.maketrans(_CYRILLIC, _LATIN)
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
}


@frozen
class Action:
    """Something that a key does: a screen's `action_<id>`, or else the command of that name."""

    id: str
    key: str
    help: str

    @property
    def caption(self) -> str:
        return _CAPTIONS.get(self.key, self.key)


PANE_ACTIONS = (
    Action("inspect_previous", "up", "Inspect the one above"),
    Action("inspect_next", "down", "Inspect the one below"),
    Action("toggle_map", "M", "Show or hide the map"),
    Action("summary", "I", "Show the summary of the fight so far"),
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
    Action("settings", "o", "Settings: who rolls, and the house rules"),
    Action("replay", "R", "Replay the fight; from there, correct a step or fork it"),
    Action("branches", "B", "List the branches that undo has left, and restore one"),
    Action("export", "X", "Export the fight as Markdown or HTML"),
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


def pressed(event: Key) -> str:
    """A key's name. A Cyrillic letter counts as the Latin one on the same key."""
    if event.is_printable and event.character and event.character != " ":
        return event.character.translate(_SAME_PLACE)
    return event.key.translate(_SAME_PLACE)


class Keymap:
    def __init__(self, actions: Iterable[Action]) -> None:
        self.actions = {action.id: action for action in actions}
        self._by_key = {action.key: action for action in self.actions.values() if action.key}

    @classmethod
    def for_fight(cls, system: System) -> "Keymap":
        verbs = (Action(each.verb, each.key, each.help()) for each in system.commands)
        return cls((*verbs, *FIGHT_ACTIONS))

    def action_for(self, event: Key) -> Action | None:
        return self._by_key.get(pressed(event))

    def caption(self, action: str) -> str:
        return self.actions[action].caption
