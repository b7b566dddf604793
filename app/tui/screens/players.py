"""The players' screen in a terminal. It shows nothing but the players' view."""

from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from fracas.app.playing.following import POLL_SECONDS, Follower
from fracas.app.tui.base_app import BaseApp
from fracas.app.tui.panes.pane import Lines
from fracas.app.views.battle_map import Window
from fracas.app.views.players import players_screen


class PlayersApp(BaseApp):
    """An app of its own, which follows a save, or else whichever fight is being played."""

    TITLE = "Fracas"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("q,й,escape", "quit")]
    CSS = "Lines { height: 1fr; }"

    def __init__(self, save: Path | None) -> None:
        super().__init__()
        self._window = Window()
        self._follower = Follower(save)
        self._follower.catch_up()
        self._page = Lines(self._paint, "players")

    def compose(self) -> ComposeResult:
        yield self._page

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.follow)

    def follow(self) -> None:
        """Show the fight again if it has changed."""
        if self._follower.is_behind:
            self._follower.catch_up()
            self._page.repaint()

    def _paint(self, width: int, height: int) -> list[Text]:
        if self._follower.view is None:
            return [Text(" Waiting for a fight to begin. Esc quits.", "dim")]
        return players_screen(self._follower.view, width, height, self._window)
