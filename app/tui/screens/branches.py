"""The lines that undo and corrections have left behind."""

from typing import TYPE_CHECKING

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from fracas.app.reports.changes import describe_branches
from fracas.app.tui.screens.sheet import Sheet

if TYPE_CHECKING:
    from fracas.app.tui.screens.fight import FightScreen


class BranchesScreen(Sheet):
    def __init__(self, owner: "FightScreen") -> None:
        super().__init__()
        self._owner = owner

    def compose(self) -> ComposeResult:
        branches = [
            Text(f"{number}. {text}")
            for number, text in enumerate(describe_branches(self._owner.panes.snapshot), 1)
        ]
        about = (
            "The present line becomes a branch in its turn."
            if branches
            else "Nothing has been left behind."
        )
        yield self.framed(
            Vertical(OptionList(*branches), Static(about, classes="about")),
            "Branches",
            "Enter restores",
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss()
        self._owner.submit(f"restore {event.option_index + 1}")
