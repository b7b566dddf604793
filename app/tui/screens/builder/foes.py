"""Adding foes to a draft: the library, searched as you type."""

import re
from copy import copy
from functools import partial
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input

from fracas.app.tui.base_screen import BaseScreen
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.builder.budget import Budget
from fracas.app.tui.screens.builder.columns import Columns, card
from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.app.tui.screens.builder.widgets import Card, CursorList
from fracas.app.views.text import wrapped
from fracas.content.catalogue import LibraryEntry
from fracas.content.files.documents import ContentError
from fracas.content.search import Catalogue, without_levels
from fracas.rules.core.basics import limits
from fracas.rules.core.basics.words import fold

_COUNT = re.compile(r"^(\d{1,9})[x×]?(?: |$)| [x×]?(\d{1,9})$")
_KEYS = [("↑", ""), ("↓", "choose"), ("Enter", "add"), ("Tab", "add, and go on"), ("Esc", "back")]
_NO_MATCH = "Nothing matches. The start screen can import more foes, or make one in the library."


class FoePicker(BaseScreen):
    """A search of the library's foes, with the chosen one's card and what it does to the budget."""

    DEFAULT_CSS = """
    FoePicker #search { height: 3; padding: 0 1; border: round $accent; border-title-style: bold; }
    FoePicker #search Field { background: transparent; }
    FoePicker #library { width: 46fr; max-width: 72; }
    FoePicker #preview { width: 34fr; }
    """
    AUTO_FOCUS = "Field"
    BINDINGS = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "turn_page(-1)"),
        Binding("pagedown", "turn_page(1)"),
        Binding("tab", "add_and_go_on"),
        Binding("escape", "dismiss"),
    ]

    def __init__(self, draft: EncounterDraft) -> None:
        super().__init__()
        self._draft = draft
        self._building = draft.library.system.building
        self._catalogue = Catalogue([draft.shelf])
        self._found = self._search("")
        self._names = {fold(entry.name) for entry in self._found}
        ranks = [(entry.level, entry.role) for entry in self._found]
        self._columns = Columns(draft.library.system, ranks)
        # The count that was typed, if any.
        self._count = 0
        # The name and the count that the card and the budget are for.
        self._shown: tuple[str, int] | None = None
        examples = ", ".join(["goblin x3", *self._building.search_examples])
        self._field = Field(placeholder=f"A name, a level or a role: {examples}")
        self._search_box = Horizontal(self._field, id="search")
        self._search_box.border_title = "Add foes"
        self._list = CursorList(self._line, "library", partial(self._columns.heading, " Name"))
        self._card = Card("preview")
        self._budget = Budget()

    def compose(self) -> ComposeResult:
        yield self._search_box
        yield Horizontal(self._list, self._card)
        yield self._budget
        yield KeyHints(_KEYS)

    def on_mount(self) -> None:
        self._choose(0)

    def on_input_changed(self, event: Input.Changed) -> None:
        query = fold(event.value)
        number = _COUNT.search(query)
        self._count = 0
        # A number that is part of a name, as in `Guard 2`, or that is a level, is no count.
        if number and query not in self._names and _COUNT.search(without_levels(query)):
            query = _COUNT.sub("", query, count=1)
            self._count = max(1, min(int(number[1] or number[2]), limits.COMBATANTS))
        self._found = self._search(query)
        self._choose(0)

    def on_input_submitted(self) -> None:
        if self._found:
            self._add_to(self._draft)
            self.dismiss()

    def on_cursor_list_clicked(self, event: CursorList.Clicked) -> None:
        self._choose(event.at)
        if event.twice:
            self.action_add_and_go_on()

    def on_cursor_list_wheeled(self, event: CursorList.Wheeled) -> None:
        self._choose(max(0, min(self._list.at + event.step, len(self._found) - 1)))

    def action_move(self, step: int) -> None:
        """Move the cursor by this many rows."""
        self._choose((self._list.at + step) % max(1, len(self._found)))

    def action_turn_page(self, step: int) -> None:
        """Scroll the card."""
        self._card.turn_page(step)

    def action_add_and_go_on(self) -> None:
        """Add the chosen foes. The search stays, until typing replaces it."""
        if self._found:
            added = self._add_to(self._draft)
            self._search_box.border_subtitle = Text(f"Added {added}")
            self._field.select_all()
            self._shown = None
            self._budget.show(self._draft)

    def _search(self, query: str) -> list[LibraryEntry]:
        found = [entry for _, entry in self._catalogue.find(query, role="foe")]
        words = without_levels(query).split()
        best = f" {fold(found[0].name)}" if found else ""
        if not any(f" {word}" in best for word in words):
            # With no name to go by, the level is what a GM looks along.
            found.sort(key=lambda entry: int(entry.level) if entry.level.isdecimal() else 0)
        return found

    def _choose(self, at: int) -> None:
        self._list.count = len(self._found)
        self._list.at = at
        self._list.title = f"Library · {len(self._found)} found"
        self._list.repaint()
        if not self._found:
            self._shown = None
            self._card.show("", lambda width: wrapped(Text(_NO_MATCH, "dim"), width, rest=""))
            self._budget.show(self._draft)
            return
        name = self._found[at].name
        if (name, self._count) == self._shown:
            return
        self._shown = (name, self._count)
        self._card.show(name, partial(card, self._draft, {"name": name}))
        trial = copy(self._draft)
        self._budget.show(trial, f"Difficulty with {self._add_to(trial)}")

    def _add_to(self, draft: EncounterDraft) -> str:
        """Add the chosen foes to a draft, and return what they are."""
        entry = self._found[self._list.at]
        count = self._count_of(_sheet(entry))
        draft.add_foe(entry.name, count)
        return f"{count} × {entry.name}"

    def _count_of(self, sheet: Any) -> int:
        if self._count:
            return self._count
        return self._building.batch(sheet) if sheet else 1

    def _line(self, at: int, width: int) -> Text:
        entry = self._found[at]
        sheet = _sheet(entry)
        count = self._count_of(sheet)
        name = Text(f" {entry.name}")
        if count > 1:
            name.append(f" ×{count}", "dim")
        value = f"{self._columns.value(sheet, count):g}"
        return self._columns.line(name, width, level=entry.level, role=entry.role, value=value)


def _sheet(entry: LibraryEntry) -> Any:
    """Return an entry's stat block, or None if it cannot be read. Its card says why."""
    try:
        return entry.value
    except ContentError:
        return None
