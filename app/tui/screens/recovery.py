"""The offer of what can be read of a damaged save."""

from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.playing.session import Session, fight_of
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.rules.core.basics.words import printable
from fracas.saves.salvage import Salvaged


class RecoveryScreen(Dialog):
    """Says what is lost from a damaged save, and offers to play on from the rest."""

    DEFAULT_CSS = "RecoveryScreen Static { margin: 1; }"
    BINDINGS = [Binding("enter", "recover")]

    def __init__(self, path: Path, salvaged: Salvaged) -> None:
        super().__init__()
        self._path = path
        self._salvaged = salvaged

    def compose(self) -> ComposeResult:
        text = Text.assemble(
            (printable(f"{self._path.name} is damaged.\n"), "bold yellow"),
            (printable(f"It is in {self._path.parent}\n\n"), "dim"),
            "\n".join(self._salvaged.account),
            "\n\nYou can play on from what can be read, in a new file.",
            "\nThe original stays as it is.",
        )
        keys = KeyHints([("Enter", "plays on")])
        yield self.framed(VerticalScroll(Static(text), keys), "A damaged save", small=True)

    def action_recover(self) -> None:
        """Play on from what could be read, in a new file."""
        self.host.open(lambda: Session.begin(fight_of(self._salvaged.saved), fork=True))
