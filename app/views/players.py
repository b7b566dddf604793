"""The players' frame, laid out to be read from across a table."""

from itertools import zip_longest

from attrs import evolve
from rich.text import Text

from fracas.app.reports.frames import Frame, Row
from fracas.app.views.battle_map import Window, battle_map, natural_size
from fracas.app.views.gauges import bar
from fracas.app.views.places import strip
from fracas.app.views.text import fitted, side_style, widest
from fracas.rules.core.display import Gauge
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.state import GONE, PARTY


def players_screen(
    frame: Frame, recent: list[str], width: int, height: int, window: Window | None = None
) -> list[Text]:
    """Return the players' screen: who acts, then everyone, with the map or the latest lines."""
    top = _banner(frame, width, height)
    room = height - len(top)
    if frame.board:
        return [*top, *_beside_the_map(frame, frame.board, window or Window(), width, room)]
    body = _side_by_side(frame, width, room)
    spare = room - len(body) - 1
    latest = recent[-spare:] if spare > 0 else []
    return [*top, *body, Text(), *(Text(f" {line}", "dim") for line in latest)]


def _banner(frame: Frame, width: int, height: int) -> list[Text]:
    heading = f"{frame.title} · {frame.stage}" if frame.title else frame.stage
    acting = f"{frame.active} acts" if frame.active else frame.stage
    upcoming = f"Next: {', '.join(frame.upcoming)}" if frame.upcoming else ""
    margin = [_centred("", width, "reverse")] if height >= 20 else []
    listed = strip(frame.countdowns, [*frame.zones, *frame.auras], width, 2)
    for line in listed:
        line.align("center", width)
    return [
        _centred(heading, width, "dim"),
        *margin,
        _centred(_large(acting, width), width, "bold reverse"),
        *margin,
        _centred(upcoming, width, "bold"),
        *listed,
        Text(),
    ]


def _side_by_side(frame: Frame, width: int, height: int) -> list[Text]:
    """Return the party on the left, and everyone else on the right."""
    party = [row for row in frame.rows if row.side == PARTY]
    others = [row for row in frame.rows if row.side != PARTY]
    if len(others) > height:
        others = [row for row in others if row.status not in GONE]
    # Each gets three lines if there is room, and else two, or one.
    lines_each = max(1, min(3, (height - 3) // max(1, len(party), len(others))))
    half = width // 2
    left = _column(party, frame.active, half, lines_each)
    right = _column(others, frame.active, half, lines_each)
    return [Text().join(pair) for pair in zip_longest(left, right, fillvalue=Text(" " * half))]


def _beside_the_map(
    frame: Frame, board: Board, window: Window, width: int, height: int
) -> list[Text]:
    """Return everyone on the left, and the map. The map scrolls before any numbers are cut."""
    rows = [
        evolve(row, name=f"{row.tag} {row.name}") for row in frame.rows if row.status not in GONE
    ]
    needed = widest(f" ▶ {row.name}  " for row in rows) + widest(row.health for row in rows) + 1
    map_width, _ = natural_size(board)
    left = max(width // 3, width - map_width - 2, min(needed, width * 2 // 3))
    active_name = ""
    focus = None
    for token in frame.tokens:
        if token.active:
            active_name = f"{token.tag} {frame.active}"
            focus = token.cell
    lines_each = 2 if 2 * len(rows) <= height else 1
    listed = _column(rows, active_name, left, lines_each)
    across, down = window.around(board, focus, width - left - 1, height)
    drawn = battle_map(board, frame.tokens, across, down, places=[*frame.zones, *frame.auras])
    return [
        Text.assemble(row or " " * left, " ", line or "")
        for row, line in zip_longest(listed, drawn)
    ]


def _large(text: str, width: int) -> str:
    """Return text in spaced capitals if they fit, since a terminal has one size of letter."""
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
            lines.append(Text.assemble(name, (row.health, "bold")))
            lines.append(Text.assemble("   ", gauge, " ", states))
        if lines_each == 3:
            lines.append(Text())
    for line in lines:
        line.truncate(width, overflow="ellipsis", pad=True)
    return lines
