"""Where Fracas keeps the GM's things, and how it reads the paths that the GM gives."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

# A drive, or a backslash before an ASCII letter or a digit, which no terminal escapes.
_WINDOWS_PATH = re.compile(r"\b[A-Za-z]:\\|\\[A-Za-z0-9]")


def home() -> Path:
    """Return Fracas's folder: the one that FRACAS_HOME names, or else the platform's usual one."""
    chosen = os.environ.get("FRACAS_HOME")
    if chosen:
        return with_home(chosen)
    from platformdirs import user_data_path

    return user_data_path("fracas", appauthor=False)


def library_folder() -> Path:
    """Return the folder of the GM's own stat blocks, parties and encounters."""
    return home() / "library"


def games_folder() -> Path:
    """Return the folder of the GM's own game files."""
    return home() / "games"


def fights_folder() -> Path:
    """Return the folder in which new fights are saved."""
    return home() / "fights"


def deleted_folder() -> Path:
    """Return the folder in which deleted things wait to be brought back."""
    return home() / "deleted"


def stem_for(title: str) -> str:
    """Return the start of a file's name for a title: its letters and digits."""
    from fracas.content.files.documents import name_on_disk  # Showing a fight does without content.

    words = re.findall(r"[^\W_]+", title.casefold())
    return name_on_disk("-".join(words)[:40] or "fight")


def free_paths(folder: Path, title: str, suffix: str = "toml") -> Iterator[Path]:
    """Return unused paths for a new file, without end. They keep the title's letters and digits."""
    stem = stem_for(title)
    paths = (folder / f"{stem}-{number}.{suffix}" for number in count(1))
    return (path for path in paths if not os.path.lexists(path))


def typed_paths(text: str) -> list[Path]:
    """Return the paths that were typed or dragged into a screen, read as a shell would read them.

    Quotes, a backslash before a space, `~` and wildcards are understood. Text with bare spaces is
    one path, unless it names nothing and each of its words does.
    """
    text = text.strip()
    if not text:
        return []
    whole = expanded(text)
    if all(map(os.path.lexists, whole)):
        return whole
    words = _words(text)
    paths = []
    for word in words:
        paths += expanded(word)
    is_quoted = text.startswith(('"', "'", "& "))
    if len(words) == 1 or is_quoted or all(map(os.path.lexists, paths)):
        return paths
    return expanded(" ".join(words))


def expanded(pattern: str) -> list[Path]:
    """Return what a pattern with `~` or wildcards matches, or else the path that it spells."""
    from glob import glob

    path = with_home(pattern)
    if os.path.lexists(path):
        return [path]
    matches = sorted(glob(str(path)))  # noqa: PTH207 - `Path.glob` takes no absolute pattern.
    return [Path(match) for match in matches] or [path]


def with_home(text: str) -> Path:
    """Return the path, with the user's folder in place of a leading `~`."""
    # `Path.expanduser` raises an error at `~nobody`, which is a fair name for a file.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _words(text: str) -> list[str]:
    """Split text at its bare spaces, and take off quotes and escapes."""
    from shlex import shlex

    lexer = shlex(text.removeprefix("& "), posix=True)  # PowerShell puts `&` before a dragged path.
    lexer.whitespace_split = True
    lexer.commenters = ""
    if _WINDOWS_PATH.search(text):
        lexer.escape = ""
    if not text.startswith(("'", "& '")):
        lexer.quotes = '"'  # An apostrophe is part of a name.
    try:
        return list(lexer)
    except ValueError:  # A quote is left open, or the text ends in a backslash.
        return [text.strip("\"'")]
