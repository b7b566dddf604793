"""A box of lines, drawn only when it is painted."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.content import Content
from textual.widget import Widget

# From a width and a height to the lines that fill them.
Painter = Callable[[int, int], Sequence[Text]]


class Lines(Widget):
    DEFAULT_CSS = "Lines { text-wrap: nowrap; text-overflow: ellipsis; }"
    ALLOW_SELECT = False

    def __init__(self, painter: Painter, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painter = painter

    def lines(self) -> Sequence[Text]:
        width, height = self.size
        return self._painter(width, height)[:height] if width and height else []

    def render(self) -> Content:
        return Content.from_rich_text(Text("\n").join(self.lines()), self.app.console)


class Pane(Lines):
    def __init__(self, painter: Painter, id: str) -> None:
        super().__init__(painter, id)
        self._title = ""
        self.entitle(id.capitalize())

    def entitle(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self.border_title = Text(title)


class Headline(Lines):
    """The line at the top."""
