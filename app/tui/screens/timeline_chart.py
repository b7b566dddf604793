"""The replay's timeline, which the mouse can move along."""

from collections.abc import Callable

from rich.text import Text
from textual.events import Click, MouseMove, MouseScrollDown, MouseScrollUp

from fracas.app.reports.timeline import Timeline
from fracas.app.tui.panes.pane import Lines
from fracas.app.views.chart import chart, depth_at

_LEFT_BUTTON = 1


class TimelineChart(Lines):
    """The chart of a fight. A click, a drag or the wheel calls `seek` with a step's number."""

    def __init__(self, timeline: Timeline, length: int, seek: Callable[[int], None]) -> None:
        super().__init__(self._paint, "chart")
        self._timeline = timeline
        self._length = length
        self._seek = seek
        self._depth = 0

    def mark(self, depth: int) -> None:
        """Put the cursor on a step."""
        self._depth = depth
        self.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        return chart(self._timeline, self._depth, self._length, width, height)

    def on_click(self, event: Click) -> None:
        self._seek(depth_at(event.x, self._length, self.size.width))

    def on_mouse_move(self, event: MouseMove) -> None:
        if event.button == _LEFT_BUTTON:
            self._seek(depth_at(event.x, self._length, self.size.width))

    def on_mouse_scroll_down(self, event: MouseScrollDown) -> None:
        event.stop()
        self._seek(self._depth + 1)

    def on_mouse_scroll_up(self, event: MouseScrollUp) -> None:
        event.stop()
        self._seek(self._depth - 1)
