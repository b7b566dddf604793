"""Giving any action another key."""

from collections.abc import Iterable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.events import Key
from textual.widgets import Static

from fracas.app.tui.actions import SCREENS
from fracas.app.tui.base_screen import BaseScreen
from fracas.app.tui.keys import Keymap, pressed
from fracas.app.tui.panes.key_hints import KeyHints
from fracas.app.tui.screens.menu import Menu
from fracas.app.tui.screens.page import Rows, SnugDialog
from fracas.app.views.advice import KEY_STYLE
from fracas.rules.core.basics.errors import Problem
from fracas.rules.core.system import System


class RemappingScreen(SnugDialog):
    """A list of one screen's actions. While the list has no focus, it waits for a new key."""

    FIXED_ROWS = 5

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap = keymap
        self._ids = list(keymap.actions)
        self._list = Rows(*map(self._caption, self._ids))
        self._about = Static(classes="about")

    def compose(self) -> ComposeResult:
        keys = KeyHints([("↑", ""), ("↓", "move"), ("Enter", "give it another key")])
        title, _ = SCREENS[self._keymap.screen]
        yield self.snug(f"Keys · {title}", self._list, self._about, keys)

    def on_option_list_option_selected(self) -> None:
        self._about.update("Press the new key. Backspace leaves it with none, and Esc as it was.")
        self.set_focus(None)

    def on_key(self, event: Key) -> None:
        if self.focused is not None:
            return
        event.stop()
        event.prevent_default()
        at = self._list.highlighted or 0
        self._about.update("")
        key = "" if event.key == "backspace" else pressed(event)
        try:
            if event.key != "escape":
                self.host.remap(self._keymap, self._ids[at], key)
        except Problem as problem:
            self._about.update(Text.assemble((str(problem), "bold red")))
        self._list.replace_option_prompt_at_index(at, self._caption(self._ids[at]))
        self.set_focus(self._list)

    def _caption(self, action: str) -> Text:
        each = self._keymap.actions[action]
        return Text.assemble(
            (f"{each.caption:<10}", KEY_STYLE), f"{action:<18}", (each.help, "dim")
        )


def keys_menu(opener: BaseScreen, systems: Iterable[System]) -> Menu:
    """Return a menu of the screens whose keys can be changed."""

    def show(screen: str, system: System | None = None) -> None:
        keymap = opener.host.keys_of(screen, system)
        opener.app.push_screen(RemappingScreen(keymap))

    choices = {f"A fight in {each.name}": partial(show, "fight", each) for each in systems}
    for screen, (title, _) in SCREENS.items():
        if screen != "fight":
            choices[title] = partial(show, screen)
    return Menu("The keys of…", choices)
