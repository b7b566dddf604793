"""All that an installed system's importer is written with. See `docs/adding-a-system.md`.

Later releases keep every name in `__all__` working.
"""

from fracas.content.importers.sources import SourceFile

__all__ = ["SourceFile"]
