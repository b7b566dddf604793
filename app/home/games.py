"""The GM's own games: the files in the folder `games`."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from fracas.app.home.folders import games_folder
from fracas.rules.core.system import System
from fracas.rules.systems import SOURCES

if TYPE_CHECKING:
    from fracas.content.game_files import GameFiles


@cache
def own_games() -> "GameFiles":
    """Return the GM's game files."""
    # Showing a fight does without content.
    from fracas.content.game_files import GameFiles
    from fracas.content.plugins import PLUGINS

    return GameFiles(games_folder, taken=PLUGINS.ids)


def add_own_games() -> None:
    """Make the GM's game files known, after the systems that importing content makes known."""
    games = own_games()
    SOURCES.append(games)


def game_captions(games: Sequence[System]) -> dict[str, System]:
    """Return the games by their names, with its id beside each that shares its name."""
    names = Counter(game.name for game in games)
    captions = {}
    for game in games:
        if names[game.name] > 1:
            captions[f"{game.name} ({game.id})"] = game
        else:
            captions[game.name] = game
    return captions
