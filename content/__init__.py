"""Stat blocks, parties and encounters: ours, and the GM's. Only the names in `__all__` are public."""

from fracas.content.files.documents import ContentError
from fracas.content.library import Library

__all__ = ["ContentError", "Library"]
