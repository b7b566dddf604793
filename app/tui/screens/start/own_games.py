"""Making and editing the GM's own game files, from the start screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import SuspendNotSupported

from fracas.app.home.games import game_captions, own_games
from fracas.app.tui.base_screen import BaseScreen
from fracas.app.tui.editor import editor_command
from fracas.app.tui.screens.line_dialog import LineDialog
from fracas.app.tui.screens.menu import Menu
from fracas.content.game_files import SHIPPED_GAMES
from fracas.content.new_game import copy_game
from fracas.rules.systems import sound_systems

_ABOUT_COPYING = "Yours begins as a copy of the rules of the game that you choose."
_ABOUT_NAMING = "Its file then opens in your text editor."


class GameEditor:
    """The dialogs that lead to a game file, and its editing. `edited` is then told its path."""

    def __init__(self, screen: BaseScreen, edited: Callable[[Path], object]) -> None:
        self._app = screen.app
        self._host = screen.host
        self._edited = edited

    def begin(self) -> None:
        """Ask which game to copy, and then for the new one's name."""
        paths = SHIPPED_GAMES.paths() | own_games().paths()
        games = [each for each in sound_systems() if each.id in paths]
        choices = {
            caption: partial(self._ask_for_name, paths[game.id])
            for caption, game in game_captions(games).items()
        }
        self._app.push_screen(Menu("A game of your own", choices, _ABOUT_COPYING))

    def edit(self, path: Path) -> None:
        """Open a game file in the GM's text editor."""
        try:
            self._host.run_in_terminal([*editor_command(), str(path)])
        except (OSError, ValueError, SuspendNotSupported) as problem:
            self._host.complain(f"Your editor cannot be started ({problem}). The file is {path}.")
        self._edited(path)

    def _ask_for_name(self, original: Path) -> None:
        made: list[Path] = []

        def take(name: str) -> None:
            made.append(copy_game(original, name, own_games()))

        def edit_it(_: object) -> None:
            if made:
                self._app.call_later(self.edit, made[0])

        self._app.push_screen(LineDialog("Its name", _ABOUT_NAMING, "", take), edit_it)
