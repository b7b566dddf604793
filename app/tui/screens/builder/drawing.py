"""Drawing a draft's map as text."""

import re

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import Key
from textual.widgets import Static, TextArea
from textual.widgets.text_area import Selection

from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.keys import bindings
from fracas.app.tui.screens.builder.dialogs import InputDialog
from fracas.app.tui.screens.builder.draft import EncounterDraft
from fracas.app.tui.screens.builder.views import grid
from fracas.app.views.advice import KEY_STYLE
from fracas.content.drawings import PARTY_SIGN
from fracas.rules.core.basics.words import printable
from fracas.rules.core.geometry.board import SIGNS

OPEN_FIELD = "\n".join([" ".join(SIGNS["open"] * 12)] * 8)
_HINT = "Type or paste rows of signs."


class Canvas(TextArea):
    """A text area in which a sign typed before a cell replaces it, so rows keep their length."""

    def on_key(self, event: Key) -> None:
        row, column = self.cursor_location
        cell = re.search(r"\S", self.document[row][column:])
        if cell and event.is_printable and event.character != " " and self.selection.is_empty:
            self.selection = Selection((row, column + cell.start()), (row, column + cell.end()))


class MapDialog(InputDialog):
    """The map as text, beside a legend of its signs."""

    DEFAULT_CSS = """
    MapDialog #legend { width: 22; padding-left: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS = bindings("drawing", "hexes", "open_field")

    def __init__(self, draft: EncounterDraft) -> None:
        self._canvas = Canvas(
            draft.plan.map, compact=True, soft_wrap=False, show_line_numbers=True, placeholder=_HINT
        )
        self._canvas.cursor_blink = False
        super().__init__(self._canvas)
        self._draft = draft
        self._verdict = Static(classes="about")

    def compose(self) -> ComposeResult:
        body = Vertical(
            Horizontal(self._canvas, Static(self._legend(), id="legend")), self._verdict
        )
        keys = self.host.keys_of("drawing").legend(
            open_field="an open field", hexes="squares or hexes"
        )
        yield self.framed(body, "Map, kept as you draw", keys)

    def handlers(self) -> Handlers:
        return {"hexes": self._toggle_hexes, "open_field": self._lay_open_field}

    def on_mount(self) -> None:
        self._show_verdict()

    def on_text_area_changed(self) -> None:
        self._draft.change(map=self._canvas.text.strip())
        self._show_verdict()

    def _toggle_hexes(self) -> None:
        self._draft.change(hex=not self._draft.plan.hex)
        self._show_verdict()

    def _lay_open_field(self) -> None:
        if not self._draft.plan.map:
            self._canvas.text = OPEN_FIELD

    def _show_verdict(self) -> None:
        problem = (self._draft.problem, "bold red")
        self._verdict.update(Text.assemble(f"On {grid(self._draft)}. ", problem))

    def _legend(self) -> Text:
        signs: list[tuple[str, str]] = [(sign, kind) for kind, sign in SIGNS.items()]
        signs.append((PARTY_SIGN, "a hero starts"))
        for number, foe in enumerate(self._draft.foes[:9], 1):
            signs.append((str(number), str(foe.get("name", ""))))
        lines = [Text.assemble((sign, KEY_STYLE), " ", printable(what)) for sign, what in signs]
        return Text("\n").join(lines)
