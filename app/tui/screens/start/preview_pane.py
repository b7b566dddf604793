"""The pane that previews the row under the cursor."""

from contextlib import suppress
from functools import partial

from rich.text import Text

from fracas.app.tui.panes.pane import Pane
from fracas.app.tui.screens.start.previews import Preview
from fracas.app.tui.screens.start.rows import Row
from fracas.rules.core.basics.errors import Problem
from fracas.saves.errors import Damaged

# A file of more bytes than this is read in a thread, so that the keys need not wait for it.
_LARGE_FILE = 300_000
# How many previews are kept. Each holds a whole fight.
_KEPT = 8


class PreviewPane(Pane):
    """Shows one row's preview, which it reads only after the cursor has been drawn on that row."""

    def __init__(self) -> None:
        super().__init__(self._paint, "preview")
        self._row: Row | None = None
        self._previews: dict[str, Preview] = {}
        self._is_reading = False

    def show(self, row: Row | None) -> None:
        """Preview that row, or say that there is none."""
        self._row = row
        self.entitle(row.title if row else "Preview")
        if row is None or row.id in self._previews:
            self.repaint()
        else:
            self.call_after_refresh(self._read)

    def forget(self) -> None:
        """Drop the previews that were read, since their files may have changed."""
        self._previews = {}

    def _read(self) -> None:
        row = self._row
        if row is None or row.id in self._previews:
            return
        if not _is_large(row):
            self._keep(self._previews, row, _preview_of(row))
            return
        self.repaint()
        # One large file is read at a time, so running down a list of them reads few.
        if not self._is_reading:
            self._is_reading = True
            self.run_worker(partial(self._read_in_thread, self._previews, row), thread=True)

    def _read_in_thread(self, previews: dict[str, Preview], row: Row) -> None:
        preview = _preview_of(row)
        self.call_later(self._finish_reading, previews, row, preview)

    def _finish_reading(self, previews: dict[str, Preview], row: Row, preview: Preview) -> None:
        self._is_reading = False
        self._keep(previews, row, preview)
        self._read()

    def _keep(self, previews: dict[str, Preview], row: Row, preview: Preview) -> None:
        """Add a preview to those among which it was asked for, which may be forgotten by now."""
        if len(previews) >= _KEPT:
            del previews[next(iter(previews))]
        previews[row.id] = preview
        self.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        if self._row is None:
            return [Text("Nothing matches. Esc ends the search.", "dim")]
        if self._row.id not in self._previews:
            return [Text("Reading…", "dim")]
        return self._previews[self._row.id].lines(width, height)


def _is_large(row: Row) -> bool:
    with suppress(OSError):
        return row.path is not None and row.path.stat().st_size > _LARGE_FILE
    return False


def _preview_of(row: Row) -> Preview:
    """Return a row's preview, or one that says why it cannot be read."""
    try:
        return row.preview()
    except Damaged as damage:
        return Preview(about=f"{damage}\n\nEnter offers what can be read of it.", is_problem=True)
    except Problem as problem:
        return Preview(about=str(problem), is_problem=True)
