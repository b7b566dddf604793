"""The pane with the log."""

from rich.text import Text

from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.keys import Keymap
from fracas.app.tui.panes.pane import Pane
from fracas.app.views.advice import hint
from fracas.app.views.log import log, rows_out_of_sight

_ROWS_PER_NOTCH = 3


class LogPane(Pane):
    """Shows the end of the log, and scrolls back through it row by row."""

    def __init__(self, snapshot: Snapshot, keymap: Keymap) -> None:
        super().__init__(self._paint, "log")
        self._snapshot = snapshot
        self._keymap = keymap
        self._is_marked = False
        self._rows_back = 0

    def show(self, snapshot: Snapshot, *, is_marked: bool) -> None:
        """Go to the end of a snapshot's log. If it `is_marked`, the last step is picked out."""
        self._snapshot = snapshot
        self._is_marked = is_marked
        self._rows_back = 0

    def turn_page(self, pages: int) -> None:
        """Scroll on by so many pages, or back if it is negative."""
        self._scroll(pages * max(1, self.size.height - 1))

    def turn_wheel(self, notches: int) -> None:
        self._scroll(notches * min(_ROWS_PER_NOTCH, self.size.height))

    def _scroll(self, rows: int) -> None:
        self._rows_back = max(0, self._rows_back - rows)
        self.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        rows = log(self._snapshot, width, height + self._rows_back, marked=self._is_marked)
        self._rows_back = max(0, len(rows) - height)
        self.entitle("Log", self._remark(width, height))
        return rows

    def _remark(self, width: int, height: int) -> Text:
        if self._rows_back:
            return hint(self._keymap.caption("log_on"), f" {self._rows_back} later")
        unseen = rows_out_of_sight(self._snapshot, width, height)
        if unseen:
            return hint(self._keymap.caption("zoom_log"), f" {unseen} more of this step")
        return Text()
