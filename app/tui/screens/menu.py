"""A choice among a few things."""

from collections.abc import Callable, Mapping

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from fracas.app.tui.dialog import Dialog
from fracas.app.tui.screens.page import Rows
from fracas.app.views.advice import KEY_STYLE

_DIGITS = "123456789"


class Menu(Dialog):
    """A small list of captions, each with the function that choosing it calls.

    A digit, Enter or a click chooses. `about` is shown above the list. The `present` choice is
    marked, and the cursor starts on it.
    """

    DEFAULT_CSS = "Menu .question { height: auto; margin-bottom: 1; }"
    BINDINGS = [Binding(digit, f"choose({at})") for at, digit in enumerate(_DIGITS)]

    def __init__(
        self,
        title: str,
        choices: Mapping[str, Callable[[], object]],
        about: str = "",
        *,
        present: str = "",
    ) -> None:
        super().__init__()
        self._heading = title
        self._choices = choices
        self._about = about
        self._present = present

    def compose(self) -> ComposeResult:
        captions = []
        for at, caption in enumerate(self._choices):
            digit = _DIGITS[at] if at < len(_DIGITS) else " "
            mark = "  ✓ now" if caption == self._present else ""
            captions.append(Text.assemble((digit, KEY_STYLE), " ", caption, (mark, "green")))
        rows = Rows(*captions)
        if self._present in self._choices:
            rows.highlighted = list(self._choices).index(self._present)
        above = [Static(Text(self._about), classes="question")] if self._about else []
        body = Vertical(*above, rows)
        yield self.framed(body, self._heading, "Enter chooses", small=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_choose(event.option_index)

    def action_choose(self, at: int) -> None:
        """Close, and call the function of the choice with this index, if there is one."""
        if at < len(self._choices):
            self.dismiss()
            # The app runs it, since a screen reports back to its opener, and this one is gone.
            self.app.call_later(list(self._choices.values())[at])
