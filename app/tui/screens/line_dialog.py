"""The small dialogs that ask for one line: any text, or a path."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Static

from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.field import Field
from fracas.app.tui.panes.pane import Lines
from fracas.app.tui.panes.path_field import PathField
from fracas.app.views.advice import suggestions
from fracas.rules.core.basics.errors import Problem


class LineDialog(Dialog):
    """Asks for one line, and stays up for as long as `take` raises a Problem."""

    AUTO_FOCUS = "Input"

    def __init__(self, title: str, about: str, value: str, take: Callable[[str], object]) -> None:
        super().__init__()
        self._title = title
        self._value = value
        self._take = take
        self._about = Static(Text(about), classes="about")

    def compose(self) -> ComposeResult:
        body = Vertical(Field(self._value), self._about)
        yield self.framed(body, self._title, "Enter confirms", small=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self._take(event.value.strip())
        except Problem as problem:
            self._about.update(Text.assemble((str(problem), "bold red")))
        else:
            self.dismiss()


class PathDialog(LineDialog):
    """Asks for a path, which Tab completes."""

    def __init__(self, title: str, about: str, take: Callable[[str], object]) -> None:
        super().__init__(title, about, "", take)

    def compose(self) -> ComposeResult:
        path = PathField("Type a folder or a file")
        body = Vertical(path, PathCompletions(path), self._about)
        yield self.framed(body, self._title, "Enter confirms · Tab completes", small=True)


class PathCompletions(Lines):
    """A line with the names that could finish what a `PathField` holds."""

    DEFAULT_CSS = "PathCompletions { height: 1; }"

    def __init__(self, path: PathField) -> None:
        super().__init__(self._paint, "completions")
        self._path = path

    def on_mount(self) -> None:
        self.watch(self._path, "value", self.repaint, init=False)

    def _paint(self, width: int, height: int) -> list[Text]:
        names, at = self._path.completion.choices(self._path.value)
        return [suggestions(names, at, width)] if names else []
