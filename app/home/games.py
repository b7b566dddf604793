"""The systems that the program finds on disk, of which the GM's own games come last."""

from functools import cache
from typing import TYPE_CHECKING

from fracas.app.home.folders import games_folder
from fracas.rules.systems import SOURCES

if TYPE_CHECKING:
    from fracas.content.game_files import GameFiles


@cache
def own_games() -> "GameFiles":
    """Return the GM's game files."""
    from fracas.content.game_files import GameFiles  # Showing a fight does without content.

    return GameFiles(games_folder)


def add_own_games() -> None:
    """Make the GM's game files known, after the systems that importing content makes known."""
    games = own_games()
    SOURCES.append(games)
