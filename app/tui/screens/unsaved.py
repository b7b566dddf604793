"""The question whether to leave a fight that could not be saved."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings


class UnsavedScreen(Dialog):
    """Says why the fight is not saved, and calls `leave` if the GM leaves all the same."""

    BINDINGS = bindings("questions", "abandon")

    def __init__(self, trouble: Exception, leave: Callable[[], object]) -> None:
        super().__init__()
        self._trouble = trouble
        self._leave = leave

    def compose(self) -> ComposeResult:
        text = Text(
            f"{self._trouble}\n\nIf you leave now, the commands since the last good save are lost."
        )
        keys = self.host.keys_of("questions").legend(abandon="leaves all the same")
        yield self.framed(VerticalScroll(Static(text)), "The fight is not saved", keys)

    def handlers(self) -> Handlers:
        return {"abandon": self._abandon}

    def _abandon(self) -> None:
        self.dismiss()
        self._leave()
