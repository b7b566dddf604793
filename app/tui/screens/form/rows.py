"""The rows of a form, with a line to type on at the cursor."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.events import Click
from textual.geometry import Region
from textual.message import Message
from textual.widgets import Static

from fracas.app.tui.screens.form import drawing
from fracas.app.tui.screens.form.draft import Draft, Row
from fracas.app.tui.screens.form.row_input import RowInput


class FormRows(VerticalScroll, can_focus=False, inherit_bindings=False):
    """One input serves every row: those above and below it are only text."""

    DEFAULT_CSS = f"""
    FormRows {{
        border: round $accent;
        border-title-color: $text-accent;
        border-title-style: bold;
        scrollbar-size-vertical: 1;
    }}
    FormRows Static {{ height: auto; text-wrap: nowrap; text-overflow: ellipsis; }}
    FormRows > Horizontal {{ height: 1; background: $primary 25%; }}
    FormRows .label {{ width: {drawing.LABEL_WIDTH}; }}
    FormRows .untyped, FormRows Field {{ width: 1fr; }}
    FormRows Field, FormRows Field:focus {{ background: transparent; }}
    """

    class Clicked(Message):
        """A row was clicked."""

        def __init__(self, row: Row) -> None:
            super().__init__()
            self.row = row

    def __init__(self, title: str, field: RowInput) -> None:
        super().__init__()
        self.border_title = Text(title)
        self._field = field
        self._above = Static()
        self._label = Static(classes="label")
        self._untyped = Static(classes="untyped")
        self._below = Static()
        # The row on each line, or None for a heading.
        self._by_line: list[Row | None] = []

    def compose(self) -> ComposeResult:
        yield self._above
        yield Horizontal(self._label, self._untyped, self._field)
        yield self._below

    def show(self, draft: Draft, rows: list[Row], current: Row) -> None:
        """Draw the rows, with the cursor on one and nothing typed."""
        is_typed = draft.is_typed(current)
        lines = []
        self._by_line = []
        title = None
        for row in rows:
            if row.group != title:
                title = row.group
                lines.append(Text(title.upper(), "bold cyan"))
                self._by_line.append(None)
            lines.append(Text.assemble(drawing.label(row), drawing.value(draft, row)))
            self._by_line.append(row)
        at = self._by_line.index(current)
        self._above.update(Text("\n").join(lines[:at]))
        self._below.update(Text("\n").join(lines[at + 1 :]))
        self._below.display = at + 1 < len(lines)
        self._label.update(drawing.label(current, is_current=True))
        self._untyped.update(drawing.value(draft, current))
        self._untyped.display = not is_typed
        self._field.display = is_typed
        placeholder = "+ add…" if current.kind == "add" else draft.blank(current)
        self._field.begin(current, draft.text(current), placeholder)
        self.screen.set_focus(self._field if is_typed else None, scroll_visible=False)
        around = Region(0, max(0, at - 2), 1, 5)
        self.call_after_refresh(self.scroll_to_region, around, animate=False, immediate=True)

    def on_click(self, event: Click) -> None:
        line = event.screen_y - self.content_region.y + self.scroll_offset.y
        is_inside = self.scrollable_content_region.contains(event.screen_x, event.screen_y)
        if is_inside and line < len(self._by_line) and (row := self._by_line[line]):
            self.post_message(self.Clicked(row))
