"""A list with a cursor."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rich.text import Text

T = TypeVar("T")


def chosen_from(
    items: Sequence[T], at: int, width: int, height: int, caption: Callable[[T], Text]
) -> list[Text]:
    """Return the part of a list that is around the cursor, with the cursor's line picked out."""
    first = max(0, min(at - height // 2, len(items) - height))
    lines = [caption(item) for item in items[first : first + height]]
    if lines:
        lines[at - first] = Text(lines[at - first].plain, "reverse")
        lines[at - first].truncate(width, overflow="ellipsis", pad=True)
    return lines
