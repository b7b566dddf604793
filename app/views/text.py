"""Fitting text into columns, by the cells that it takes on screen."""

import re
from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from fracas.rules.core.state import PARTY

_CONSOLE = Console()
_LEADING_WORD = re.compile(r"^([^\W\d])\w{2,} (?=[^\W\d])")
_NUMBER = re.compile(r" \d+$")


def side_style(side: str) -> str:
    """Return the colour of a side."""
    return "cyan" if side == PARTY else "blue"


def fitted(name: str, width: int) -> str:
    """Return a name padded or shortened to the width.

    `Giant Rat 12` becomes `G.Rat 12`, and keeps its number for as long as there is room.
    """
    if cell_len(name) > width:
        name = _LEADING_WORD.sub(r"\1.", name, count=1)
    if cell_len(name) > width:
        found = _NUMBER.search(name)
        number = found[0] if found and len(found[0]) + 2 < width else ""
        start = set_cell_size(name, max(0, width - len(number) - 1))
        name = f"{start.rstrip()}…{number.strip()}"
    return set_cell_size(name, width)


def downloaded(size: int) -> str:
    """Return the caption of a download of which so many bytes have come."""
    return f"Downloading: {size / 1_000_000:.1f} MB"


def widest(texts: Iterable[str]) -> int:
    """Return the width on screen of the widest text, or 0 if there is none."""
    return max(map(cell_len, texts), default=0)


def wrapped(text: Text, width: int, first: str = "", rest: str = "  ") -> list[Text]:
    """Return text as lines within the width. `first` begins the first, and `rest` the others."""
    if text.cell_len + len(first) <= width and "\n" not in text.plain:
        return [Text.assemble(first, text)]
    lines = text.wrap(_CONSOLE, max(width - len(rest), 2))
    for line in lines:
        line.rstrip()
    return [Text.assemble(rest if number else first, line) for number, line in enumerate(lines)]
