"""Which key does what. A keymap is plain data: help, hints and the palette all read it."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from attrs import evolve
from textual.events import Key

from fracas.rules.core.frozen import frozen
from fracas.rules.core.system import System
from fracas.rules.core.words import advice
from fracas.rules.systems import SYSTEMS, system_named

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>si"
_CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮіш"
_SAME_PLACE = str.maketrans(_CYRILLIC, _LATIN)
# The digits take up offers, and a terminal cannot tell the last four from Backspace, Tab, Enter and Escape.
_RESERVED = (*"1234567890", "ctrl+q", "ctrl+p", "ctrl+h", "ctrl+i", "ctrl+m", "ctrl+[")
_KEY_NAME = re.compile(
    r"((ctrl|shift|alt)\+)*(\w|f\d{1,2}|space|tab|enter|escape|backspace|delete|insert|home|end|pageup|"
    r"pagedown|up|down|left|right)"
)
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


def pressed(event: Key) -> str:
    """A key's name. A Cyrillic letter counts as the Latin one on the same key."""
    if event.is_printable and event.character and event.character != " ":
        return event.character.translate(_SAME_PLACE)
    return event.key.translate(_SAME_PLACE)


def _is_known(action: str) -> bool:
    """One keymap serves every system, so an action may be another's."""
    corrects = any(each.id == action for each in CORRECTING_ACTIONS)
    return corrects or any(action in system_named(name).verbs for name in SYSTEMS)


class Keymap:
    def __init__(self, actions: Iterable[Action], section: Literal["keys", "replay_keys"] = "keys") -> None:
        """`section` is where the GM's own keys for it are kept."""
        self.actions = {action.id: action for action in actions}
        self.section = section

    def remap(self, keys: Mapping[str, str]) -> list[str]:
        """Gives actions other keys, and says what is wrong with any that it leaves as they were."""
        problems, wanted = [], {}
        for name, key in keys.items():
            key = key.translate(_SAME_PLACE) if len(key) == 1 else key.casefold()
            if name not in self.actions:
                if not _is_known(name):
                    problems.append(f"There is no action called “{name}”.{advice(name, self.actions)}")
            elif key in _RESERVED or not (len(key) <= 1 or _KEY_NAME.fullmatch(key)):
                problems.append(
                    f"“{key}” cannot be the key for {name}: it is {'reserved' if key in _RESERVED else 'no key'}."
                )
            else:
                wanted[name] = key
        # Two actions may swap keys, so a clash is judged only once all have moved.
        while clash := self._clash(wanted):
            problems.append(f"{clash[0]} cannot have the key “{wanted.pop(clash[0])}”, which is {clash[1]}'s.")
        self.actions |= {name: evolve(self.actions[name], key=key) for name, key in wanted.items()}
        return problems

    def _clash(self, wanted: Mapping[str, str]) -> tuple[str, str] | None:
        keys = {name: wanted.get(name, action.key) for name, action in self.actions.items()}
        pairs = ((name, other) for name in reversed(list(wanted)) for other in keys if other != name)
        return next(((name, other) for name, other in pairs if keys[name] and keys[name] == keys[other]), None)

    @classmethod
    def for_fight(cls, system: System) -> "Keymap":
        verbs = (Action(each.verb, each.key, each.help()) for each in system.commands)
        return cls((*verbs, *FIGHT_ACTIONS))

    def action_for(self, event: Key) -> Action | None:
        key = pressed(event)
        return next((action for action in self.actions.values() if action.key == key), None)

    def caption(self, action: str) -> str:
        return self.actions[action].caption
