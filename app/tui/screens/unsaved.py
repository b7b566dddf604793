"""The question whether to leave a fight that could not be saved."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.key_hints import KeyHints


class UnsavedScreen(Dialog):
    """Says why the fight is not saved, and calls `leave` if the GM leaves all the same."""

    DEFAULT_CSS = "UnsavedScreen Static { margin: 1; }"
    BINDINGS = bindings("questions", "abandon")

    def __init__(self, trouble: Exception, leave: Callable[[], object]) -> None:
        super().__init__()
        self._trouble = trouble
        self._leave = leave

    def compose(self) -> ComposeResult:
        text = Text.assemble(
            (str(self._trouble), "bold red"),
            "\n\nIf you leave now, the commands since the last good save are lost.",
        )
        session = self.host.session
        fight_keys = self.host.keys_of("fight", session.fight.system if session else None)
        if key := fight_keys.caption("save_as"):
            text.append(f" To keep them, press Esc and then {key}, which saves elsewhere.")
        keys = KeyHints(self.host.keys_of("questions").hints({"abandon": "leaves all the same"}))
        yield self.framed(VerticalScroll(Static(text), keys), "The fight is not saved", small=True)

    def handlers(self) -> Handlers:
        return {"abandon": self._abandon}

    def _abandon(self) -> None:
        self.dismiss()
        self._leave()
