"""The pane with the log."""

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.keys import Keymap
from fracas.app.tui.panes.pane import Pane
from fracas.app.views.advice import hint
from fracas.app.views.log import digest, log, rows_out_of_sight

_ROWS_PER_NOTCH = 3


class LogPane(Pane):
    """Shows the end of the log, or what matters most of a step that is too long for it."""

    def __init__(self, snapshot: Snapshot, keymap: Keymap) -> None:
        super().__init__(self._paint, "log")
        self._snapshot = snapshot
        self._keymap = keymap
        self._is_marked = False
        self._has_scrolled = False
        self._shows_a_digest = False
        self._rows_back = 0

    def show(self, snapshot: Snapshot, *, is_marked: bool) -> None:
        """Go to the end of a snapshot's log. If it `is_marked`, the last step is picked out."""
        self._snapshot = snapshot
        self._is_marked = is_marked
        self._has_scrolled = False
        self._rows_back = 0

    def turn_page(self, pages: int) -> None:
        """Scroll on by so many pages, or back if it is negative."""
        self._scroll(pages * max(1, self.size.height - 1))

    def turn_wheel(self, notches: int) -> None:
        self._scroll(notches * min(_ROWS_PER_NOTCH, self.size.height))

    def _scroll(self, rows: int) -> None:
        # A digest leaves lines out, so the way back from it starts at the true end.
        if not self._shows_a_digest:
            self._rows_back = max(0, self._rows_back - rows)
        self._has_scrolled = True
        self.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        snapshot = self._snapshot
        unseen = rows_out_of_sight(snapshot, width, height)
        self._shows_a_digest = bool(unseen) and not self._has_scrolled
        if self._shows_a_digest:
            self.entitle(
                "Log", hint(self._keymap.caption("zoom_log"), f" {unseen} more of this step")
            )
            return digest(snapshot, width, height)
        rows = log(snapshot, width, height + self._rows_back, marked=self._is_marked)
        self._rows_back = max(0, len(rows) - height)
        later = hint(self._keymap.caption("log_on"), f" {self._rows_back} later")
        self.entitle("Log", later if self._rows_back else None)
        return rows
