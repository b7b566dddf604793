"""Importing from inside the app."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Input, ProgressBar, Static
from textual.worker import get_current_worker

from fracas.app.home.folders import library_folder, typed_paths
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import bindings
from fracas.app.tui.panes.field import Field
from fracas.app.views.text import downloaded
from fracas.content.importers import ABOUT, import_paths, published
from fracas.content.importers.sources import is_address
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import printable


class ImportScreen(Dialog):
    """Asks for a path or a URL, imports it in a thread, and shows the report."""

    AUTO_FOCUS = "Input"
    BINDINGS = bindings("import")

    def __init__(self) -> None:
        super().__init__()
        self._bar = ProgressBar(total=1, show_eta=False)
        self._report = Static()

    def compose(self) -> ComposeResult:
        path = Field(placeholder="A file, a folder, a zip or a URL")
        keys = self.host.keys_of("import")
        offer = keys.legend(published="downloads the published bestiary, from")
        self._report.update(Text(printable("\n".join([ABOUT, "", offer, *published()]))))
        legend = f"Enter imports · {keys.legend(published='published bestiary')}"
        yield self.framed(VerticalScroll(path, self._bar, self._report), "Import", legend)

    def handlers(self) -> Handlers:
        return {"published": lambda: self._begin(published())}

    def on_input_submitted(self, event: Input.Submitted) -> None:
        address = event.value.strip().strip("\"'")
        self._begin([address] if is_address(address) else typed_paths(event.value))

    def _begin(self, paths: Sequence[Path | str]) -> None:
        if paths and not any(each.is_running for each in self.workers):
            self._show("Reading…", 0, 0)
            self.run_worker(partial(self._import, paths), thread=True)

    def _import(self, paths: Sequence[Path | str]) -> None:
        try:
            report = import_paths(paths, library_folder(), self._storing, self._downloading)
            text = Text("\n".join([*report.lines(), "", *report.problems]))
            done = 1
        except Problem as problem:
            text = Text(str(problem), "bold red")
            done = 0
        self._show_from_thread(text, done, 1)

    def _downloading(self, done: int, total: int) -> None:
        if get_current_worker().is_cancelled:
            raise Refused("The download was stopped")
        self._show_from_thread(f"{downloaded(done)}. Esc stops it.", done, total)

    def _storing(self, done: int, total: int) -> None:
        if done % 20 == 0 or done == total:
            self._show_from_thread("Importing…", done, total)

    def _show_from_thread(self, text: Text | str, done: int, total: int) -> None:
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._show, text, done, total)

    def _show(self, text: Text | str, done: int, total: int) -> None:
        self._report.update(text)
        self._bar.update(progress=done, total=total or None)
