"""Each side's health over the fight, with the cursor on it."""

from math import ceil

from rich.text import Text

from fracas.app.reports.timeline import Timeline
from fracas.app.views.gauges import block_in_row
from fracas.app.views.text import fitted, side_style

# The widths of the margins beside the graph.
_LABEL = 7
_FIGURE = 6


def chart(timeline: Timeline, depth: int, length: int, width: int, height: int) -> list[Text]:
    """Return a graph of each side's health against its own greatest, over an axis of rounds."""
    columns = _columns(width)
    sides = list(timeline.health.items())[: max(1, height - 1)]
    rows_each = max(1, (height - 1) // max(1, len(sides)))
    cursor = _column(depth, length, columns)
    depths = [round(column * length / (columns - 1)) for column in range(columns)]
    depths[cursor] = depth
    lines = []
    for side, health in sides:
        peak = max(1, *health)
        eighths = [ceil(8 * rows_each * health[at] / peak) for at in depths]
        for row in reversed(range(rows_each)):
            graph = Text("".join(block_in_row(each, row) for each in eighths), side_style(side))
            graph.stylize("bold magenta", cursor, cursor + 1)
            graph.stylize("dim", cursor + 1)
            label = side if row == 0 else ""
            figure = str(health[depth]) if row == 0 else ""
            lines.append(Text.assemble(" ", fitted(label, _LABEL - 1), graph, " ", figure))
    axis = _axis(timeline, length, columns)
    before = " round".ljust(_LABEL) + axis[:cursor]
    after = axis[cursor + 1 :]
    lines.append(Text.assemble((before, "dim"), ("▲", "bold magenta"), (after, "dim")))
    return lines


def depth_at(x: int, length: int, width: int) -> int:
    """Return the step that is drawn this far across a chart. A margin counts as the nearer end."""
    columns = _columns(width)
    column = max(0, min(x - _LABEL, columns - 1))
    return round(column * length / (columns - 1))


def _columns(width: int) -> int:
    return max(2, width - _LABEL - _FIGURE)


def _column(depth: int, length: int, columns: int) -> int:
    """Return the column in which a depth falls, in a fight of `length` steps."""
    return round(depth * (columns - 1) / max(1, length))


def _axis(timeline: Timeline, length: int, columns: int) -> str:
    """Return a line with a dot at each key moment, and the number of each round that fits."""
    axis = ["─"] * columns
    for depth in timeline.key_moments:
        axis[_column(depth, length, columns)] = "•"
    first_free = 0
    for number, depth in enumerate(timeline.rounds, 1):
        start = _column(depth, length, columns)
        end = start + len(str(number))
        if start >= first_free and end <= columns:
            axis[start:end] = str(number)
            first_free = end + 1
    return "".join(axis)
