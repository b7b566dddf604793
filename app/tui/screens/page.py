"""The shapes that dialogs share: a snug frame, a page that scrolls, and one that is searched."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.events import Resize
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.key_hints import KeyHints

# The rows that a dialog's border and its footer of keys take, and the most that a page has.
_FRAME = 3
_TALLEST = 56
# The most columns that a page's dialog takes, since longer lines are hard to read.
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
    """A dialog that is wider than a small one, and still only as tall as what it holds."""

    DEFAULT_CSS = "SnugDialog KeyHints { padding: 0; }"

    def snug(self, title: str, *parts: Widget) -> Vertical:
        """Return the parts in a frame, one above the other."""
        body = Vertical(*parts)
        # These are set here because the app's style sheet outranks any `DEFAULT_CSS`.
        body.styles.height = "auto"
        body.styles.max_width = WIDEST
        return self.framed(body, title)


def snug_list(captions: Iterable[Text], most: str = "75vh") -> OptionList:
    """Return a list that is as tall as its rows, up to that share of the screen's height."""
    options = OptionList(*captions)
    options.styles.height = "auto"
    options.styles.max_height = most
    options.styles.text_wrap = "nowrap"
    options.styles.text_overflow = "ellipsis"
    options.styles.scrollbar_size_vertical = 1
    return options


class PageDialog(SnugDialog):
    """A dialog that is as tall as its page, above a footer of keys that is always in view."""

    DEFAULT_CSS = "PageDialog Page { height: auto; }"

    def on_resize(self, event: Resize) -> None:
        # CSS cannot say "as tall as the text, but leave room for the footer".
        self.query_one(Page).styles.max_height = max(1, min(event.size.height - _FRAME, _TALLEST))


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
