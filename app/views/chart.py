"""Each side's health over the fight, with the cursor on it."""

from math import ceil

from rich.text import Text

from fracas.app.reports.timeline import Timeline
from fracas.app.views.text import fitted, side_style

_BLOCKS = " ▁▂▃▄▅▆▇█"
_LABEL, _FIGURE = 7, 6


def chart(timeline: Timeline, depth: int, length: int, width: int, height: int) -> list[Text]:
    """Each side is drawn against its own greatest health. The axis numbers the rounds."""
    columns = max(2, width - _LABEL - _FIGURE)
    sides = list(timeline.health.items())[: max(1, height - 1)]
    rows_each = max(1, (height - 1) // max(1, len(sides)))

    def column(at: int) -> int:
        return round(at * (columns - 1) / max(1, length))

    cursor, lines = column(depth), []
    depths = [
        depth if at == cursor else round(at * length / (columns - 1)) for at in range(columns)
    ]
    for side, health in sides:
        peak = max(1, *health)
        eighths = [ceil(8 * rows_each * health[at] / peak) for at in depths]
        for row in reversed(range(rows_each)):
            graph = Text(
                "".join(_BLOCKS[max(0, min(8, each - 8 * row))] for each in eighths),
                side_style(side),
            )
            graph.stylize("bold yellow", cursor, cursor + 1)
            graph.stylize("dim", cursor + 1)
            label, figure = (side, str(health[depth])) if row == 0 else ("", "")
            lines.append(Text.assemble(" ", fitted(label, _LABEL - 1), graph, " ", figure))
    axis = ["─"] * columns
    for at in timeline.key_moments:
        axis[column(at)] = "•"
    free = 0
    for number, at in enumerate(timeline.rounds, 1):
        if column(at) >= free and column(at) + len(str(number)) <= columns:
            axis[column(at) : column(at) + len(str(number))] = str(number)
            free = column(at) + len(str(number)) + 1
    before, after = "".join(axis[:cursor]), "".join(axis[cursor + 1 :])
    return [
        *lines,
        Text.assemble(
            (" round".ljust(_LABEL) + before, "dim"), ("▲", "bold yellow"), (after, "dim")
        ),
    ]
