"""The shapes that dialogs share: a snug frame, a page that scrolls, and one that is searched."""

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.events import Resize
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.key_hints import KeyHints

_TALLEST = 60
# The most columns that a dialog takes, since longer lines are hard to read.
WIDEST = 100


class Page(VerticalScroll):
    """Text that scrolls when there is more of it than fits."""

    DEFAULT_CSS = "Page { scrollbar-size-vertical: 1; }"

    def __init__(self, content: RenderableType = "", *, can_focus: bool = True) -> None:
        self._content = Static(content)
        super().__init__(self._content, can_focus=can_focus)

    def show(self, content: RenderableType) -> None:
        """Replace the text."""
        self._content.update(content)


class SnugDialog(Dialog):
    """A dialog that is wider than a small one, and still only as tall as what it holds.

    On a short screen its page and its list scroll, so that its footer of keys stays in view.
    """

    DEFAULT_CSS = "SnugDialog KeyHints { padding: 0; }"
    # How many rows its border and the parts that do not scroll take.
    FIXED_ROWS = 3

    def snug(self, title: str, *parts: Widget) -> Vertical:
        """Return the parts in a frame, one above the other."""
        body = Vertical(*parts)
        # These are set here because the app's style sheet outranks any `DEFAULT_CSS`.
        body.styles.height = "auto"
        body.styles.max_width = WIDEST
        for part in parts:
            if isinstance(part, Page | OptionList):
                part.styles.height = "auto"
        return self.framed(body, title)

    def on_resize(self, event: Resize) -> None:
        # CSS cannot say "as tall as the text, but leave room for the footer".
        scrolling = self.query("Page, OptionList")
        room = min(event.size.height, _TALLEST) - self.FIXED_ROWS
        for part in scrolling:
            part.styles.max_height = max(1, room // len(scrolling))


class Rows(OptionList):
    """A list whose options are cut to one line each.

    Its cursor is a tint and not a solid bar, on which coloured and dim words could not be read.
    """

    DEFAULT_CSS = """
    Rows { text-wrap: nowrap; text-overflow: ellipsis; scrollbar-size-vertical: 1; }
    Rows > .option-list--option-highlighted, Rows:focus > .option-list--option-highlighted {
        color: $foreground;
        background: $primary 30%;
        text-style: bold;
    }
    Rows:nocolor > .option-list--option-highlighted { text-style: reverse; }
    """


class SearchDialog(Dialog):
    """A search field above a page that follows what is typed."""

    DEFAULT_CSS = "SearchDialog KeyHints { padding: 0; }"
    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
    ]

    def __init__(self, title: str, field: Field) -> None:
        super().__init__()
        self._heading = title
        self._field = field
        self._page = Page(can_focus=False)

    def found(self, query: str) -> RenderableType:
        """Return the page for what has been typed."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._page.show(self.found(""))
        keys = KeyHints([("type", "to search"), ("PgUp", "back"), ("PgDn", "more")])
        body = Vertical(self._field, self._page, keys)
        body.styles.max_width = WIDEST
        yield self.framed(body, self._heading)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._page.show(self.found(event.value))
        self._page.scroll_home(animate=False)

    def action_scroll(self, lines: int) -> None:
        """Scroll the page by this many lines."""
        self._page.scroll_relative(y=lines, animate=False)

    def action_turn(self, pages: int) -> None:
        """Scroll by this many screenfuls, each of which repeats one line of the last."""
        self.action_scroll(pages * max(1, self._page.size.height - 1))
