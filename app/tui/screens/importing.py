"""Importing from inside the app."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Input, ProgressBar, Static
from textual.worker import get_current_worker

from fracas.app.home.folders import library_folder, typed_paths
from fracas.app.tui.base_screen import Handlers
from fracas.app.tui.dialog import Dialog
from fracas.app.tui.keys import Keymap, bindings
from fracas.app.tui.panes.path_field import PathField
from fracas.app.tui.screens.line_dialog import PathCompletions
from fracas.app.views.advice import KEY_STYLE
from fracas.app.views.text import downloaded
from fracas.content.catalogue import STAT_BLOCKS
from fracas.content.importers import ABOUT, IMPORTERS, Report, import_paths, published
from fracas.content.importers.sources import is_address
from fracas.content.library import Library
from fracas.rules.core.basics.errors import Problem, Refused
from fracas.rules.core.basics.words import counted, printable
from fracas.rules.systems import system_named

# What the action for each importer with a published source downloads, in the importers' order.
_DOWNLOADS = {"published": "the published bestiary", "srd": "the monsters of the SRD"}


class ImportScreen(Dialog):
    """Asks for a path or a URL, imports it in a thread, and shows the report."""

    AUTO_FOCUS = "Input"
    DEFAULT_CSS = """
    ImportScreen {
        #source { height: 3; padding: 0 1; border: round $primary; border-title-color: $text; }
        #completions { padding: 0 1; }
        ProgressBar { display: none; padding: 0 1; width: 100%; }
        Bar { width: 1fr; }
        #report { height: 1fr; padding: 1 1 0 1; scrollbar-size-vertical: 1; }
    }
    """
    BINDINGS = [
        *bindings("import"),
        # The keys stay with the path, so these scroll the report from there.
        Binding("up", "scroll_report('scroll_up')"),
        Binding("down", "scroll_report('scroll_down')"),
        Binding("pageup", "scroll_report('page_up')"),
        Binding("pagedown", "scroll_report('page_down')"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._path = PathField("Type its path, or drag it here")
        self._completions = PathCompletions(self._path)
        self._bar = ProgressBar(total=1, show_eta=False)
        self._report = Static()
        self._scroller = VerticalScroll(self._report, id="report", can_focus=False)

    def compose(self) -> ComposeResult:
        keys = self.host.keys_of("import")
        self._report.update(_introduction(keys))
        source = Vertical(self._path, id="source")
        source.border_title = "A file, a folder, a zip or a URL"
        body = Vertical(source, self._completions, self._bar, self._scroller)
        downloads = keys.legend(published="bestiary", srd="SRD")
        legend = f"Enter imports · Tab completes · {downloads}"
        yield self.framed(body, "Import", legend)

    def handlers(self) -> Handlers:
        return {action: partial(self._download, game) for action, game in _publishers().items()}

    async def action_scroll_report(self, action: str) -> None:
        """Scroll the report by a line or a page."""
        await self._scroller.run_action(action)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        address = event.value.strip().strip("\"'")
        self._begin([address] if is_address(address) else typed_paths(event.value))

    def _download(self, game: str) -> None:
        self._begin(published(game))

    def _begin(self, paths: Sequence[Path | str]) -> None:
        if paths and not any(each.is_running for each in self.workers):
            self._show("Reading…", 0, 0)
            self.run_worker(partial(self._import, paths), thread=True)

    def _import(self, paths: Sequence[Path | str]) -> None:
        try:
            report = import_paths(paths, library_folder(), self._storing, self._downloading)
            text = _report_text(report)
        except Problem as problem:
            text = Text.assemble((str(problem), "bold red"))
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._show_outcome, text)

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
        self._bar.display = True

    def _show_outcome(self, text: Text) -> None:
        self._report.update(text)
        self._bar.display = False
        self._scroller.scroll_home(animate=False)
        self._choose_game()

    def _choose_game(self) -> None:
        """Take the game that has imported stat blocks for the GM's, if none is chosen yet."""
        for game in IMPORTERS:
            if not self.host.preferences.game and _has_imports(game):
                self.host.prefer(game=game)


def _has_imports(game: str) -> bool:
    entries = Library.of(game, library_folder()).entries(STAT_BLOCKS)
    return any(entry.is_imported for entry in entries)


def _publishers() -> dict[str, str]:
    """Return the game whose stat blocks each action downloads."""
    games = [game for game, importer in IMPORTERS.items() if importer.published]
    return dict(zip(_DOWNLOADS, games, strict=False))


def _introduction(keys: Keymap) -> Text:
    """Return what can be imported, and from where."""
    text = Text()
    for action, game in _publishers().items():
        if keys.caption(action):
            text.append(f"{system_named(game).name}\n", "bold cyan")
            text.append(keys.caption(action), KEY_STYLE)
            text.append(f" downloads {_DOWNLOADS[action]}, from\n")
            text.append(printable("\n".join(published(game))) + "\n\n", "dim")
    return Text.assemble(text, ("Your own files\n", "bold cyan"), ABOUT)


def _report_text(report: Report) -> Text:
    """Return what has arrived, and then the warnings."""
    text = Text.assemble(("✓ Imported\n", "bold green"), printable("\n".join(report.lines())))
    if report.problems:
        text.append(f"\n\n{counted(len(report.problems), 'warning')}", "bold yellow")
    for problem in report.problems:
        text.append(f"\n• {problem}")
    return text
