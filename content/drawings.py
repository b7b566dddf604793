"""A map as a block of text, which a GM can draw in any editor."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import printable
from fracas.rules.core.geometry.board import SIGNS
from fracas.rules.core.geometry.cells import Cell, cell_name

PARTY_SIGN = "@"
# Each stands for the entry of `foes` with that number.
FOE_SIGNS = "123456789"
_PATCHES_A_COMMAND = 200


@frozen
class Drawing:
    """A drawn map: its size, and the cells that bear each sign."""

    width: int
    height: int
    cells: dict[str, list[Cell]]

    @classmethod
    def read(cls, text: str) -> "Drawing":
        """Return the drawing in a text, or raise BadField.

        Spaces mean nothing, so cells may be spaced out and the rows of hexes set off.
        """
        rows = ["".join(line.split()) for line in text.strip().splitlines()]
        if not rows or max(len(rows), len(rows[0])) > limits.MAP_SIDE:
            raise BadField(f"A map has 1 to {limits.MAP_SIDE} rows and columns.")
        cells = defaultdict(list)
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise BadField(f"Row {y + 1} has {len(row)} cells, and row 1 has {len(rows[0])}.")
            for x, sign in enumerate(row):
                if sign not in (*SIGNS.values(), PARTY_SIGN, *FOE_SIGNS):
                    legend = ", ".join(f"{known} {kind}" for kind, known in SIGNS.items())
                    found = f"Row {y + 1} has “{printable(sign)}” at {cell_name((x, y))}."
                    raise BadField(f"{found} The signs are {legend}, @ and 1 to 9.")
                cells[sign].append((x, y))
        return cls(len(rows[0]), len(rows), dict(cells))

    def text(self) -> str:
        """Return the text that `read` takes back. Of two signs in a cell, the later is drawn."""
        rows = [[SIGNS["open"]] * self.width for _ in range(self.height)]
        for sign, cells in self.cells.items():
            for x, y in cells:
                rows[y][x] = sign
        return "\n".join(" ".join(row) for row in rows)

    def commands(self, *, hex: bool) -> Iterator[str]:
        """Yield the commands that lay out this map and its terrain."""
        size = f"{self.width}x{self.height}"
        yield f"map {size} hex" if hex else f"map {size}"
        for kind, sign in SIGNS.items():
            if kind == "open":
                continue
            yield from terrain_commands(kind, self.cells.get(sign, []))

    def starts(self, sign: str) -> list[str]:
        """Return the names of the cells that bear a sign, in reading order."""
        return [cell_name(cell) for cell in self.cells.get(sign, [])]

    def require_entries(self, count: int) -> None:
        """Raise BadField if a sign stands for an entry of `foes` beyond the first `count`."""
        for sign in FOE_SIGNS[count:]:
            if sign in self.cells:
                x, y = self.cells[sign][0]
                found = f"Row {y + 1} has a {sign} at {cell_name((x, y))}"
                raise BadField(f"{found}, and `foes` has no entry {sign}.")


def terrain_commands(kind: str, cells: Iterable[Cell], level: int = 1) -> Iterator[str]:
    """Yield the commands that paint those cells."""
    patches = _runs(in_reading_order(cells))
    ending = f" level={level}" if level > 1 else ""
    for at in range(0, len(patches), _PATCHES_A_COMMAND):
        yield f"terrain {kind} {','.join(patches[at : at + _PATCHES_A_COMMAND])}{ending}"


def in_reading_order(cells: Iterable[Cell]) -> list[Cell]:
    """Return the cells row by row, each row from the left."""
    return sorted(cells, key=lambda cell: (cell[1], cell[0]))


def _runs(cells: list[Cell]) -> list[str]:
    """Return each stretch of neighbours in a row, as the names of its first and last cells."""
    runs: list[list[Cell]] = []
    for x, y in cells:
        if runs and runs[-1][-1] == (x - 1, y):
            runs[-1].append((x, y))
        else:
            runs.append([(x, y)])
    return [f"{cell_name(run[0])}:{cell_name(run[-1])}" for run in runs]
