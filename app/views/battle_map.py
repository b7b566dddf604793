"""The map.

A token is its tag: the bracket before it tells the side, and the sign after it the state.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.text import Span, Text

from fracas.app.reports.frames import MapToken
from fracas.app.reports.places import AURA_SIGN, Place
from fracas.app.views.text import side_style
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.geometry.board import SIGNS, Board
from fracas.rules.core.geometry.cells import Cell, block, column_name
from fracas.rules.core.state import FOES, GONE, PARTY

LEGEND = (
    "(a) party  [e] foes  {f} others  (a! down  (a* has conditions  [e? hidden"
    "  [e+ shares its space  x fallen  ⚐ yielded."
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
_TALLEST_CELL = 3
_FILLERS = "█░▒/\\="
# The three characters that are drawn in a cell, and their style.
_Look = tuple[str, str]
_BARE: _Look = (" · ", "")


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


@frozen
class Scale:
    """How many characters wide and how many rows tall a cell is drawn."""

    across: int
    down: int = 1

    @classmethod
    def least(cls, board: Board) -> "Scale":
        """Return the smallest scale, at which a cell just holds a token."""
        return cls(4 if board.hex else 3)

    @classmethod
    def filling(cls, board: Board, width: int, height: int) -> "Scale":
        """Return the largest scale at which the whole map fits, or else the smallest."""
        least = cls.least(board).across
        half_cell = 0.5 if board.hex else 0
        across = int((width - _MARGIN) / (board.width + half_cell))
        down = max(1, min((height - 1) // board.height, across // 3, _TALLEST_CELL))
        # A character is about half as wide as it is tall, and a cell should stay near square.
        return cls(max(least, min(across, 2 * down + 3)), down)

    def stagger(self, board: Board) -> int:
        """Return how far every other row is set in: half a cell, if the cells are hexes."""
        return self.across // 2 if board.hex else 0

    def size(self, board: Board) -> tuple[int, int]:
        """Return the width and height, in characters, of the whole map with its labels."""
        width = _MARGIN + board.width * self.across + self.stagger(board)
        return width, board.height * self.down + 1


def natural_size(board: Board) -> tuple[int, int]:
    """Return the width and height of the whole map at the smallest scale."""
    return Scale.least(board).size(board)


class Window:
    """The part of the map that is in view. It moves only when its focus nears the edge."""

    def __init__(self) -> None:
        self.columns = range(0)
        self.rows = range(0)

    def around(
        self, board: Board, focus: Cell | None, width: int, height: int, scale: Scale | None = None
    ) -> tuple[range, range]:
        """Return the columns and rows to draw in so many characters, with the focus in view."""
        scale = scale or Scale.least(board)
        across = max(1, (width - _MARGIN - scale.stagger(board)) // scale.across)
        down = max(1, (height - 1) // scale.down)
        x, y = focus or (None, None)
        self.columns = _scrolled(self.columns.start, focus=x, room=across, extent=board.width)
        self.rows = _scrolled(self.rows.start, focus=y, room=down, extent=board.height)
        return self.columns, self.rows

    def shift(self, across: int, down: int) -> None:
        """Move by so many cells. It is brought back within the map when it is next drawn."""
        self.columns = range(self.columns.start + across, self.columns.stop + across)
        self.rows = range(self.rows.start + down, self.rows.stop + down)

    def cell_at(self, board: Board, scale: Scale, x: int, y: int) -> Cell | None:
        """Return the cell that is drawn at a character's place, if one is."""
        row = self.rows.start + (y - 1) // scale.down
        margin = _MARGIN + (scale.stagger(board) if row % 2 == 1 else 0)
        column = self.columns.start + (x - margin) // scale.across
        return (column, row) if column in self.columns and row in self.rows else None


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
    scale: Scale | None = None,
) -> list[Text]:
    """Return those columns and rows of the map, under a line of the columns' names."""
    scale = scale or Scale.least(board)
    looks = _looks(board, tokens, sketch or Sketch(), places)
    names = "".join(_widened(column_name(x).center(3), scale.across) for x in columns)
    lines = [Text(" " * _MARGIN + names, "dim")]
    for y in rows:
        margin = " " * scale.stagger(board) if y % 2 == 1 else ""
        row = [looks.get((x, y), _BARE) for x in columns]
        for part in range(scale.down):
            if part == (scale.down - 1) // 2:
                lines.append(_row(f"{y + 1:<{_MARGIN}}{margin}", row, scale.across))
            else:
                lines.append(_row(" " * _MARGIN + margin, map(_background, row), scale.across))
    return lines


def _row(text: str, looks: Iterable[_Look], across: int) -> Text:
    """Return one row. A stretch of bare ground is a single span, which keeps a big map quick."""
    spans = []
    bare_from = 0
    for sign, style in looks:
        if style:
            start = len(text)
            if bare_from < start:
                spans.append(Span(bare_from, start, "dim"))
            bare_from = start + across
            spans.append(Span(start, bare_from, style))
        text += _widened(sign, across)
    spans.append(Span(bare_from, len(text), "dim"))
    return Text(text, spans=spans)


@lru_cache(maxsize=512)
def _widened(sign: str, across: int) -> str:
    """Return a cell's three characters in the middle of a wider cell. A wall or a zone fills it."""
    filler = sign[0] if sign[0] in _FILLERS else " "
    return (filler * ((across - 3) // 2) + sign).ljust(across, filler)


def _background(look: _Look) -> _Look:
    """Return how a tall cell looks above and below its middle."""
    sign, style = look
    if sign[0] in _FILLERS:
        return sign[0] * 3, style
    return "   ", style.replace("underline", "")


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
            looks[token.cell] = (
                " ⚐ " if token.status == "yielded" else " x ",
                f"dim {side_style(token.side)}",
            )
    zoned = _hatch(looks, board, places)
    _shade(looks, sketch.reach - sketch.path, "•", "green")
    _shade(looks, sketch.path, "●", "bold yellow")
    _shade(looks, sketch.area, "░", "bold red")
    _place(looks, [token for token in ordered if token.status not in GONE], sketch.area or zoned)
    if sketch.cursor:
        under, _ = looks.get(sketch.cursor, _BARE)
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
            under, _ = looks.get(cell, _BARE)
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
    elif token.hidden:
        state = "?"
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
