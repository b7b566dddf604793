"""A choice among a few things."""

from collections.abc import Callable, Mapping

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList

from fracas.app.tui.dialog import Dialog


class Menu(Dialog):
    """A list of captions, each with the function that choosing it calls."""

    def __init__(self, title: str, choices: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._heading = title
        self._choices = choices

    def compose(self) -> ComposeResult:
        yield self.framed(Vertical(OptionList(*map(Text, self._choices))), self._heading)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss()
        # The app runs it, since a screen reports back to its opener, and this one is gone.
        self.app.call_later(list(self._choices.values())[event.option_index])
