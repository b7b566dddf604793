"""A box of lines, of which only those that changed are drawn again."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

# From a width and a height to the lines that fill them.
Painter = Callable[[int, int], Sequence[Text]]


class Lines(Widget):
    ALLOW_SELECT = False

    def __init__(self, painter: Painter, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painter = painter
        self.lines: Sequence[Text] = []
        self._ground: Style | None = None

    def on_resize(self) -> None:
        self.repaint()

    def repaint(self) -> None:
        width, height = self.size
        old, self.lines = (
            self.lines,
            self._painter(width, height)[:height] if width and height else [],
        )
        if changed := [y for y in range(height) if _look(old, y) != _look(self.lines, y)]:
            self.refresh(Region(0, changed[0], width, changed[-1] - changed[0] + 1))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._ground = None

    def render_line(self, y: int) -> Strip:
        ground = self._ground = self._ground or self.rich_style
        line, width = self.lines[y] if y < len(self.lines) else Text(), self.size.width
        if line.cell_len > width:
            line = line.copy()
            line.truncate(width, overflow="ellipsis")
        return Strip(
            [*_segments(line, ground), Segment(" " * (width - line.cell_len), ground)], width
        )


def _segments(line: Text, ground: Style) -> Iterator[Segment]:
    """What `Text.render` gives, several times faster, since it remembers how styles combine."""
    text, spans = line.plain, line.spans
    cuts = sorted({0, len(text), *(at for span in spans for at in span[:2])})
    for start, end in pairwise(cuts):
        styles = [span.style for span in spans if span.start <= start < span.end]
        yield Segment(text[start:end], _combined(ground, line.style, *styles))


@lru_cache(maxsize=1024)
def _combined(*styles: Style | str) -> Style:
    return Style.chain(
        *(Style.parse(each) if isinstance(each, str) else each for each in styles if each)
    )


def _look(lines: Sequence[Text], y: int) -> object:
    return (lines[y], lines[y].style) if y < len(lines) else None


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
