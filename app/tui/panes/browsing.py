"""A list with a cursor, and a card that scrolls. Both answer the mouse."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.events import Click
from textual.message import Message

from fracas.app.tui.panes.pane import Pane

_LINES_A_NOTCH = 3


class ListPane(Pane):
    """Rows with a cursor. Only those in view are drawn, so it can hold thousands."""

    class Moved(Message):
        """The cursor is on another row, or the rows are new."""

    class Opened(Message):
        """The row under the cursor was clicked."""

    def __init__(
        self,
        caption: Callable[[int, int], Text],
        id: str,
        heading: Callable[[int], Text] | None = None,
        empty: str = "",
    ) -> None:
        """Make the list. `caption` draws a row, given its index and the width."""
        super().__init__(self._paint, id)
        self.title = id.capitalize()
        self.count = 0
        self.at = 0
        self._caption = caption
        self._heading = heading
        self._empty = empty
        self._top = 0

    def show(self, count: int, at: int = 0) -> None:
        """Show so many rows, with the cursor on one."""
        self.count = count
        self.at = max(0, min(at, count - 1))
        self.repaint()
        self.post_message(self.Moved())

    def move(self, by: int) -> None:
        """Move the cursor. After the last row comes the first."""
        self.show(self.count, (self.at + by) % max(1, self.count))

    def _paint(self, width: int, height: int) -> list[Text]:
        lines = [self._heading(width)] if self._heading else []
        room = height - len(lines)
        # Two rows beyond the cursor stay in view.
        margin = min(2, room // 3)
        top = min(max(self._top, self.at + margin + 1 - room), self.at - margin)
        self._top = max(0, min(top, self.count - room))
        end = min(self.count, self._top + room)
        for at in range(self._top, end):
            line = self._caption(at, width)
            if at == self.at:
                line = Text(line.plain, "bold reverse")
                line.truncate(width, overflow="ellipsis", pad=True)
            lines.append(line)
        if not self.count:
            lines.append(Text(self._empty, "dim"))
        self.entitle(self.title, Text(f"↓ {self.count - end} more" if end < self.count else ""))
        return lines

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None:
            return
        row = offset.y - 1 if self._heading else offset.y
        if 0 <= row < self.count - self._top:
            self.click_row(self._top + row, twice=event.chain > 1)

    def click_row(self, at: int, *, twice: bool) -> None:
        """Move the cursor to a row, or open the row if the cursor is there already."""
        if at == self.at:
            self.post_message(self.Opened())
        else:
            self.show(self.count, at)

    def turn_wheel(self, notches: int) -> None:
        self.show(self.count, self.at + notches)


class CardPane(Pane):
    """Lines that may be more than fit. Its border says how many are out of view."""

    def __init__(self, lines_for: Callable[[int], Sequence[Text]], id: str) -> None:
        """Make the pane. `lines_for` returns all the lines, given the width."""
        super().__init__(self._paint, id)
        self._lines_for = lines_for
        self._top = 0
        self._below = 0

    def rewind(self) -> None:
        """Draw it again from its first line."""
        self._top = 0
        self.repaint()

    def scroll_by(self, lines: int) -> None:
        """Show later lines, or with a negative number earlier ones."""
        self._top += lines
        self.repaint()

    def turn_page(self, by: int) -> None:
        """Show the next page, or the one before. After the last comes the first."""
        if by > 0 and not self._below:
            self.rewind()
        else:
            self.scroll_by(by * max(1, self.size.height - 1))

    def _paint(self, width: int, height: int) -> Sequence[Text]:
        lines = self._lines_for(width)
        self._top = max(0, min(self._top, len(lines) - height))
        self._below = max(0, len(lines) - height - self._top)
        title, _ = self._labels
        self.entitle(title.plain, Text(f"↓ {self._below} more" if self._below else ""))
        return lines[self._top :]

    def turn_wheel(self, notches: int) -> None:
        self.scroll_by(notches * _LINES_A_NOTCH)
