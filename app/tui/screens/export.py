"""Writing the fight out as a report."""

from itertools import product
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from fracas.app.exports import report_text
from fracas.app.home.folders import free_paths, typed_paths
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.screens.line_dialog import PathDialog
from fracas.app.tui.screens.page import Rows
from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.basics.words import printable

_FORMATS = {
    "html": "a web page that replays the fight",
    "md": "Markdown, for a campaign wiki",
}
# Whether each is for the players, and its format. Theirs come first, as the safer to hand on.
_CHOICES = list(product((True, False), _FORMATS))


class ExportScreen(Dialog):
    """A list of the reports. Choosing one writes it in the GM's folder, or beside the save."""

    BINDINGS = bindings("export")

    def __init__(self, snapshot: Snapshot, save: Path) -> None:
        super().__init__()
        self._snapshot = snapshot
        self._save = save
        chosen = self.host.preferences.exports
        self._folder = Path(chosen) if chosen and Path(chosen).is_dir() else save.parent
        labels = []
        for for_players, suffix in _CHOICES:
            audience = "For the players" if for_players else "With all secrets"
            labels.append(f"{audience}: {_FORMATS[suffix]}")
        self._rows = Rows(*labels)
        self._where = Static(classes="about")

    def compose(self) -> ComposeResult:
        self._show_folder()
        keys = self.host.keys_of("export").legend(open="writes and opens", folder="folder")
        body = Vertical(self._rows, self._where)
        yield self.framed(body, "Export", f"Enter writes · {keys}", small=True)

    def handlers(self) -> Handlers:
        return {"open": self._write_and_open, "folder": self._ask_for_folder}

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._write(event.option_index)

    def _write_and_open(self) -> None:
        path = self._write(self._rows.highlighted or 0)
        if path:
            self.app.open_url(path.absolute().as_uri())

    def _write(self, choice: int) -> Path | None:
        """Write a report, close, and return its path; or else say why it cannot be written."""
        for_players, suffix = _CHOICES[choice]
        audience = "players" if for_players else "gm"
        path = next(free_paths(self._folder, f"{self._save.stem} {audience}", suffix))
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(report_text(self._snapshot, suffix, for_players=for_players))
        except OSError as error:
            self.host.complain(f"{path}: {error.strerror}.")
            return None
        self.host.say(f"Written to {path}")
        self.dismiss()
        return path

    def _ask_for_folder(self) -> None:
        about = "Reports go there from now on. With nothing typed, they go beside the save."
        self.app.push_screen(PathDialog("Export to which folder?", about, self._take_folder))

    def _take_folder(self, typed: str) -> None:
        """Remember the folder that was typed, or raise Refused."""
        paths = typed_paths(typed)
        if len(paths) > 1 or not all(path.is_dir() for path in paths):
            raise Refused(printable(f"There is no folder at {typed}."))
        self._folder = paths[0].absolute() if paths else self._save.parent
        self.host.prefer(exports=str(self._folder) if paths else "")
        self._show_folder()

    def _show_folder(self) -> None:
        self._where.update(Text(printable(f"Into {self._folder}")))
