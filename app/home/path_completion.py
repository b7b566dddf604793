"""Completing a path with Tab, as a shell does."""

import os
from os.path import commonprefix

from fracas.app.home.folders import with_home
from fracas.rules.core.basics.words import printable


class PathCompletion:
    """Tab's way through the files and folders that could finish one line of text."""

    def __init__(self) -> None:
        # While Tab goes round several names: the folder as it was typed, and the text it last gave.
        self._folder = ""
        self._names: list[str] = []
        self._at = 0
        self._given: str | None = None

    def choices(self, text: str) -> tuple[list[str], int | None]:
        """Return the names that could finish the text, and the index of the one that Tab is at."""
        if text == self._given:
            return self._names, self._at
        return _names_in(*_split(text)), None

    def after_tab(self, text: str, step: int = 1) -> str:
        """Return the text with as much as is certain, or else with the next name.

        A `step` of -1 goes to the name before.
        """
        if text == self._given:
            return self._go_to(self._at + step)
        self._given = None
        folder, stem = _split(text)
        names = _names_in(folder, stem)
        if not names:
            return text
        shared = commonprefix(names)  # noqa: RUF071 - These are names, compared letter by letter.
        if len(names) == 1 or len(shared) > len(stem):
            return folder + shared
        self._folder = folder
        self._names = names
        return self._go_to(0 if step > 0 else -1)

    def _go_to(self, at: int) -> str:
        self._at = at % len(self._names)
        # A folder's slash is left to be typed, which is how the GM stops there and goes into it.
        self._given = self._folder + self._names[self._at].removesuffix(os.sep)
        return self._given


def _split(text: str) -> tuple[str, str]:
    """Return a path up to its last slash, and the rest. A dragged path loses its quoting."""
    text = text.lstrip()
    if text.startswith(('"', "'")):
        text = text.rstrip().removesuffix(text[0])[1:]
    if os.sep == "/":
        text = text.replace("\\ ", " ")
    if text == "~":
        text += os.sep
    cut = max(text.rfind("/"), text.rfind(os.sep)) + 1
    return text[:cut], text[cut:]


def _names_in(folder: str, stem: str) -> list[str]:
    """Return the names in a folder that start with the stem, in any case. Folders end in `/`."""
    names = []
    try:
        with os.scandir(with_home(folder)) as entries:
            for entry in entries:
                is_hidden = entry.name.startswith(".") and not stem
                if entry.name.casefold().startswith(stem.casefold()) and not is_hidden:
                    slash = os.sep if os.path.isdir(entry) else ""  # noqa: PTH112 - It never raises.
                    names.append(printable(entry.name) + slash)
    except (OSError, ValueError):
        return []
    return sorted(names, key=str.casefold)
