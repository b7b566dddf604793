"""Stat blocks, parties and encounters: ours, and the GM's. Only `__all__` is public."""

from fracas.content.files.documents import ContentError
from fracas.content.library import Library

__all__ = ["ContentError", "Library"]
