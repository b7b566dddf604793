"""The map. A token is its tag: the bracket before it tells the side, and the sign after it the state."""

from collections.abc import Iterable

from rich.text import Span, Text

from fracas.app.reports.frames import MapToken
from fracas.app.views.text import side_style
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.geometry.board import SIGNS, Board
from fracas.rules.core.geometry.cells import Cell, block, column_name
from fracas.rules.core.state import FOES, GONE, PARTY

LEGEND = (
    "(a) party  [e] foes  {f} others  (a! down  (a* has conditions  [e+ shares its space  x fallen."
    " A long tag has one sign, and is turned about, as ab], when it has conditions"
)
_BRACKETS = {PARTY: ("(", ")"), FOES: ("[", "]")}
_STYLES = {
    "wall": "dim",
    "cover": "green",
    "difficult": "yellow",
    "water": "cyan",
    "fog": "dim",
    "high": "bold",
    "hazard": "red",
}
_MARGIN = 3
_Look = tuple[str, str]


@frozen
class Sketch:
    """What a half-typed line lays over the map."""

    cursor: Cell | None = None
    reach: frozenset[Cell] = frozenset()
    path: frozenset[Cell] = frozenset()
    area: frozenset[Cell] = frozenset()


def pitch(board: Board) -> int:
    """Characters to a cell. A row of hexes is set off by half of one."""
    return 4 if board.hex else 3


def natural_size(board: Board) -> tuple[int, int]:
    return _MARGIN + board.width * pitch(board) + 2 * board.hex, board.height + 1


class Window:
    """The part of the map that is in view. It moves only when its focus nears the edge."""

    def __init__(self) -> None:
        self._corner = (0, 0)

    def around(
        self, board: Board, focus: Cell | None, width: int, height: int
    ) -> tuple[range, range]:
        room = max(1, (width - _MARGIN - 2 * board.hex) // pitch(board)), max(1, height - 1)
        spans = []
        for axis, extent in enumerate((board.width, board.height)):
            first, border = self._corner[axis], min(2, room[axis] // 3)
            if focus and not first + border <= focus[axis] < first + room[axis] - border:
                first = focus[axis] - room[axis] // 2
            first = max(0, min(first, extent - room[axis]))
            spans.append(range(first, min(extent, first + room[axis])))
        self._corner = spans[0].start, spans[1].start
        return spans[0], spans[1]


def battle_map(
    board: Board,
    tokens: Iterable[MapToken],
    columns: range,
    rows: range,
    sketch: Sketch | None = None,
) -> list[Text]:
    sketch = sketch or Sketch()
    looks, step = _looks(board, tokens, sketch), pitch(board)
    lines = [
        Text(" " * _MARGIN + "".join(column_name(x).center(3).ljust(step) for x in columns), "dim")
    ]
    for y in rows:
        text = f"{y + 1:<{_MARGIN}}" + "  " * (board.hex and y % 2 == 1)
        spans, plain_from = [], 0
        for x in columns:
            sign, style = looks.get((x, y), (" · ", ""))
            if style:
                spans += [Span(plain_from, len(text), "dim")] * (plain_from < len(text))
                spans.append(Span(len(text), plain_from := len(text) + 3, style))
            text += sign.ljust(step)
        lines.append(Text(text, spans=[*spans, Span(plain_from, len(text), "dim")]))
    return lines


def _looks(board: Board, tokens: Iterable[MapToken], sketch: Sketch) -> dict[Cell, _Look]:
    """What stands in each cell that is not bare ground. Later layers cover earlier ones."""
    looks: dict[Cell, _Look] = {}
    for kind, sign in SIGNS.items():
        looks |= dict.fromkeys(
            board.of(kind), ("███" if kind == "wall" else f" {sign} ", _STYLES.get(kind, ""))
        )
    # The living cover the fallen. In a shared space whoever acts shows, or else the hero.
    ordered = sorted(
        tokens,
        key=lambda each: (each.status not in GONE, -each.span, each.active, each.side == PARTY),
    )
    for token in (each for each in ordered if each.status in GONE):
        looks[token.cell] = (" x ", f"dim {side_style(token.side)}")
    for cells, sign, style in (
        (sketch.reach - sketch.path, "•", "green"),
        (sketch.path, "●", "bold yellow"),
        (sketch.area, "░", "bold red"),
    ):
        for cell in cells:
            under = looks.get(cell, ("   ",))[0][1]
            looks[cell] = (f" {sign} " if under == " " else f"{sign}{under} ", style)
    taken: set[Cell] = set()
    for token in (each for each in ordered if each.status not in GONE):
        cells = block(token.cell, token.span)
        style = (
            f"bold {side_style(token.side)}"
            + " reverse" * token.active
            + " underline" * bool(cells & sketch.area)
        )
        looks |= dict.fromkeys(cells, (_sign(token, shares=bool(cells & taken)), style))
        taken |= cells
    if sketch.cursor:
        under = looks.get(sketch.cursor, (" · ",))[0]
        looks[sketch.cursor] = (f">{under[1]}<", "bold reverse yellow")
    return looks


def _sign(token: MapToken, *, shares: bool) -> str:
    opening, closing = _BRACKETS.get(token.side, ("{", "}"))
    state = "!" if token.status != "up" else "+" if shares else "*" if token.marked else closing
    if len(token.tag) == 1:
        return f"{opening}{token.tag}{state}"
    # A longer tag leaves room for one sign. For conditions it is the closing bracket, which still tells the side.
    return (
        f"{opening}{token.tag}" if state == closing else f"{token.tag}{state.replace('*', closing)}"
    )[-3:]
