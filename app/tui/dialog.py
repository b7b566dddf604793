"""A page laid over another screen, which Esc takes away."""

from typing import Any, TypeVar

from rich.text import Text
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widget import Widget

from fracas.app.tui.actions.action import key_captioned
from fracas.app.tui.base_screen import BaseScreen
from fracas.app.views.advice import hint

W = TypeVar("W", bound=Widget)


def _hint(words: str) -> Text:
    """Return a key and its label, such as "Esc closes", so that it can be clicked."""
    key, space, label = words.partition(" ")
    return hint(key, space + label) if key_captioned(key) else Text(words)


class Dialog(ModalScreen[Any], BaseScreen):
    """A framed page over the screen that opened it."""

    BINDINGS = [Binding("escape", "dismiss")]

    def framed(self, body: W, title: str, keys: str = "", *, small: bool = False) -> W:
        """Return `body` with a border, the title above it and the keys below.

        A `small` one is only as tall as what it holds.
        """
        body.add_class("dialog")
        body.set_class(small, "-small")
        body.border_title = Text(title)
        body.border_subtitle = Text(" · ").join(
            map(_hint, [*filter(None, keys.split(" · ")), "Esc closes"])
        )
        return body
