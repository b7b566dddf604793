"""The one question that Fracas ever insists on: whether to leave a fight that could not be saved."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.tui.screens.sheet import Sheet


class UnsavedScreen(Sheet):
    BINDINGS = [Binding("y,н", "leave")]

    def __init__(self, trouble: Exception, leave: Callable[[], object]) -> None:
        super().__init__()
        self._trouble = trouble
        self._leave = leave

    def compose(self) -> ComposeResult:
        text = Text(f"{self._trouble}\n\nIf you leave now, the commands since the last good save are lost.")
        yield self.framed(VerticalScroll(Static(text)), "The fight is not saved", "y leaves all the same")

    def action_leave(self) -> None:
        self.dismiss()
        self._leave()
