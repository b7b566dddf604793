"""What a correction would change, shown before it is made."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.reports.changes import describe_correction
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.views.log import STYLES
from fracas.rules.core.history.corrections import Correction
from fracas.rules.core.history.fight import Fight

_MOST_LINES = 600


class CorrectionScreen(Dialog):
    """Asks whether to make a correction, and calls `accept` or `force` if so."""

    BINDINGS = [Binding("enter", "accept"), *bindings("questions", "force")]

    def __init__(
        self,
        fight: Fight,
        correction: Correction,
        *,
        accept: Callable[[], None],
        force: Callable[[], None],
    ) -> None:
        super().__init__()
        self._fight = fight
        self._correction = correction
        self._accept = accept
        self._force = force
        self._can_force = any(each.refusal and each.refusal.forceable for each in correction.redone)

    def compose(self) -> ComposeResult:
        keys = "Enter corrects"
        if self._can_force:
            keymap = self.host.keys_of("questions")
            keys += " · " + keymap.legend(force="forces the refused through")
        yield self.framed(VerticalScroll(Static(self._page())), "What would change", keys)

    def handlers(self) -> Handlers:
        return {"force": self._force_if_possible}

    def action_accept(self) -> None:
        """Close, and make the correction."""
        self.dismiss()
        self._accept()

    def _force_if_possible(self) -> None:
        if self._can_force:
            self.dismiss()
            self._force()

    def _page(self) -> Text:
        lines = describe_correction(self._fight, self._correction)
        texts = []
        for line in lines[:_MOST_LINES]:
            gap = "\n" if line.tone == "round" else ""
            texts.append(Text(gap + line.text, STYLES[line.tone]))
        if len(lines) > _MOST_LINES:
            texts.append(Text(f"…and {len(lines) - _MOST_LINES} more lines.", "dim"))
        return Text("\n").join(texts)
