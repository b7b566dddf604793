"""What every screen has: a way to reach the app, and a table of what its actions do."""

from collections.abc import Callable
from typing import Any, cast

from textual.binding import Binding
from textual.events import Click, Key
from textual.screen import Screen

from fracas.app.tui.actions.action import key_captioned
from fracas.app.tui.host import ScreenHost

# The method that carries out each action, by the action's id in `actions/`.
Handlers = dict[str, Callable[[], object]]


def _name_of_character(character: str) -> str:
    """Return Textual's name for a character's key, such as `question_mark`."""
    if character == ",":
        return "comma"  # In a binding, a comma parts several keys.
    (binding,) = Binding.make_bindings([(character, "")])
    return binding.key


class BaseScreen(Screen[Any]):
    """A screen of Fracas. To give it a key, declare an action and add it to `handlers`."""

    @property
    def host(self) -> ScreenHost:
        """The app that shows this screen."""
        return cast(ScreenHost, self.app)

    def on_click(self, event: Click) -> None:
        """Press the key of the hint or the offer that was clicked, if one was."""
        key = key_captioned(event.style.meta.get("key", ""))
        if key is None:
            return
        if len(key) == 1:
            press = Key(_name_of_character(key), key)
        else:
            press = Key(key, " " if key == "space" else None)
        # A message stops bubbling at its sender, and this one must reach the app's bindings.
        self.app.post_message(press.set_sender(self.app))

    def handlers(self) -> Handlers:
        """Return the method for each of this screen's actions."""
        return {}

    def act(self, action: str) -> None:
        """Carry out an action, whether a key or the palette asked for it."""
        self.handlers()[action]()

    def action_act(self, action: str) -> None:
        """Carry out an action whose key Textual has matched: see `keys.bindings`."""
        self.act(action)
