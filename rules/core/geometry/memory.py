"""Remembers the answers that depend on a map's walls alone.

Creatures move all the time and walls seldom do, so a forecast asks the same few questions of the
same walls many thousands of times. An answer is kept under the map's size, grid and walls. Once a
wall changes it is not found again, so it can never be out of date.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from fracas.rules.core.geometry.board import Board
from fracas.rules.core.geometry.cells import Cell

# A table holds the answers to one question about one set of walls. A full one takes up to 10 MB.
# Past either limit, whatever has gone unused the longest is forgotten.
MOST_TABLES = 6
MOST_ANSWERS = 8192

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def remembered(
    question: Callable[Concatenate[Board, Arguments], Answer], board: Board
) -> Callable[Arguments, Answer]:
    """Return the question as asked of this map, in a form that works each answer out only once.

    The question is shown the walls and no other terrain. Its answers must be immutable.
    """
    return _table(question, board.width, board.height, board.hex, board.of("wall"))


@lru_cache(maxsize=MOST_TABLES)
def _table(
    question: Callable[..., Any], width: int, height: int, hex: bool, walls: frozenset[Cell]
) -> Callable[..., Any]:
    only_walls = Board(width, height, hex, {"wall": walls})
    return lru_cache(maxsize=MOST_ANSWERS)(partial(question, only_walls))
