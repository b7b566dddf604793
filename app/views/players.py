"""The players' frame, laid out to be read from across a table."""

from itertools import zip_longest

from attrs import evolve
from rich.text import Text

from fracas.app.reports.frames import Frame, Row
from fracas.app.views.battle_map import Window, battle_map, natural_size
from fracas.app.views.roster import bar
from fracas.app.views.text import fitted, side_style, widest
from fracas.rules.core.display import Gauge
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.state import GONE, PARTY


def players_screen(
    frame: Frame, recent: list[str], width: int, height: int, window: Window | None = None
) -> list[Text]:
    banner = f"{frame.active} acts" if frame.active else frame.stage
    upcoming = f"Next: {', '.join(frame.upcoming)}" if frame.upcoming else ""
    margin = [_centred("", width, "reverse")] * (height >= 20)
    top = [
        _centred(" · ".join(filter(None, [frame.title, frame.stage])), width, "dim"),
        *margin,
        _centred(_large(banner, width), width, "bold reverse"),
        *margin,
        _centred(upcoming, width, "bold"),
        Text(),
    ]
    window = window or Window()
    room = height - len(top)
    if frame.board:
        return [*top, *_beside_the_map(frame, frame.board, window, width, room)]
    party = [row for row in frame.rows if row.side == PARTY]
    others = [row for row in frame.rows if row.side != PARTY]
    if len(others) > room:
        others = [row for row in others if row.status not in GONE]
    # Each gets three lines if there is room, and else two, or one.
    lines_each = max(1, min(3, (room - 3) // max(1, len(party), len(others))))
    columns = [_column(rows, frame.active, width // 2, lines_each) for rows in (party, others)]
    body = [Text().join(pair) for pair in zip_longest(*columns, fillvalue=Text(" " * (width // 2)))]
    spare = room - len(body) - 1
    return [
        *top,
        *body,
        Text(),
        *(Text(f" {line}", "dim") for line in (recent[-spare:] if spare > 0 else [])),
    ]


def _beside_the_map(
    frame: Frame, board: Board, window: Window, width: int, height: int
) -> list[Text]:
    """The map scrolls before anyone's numbers are cut."""
    rows = [
        evolve(row, name=f"{row.tag} {row.name}") for row in frame.rows if row.status not in GONE
    ]
    needed = widest(f" ▶ {row.name}  " for row in rows) + widest(row.health for row in rows) + 1
    left = max(width // 3, width - natural_size(board)[0] - 2, min(needed, width * 2 // 3))
    active = next((each for each in frame.tokens if each.active), None)
    listed = _column(
        rows,
        f"{active.tag} {frame.active}" if active else "",
        left,
        2 if 2 * len(rows) <= height else 1,
    )
    drawn = battle_map(
        board,
        frame.tokens,
        *window.around(board, active.cell if active else None, width - left - 1, height),
    )
    return [
        Text.assemble(row or " " * left, " ", line or "")
        for row, line in zip_longest(listed, drawn)
    ]


def _large(text: str, width: int) -> str:
    """A terminal has one size of letter; spaced capitals are the largest that any script can be."""
    spaced = " ".join(text.upper())
    return spaced if widest([spaced]) <= width else text


def _centred(text: str, width: int, style: str) -> Text:
    line = Text(text, style)
    line.truncate(width, overflow="ellipsis")
    line.align("center", width)
    return line


def _column(rows: list[Row], active: str, width: int, lines_each: int) -> list[Text]:
    lines = []
    name_width = min(widest(row.name for row in rows), width // 2)
    for row in rows:
        style = "dim" if row.status in GONE else f"bold {side_style(row.side)}"
        name = Text.assemble(
            " ▶ " if row.name == active else "   ", (fitted(row.name, name_width), style), "  "
        )
        states = Text(" ".join(row.states), "yellow")
        if lines_each == 1:
            lines.append(Text.assemble(name, row.health, " ", states))
        else:
            gauge = bar(Gauge("", row.share, 100), max(4, width // 3))
            lines += [
                Text.assemble(name, (row.health, "bold")),
                Text.assemble("   ", gauge, " ", states),
                Text(),
            ][:lines_each]
    for line in lines:
        line.truncate(width, overflow="ellipsis", pad=True)
    return lines
