"""A list with a cursor, and a table of fields."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from rich.text import Text

from fracas.app.views.text import wrapped
from fracas.rules.core.log.narration import shown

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


def typed(value: object) -> str:
    """Return a field's value as the GM would type it."""
    if isinstance(value, Mapping):
        return ", ".join(f"{key}:{each}" for key, each in value.items())
    if isinstance(value, list | tuple):
        items = [str(each) for each in value]
        has_punctuation = any("," in item or ";" in item for item in items)
        separator = " / " if has_punctuation else ", "
        return separator.join(items)
    return "" if value in (None, "") else shown(value)


def field_lines(table: Mapping[str, object], width: int, indent: str = "") -> list[Text]:
    """Return a line for each field of what has no stat block to show, such as a weapon."""
    lines = []
    for name, value in table.items():
        heading = (f"{name.replace('_', ' ').capitalize()}: ", "bold")
        if isinstance(value, list) and any(isinstance(each, Mapping) for each in value):
            lines.append(Text.assemble(indent, heading))
            for each in value:
                lines += field_lines(each, width, f"{indent}  ")
        else:
            lines += wrapped(Text.assemble(heading, typed(value)), width, indent, f"{indent}  ")
    return lines
