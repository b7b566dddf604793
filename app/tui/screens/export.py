"""Writing the fight out as a report."""

from itertools import product
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList

from fracas.app.exports import report_text
from fracas.app.home.folders import free_paths
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.screens.page import Rows

_FORMATS = {
    "md": "Markdown, for a campaign wiki",
    "html": "One HTML page that steps through the fight",
}
_CHOICES = list(product((False, True), _FORMATS))


class ExportScreen(Dialog):
    """A list of the reports. Choosing one writes it beside the save."""

    def __init__(self, snapshot: Snapshot, save: Path) -> None:
        super().__init__()
        self._snapshot = snapshot
        self._save = save

    def compose(self) -> ComposeResult:
        labels = []
        for for_players, suffix in _CHOICES:
            audience = "For the players" if for_players else "With all secrets"
            labels.append(f"{audience}: {_FORMATS[suffix]}")
        body = Vertical(Rows(*labels))
        yield self.framed(body, "Export", "Enter writes it beside the save")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        for_players, suffix = _CHOICES[event.option_index]
        audience = "players" if for_players else "gm"
        path = next(free_paths(self._save.parent, f"{self._save.stem} {audience}", suffix))
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(report_text(self._snapshot, suffix, for_players=for_players))
        except OSError as error:
            self.host.complain(f"{path}: {error.strerror}.")
        else:
            self.host.say(f"Written to {path}")
            self.dismiss()
