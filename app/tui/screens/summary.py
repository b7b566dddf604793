"""The summary of a fight."""

from collections.abc import Callable

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.summary import COLUMNS, summarize
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings


class SummaryScreen(Dialog):
    """Who won, and what each combatant dealt and took. With `undo`, the ending can be undone."""

    BINDINGS = [Binding("enter", "dismiss"), *bindings("questions", "undo")]

    def __init__(self, snapshot: Snapshot, undo: Callable[[], None] | None = None) -> None:
        super().__init__()
        self._snapshot = snapshot
        self._undo = undo

    def compose(self) -> ComposeResult:
        summary = summarize(self._snapshot)
        table = Table(box=None, pad_edge=False)
        for title in COLUMNS:
            table.add_column(title, justify="right" if title in ("Dealt", "Taken") else "left")
        for row in summary.rows:
            table.add_row(*map(Text, row))
        offers = self._snapshot.offers if self._undo else []
        page = Group(
            Text(f"{summary.verdict}\n", "bold"),
            *(Text(f"On offer once you close this: {each.label}\n", "yellow") for each in offers),
            table,
            Text(),
            *map(Text, summary.falls),
            Text(),
            Text(summary.footnote, "dim"),
        )
        keys = ""
        if self._undo:
            keys = self.host.keys_of("questions").legend(undo="takes the ending back")
        title = self._snapshot.state.title or "Summary"
        yield self.framed(VerticalScroll(Static(page)), title, keys)

    def handlers(self) -> Handlers:
        return {"undo": self._take_ending_back}

    def _take_ending_back(self) -> None:
        if self._undo:
            self.dismiss()
            self._undo()
