"""Which key does what. A keymap is plain data: help, hints and the palette all read it."""

import re
from collections.abc import Mapping

from attrs import evolve
from textual.binding import Binding, BindingType
from textual.events import Key

from fracas.app.tui.actions import SCREENS, TYPED_ON, Action
from fracas.rules.core.basics.words import advice
from fracas.rules.core.system import System
from fracas.rules.systems import SYSTEMS, system_named

# VS Code keeps Ctrl+Q for itself.
SPARE_QUIT_KEY = "f10"

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>si"
_CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮіш"
_SAME_PLACE = str.maketrans(_CYRILLIC, _LATIN)
# The digits take up offers, and a terminal cannot tell the last four from Backspace, Tab, Enter and Escape.
_RESERVED = (*"1234567890", "ctrl+q", "ctrl+p", "ctrl+h", "ctrl+i", "ctrl+m", "ctrl+[")
_KEY_NAME = re.compile(
    r"((ctrl|shift|alt)\+)*(\w|f\d{1,2}|space|tab|enter|escape|backspace|delete|insert|home|end|pageup|"
    r"pagedown|up|down|left|right)"
)


def pressed(event: Key) -> str:
    """A key's name. A Cyrillic letter counts as the Latin one on the same key."""
    if event.is_printable and event.character and event.character != " ":
        return event.character.translate(_SAME_PLACE)
    return event.key.translate(_SAME_PLACE)


def bindings(screen: str, *only: str) -> list[BindingType]:
    """For a screen that leaves its keys to Textual. `Keymap.overrides` gives them the GM's own."""
    return [
        Binding(_aliases(each.key), each.call or each.id, show=False, id=f"{screen}.{each.id}")
        for each in SCREENS[screen][1]
        if each.id in only or not only
    ]


def _aliases(key: str) -> str:
    """The key, and what it sends on a Cyrillic layout."""
    held, plus, last = key.rpartition("+") if len(key) > 1 else ("", "", key)
    others = [
        held + plus + cyrillic
        for latin, cyrillic in zip(_LATIN, _CYRILLIC, strict=True)
        if latin == last
    ]
    return ",".join([{",": "comma", "": "none"}.get(key, key), *others])


class Keymap:
    def __init__(self, screen: str, system: System | None = None) -> None:
        verbs = (
            (Action(each.verb, each.key, each.help()) for each in system.commands) if system else ()
        )
        self.actions = {action.id: action for action in (*verbs, *SCREENS[screen][1])}
        self.screen = screen

    def remap(self, keys: Mapping[str, str]) -> list[str]:
        """Gives actions other keys, and says what is wrong with any that it leaves as they were."""
        problems, wanted = [], {}
        for name, key in keys.items():
            key = key.translate(_SAME_PLACE) if len(key) == 1 else key.casefold()
            if name not in self.actions:
                # One table serves the fights of every system, so it may be another's command.
                if not (
                    self.screen == "fight"
                    and any(name in system_named(each).verbs for each in SYSTEMS)
                ):
                    problems.append(
                        f"There is no action called “{name}”.{advice(name, self.actions)}"
                    )
            elif key in _RESERVED or not (len(key) <= 1 or _KEY_NAME.fullmatch(key)):
                problems.append(
                    f"“{key}” cannot be the key for {name}: it is {'reserved' if key in _RESERVED else 'no key'}."
                )
            elif (
                len(key) == 1
                and self.screen in TYPED_ON
                and key not in (each.key for each in SCREENS[self.screen][1])
            ):
                problems.append(
                    f"“{key}” cannot be the key for {name}: on that screen it is typed as text."
                )
            else:
                wanted[name] = key
        # Two actions may swap keys, so a clash is judged only once all have moved.
        while clash := self._clash(wanted):
            problems.append(
                f"{clash[0]} cannot have the key “{wanted.pop(clash[0])}”, which is {clash[1]}'s."
            )
        self.actions |= {name: evolve(self.actions[name], key=key) for name, key in wanted.items()}
        return problems

    def _clash(self, wanted: Mapping[str, str]) -> tuple[str, str] | None:
        keys = {name: wanted.get(name, action.key) for name, action in self.actions.items()}
        pairs = (
            (name, other) for name in reversed(list(wanted)) for other in keys if other != name
        )
        return next(
            ((name, other) for name, other in pairs if keys[name] and keys[name] == keys[other]),
            None,
        )

    @property
    def overrides(self) -> dict[str, str]:
        return {
            f"{self.screen}.{name}": _aliases(action.key) for name, action in self.actions.items()
        }

    def action_for(self, event: Key) -> Action | None:
        key = pressed(event)
        return next((action for action in self.actions.values() if action.key == key), None)

    def caption(self, action: str) -> str:
        return self.actions[action].caption if action in self.actions else ""

    def hints(self, labels: Mapping[str, str]) -> list[tuple[str, str]]:
        """The key for each action that has one, with its label."""
        return [(self.caption(name), label) for name, label in labels.items() if self.caption(name)]

    def legend(self, **labels: str) -> str:
        return " · ".join(map(" ".join, self.hints(labels)))
