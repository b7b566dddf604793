"""A fight on disk. Only the names in `__all__` are public."""

from fracas.saves.errors import SaveError
from fracas.saves.file import SaveFile
from fracas.saves.reading import load

__all__ = ["SaveError", "SaveFile", "load"]
