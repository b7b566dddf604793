"""The remembered and pruned answers about a map, against plain calculations on random maps."""

from itertools import pairwise, product
from random import Random

import pytest

from fracas.rules.core.geometry import memory, paths, plane, sight
from fracas.rules.core.geometry.board import Board, Space
from fracas.rules.core.geometry.cells import block

# So many maps are made for each test that the first are forgotten before they are asked again.
MAPS = memory.MOST_TABLES + 2


def every_cell(board):
    return list(product(range(board.width), range(board.height)))


def random_boards(random, hex):
    """Return some maps, each twice."""
    boards = []
    for _ in range(MAPS):
        bare = Board(random.randint(6, 9), random.randint(6, 9), hex)
        boards.append(bare.painted("wall", random.sample(every_cell(bare), random.randint(0, 14))))
    return boards + boards[::-1]


def random_space(random, board):
    side = 1 if board.hex else random.randint(1, 2)
    return Space(block(random.choice(every_cell(board)), side))


def plain_line_of_effect(board, a, b):
    """Try the line between every two corners against every wall."""
    walls = [board.grid.corners(wall, 1000) for wall in board.of("wall")]
    for line in product(drawn_in_corners(board.grid, a), drawn_in_corners(board.grid, b)):
        if not any(plane.meets(line, wall, grazing=True) for wall in walls):
            return True
    return False


def drawn_in_corners(grid, space):
    corners = []
    for x, y in map(grid.centre, space.cells):
        corners += [(x * 1000 + dx * 999, y * 1000 + dy * 999) for dx, dy in grid.outline]
    return plane.hull(corners)


def score_after(board, side, prices, shunned, score, here, there):
    """Return a path's cost, shunned cells and diagonals after one more step, if it is allowed."""
    if not paths.can_step(board, here, there, side) or prices[there] is None:
        return None
    cost, risks, diagonals = score
    is_risky = bool(shunned & block(there, side))
    is_diagonal = bool(board.grid.skirted(here, there))
    return cost + prices[there], risks + is_risky, diagonals + is_diagonal


def plain_scores(board, start, side, prices, shunned, within):
    """Try every step from every cell, until no path gets any better."""
    best = {start: (0, 0, 0)}
    before = None
    while best != before:
        before = dict(best)
        for here, score in before.items():
            for there in board.grid.neighbours(here):
                reached = score_after(board, side, prices, shunned, score, here, there)
                if reached and reached[0] <= within:
                    best[there] = min(reached, best.get(there, reached))
    return best


@pytest.mark.parametrize("hex", [False, True])
def test_line_of_effect_is_what_trying_every_line_gives(hex):
    random = Random(1)
    answers = set()
    for board in random_boards(random, hex):
        for _ in range(25):
            a = random_space(random, board)
            b = random_space(random, board)
            expected = plain_line_of_effect(board, a, b)
            assert sight.has_line_of_effect(board, a, b) == expected
            assert sight.has_line_of_effect(board, a, b) == expected
            assert sight.has_line_past(board, board.of("wall"), a, b) == expected
            answers.add(expected)
    assert answers == {True, False}


@pytest.mark.parametrize(("hex", "sides"), [(False, (1, 2, 1)), (True, (1, 1))])
def test_each_path_is_as_good_as_trying_every_step_gives(hex, sides):
    random = Random(2)
    for board, side in product(random_boards(random, hex), sides):
        cells = every_cell(board)
        start = random.choice(cells)
        prices = {cell: random.choice([1, 1, 1, 1, 2, 3, None]) for cell in cells}
        shunned = frozenset(random.sample(cells, random.choice([0, 6])))
        within = random.choice([3, 6, 99])

        def step_cost(here, there, prices=prices):
            return prices[there]

        routes = paths.routes(board, start, side, step_cost, within, shunned)
        expected = plain_scores(board, start, side, prices, shunned, within)
        assert routes.costs == {cell: score[0] for cell, score in expected.items()}
        for cell in routes.costs:
            score = (0, 0, 0)
            for here, there in pairwise(routes.to(cell)):
                score = score_after(board, side, prices, shunned, score, here, there)
            assert score == expected[cell]


@pytest.mark.parametrize("hex", [False, True])
def test_a_walk_outward_meets_every_cell_that_can_be_reached_the_nearest_first(hex):
    random = Random(3)
    for board in random_boards(random, hex):
        cells = every_cell(board)
        start = random.choice(cells)
        scores = plain_scores(board, start, 1, dict.fromkeys(cells, 1), frozenset(), 99)
        walk = list(paths.outward(board, start, 99))
        assert sorted(walk) == sorted(scores)
        distances = [scores[cell][0] for cell in walk]
        assert distances == sorted(distances)


def test_an_answer_is_worked_out_again_only_when_the_walls_the_size_or_the_grid_change():
    asked = []

    def question(board, cell):
        asked.append(board)
        return board.is_open([cell])

    board = Board(5, 5).painted("wall", [(1, 1)])
    assert memory.remembered(question, board)((4, 4))
    assert memory.remembered(question, board.painted("water", [(4, 4)]))((4, 4))
    assert len(asked) == 1
    assert not memory.remembered(question, board.painted("wall", [(4, 4)]))((4, 4))
    assert not memory.remembered(question, board.resized(4, 5, hex=False))((4, 4))
    assert not memory.remembered(question, board.resized(5, 4, hex=False))((4, 4))
    assert memory.remembered(question, board.resized(5, 5, hex=True))((4, 4))
    assert len(asked) == 5
