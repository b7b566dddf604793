"""Pasting a whole stat block into the library."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.events import Paste
from textual.widgets import TextArea

from fracas.app.home.folders import library_folder
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.browsing import CardPane
from fracas.app.tui.panes.field import Field
from fracas.app.tui.screens.form import entry_card
from fracas.app.views.text import wrapped
from fracas.content.catalogue import LibraryEntry
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.basics.words import counted, printable

_HINT = "Paste a stat block, from its name to its last action. Its card is shown here."
# A longer text is read only when it is kept, since reading it at every key would lag.
_LONGEST_PREVIEWED = 20_000


def _cleaned(text: str) -> str:
    return "\n".join(map(printable, text.splitlines()))


class SearchField(Field):
    """A line to search on, which hands a paste of several lines to `on_block`."""

    def __init__(self, on_block: Callable[[str], object], placeholder: str) -> None:
        super().__init__(placeholder=placeholder)
        self._on_block = on_block

    def _on_paste(self, event: Paste) -> None:
        if len(event.text.strip().splitlines()) > 1:
            event.prevent_default().stop()
            self._on_block(event.text)


class _PastedText(TextArea):
    """A text into which no paste can bring a terminal's codes."""

    async def _on_paste(self, event: Paste) -> None:
        event.text = _cleaned(event.text)


class PasteScreen(Dialog):
    """A pasted stat block beside its card. It returns the stat block that was kept, if one was."""

    DEFAULT_CSS = """
    PasteScreen TextArea { width: 1fr; height: 1fr; }
    PasteScreen #card { width: 1fr; padding: 0 1; }
    """
    AUTO_FOCUS = "TextArea"
    BINDINGS = bindings("paste")

    def __init__(self, text: str, system_id: str) -> None:
        """Make the dialog. With no `system_id`, the stat block is for whichever game reads it."""
        super().__init__()
        self._wanted = system_id
        self._system_id: str | None = None
        self._sheets: list[Any] = []
        self._problems: list[str] = []
        self._text = _PastedText(_cleaned(text), compact=True, highlight_cursor_line=False)
        self._text.cursor_blink = False
        self._card = CardPane(self._paint, "card")

    def compose(self) -> ComposeResult:
        legend = self.host.keys_of("paste").legend(keep="keeps it", more="more of the card")
        yield self.framed(Horizontal(self._text, self._card), "Paste a stat block", legend)

    def handlers(self) -> Handlers:
        return {"keep": self._keep, "more": lambda: self._card.turn_page(1)}

    def on_mount(self) -> None:
        self._read()

    def on_text_area_changed(self) -> None:
        self._read()

    def _read(self) -> None:
        """Read the text as the chosen game would, or else the GM's own, or else any."""
        from fracas.content.importers import read_text  # The importers are slow to load.

        text = self._text.text[:_LONGEST_PREVIEWED]
        self._system_id = None
        self._sheets = []
        for game in dict.fromkeys([self._wanted or self.host.preferences.game or None, None]):
            self._problems = []
            try:
                read = read_text(text, game, self._problems)
            except Problem as problem:
                self._problems.append(str(problem))
                continue
            if read:
                self._system_id, sheets = next(iter(read.items()))
                self._sheets = list(sheets)
                break
        self._card.rewind()

    def _paint(self, width: int) -> list[Text]:
        lines = []
        for problem in self._problems:
            lines += wrapped(Text(printable(problem), "yellow"), width)
        if self._system_id is None:
            return [*lines, *wrapped(Text(_HINT, "dim"), width)]
        library = Library.of(self._system_id)
        sheet, *others = self._sheets
        title = f"{sheet.name} · {library.system.name}"
        if others:
            title += f", and {counted(len(others), 'other')}"
        entry = LibraryEntry.of("foe", sheet, Path(), library.system)
        return [*wrapped(Text(title, "bold"), width), *lines, *entry_card(library, entry, width)]

    def _keep(self) -> None:
        from fracas.content.importers import import_text

        try:
            report = import_text(self._text.text, library_folder(), self._system_id)
        except Problem as problem:
            self.host.complain(problem)
            return
        news = [*report.summary[:1], *report.problems[:5]]
        self.app.notify(printable("\n".join(news)), markup=False, timeout=10)
        self.dismiss(report.sheets[0])
