"""All that an installed system's importer is written with. See `docs/adding-a-system.md`.

Later releases keep every name in `__all__` working.
"""

from fracas.content.importers.report import Importer
from fracas.content.importers.sources import SourceFile
from fracas.content.library import Library

__all__ = ["Importer", "Library", "SourceFile"]
