"""Where Fracas keeps the GM's things."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("FRACAS_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("fracas", appauthor=False)


def library_folder() -> Path:
    return home() / "library"


def fights_folder() -> Path:
    return home() / "fights"


def free_paths(folder: Path, title: str, suffix: str = "toml") -> Iterator[Path]:
    """Names for a new fight's file. Only letters and digits of the title reach them."""
    stem = "-".join(re.findall(r"[^\W_]+", title.casefold()))[:40] or "fight"
    paths = (folder / f"{stem}-{number}.{suffix}" for number in count(1))
    return (path for path in paths if not os.path.lexists(path))
