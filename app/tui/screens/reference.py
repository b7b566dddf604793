"""The rules reference: the current system in our own words, searched as you type."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Input, Static

from fracas.app.reports import reference
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.field import Field
from fracas.rules.core.state import Settings
from fracas.rules.core.system import System


class ReferenceScreen(Dialog):
    """A search field above the rules that match it."""

    AUTO_FOCUS = "Input"
    BINDINGS = [
        Binding(key, f"scroll({lines})")
        for key, lines in {"up": -1, "down": 1, "pageup": -15, "pagedown": 15}.items()
    ]

    def __init__(self, system: System, settings: Settings) -> None:
        super().__init__()
        self._system = system
        self._passages = reference.entries(system, settings)
        self._found = Static(self._page(""))
        self._scroller = VerticalScroll(self._found, can_focus=False)

    def compose(self) -> ComposeResult:
        query = Field(placeholder="Type to search")
        yield self.framed(
            Vertical(query, self._scroller), f"Rules · {self._system.name}", "↑ ↓ scroll"
        )

    def on_input_changed(self, event: Input.Changed) -> None:
        self._found.update(self._page(event.value))
        self._scroller.scroll_home(animate=False)

    def action_scroll(self, lines: int) -> None:
        """Scroll the rules by this many lines."""
        self._scroller.scroll_relative(y=lines, animate=False)

    def _page(self, query: str) -> Text:
        passages = [
            Text.assemble("\n", (each.heading, "bold yellow"), "\n", each.text)
            for each in reference.search(self._passages, query)
        ]
        if not passages:
            passages = [Text("\nNothing matches.")]
        credit = Text(f"\n{self._system.credit}", "dim")
        return Text("\n").join([*passages, credit])
