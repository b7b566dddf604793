"""The question of a new title."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.field import Field
from fracas.rules.core.basics.errors import Problem


class RenameDialog(Dialog):
    """Asks for a title and gives it to `rename`. If that raises a Problem, the question stays."""

    AUTO_FOCUS = "Input"
    DEFAULT_CSS = "RenameDialog Input { margin-top: 1; }"

    def __init__(self, title: str, rename: Callable[[str], object]) -> None:
        super().__init__()
        self._old_title = title
        self._rename = rename
        self._problem = Static()

    def compose(self) -> ComposeResult:
        body = Vertical(Field(self._old_title), self._problem)
        yield self.framed(body, "Rename", "Enter renames", small=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            if event.value.strip() != self._old_title:
                self._rename(event.value)
        except Problem as problem:
            self._problem.update(Text(str(problem), "bold red"))
        else:
            self.dismiss()
