"""A line on which a path is typed."""

from textual.binding import Binding

from fracas.app.home.path_completion import PathCompletion
from fracas.app.tui.panes.field import Field


class PathField(Field):
    """A field in which Tab completes the names of files and folders."""

    BINDINGS = [Binding("tab", "complete(1)"), Binding("shift+tab", "complete(-1)")]

    def __init__(self, placeholder: str = "") -> None:
        super().__init__(placeholder=placeholder, select_on_focus=False)
        self.completion = PathCompletion()

    def action_complete(self, step: int) -> None:
        """Put in the next completion, or with a `step` of -1 the one before."""
        self.value = self.completion.after_tab(self.value, step)
        self.cursor_position = len(self.value)
