"""The players' screen. It reads the save, and shows nothing but the players' frame."""

from contextlib import suppress
from pathlib import Path

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from fracas.app.reports import players
from fracas.app.reports.frames import Frame
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.base_app import BaseApp
from fracas.app.tui.panes.pane import Lines
from fracas.app.views.battle_map import Window
from fracas.app.views.players import players_screen
from fracas.saves.errors import SaveError
from fracas.saves.reading import Saved, load

_POLL_SECONDS = 0.05
_LOG_LINES = 12


class PlayersApp(BaseApp):
    """An app of its own, which follows a save as the GM's app writes it."""

    TITLE = "Fracas"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("q,й,escape", "quit")]
    CSS = "Lines { height: 1fr; }"

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._window = Window()
        self._stamp = self._current_stamp()
        self._frame: Frame | None = None
        self._read(load(path))
        self._page = Lines(self._paint, "players")

    def compose(self) -> ComposeResult:
        yield self._page

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self.follow)

    def follow(self) -> None:
        """Read the save again if it has changed. If that fails, the last good frame stays."""
        stamp = self._current_stamp()
        if stamp != self._stamp:
            self._stamp = stamp
            with suppress(SaveError):
                self._read(load(self._path))
                self._page.repaint()

    def _current_stamp(self) -> tuple[int, ...]:
        """Return numbers that change whenever the save does."""
        with suppress(OSError):
            status = self._path.stat()
            return status.st_ino, status.st_mtime_ns, status.st_size
        return ()

    def _read(self, saved: Saved) -> None:
        snapshot = Snapshot.of(saved.system, saved.history)
        frame = players.frame(snapshot)
        # A banner that went blank in mid-round would give a hidden foe's turn away.
        if (
            self._frame
            and not (frame.active or frame.finished)
            and frame.round == self._frame.round
        ):
            frame = evolve(frame, active=self._frame.active)
        self._frame = frame
        self._recent = players.recent(snapshot, _LOG_LINES)

    def _paint(self, width: int, height: int) -> list[Text]:
        if self._frame is None:
            return []
        return players_screen(self._frame, self._recent, width, height, self._window)
