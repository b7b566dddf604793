"""Importing from inside the app."""

from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Input, ProgressBar, Static

from fracas.app.home.folders import library_folder, typed_paths
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.panes.field import Field
from fracas.content.importers import ABOUT, import_paths
from fracas.rules.core.basics.errors import Problem


class ImportScreen(Dialog):
    """Asks for a path, imports it in a thread, and shows the report."""

    AUTO_FOCUS = "Input"

    def __init__(self) -> None:
        super().__init__()
        self._bar = ProgressBar(total=1, show_eta=False)
        self._report = Static(Text(ABOUT))

    def compose(self) -> ComposeResult:
        path = Field(placeholder="A file, a folder or a zip")
        yield self.framed(VerticalScroll(path, self._bar, self._report), "Import", "Enter imports")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        paths = typed_paths(event.value)
        if paths and not any(each.is_running for each in self.workers):
            self._report.update("Reading…")
            self.run_worker(partial(self._import, paths), thread=True)

    def _import(self, paths: list[Path]) -> None:
        try:
            report = import_paths(paths, library_folder(), self._advance)
            text = Text("\n".join([*report.lines(), "", *report.problems]))
        except Problem as problem:
            text = Text(str(problem), "bold red")
        self.app.call_from_thread(self._report.update, text)

    def _advance(self, done: int, total: int) -> None:
        if done % 20 == 0 or done == total:
            self.app.call_from_thread(self._bar.update, progress=done, total=total)
