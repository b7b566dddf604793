"""Giving any action another key."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.events import Key
from textual.widgets import OptionList, Static

from fracas.app.preferences import change_preferences
from fracas.app.tui.keys import Keymap, pressed
from fracas.app.tui.screens.sheet import Sheet
from fracas.content.documents import ContentError


class RemappingScreen(Sheet):
    DEFAULT_CSS = "RemappingScreen OptionList { text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap = keymap
        self._section = keymap.section
        self._ids = list(keymap.actions)
        self._list = OptionList(*map(self._caption, self._ids))
        self._about = Static(classes="about")

    def compose(self) -> ComposeResult:
        yield self.framed(Vertical(self._list, self._about), "Keys", "Enter, then the new key")

    def on_option_list_option_selected(self) -> None:
        self._about.update("Press the new key. Backspace leaves it with none, and Esc as it was.")
        self.set_focus(None)

    def on_key(self, event: Key) -> None:
        if self.focused is not None:
            return
        event.stop()
        event.prevent_default()
        at = self._list.highlighted or 0
        problem = (
            ""
            if event.key == "escape"
            else self._remap(self._ids[at], "" if event.key == "backspace" else pressed(event))
        )
        self._about.update(Text(problem, "bold red"))
        self._list.replace_option_prompt_at_index(at, self._caption(self._ids[at]))
        self.set_focus(self._list)

    def _remap(self, action: str, key: str) -> str:
        if problems := self._keymap.remap({action: key}):
            return problems[0]
        try:
            self.app.preferences = change_preferences(
                **{self._section: {**getattr(self.app.preferences, self._section), action: key}}
            )
        except ContentError as problem:
            return str(problem)
        return ""

    def _caption(self, action: str) -> Text:
        each = self._keymap.actions[action]
        return Text.assemble((f"{each.caption:<10}", "bold yellow"), f"{action:<18}", (each.help, "dim"))
