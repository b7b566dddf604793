"""The offer of what can be read of a damaged save."""

from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.playing.session import Session, fight_of
from fracas.app.tui.dialog import Dialog
from fracas.rules.core.basics.words import printable
from fracas.saves.salvage import Salvaged


class RecoveryScreen(Dialog):
    """Says what is lost from a damaged save, and offers to play on from the rest."""

    BINDINGS = [Binding("enter", "recover")]

    def __init__(self, path: Path, salvaged: Salvaged) -> None:
        super().__init__()
        self._path = path
        self._salvaged = salvaged

    def compose(self) -> ComposeResult:
        lines = [printable(f"{self._path} is damaged."), *self._salvaged.account]
        lines.append(
            "You can play on from what can be read, in a new file. The original stays as it is."
        )
        yield self.framed(
            VerticalScroll(Static(Text("\n\n".join(lines)))), "A damaged save", "Enter plays on"
        )

    def action_recover(self) -> None:
        """Play on from what could be read, in a new file."""
        self.host.open(lambda: Session.begin(fight_of(self._salvaged.saved), fork=True))
