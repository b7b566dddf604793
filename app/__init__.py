"""The program: the command line, the screen and the exports. Only `scripting` is public."""

from fracas.app.home.games import add_own_games
from fracas.rules.systems import WHEN_WANTED

WHEN_WANTED.append(add_own_games)
