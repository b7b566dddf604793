"""Which key does what. A keymap is plain data: help, hints and the palette all read it."""

from collections.abc import Iterable

from attrs import frozen
from textual.events import Key

from fracas.rules.core.system import System

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>si"
_CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮіш"
_SAME_PLACE = str.maketrans(_CYRILLIC, _LATIN)
_CAPTIONS = {"pageup": "PgUp", "pagedown": "PgDn", "up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc"}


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
    Action("home", "Q", "Back to the start screen"),
    *PANE_ACTIONS,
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
