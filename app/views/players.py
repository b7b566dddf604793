"""The players' view, laid out to be read from across a table."""

from itertools import zip_longest

from attrs import evolve
from rich.text import Text

from fracas.app.reports.frames import Frame, Row
from fracas.app.reports.players import View
from fracas.app.views.battle_map import Window, battle_map, natural_size
from fracas.app.views.gauges import bar
from fracas.app.views.places import strip
from fracas.app.views.text import fitted, packed, side_style, widest, wrapped
from fracas.rules.core.display import Gauge
from fracas.rules.core.geometry.board import Board
from fracas.rules.core.state import GONE, PARTY

# The sign before the name of whoever acts, may go next, or is done.
_TURN_SIGNS = {"now": " ▶ ", "next": " ▷ ", "done": " ✓ ", "": "   "}


def players_screen(view: View, width: int, height: int, window: Window | None = None) -> list[Text]:
    """Return the players' screen: who acts, then everyone, with the map or the latest lines."""
    frame = view.frame
    top = _banner(view, width, height)
    room = height - len(top)
    if frame.board:
        return [*top, *_beside_the_map(frame, frame.board, window or Window(), width, room)]
    body = _side_by_side(frame, width, room)
    spare = room - len(body) - 1
    latest = view.log[-spare:] if spare > 0 else ()
    return [*top, *body, Text(), *(Text(f" {line.text}", "dim") for line in latest)]


def _banner(view: View, width: int, height: int) -> list[Text]:
    frame = view.frame
    heading = f"{frame.title} · {frame.stage}" if frame.title else frame.stage
    acting = f"{frame.active} acts" if frame.active else frame.stage
    upcoming = f"Next: {', '.join(frame.upcoming)}" if frame.upcoming else ""
    margin = [_centred("", width, "reverse")] if height >= 20 else []
    listed = strip(frame.countdowns, [*frame.zones, *frame.auras], width, 2, frame.counters)
    if view.announcement:
        listed[:0] = wrapped(Text(view.announcement, "bold yellow"), width, rest="")[: height // 4]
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
    half = width // 2
    left = _column(party, half, height)
    right = _column(others, half, height)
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
    left = max(width // 3, width - map_width - 2, min(needed, width // 2))
    focus = next((token.cell for token in frame.tokens if token.active), None)
    listed = _column(rows, left, height)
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


def _column(rows: list[Row], width: int, height: int) -> list[Text]:
    """Return the rows with bars if there is room for those, and else without."""
    name_width = min(widest(row.name for row in rows), width // 2)
    lines = []
    for row in rows:
        lines += _row_lines(row, name_width, width, with_bar=True)
    if len(lines) > height:
        lines = []
        for row in rows:
            lines += _row_lines(row, name_width, width, with_bar=False)
    for line in lines:
        line.truncate(width, overflow="ellipsis", pad=True)
    return lines


def _row_lines(row: Row, name_width: int, width: int, *, with_bar: bool) -> list[Text]:
    """Return someone's name, numbers and conditions, on as many lines as they need."""
    style = "dim" if row.status in GONE else f"bold {side_style(row.side)}"
    name = Text.assemble(_TURN_SIGNS[row.turn], (fitted(row.name, name_width), style))
    health, *resources = row.numbers or ("",)
    heading = [name, Text(health, "bold")]
    details = [*map(Text, resources), *(Text(state, "yellow") for state in row.states)]
    if not with_bar:
        return packed([*heading, *details], width, "  ", indent="   ")
    gauge = Text.assemble("   ", bar(Gauge("", row.share, 100), max(4, width // 3)))
    return [*packed(heading, width, "  ", "   "), *packed([gauge, *details], width, "  ", "   ")]
