"""The builder's panes: a list with a cursor, and a card that scrolls."""

from collections.abc import Callable, Sequence
from functools import cache

from rich.text import Text
from textual.events import Click
from textual.message import Message

from fracas.app.tui.panes.pane import Pane

_WHEEL_LINES = 3


class CursorList(Pane):
    """A list of which only the lines in view are made, since each may cost reading a file."""

    class Clicked(Message):
        """The line at that place was clicked, once or `twice`."""

        def __init__(self, at: int, *, twice: bool) -> None:
            super().__init__()
            self.at = at
            self.twice = twice

    class Wheeled(Message):
        """The wheel was turned up (-1) or down (1)."""

        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    def __init__(
        self,
        line: Callable[[int, int], Text],
        id: str,
        heading: Callable[[int], Text] | None = None,
    ) -> None:
        """Make the list. `line` takes a place in it and a width, and `heading` a width."""
        super().__init__(self._paint, id)
        self.title = id.capitalize()
        self.count = 0
        self.at = 0
        self._line = line
        self._heading = heading
        self._first = 0

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None:
            return
        row = offset.y - 1 if self._heading else offset.y
        if 0 <= row < self.count - self._first:
            self.post_message(self.Clicked(self._first + row, twice=event.chain > 1))

    def turn_wheel(self, notches: int) -> None:
        self.post_message(self.Wheeled(notches))

    def _paint(self, width: int, height: int) -> list[Text]:
        lines = [self._heading(width)] if self._heading else []
        room = height - len(lines)
        # Two lines beyond the cursor stay in view.
        margin = min(2, room // 3)
        first = min(max(self._first, self.at + margin + 1 - room), self.at - margin)
        self._first = max(0, min(first, self.count - room))
        last = min(self.count, self._first + room)
        for at in range(self._first, last):
            line = self._line(at, width)
            if at == self.at:
                line = Text(line.plain, "bold reverse")
                line.truncate(width, overflow="ellipsis", pad=True)
            lines.append(line)
        self.entitle(self.title, Text(f"↓ {self.count - last} more" if last < self.count else ""))
        return lines


class Card(Pane):
    """A pane for text that may be longer than it is."""

    DEFAULT_CSS = "Card { padding: 0 1; }"

    def __init__(self, id: str) -> None:
        super().__init__(self._paint, id)
        self._heading = ""
        self._text: Callable[[int], Sequence[Text]] = lambda width: []
        self._first = 0

    def show(self, title: str, text: Callable[[int], Sequence[Text]]) -> None:
        """Show, from its top, what `text` returns for a width."""
        self._heading = title
        self._text = cache(text)
        self._first = 0
        self.repaint()

    def turn_page(self, step: int) -> None:
        """Scroll a page down (1) or up (-1)."""
        self._move(step * max(1, self.size.height - 1))

    def turn_wheel(self, notches: int) -> None:
        self._move(notches * _WHEEL_LINES)

    def _move(self, lines: int) -> None:
        self._first += lines
        self.repaint()

    def _paint(self, width: int, height: int) -> Sequence[Text]:
        lines = self._text(width)
        self._first = max(0, min(self._first, len(lines) - height))
        self.entitle(self._heading, Text("PgDn more" if self._first + height < len(lines) else ""))
        return lines[self._first :]
