"""What a correction would change, shown before it is made."""

from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.playing.session import Attempt
from fracas.app.reports.changes import describe_correction
from fracas.app.tui.keys import bindings
from fracas.app.tui.screens.sheet import Sheet
from fracas.app.views.log import STYLES
from fracas.rules.core.history.corrections import Correction

if TYPE_CHECKING:
    from fracas.app.tui.screens.fight import FightScreen

_MOST_LINES = 600


class CorrectionScreen(Sheet):
    BINDINGS = [Binding("enter", "accept"), *bindings("questions", "force")]

    def __init__(self, owner: "FightScreen", correction: Correction, attempt: Attempt) -> None:
        super().__init__()
        self._owner = owner
        self._correction = correction
        self._attempt = attempt
        self._can_force = any(each.refusal and each.refusal.forceable for each in correction.redone)

    def compose(self) -> ComposeResult:
        lines = describe_correction(self._owner.fight, self._correction)
        texts = [
            Text("\n" * (line.tone == "round") + line.text, STYLES[line.tone])
            for line in lines[:_MOST_LINES]
        ]
        texts += [Text(f"…and {len(lines) - _MOST_LINES} more lines.", "dim")] * (
            len(lines) > _MOST_LINES
        )
        keys = "Enter corrects"
        if self._can_force:
            keys += f" · {self.app.keys_of('questions').legend(force='forces the refused through')}"
        yield self.framed(VerticalScroll(Static(Text("\n").join(texts))), "What would change", keys)

    def action_accept(self) -> None:
        self.dismiss()
        self._owner.make(self._correction)

    def action_force(self) -> None:
        if self._can_force:
            self.dismiss()
            self._attempt.force()
            self._owner.pursue(self._attempt)
