"""The ids of the systems that Fracas ships, for the tests that hold for every one."""

from fracas.content.game_files import SHIPPED_GAMES
from fracas.rules import systems

SYSTEMS = (*systems.SYSTEMS, *SHIPPED_GAMES.ids())
