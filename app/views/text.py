"""Fitting text into columns, by the cells that it takes on screen."""

import re
from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from fracas.rules.core.state import PARTY

_CONSOLE = Console()
_NUMBER = re.compile(r" \d+$")
# What follows a name proper: "Ajax the Invincible", "Vess, Queen of Ash".
_EPITHET = re.compile(r"(?<=\S)(?:,| the | of ).*")
_TITLES = ("The", "Sir", "Dame", "Lady", "Lord", "Brother", "Sister", "Father", "Mother")
_EMPHASIS = re.compile(r"(?<![\w*])\*{1,2}(?=\S)([^*\n]+)\*{1,2}(?![\w*])")


def side_style(side: str) -> str:
    """Return the colour of a side."""
    return "cyan" if side == PARTY else "blue"


def fitted(name: str, width: int) -> str:
    """Return a name padded or cut to the width. It keeps its number as long as there is room."""
    if cell_len(name) > width:
        found = _NUMBER.search(name)
        number = found[0].strip() if found and len(found[0]) + 2 < width else ""
        start = set_cell_size(name, max(0, width - len(number) - 1))
        name = f"{start.rstrip()}…{number}"
    return set_cell_size(name, width)


def as_said(name: str, width: int, *, is_hero: bool = False) -> str:
    """Return a name within the width, shortened as the table would say it.

    A hero keeps a first name, and a creature its last words: `Dorrin`, `Sniper 1`.
    """
    if cell_len(name) <= width:
        return name
    found = _NUMBER.search(name)
    number = found[0] if found else ""
    words = _EPITHET.sub("", name.removesuffix(number)).split() or [name]
    while len(words) > 1 and cell_len(" ".join(words) + number) > width:
        if is_hero and words[0] not in _TITLES:
            words.pop()
        else:
            words.pop(0)
    return fitted(" ".join(words) + number, width).rstrip()


def emphasised(text: str) -> Text:
    """Return text in which the words between asterisks are bold, and the asterisks gone."""
    result = Text()
    for number, part in enumerate(_EMPHASIS.split(text)):
        is_between = number % 2 == 1
        result.append(part, "bold" if is_between else None)
    return result


def packed(items: Iterable[Text], width: int, gap: str, indent: str = "") -> list[Text]:
    """Return items on as few lines as fit, broken only between them. Later lines are indented."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(gap) + item.cell_len <= width:
            lines[-1].append(gap, "dim")
            lines[-1].append_text(item)
        else:
            lines += wrapped(item, width, indent if lines else "", f"{indent} ")
    return lines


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
