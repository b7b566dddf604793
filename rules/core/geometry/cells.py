"""Cells, named as in a spreadsheet: `c4` is column 3, row 4."""

import re
from functools import lru_cache
from itertools import product
from string import ascii_lowercase
from typing import Annotated

from fracas.rules.core.basics.errors import Refused
from fracas.rules.core.fields import Invariant

# A column and a row, counted from 0. Rows grow southward.
Cell = tuple[int, int]

CELL_NAME = re.compile(r"([a-z]{1,3})(\d{1,4})", re.IGNORECASE | re.ASCII)


def column_name(column: int) -> str:
    """Return the letters of a column: `a` for 0, and `aa` for 26."""
    before, last = divmod(column, 26)
    if before > 0:
        return column_name(before - 1) + ascii_lowercase[last]
    return ascii_lowercase[last]


def cell_name(cell: Cell) -> str:
    """Return the name of a cell, such as `c4`."""
    return f"{column_name(cell[0])}{cell[1] + 1}"


@lru_cache(maxsize=4096)
def cell_named(name: str) -> Cell:
    """Return the cell with that name, or raise Refused."""
    found = CELL_NAME.fullmatch(name.strip())
    if not found:
        raise Refused(f"“{name}” is not a cell. A cell is a column and a row, such as c4.")
    column = 0
    for letter in found[1].lower():
        column = column * 26 + ascii_lowercase.index(letter) + 1
    return column - 1, int(found[2]) - 1


CellName = Annotated[str, Invariant(lambda name: cell_name(cell_named(name)))]


def corners_named(name: str) -> tuple[Cell, Cell]:
    """Return the top-left and the bottom-right of `c4`, or of `b2:d5` given from any corner."""
    first, _, last = name.partition(":")
    x1, y1 = cell_named(first)
    x2, y2 = cell_named(last or first)
    return (min(x1, x2), min(y1, y2)), (max(x1, x2), max(y1, y2))


@lru_cache(maxsize=8192)
def block(cell: Cell, side: int) -> frozenset[Cell]:
    """Return the cells of the square that has that top-left cell."""
    left, top = cell
    return frozenset(product(range(left, left + side), range(top, top + side)))
