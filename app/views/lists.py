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
    """The part of a list that is around the cursor."""
    first = max(0, min(at - height // 2, len(items) - height))
    lines = [caption(item) for item in items[first : first + height]]
    if lines:
        lines[at - first] = Text(lines[at - first].plain, "reverse")
        lines[at - first].truncate(width, overflow="ellipsis", pad=True)
    return lines


def typed(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}:{each}" for key, each in value.items())
    if isinstance(value, list | tuple):
        return (
            " / " if any("," in str(each) or ";" in str(each) for each in value) else ", "
        ).join(map(str, value))
    return "" if value in (None, "") else shown(value)


def field_lines(table: Mapping[str, object], width: int, indent: str = "") -> list[Text]:
    """A weapon or an ability, which has no stat block of its own to show."""
    lines = []
    for name, value in table.items():
        heading = (f"{name.replace('_', ' ').capitalize()}: ", "bold")
        if isinstance(value, list) and any(isinstance(each, Mapping) for each in value):
            lines += [Text.assemble(indent, heading)]
            lines += [line for each in value for line in field_lines(each, width, f"{indent}  ")]
        else:
            lines += wrapped(Text.assemble(heading, typed(value)), width, indent, f"{indent}  ")
    return lines
