"""Stat blocks, parties and encounters: ours, and the GM's. Only `__all__` is public."""

from fracas.content.files.documents import ContentError
from fracas.content.game_files import SHIPPED_GAMES
from fracas.content.library import Library
from fracas.content.plugins import PLUGINS
from fracas.rules.systems import SOURCES

__all__ = ["ContentError", "Library"]

SOURCES[:0] = [SHIPPED_GAMES, PLUGINS]
