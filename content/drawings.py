"""A map as a block of text, which a GM can draw in any editor."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from fracas.rules.core.basics import limits
from fracas.rules.core.basics.errors import BadField
from fracas.rules.core.basics.frozen import frozen
from fracas.rules.core.basics.words import printable
from fracas.rules.core.geometry.board import SIGNS
from fracas.rules.core.geometry.cells import Cell, cell_name

PARTY_SIGN = "@"
# Each stands for the entry of `foes` with that number.
_FOE_SIGNS = "123456789"
_PATCHES_A_COMMAND = 200


@frozen
class Drawing:
    width: int
    height: int
    cells: dict[str, list[Cell]]

    @classmethod
    def read(cls, text: str) -> "Drawing":
        """Spaces mean nothing, so cells may be spaced out and the rows of hexes set off."""
        rows = ["".join(line.split()) for line in text.strip().splitlines()]
        if not rows or max(len(rows), len(rows[0])) > limits.MAP_SIDE:
            raise BadField(f"A map has 1 to {limits.MAP_SIDE} rows and columns.")
        cells = defaultdict(list)
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise BadField(f"Row {y + 1} has {len(row)} cells, and row 1 has {len(rows[0])}.")
            for x, sign in enumerate(row):
                if sign not in (*SIGNS.values(), PARTY_SIGN, *_FOE_SIGNS):
                    legend = ", ".join(f"{known} {kind}" for kind, known in SIGNS.items())
                    found = f"Row {y + 1} has “{printable(sign)}” at {cell_name((x, y))}."
                    raise BadField(f"{found} The signs are {legend}, @ and 1 to 9.")
                cells[sign].append((x, y))
        return cls(len(rows[0]), len(rows), dict(cells))

    def commands(self, *, hex: bool) -> Iterator[str]:
        yield f"map {self.width}x{self.height}{' hex' * hex}"
        for kind, sign in SIGNS.items():
            patches = list(_runs(self.cells.get(sign, []))) if kind != "open" else []
            for at in range(0, len(patches), _PATCHES_A_COMMAND):
                yield f"terrain {kind} {','.join(patches[at : at + _PATCHES_A_COMMAND])}"

    def starts(self, sign: str) -> list[str]:
        return [cell_name(cell) for cell in self.cells.get(sign, [])]

    def require_entries(self, count: int) -> None:
        for sign in _FOE_SIGNS[count:]:
            for x, y in self.cells.get(sign, []):
                raise BadField(
                    f"Row {y + 1} has a {sign} at {cell_name((x, y))}, and `foes` has no entry {sign}."
                )


def _runs(cells: list[Cell]) -> Iterator[str]:
    for _, numbered in groupby(enumerate(cells), lambda each: (each[1][1], each[1][0] - each[0])):
        run = [cell for _, cell in numbered]
        yield f"{cell_name(run[0])}:{cell_name(run[-1])}"
