"""Writing the fight out as a report."""

from itertools import product
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList

from fracas.app.exports import report_text
from fracas.app.home.folders import free_paths
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.screens.sheet import Sheet

_FORMATS = {
    "md": "Markdown, for a campaign wiki",
    "html": "One HTML page that steps through the fight",
}
_CHOICES = list(product((False, True), _FORMATS))


class ExportScreen(Sheet):
    def __init__(self, snapshot: Snapshot, save: Path) -> None:
        super().__init__()
        self._moment = snapshot
        self._save = save

    def compose(self) -> ComposeResult:
        labels = [
            f"{'For the players' if players else 'With all secrets'}: {_FORMATS[form]}"
            for players, form in _CHOICES
        ]
        yield self.framed(
            Vertical(OptionList(*labels)), "Export", "Enter writes it beside the save"
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        players, form = _CHOICES[event.option_index]
        path = next(
            free_paths(
                self._save.parent, f"{self._save.stem} {'players' if players else 'gm'}", form
            )
        )
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(report_text(self._moment, form, for_players=players))
        except OSError as error:
            self.app.complain(f"{path}: {error.strerror}.")
        else:
            self.app.say(f"Written to {path}")
            self.dismiss()
