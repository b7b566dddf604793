"""Adding foes to a draft: the library, searched as you type."""

import re

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from fracas.app.tui.builder.dialogs import InputDialog
from fracas.app.tui.builder.draft import EncounterDraft
from fracas.app.tui.builder.views import preview
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.pane import Pane
from fracas.app.views.lists import chosen_from
from fracas.content.search import Catalogue
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.words import fold

_COUNT = re.compile(r"^(\d{1,9})[x×]?(?: |$)| [x×]?(\d{1,9})$")


class FoePicker(InputDialog):
    """A search of the library's foes, with the chosen one's stat block."""

    DEFAULT_CSS = """
    FoePicker #library { width: 2fr; }
    FoePicker #preview { width: 3fr; }
    """
    BINDINGS = [Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(self, draft: EncounterDraft) -> None:
        super().__init__(Field(placeholder="Type a name, with a count if you like: goblin x4"))
        self._draft = draft
        self._catalogue = Catalogue([draft.library])
        self._found = self._search("")
        self._names = set(map(fold, self._found))
        self._count = 1
        self._at = 0

    def compose(self) -> ComposeResult:
        panes = Horizontal(Pane(self._matches, "library"), Pane(self._preview, "preview"))
        yield self.framed(Vertical(self.field, panes), "Add foes", "↑ ↓ choose · Enter adds")

    def on_input_changed(self, event: Input.Changed) -> None:
        query = fold(event.value)
        number = _COUNT.search(query)
        self._count = 1
        # A number that is part of a name, as in `Guard 2`, is no count.
        if number and query not in self._names:
            query = _COUNT.sub("", query, count=1)
            self._count = max(1, min(int(number[1] or number[2]), limits.COMBATANTS))
        self._found = self._search(query)
        self._at = 0
        self.action_move(0)

    def on_input_submitted(self) -> None:
        if self._found:
            self._draft.add_foe(self._found[self._at], self._count)
            self.dismiss()

    def action_move(self, step: int) -> None:
        """Move the cursor by this many rows, and repaint."""
        self._at = (self._at + step) % max(1, len(self._found))
        for pane in self.query(Pane):
            pane.repaint()

    def _search(self, query: str) -> list[str]:
        return [entry.name for _, entry in self._catalogue.find(query, role="foe")]

    def _matches(self, width: int, height: int) -> list[Text]:
        lines = chosen_from(
            self._found, self._at, width, height, lambda name: Text(f"{self._count} × {name}")
        )
        return lines or [Text("Nothing matches.", "dim")]

    def _preview(self, width: int, _height: int) -> list[Text]:
        return preview(self._draft, {"name": self._found[self._at]}, width) if self._found else []
