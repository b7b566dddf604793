"""A page laid over the fight, which Esc takes away."""

from typing import TYPE_CHECKING, Any, TypeVar

from rich.text import Text
from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widget import Widget

if TYPE_CHECKING:
    from fracas.app.tui.app import Fracas

W = TypeVar("W", bound=Widget)


class Sheet(ModalScreen[Any]):
    BINDINGS = [Binding("escape", "dismiss")]
    app: "Fracas"

    def framed(self, body: W, title: str, keys: str = "") -> W:
        body.add_class("sheet")
        body.border_title = Text(title)
        body.border_subtitle = Text(" · ".join(filter(None, [keys, "Esc closes"])))
        return body
