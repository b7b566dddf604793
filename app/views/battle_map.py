"""The map.

A token is its tag: the bracket before it tells the side, and the sign after it the state.
"""

from collections.abc import Iterable, Sequence

from rich.text import Span, Text

from fracas.app.reports.frames import MapToken
from fracas.app.reports.places import AURA_SIGN, Place
from fracas.app.views.text import side_style
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.geometry.board import SIGNS, Board
from fracas.rules.core.geometry.cells import Cell, block, column_name
from fracas.rules.core.state import FOES, GONE, PARTY

LEGEND = (
    "(a) party  [e] foes  {f} others  (a! down  (a* has conditions  [e+ shares its space  x fallen."
    " A long tag has one sign, and is turned about, as ab], when it has conditions."
    " Zones are hatched, as ▒▒▒ or ///, and whoever is in one is underlined. An aura reaches each +"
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
_HATCH_STYLES = {"▒": "red", "/": "green", "\\": "yellow", "=": "cyan", AURA_SIGN: "blue"}
_MARGIN = 3
# The three characters that are drawn in a cell, and their style.
_Look = tuple[str, str]


@frozen
class Sketch:
    """What a half-typed line lays over the map."""

    cursor: Cell | None = None
    reach: frozenset[Cell] = frozenset()
    path: frozenset[Cell] = frozenset()
    area: frozenset[Cell] = frozenset()


def hatch_style(sign: str) -> str:
    """Return the colour of the zones or auras that are drawn with a sign."""
    return _HATCH_STYLES.get(sign, "magenta")


def pitch(board: Board) -> int:
    """Return how many characters a cell takes."""
    return 4 if board.hex else 3


def natural_size(board: Board) -> tuple[int, int]:
    """Return the width and height, in characters, of the whole map with its labels."""
    return _MARGIN + board.width * pitch(board) + _stagger(board), board.height + 1


def _stagger(board: Board) -> int:
    """Return how far every other row is set in: half a cell, if the cells are hexes."""
    return 2 if board.hex else 0


class Window:
    """The part of the map that is in view. It moves only when its focus nears the edge."""

    def __init__(self) -> None:
        self._left = 0
        self._top = 0

    def around(
        self, board: Board, focus: Cell | None, width: int, height: int
    ) -> tuple[range, range]:
        """Return the columns and rows to draw in so many characters, with the focus in view."""
        across = max(1, (width - _MARGIN - _stagger(board)) // pitch(board))
        down = max(1, height - 1)
        x, y = focus or (None, None)
        columns = _scrolled(self._left, focus=x, room=across, extent=board.width)
        rows = _scrolled(self._top, focus=y, room=down, extent=board.height)
        self._left = columns.start
        self._top = rows.start
        return columns, rows


def _scrolled(first: int, *, focus: int | None, room: int, extent: int) -> range:
    """Return the cells in view along one axis: from `first`, unless the focus is near an end."""
    border = min(2, room // 3)
    if focus is not None and not first + border <= focus < first + room - border:
        first = focus - room // 2
    first = max(0, min(first, extent - room))
    return range(first, min(extent, first + room))


def battle_map(
    board: Board,
    tokens: Iterable[MapToken],
    columns: range,
    rows: range,
    sketch: Sketch | None = None,
    places: Sequence[Place] = (),
) -> list[Text]:
    """Return those columns and rows of the map, under a line of the columns' names."""
    looks = _looks(board, tokens, sketch or Sketch(), places)
    names = "".join(column_name(x).center(3).ljust(pitch(board)) for x in columns)
    heading = Text(" " * _MARGIN + names, "dim")
    return [heading, *(_row(board, looks, columns, y) for y in rows)]


def _row(board: Board, looks: dict[Cell, _Look], columns: range, y: int) -> Text:
    """Return one row. A stretch of bare ground is a single span, which keeps a big map quick."""
    step = pitch(board)
    text = f"{y + 1:<{_MARGIN}}"
    if y % 2 == 1:
        text += " " * _stagger(board)
    spans = []
    bare_from = 0
    for x in columns:
        sign, style = looks.get((x, y), (" · ", ""))
        if style:
            start = len(text)
            if bare_from < start:
                spans.append(Span(bare_from, start, "dim"))
            bare_from = start + 3
            spans.append(Span(start, bare_from, style))
        text += sign.ljust(step)
    spans.append(Span(bare_from, len(text), "dim"))
    return Text(text, spans=spans)


def _looks(
    board: Board, tokens: Iterable[MapToken], sketch: Sketch, places: Sequence[Place]
) -> dict[Cell, _Look]:
    """Return the look of each cell that is not bare ground. Later layers cover earlier ones."""
    looks: dict[Cell, _Look] = {}
    for kind, sign in SIGNS.items():
        drawn = "███" if kind == "wall" else f" {sign} "
        looks |= dict.fromkeys(board.of(kind), (drawn, _STYLES.get(kind, "")))
    # In a shared space whoever acts shows, or else the hero.
    ordered = sorted(tokens, key=lambda each: (-each.span, each.active, each.side == PARTY))
    for token in ordered:
        if token.status in GONE:
            looks[token.cell] = (" x ", f"dim {side_style(token.side)}")
    zoned = _hatch(looks, board, places)
    _shade(looks, sketch.reach - sketch.path, "•", "green")
    _shade(looks, sketch.path, "●", "bold yellow")
    _shade(looks, sketch.area, "░", "bold red")
    _place(looks, [token for token in ordered if token.status not in GONE], sketch.area or zoned)
    if sketch.cursor:
        under, _ = looks.get(sketch.cursor, (" · ", ""))
        looks[sketch.cursor] = (f">{under[1]}<", "bold reverse yellow")
    return looks


def _hatch(looks: dict[Cell, _Look], board: Board, places: Sequence[Place]) -> frozenset[Cell]:
    """Mark the auras, and hatch the zones around what each cell holds. Return the zones' cells.

    Where two zones overlap, each has one side of the cell.
    """
    walls = board.of("wall")
    first_signs: dict[Cell, str] = {}
    auras = [place for place in places if place.sign == AURA_SIGN]
    zones = [place for place in places if place.sign != AURA_SIGN]
    in_auras = frozenset[Cell]().union(*(aura.cells for aura in auras))
    _shade(looks, in_auras - walls, AURA_SIGN, hatch_style(AURA_SIGN))
    for zone in zones:
        for cell in zone.cells - walls:
            under, _ = looks.get(cell, (" · ", ""))
            left = first_signs.setdefault(cell, zone.sign)
            middle = zone.sign if under[1] in ("·", AURA_SIGN) else under[1]
            looks[cell] = (f"{left}{middle}{zone.sign}", hatch_style(zone.sign))
    return frozenset(first_signs)


def _shade(looks: dict[Cell, _Look], cells: Iterable[Cell], sign: str, style: str) -> None:
    """Put a sign in those cells, beside whatever is in the middle of each."""
    for cell in cells:
        under, _ = looks.get(cell, ("   ", ""))
        middle = under[1]
        drawn = f" {sign} " if middle == " " else f"{sign}{middle} "
        looks[cell] = (drawn, style)


def _place(looks: dict[Cell, _Look], tokens: list[MapToken], area: frozenset[Cell]) -> None:
    """Put tokens in the cells that they cover. Those that the area holds are underlined."""
    taken: set[Cell] = set()
    for token in tokens:
        cells = block(token.cell, token.span)
        style = f"bold {side_style(token.side)}"
        if token.active:
            style += " reverse"
        if cells & area:
            style += " underline"
        sign = _sign(token, shares=bool(cells & taken))
        looks |= dict.fromkeys(cells, (sign, style))
        taken |= cells


def _sign(token: MapToken, *, shares: bool) -> str:
    """Return a token's three characters, as `LEGEND` explains them."""
    opening, closing = _BRACKETS.get(token.side, ("{", "}"))
    if token.status != "up":
        state = "!"
    elif shares:
        state = "+"
    elif token.marked:
        state = "*"
    else:
        state = ""
    if len(token.tag) == 1:
        return f"{opening}{token.tag}{state or closing}"
    # A longer tag leaves room for one sign.
    if not state:
        return f"{opening}{token.tag}"[-3:]
    if state == "*":
        state = closing  # It still tells the side.
    return f"{token.tag}{state}"[-3:]
