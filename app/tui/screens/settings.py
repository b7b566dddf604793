"""This fight's settings. Each change is a command, so it is saved and can be undone."""

from collections.abc import Callable
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import OptionList, Static

from fracas.app.home.preferences import change_preferences
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.live_fight import LiveFight
from fracas.app.tui.screens.page import Rows, SnugDialog
from fracas.app.tui.screens.remapping import keys_menu
from fracas.content.files.documents import ContentError
from fracas.rules.core import fields
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.language.tokens import quote
from fracas.rules.core.log.narration import shown
from fracas.rules.core.state import FOES, PARTY, Settings


@frozen
class _Row:
    """One setting or, for `table`, one side of it."""

    name: str
    annotation: Any
    side: str = ""


class SettingsScreen(SnugDialog):
    """A list of the settings, followed by links to the theme and the keys."""

    FIXED_ROWS = 5
    BINDINGS = [
        Binding("right,plus,space", "nudge(1)", priority=True),
        Binding("left,minus", "nudge(-1)", priority=True),
    ]

    def __init__(self, live: LiveFight) -> None:
        super().__init__()
        self._live = live
        self._fight = live.fight
        annotations = fields.annotations(self._fight.system.settings)
        sides = dict.fromkeys([PARTY, FOES, *self._fight.state.sides])
        table = annotations.pop("table")
        self._rows = [_Row("table", table, side) for side in sides]
        self._rows += [_Row(name, annotation) for name, annotation in annotations.items()]
        self._links: dict[str, Callable[[], object]] = {
            "Begin new fights with these settings": self._make_default,
            "Theme…": self.app.search_themes,
            "Keys…": lambda: self.app.push_screen(keys_menu(self, [self._fight.system])),
        }
        captions = [self._caption(row) for row in self._rows]
        captions += [Text.assemble((link, "bold cyan")) for link in self._links]
        self._list = Rows(*captions)
        self._about = Static(classes="about")

    def compose(self) -> ComposeResult:
        keys = KeyHints([("←", "less"), ("→", "more"), ("Enter", "change"), ("End", "theme, keys")])
        yield self.snug("Settings", self._list, self._about, keys)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index < len(self._rows):
            row = self._rows[event.option_index]
            self._about.update(Text(f"{fields.about(row.annotation)}."))
        else:
            self._about.update(Text("For every fight."))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index >= len(self._rows):
            list(self._links.values())[event.option_index - len(self._rows)]()
            return
        row = self._rows[event.option_index]
        if row.side or fields.allowed(row.annotation):
            self.action_nudge(1)
        else:
            self.dismiss()
            self._live.begin_typing(f"setting {row.name} ")

    def action_nudge(self, step: int) -> None:
        """Change the highlighted setting to its next value, or to the one before."""
        at = self._list.highlighted or 0
        if at >= len(self._rows):
            return
        row = self._rows[at]
        value = self._nudged(row, step)
        if value is not None:
            self._live.submit(f"setting {row.name} {quote(value)}")
            self._list.replace_option_prompt_at_index(at, self._caption(row))

    def _make_default(self) -> None:
        defaults = {
            **self.host.preferences.defaults,
            self._fight.system.id: fields.write(self._fight.state.settings),
        }
        try:
            self.host.preferences = change_preferences(defaults=defaults)
        except ContentError as problem:
            self.host.complain(problem)
        else:
            self._about.update(Text(f"New fights in {self._fight.system.name} will begin so."))

    def _nudged(self, row: _Row, step: int) -> str | None:
        """Return a setting's neighbouring value as it is typed, or None if it has none."""
        value = getattr(self._fight.state.settings, row.name)
        if row.side:
            return shown(sorted(set(value) ^ {row.side}))
        if words := fields.allowed(row.annotation):
            return words[(words.index(shown(value)) + step) % len(words)]
        return str(value + step) if isinstance(value, int) else None

    def _caption(self, row: _Row) -> Text:
        value = getattr(self._fight.state.settings, row.name)
        if row.side:
            label = f"dice of {row.side}"
            who_rolls = "the table rolls" if row.side in value else "Fracas rolls"
            return Text.assemble(f"{label:<20} ", (who_rolls, "bold"))
        origin = "" if row.name in fields.annotations(Settings) else "house rule: "
        about = Text(f"{origin}{fields.about(row.annotation)}", "dim")
        return Text.assemble(
            f"{row.name.replace('_', ' '):<20} ",
            (f"{shown(value):<10}", "bold"),
            about,
            no_wrap=True,
        )
