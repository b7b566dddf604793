"""What a form shows: its rows, the help for one of them, the card and the keys."""

from contextlib import suppress

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import Resize

from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.browsing import CardPane
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.panes.pane import Lines
from fracas.app.tui.screens.form import drawing
from fracas.app.tui.screens.form.draft import Draft, Row
from fracas.app.tui.screens.form.row_input import RowInput
from fracas.app.tui.screens.form.rows import FormRows
from fracas.app.tui.screens.form.subject import Subject
from fracas.app.views.text import wrapped
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Problem

# In columns. On a narrower screen, a key shows the card in the form's place.
_ROOM_FOR_THE_CARD = 100


class FormLayout(Dialog):
    """Draws a draft. `LibraryForm` adds the keys that change it."""

    DEFAULT_CSS = """
    FormLayout { background: $background; }
    FormLayout #asking { width: 1fr; max-width: 80; }
    FormLayout FormRows { height: auto; max-height: 80%; }
    FormLayout #help { height: 1fr; padding: 0 1; }
    FormLayout #card { width: 1fr; padding: 0 1; }
    FormLayout.-narrow #asking { max-width: 100%; }
    FormLayout.-narrow #card, FormLayout.-card #asking { display: none; }
    FormLayout.-card #card { display: block; }
    """
    AUTO_FOCUS = ""

    def __init__(self, library: Library, subject: Subject, draft: Draft) -> None:
        super().__init__()
        self._subject = subject
        self._draft = draft
        self._rows = draft.rows()
        self._row = self._rows[0]
        self._problem = ""
        # The rows that the last change brought up.
        self._new_labels: list[str] = []
        self._card_lines: list[Text] = []
        self._field = RowInput(library)
        self._view = FormRows(subject.title, self._field)
        self._help = Lines(self._paint_help, "help")
        self._card = CardPane(self._paint_card, "card")
        self._keys = KeyHints()

    def compose(self) -> ComposeResult:
        yield Horizontal(Vertical(self._view, self._help, id="asking"), self._card)
        yield self._keys

    def on_resize(self, event: Resize) -> None:
        self.set_class(event.size.width < _ROOM_FOR_THE_CARD, "-narrow")
        self._repaint()

    def _show(self, row: Row) -> None:
        """Draw the form afresh, with the cursor on a row and nothing typed."""
        self._row = row
        self._problem = ""
        self.remove_class("-card")
        self._view.show(self._draft, self._rows, row)
        self._repaint()

    def _repaint(self) -> None:
        self._help.repaint()
        self._card.repaint()
        self._keys.show(self._hints())

    def _hints(self) -> list[tuple[str, str]]:
        keymap = self.host.keys_of("form")
        if self.has_class("-card"):
            return [("PgDn", "more"), *keymap.hints({"save": "save", "card": "back to the form"})]
        pairs = [("Tab", "complete" if self._field.completion else "next")]
        if self._field.completion:
            pairs.append(("Del", "as typed"))
        elif self._row.kind == "switch":
            pairs.append(("space", "yes or no"))
        elif self._row.kind == "add":
            pairs.append(("Enter", "add"))
        elif self._row.kind == "item":
            pairs += [("Enter", "edit"), *keymap.hints({"remove": "remove"})]
        pairs += keymap.hints({"save": "save", "card": "card"})
        return [*pairs, ("PgDn", "next group"), ("Esc", "cancel")]

    def _paint_help(self, width: int, height: int) -> list[Text]:
        if self._problem:
            text = Text(self._problem, "bold red")
        else:
            text = Text(drawing.help_text(self._draft, self._row))
        lines = wrapped(text, width, rest="") if text else []
        if self._new_labels:
            news = Text(f"New at the end of the form: {', '.join(self._new_labels)}.", "yellow")
            lines += wrapped(news, width, rest="")
        if self.has_class("-narrow"):
            lines = [*drawing.feature_lines(self._draft, width), *lines]
        return [*lines, *drawing.choice_lines(self._field.choices, width, height - len(lines))]

    def _paint_card(self, width: int) -> list[Text]:
        """Return the card with what is being typed, or else the last one that could be drawn."""
        with suppress(Problem):
            table = self._draft.table
            if self._field.is_changed and self._row.kind == "value":
                table = self._draft.with_text(self._row, self._field.text)
            self._card_lines = self._subject.card(table, width)
        return self._card_lines

    def _complain(self, problem: object) -> None:
        self._problem = str(problem)
        self._repaint()
