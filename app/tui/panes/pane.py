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
    """A widget that shows the lines which its painter returns."""

    ALLOW_SELECT = False

    def __init__(self, painter: Painter, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False  # Or a mouse that passes over a row would have it redrawn.
        self._painter = painter
        self.lines: Sequence[Text] = []
        self._base_style: Style | None = None

    def on_resize(self) -> None:
        self.repaint()

    def repaint(self) -> None:
        """Ask the painter for the lines again, and redraw those that changed."""
        width, height = self.size
        old = self.lines
        self.lines = self._painter(width, height)[:height] if width and height else []
        changed = [y for y in range(height) if _look(old, y) != _look(self.lines, y)]
        if changed:
            self.refresh(Region(0, changed[0], width, changed[-1] - changed[0] + 1))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._base_style = None

    def render_line(self, y: int) -> Strip:
        if not self._base_style:
            self._base_style = self.rich_style
        width = self.size.width
        line = self.lines[y] if y < len(self.lines) else Text()
        if line.cell_len > width:
            line = line.copy()
            line.truncate(width, overflow="ellipsis")
        padding = Segment(" " * (width - line.cell_len), self._base_style)
        return Strip([*_segments(line, self._base_style), padding], width)


def _segments(line: Text, base_style: Style) -> Iterator[Segment]:
    """Yield what `Text.render` would, several times faster, by remembering how styles combine."""
    text = line.plain
    spans = line.spans
    cuts = {0, len(text)}
    for span in spans:
        cuts.update((span.start, span.end))
    for start, end in pairwise(sorted(cuts)):
        styles = [span.style for span in spans if span.start <= start < span.end]
        yield Segment(text[start:end], _combined(base_style, line.style, *styles))


@lru_cache(maxsize=1024)
def _combined(*styles: Style | str) -> Style:
    return Style.chain(
        *(Style.parse(each) if isinstance(each, str) else each for each in styles if each)
    )


def _look(lines: Sequence[Text], y: int) -> object:
    """Return all that decides how a row looks. Equality of `Text` ignores its overall style."""
    return (lines[y], lines[y].style) if y < len(lines) else None


class Pane(Lines):
    """Lines in a border, with a title above and a remark below."""

    def __init__(self, painter: Painter, id: str) -> None:
        super().__init__(painter, id)
        self._labels = (Text(), Text())
        self._region: Region | None = None
        self.entitle(id.capitalize())

    def entitle(self, title: str, remark: Text | None = None) -> None:
        """Set the words in the border."""
        labels = (Text(title), remark or Text())
        if labels != self._labels:
            self._labels = labels
            self.border_title, self.border_subtitle = labels

    def stand_at(self, region: Region | None) -> None:
        """Take a place within the parent, or with None be hidden."""
        self.display = region is not None
        if region and region != self._region:
            self._region = region
            self.styles.offset = region.offset
            self.styles.width = region.width
            self.styles.height = region.height

    def turn_wheel(self, notches: int) -> None:
        """Scroll on by so many notches of the mouse's wheel, or back if it is negative."""

    def on_mouse_scroll_down(self) -> None:
        self.turn_wheel(1)

    def on_mouse_scroll_up(self) -> None:
        self.turn_wheel(-1)


class Headline(Lines):
    """The line at the top."""
