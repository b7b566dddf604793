"""Which key does what. A keymap is plain data: help, hints and the palette all read it."""

import re
from collections.abc import Mapping

from attrs import evolve
from textual.binding import Binding, BindingType
from textual.events import Key

from fracas.app.tui.actions import SCREENS, TYPED_ON
from fracas.app.tui.actions.action import Action
from fracas.rules.core.basics.words import advice
from fracas.rules.core.system import System
from fracas.rules.systems import sound_systems

# VS Code keeps Ctrl+Q for itself.
SPARE_QUIT_KEY = "f10"

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>si"
_CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮіш"
_SAME_PLACE = str.maketrans(_CYRILLIC, _LATIN)
# The digits take up offers, and a terminal cannot tell the last four from Backspace, Tab, Enter
# and Escape.
_RESERVED = (*"1234567890", "ctrl+q", "ctrl+p", "ctrl+h", "ctrl+i", "ctrl+m", "ctrl+[")
_KEY_NAME = re.compile(
    r"((ctrl|shift|alt)\+)*(\w|f\d{1,2}|space|tab|enter|escape|backspace|delete|insert|home|end|"
    r"pageup|pagedown|up|down|left|right)"
)


def pressed(event: Key) -> str:
    """Return a key's name. A Cyrillic letter counts as the Latin one on the same key."""
    if event.is_printable and event.character and event.character != " ":
        return event.character.translate(_SAME_PLACE)
    return event.key.translate(_SAME_PLACE)


def bindings(screen: str, *only: str) -> list[BindingType]:
    """Return the Textual bindings that send a screen's keys to its `act`.

    A screen with a console needs none, since the console sees every key first and calls `act`
    through `Keymap.action_for`. `Keymap.overrides` gives the bindings the GM's own keys.
    """
    _, actions = SCREENS[screen]
    return [
        Binding(_aliases(each.key), f"act({each.id!r})", show=False, id=f"{screen}.{each.id}")
        for each in actions
        if each.id in only or not only
    ]


def _aliases(key: str) -> str:
    """Return a key's name for Textual, followed by what the key sends on a Cyrillic layout."""
    last = key.rpartition("+")[2] if len(key) > 1 else key
    modifiers = key.removesuffix(last)
    names = [{",": "comma", "": "none"}.get(key, key)]
    for latin, cyrillic in zip(_LATIN, _CYRILLIC, strict=True):
        if latin == last:
            names.append(modifiers + cyrillic)
    return ",".join(names)


class Keymap:
    """The actions of one screen, each with its present key."""

    def __init__(self, screen: str, system: System | None = None) -> None:
        self.screen = screen
        self.actions: dict[str, Action] = {}
        if system:
            for command in system.commands:
                self.actions[command.verb] = Action(command.verb, command.key, command.help())
        _, own_actions = SCREENS[screen]
        for action in own_actions:
            self.actions[action.id] = action

    def remap(self, keys: Mapping[str, str]) -> list[str]:
        """Give actions other keys, and return what is wrong with those left as they were."""
        problems = []
        wanted = {}
        for name, written in keys.items():
            key = written.translate(_SAME_PLACE) if len(written) == 1 else written.casefold()
            if name not in self.actions:
                if not self._is_command_of_any_system(name):
                    suggestion = advice(name, self.actions)
                    problems.append(f"There is no action called “{name}”.{suggestion}")
            elif reason := self._why_unusable(key):
                problems.append(f"“{key}” cannot be the key for {name}: {reason}.")
            else:
                wanted[name] = key
        # Two actions may swap keys, so a clash is judged only once all have moved.
        while clash := self._clash(wanted):
            name, owner = clash
            key = wanted.pop(name)
            problems.append(f"{name} cannot have the key “{key}”, which is {owner}'s.")
        for name, action in self.actions.items():
            if name in wanted:
                self.actions[name] = evolve(action, key=wanted[name], gives_way=False)
            elif action.key in wanted.values():
                self.actions[name] = evolve(action, key="")
        return problems

    def _is_command_of_any_system(self, name: str) -> bool:
        # One table of the settings serves the fights of every system.
        return self.screen == "fight" and any(name in each.verbs for each in sound_systems())

    def _why_unusable(self, key: str) -> str | None:
        """Return why no action of this screen can have the key, or None if one can."""
        if key in _RESERVED:
            return "it is reserved"
        if len(key) > 1 and not _KEY_NAME.fullmatch(key):
            return "it is no key"
        _, usual_actions = SCREENS[self.screen]
        is_usual = any(action.key == key for action in usual_actions)
        if len(key) == 1 and self.screen in TYPED_ON and not is_usual:
            return "on that screen it is typed as text"
        return None

    def _clash(self, wanted: Mapping[str, str]) -> tuple[str, str] | None:
        """Return the last action that wants another's key, with that other."""
        keys = {name: action.key for name, action in self.actions.items() if not action.gives_way}
        keys |= wanted
        for name in reversed(list(wanted)):
            for other, key in keys.items():
                if other != name and key and key == keys[name]:
                    return name, other
        return None

    @property
    def overrides(self) -> dict[str, str]:
        """The keys by their bindings' ids, as Textual's `update_keymap` takes them."""
        return {
            f"{self.screen}.{name}": _aliases(action.key) for name, action in self.actions.items()
        }

    def action_for(self, event: Key) -> Action | None:
        """Return the action that a key press stands for, if any."""
        key = pressed(event)
        for action in self.actions.values():
            if action.key == key:
                return action
        return None

    def caption(self, action: str) -> str:
        """Return an action's key as it is shown, or "" if it has none."""
        return self.actions[action].caption if action in self.actions else ""

    def hints(self, labels: Mapping[str, str]) -> list[tuple[str, str]]:
        """Return the key and the label of each of these actions that has a key."""
        return [(self.caption(name), label) for name, label in labels.items() if self.caption(name)]

    def legend(self, **labels: str) -> str:
        """Return the hints for these actions as one line."""
        return " · ".join(map(" ".join, self.hints(labels)))
