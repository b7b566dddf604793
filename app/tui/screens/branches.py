"""The lines that undo and corrections have left behind."""

from collections.abc import Callable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from fracas.app.reports.changes import describe_branches
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.screens.page import Rows


class BranchesScreen(Dialog):
    """A list of the branches. Choosing one submits the command that restores it."""

    def __init__(self, snapshot: Snapshot, submit: Callable[[str], None]) -> None:
        super().__init__()
        self._snapshot = snapshot
        self._submit = submit

    def compose(self) -> ComposeResult:
        branches = describe_branches(self._snapshot)
        captions = [Text(f"{number}. {text}") for number, text in enumerate(branches, 1)]
        if captions:
            about = "The present line becomes a branch in its turn."
        else:
            about = "Nothing has been left behind."
        body = Vertical(Rows(*captions), Static(about, classes="about"))
        yield self.framed(body, "Branches", "Enter restores" if captions else "", small=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss()
        self._submit(f"restore {event.option_index + 1}")
