"""What every screen has: a way to reach the app, and a table of what its actions do."""

from collections.abc import Callable
from typing import Any, cast

from textual.screen import Screen

from fracas.app.tui.host import ScreenHost

# The method that carries out each action, by the action's id in `actions/`.
Handlers = dict[str, Callable[[], object]]


class BaseScreen(Screen[Any]):
    """A screen of Fracas. To give it a key, declare an action and add it to `handlers`."""

    @property
    def host(self) -> ScreenHost:
        """The app that shows this screen."""
        return cast(ScreenHost, self.app)

    def handlers(self) -> Handlers:
        """Return the method for each of this screen's actions."""
        return {}

    def act(self, action: str) -> None:
        """Carry out an action, whether a key or the palette asked for it."""
        self.handlers()[action]()

    def action_act(self, action: str) -> None:
        """Carry out an action whose key Textual has matched: see `keys.bindings`."""
        self.act(action)
