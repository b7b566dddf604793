"""The geometry alone: worked examples, and answers that survive turning or mirroring the map."""

from functools import partial
from itertools import islice, pairwise, product
from random import Random

import pytest

from fracas.rules.core.geometry import areas, paths, sight
from fracas.rules.core.geometry.board import Board, Space
from fracas.rules.core.geometry.cells import block, cell_name, cell_named
from fracas.rules.core.geometry.grids import HEXES, SQUARES

SIDE = 9
MIDDLE = (4, 4)


def cells(names):
    found = set()
    for name in names.split():
        found.update(Board(100, 100).patch(name))
    return frozenset(found)


def at(name, side=1, floor=0):
    return Space(block(cell_named(name), side), floor, side)


def board(*, hex=False, **terrain):
    return Board(SIDE, SIDE, hex, {kind: cells(names) for kind, names in terrain.items()})


def square_image(cell, turns, mirrored):
    for _ in range(turns):
        x, y = cell
        cell = (SIDE - 1 - y, x)
    x, y = cell
    if mirrored:
        x = SIDE - 1 - x
    return x, y


def axial(cell):
    """Return a hex's axial coordinates, about the middle hex."""
    return cell[0] - cell[1] // 2 - 2, cell[1] - 4


def hex_image(cell, turns, mirrored):
    point = axial(cell)
    for _ in range(turns):
        q, r = point
        point = (-r, q + r)
    q, r = point
    if mirrored:
        q = -q - r
    return q + 2 + (r + 4) // 2, r + 4


def image_of(some, hex, turns, mirrored):
    move = hex_image if hex else square_image
    return frozenset(move(cell, turns, mirrored) for cell in some)


def is_in_hexagon(cell):
    q, r = axial(cell)
    return max(abs(q), abs(r), abs(q + r)) <= 4


def three_spaces(random, field, hex):
    spaces = []
    while len(spaces) < 3:
        side = 1 if hex else random.choice((1, 1, 2, 3))
        space = Space(block(random.choice(field), side), random.choice((0, 0, 1, 4)), side)
        if space.cells <= set(field) and all(space.cells.isdisjoint(each.cells) for each in spaces):
            spaces.append(space)
    return spaces


def scattered(seed, hex):
    """Yield a random map with three creatures, and then each of its turned and mirrored images.

    Each is a board, the creatures' spaces, and the function that gives the image of some cells.
    """
    random = Random(seed)
    everywhere = block((0, 0), SIDE)
    # Only a hexagon of hexes can be turned, so the rest is walled off.
    field = sorted(cell for cell in everywhere if not hex or is_in_hexagon(cell))
    spaces = three_spaces(random, field, hex)
    taken = frozenset().union(*(each.cells for each in spaces))
    free = [cell for cell in field if cell not in taken]
    terrain = {}
    for kind in ("wall", "cover", "difficult"):
        terrain[kind] = random.sample(free, random.randrange(12))
    for turns, mirrored in product(range(6 if hex else 4), (False, True)):
        image = partial(image_of, hex=hex, turns=turns, mirrored=mirrored)
        painted = {kind: image(some) for kind, some in terrain.items()}
        painted["wall"] |= everywhere - set(field)
        moved = [Space(image(each.cells), each.floor, each.tall) for each in spaces]
        yield Board(SIDE, SIDE, hex, painted), moved, image


def cost(ground, start, end, side=1, rough=1):
    """Return the cost of the cheapest path, or None. Difficult ground costs `rough` more."""

    def step_cost(here, there):
        if block(there, side) & ground.of("difficult"):
            return 1 + rough
        return 1

    return paths.routes(ground, start, side, step_cost, 200).costs.get(end)


MEASURES = {
    "distance": lambda ground, a, b, c: ground.distance(a, b),
    "line of effect": lambda ground, a, b, c: sight.has_line_of_effect(ground, a, b),
    "cover": lambda ground, a, b, c: sight.has_cover(ground, a, b),
    "opposite sides": lambda ground, a, b, c: sight.are_opposite(ground, a, b, c),
}
on_both_grids = pytest.mark.parametrize("hex", [False, True], ids=["squares", "hexes"])


@on_both_grids
@pytest.mark.parametrize("name", MEASURES)
def test_a_measure_is_the_same_mirrored_rotated_and_from_the_other_end(name, hex):
    measure = MEASURES[name]
    answers = set()
    for seed in range(120):
        found = set()
        for ground, (a, b, c), _ in scattered(seed, hex):
            found.add(measure(ground, a, b, c))
            found.add(measure(ground, b, a, c))
        assert len(found) == 1, seed
        answers |= found
    assert len(answers) > 1


@on_both_grids
def test_a_path_costs_the_same_mirrored_rotated_and_over_even_ground_from_the_other_end(hex):
    for seed in range(12):
        images = list(scattered(seed, hex))
        _, (first_a, first_b, _), _ = images[0]
        costs_at_own_size = set()
        costs_if_small = set()
        for ground, (a, b, _), image in images:
            if a.tall == b.tall:
                costs_at_own_size.add(cost(ground, min(a.cells), min(b.cells), a.tall))
            (start,) = image([min(first_a.cells)])
            (end,) = image([min(first_b.cells)])
            costs_if_small.add(cost(ground, start, end))
        if first_a.tall == first_b.tall:
            assert len(costs_at_own_size) == 1, seed
        assert len(costs_if_small) == 1, seed
        assert cost(ground, start, end, rough=0) == cost(ground, end, start, rough=0), seed


def test_a_big_creature_reaches_the_same_ground_mirrored_and_rotated():
    def covered(ground, mover):
        costs = paths.routes(ground, min(mover.cells), mover.tall, lambda here, there: 1, 3).costs
        return frozenset().union(*(block(corner, mover.tall) for corner in costs))

    for seed in range(30):
        (first, (mover, *_), _), *others = scattered(seed, hex=False)
        reached = covered(first, mover)
        for ground, (a, *_), image in others:
            assert covered(ground, a) == image(reached), seed


@on_both_grids
def test_a_burst_is_the_same_mirrored_and_rotated_and_reaches_whoever_could_reach_back(hex):
    for seed in range(10):
        (first, (origin, other, _), _), *others = scattered(seed, hex)
        caught = areas.burst(first, origin, 3)
        for ground, (a, *_), image in others:
            assert areas.burst(ground, a, 3) == image(caught), seed
        for cell in other.cells:
            burst_back = areas.burst(first, Space(frozenset([cell])), 3)
            reaches_back = not burst_back.isdisjoint(origin.cells)
            assert (cell in caught) == reaches_back, seed


def test_a_cube_is_the_same_mirrored_and_rotated():
    for seed in range(30):
        (first, (maker, *_), _), *others = scattered(seed, hex=False)
        corner = Random(seed).choice(sorted(block((0, 0), 6)))
        filled = areas.cube(first, corner, 4, maker)
        for ground, (a, *_), image in others:
            assert areas.cube(ground, min(image(block(corner, 4))), 4, a) == image(filled), seed


@pytest.mark.parametrize(
    ("name", "cell"), [("a1", (0, 0)), ("c4", (2, 3)), ("aa1", (26, 0)), ("cv100", (99, 99))]
)
def test_cells_are_named_as_in_a_spreadsheet(name, cell):
    assert cell_named(name.upper()) == cell
    assert cell_name(cell) == name


@pytest.mark.parametrize(
    ("a", "b", "distance"),
    [
        (at("a1"), at("b2"), 1),
        (at("a1"), at("f4"), 5),
        (at("a1", 3), at("d4"), 1),
        (at("a1", 2), at("e1", 2), 3),
        (at("a1"), at("b1", floor=4), 4),
        (at("a1", 3), at("d1", floor=4), 2),
    ],
)
def test_distance_is_between_the_nearest_squares_with_height_as_a_third_axis(a, b, distance):
    assert board().distance(a, b) == distance


def test_a_hex_has_six_neighbours_and_distance_counts_steps():
    assert set(HEXES.neighbours(cell_named("c3"))) == cells("b2 c2 b3 d3 b4 c4")
    assert set(HEXES.neighbours(cell_named("c2"))) == cells("c1 d1 b2 d2 c3 d3")
    for start in (MIDDLE, (0, 1)):
        steps = paths.routes(board(hex=True), start, 1, lambda here, there: 1, 99).costs
        assert steps == {cell: HEXES.distance(start, cell) for cell in block((0, 0), SIDE)}


@pytest.mark.parametrize(
    ("walls", "a", "b", "clear"),
    [
        ("c1:c9", at("a3"), at("e4"), False),
        ("c1:c2 c4:c9", at("a3"), at("e3"), True),
        ("b1 a2", at("a1"), at("b2"), False),
        ("b1", at("a1"), at("b2"), True),
        ("c3", at("a3", 2), at("e3"), True),
    ],
)
def test_line_of_effect_joins_corners_and_finds_no_crack_between_walls(walls, a, b, clear):
    assert sight.has_line_of_effect(board(wall=walls), a, b) == clear


@pytest.mark.parametrize(
    ("ground", "attacker", "target", "covered"),
    [
        (board(cover="c3"), at("a3"), at("e3"), True),
        (board(cover="c2"), at("a3"), at("e3"), False),
        (board(cover="b1"), at("a1"), at("c3"), False),
        (board(cover="e3"), at("a3"), at("e3"), True),
        (board(cover="a3"), at("a3"), at("e3"), False),
        (board(cover="d1:d9"), at("a3", 2), at("f3", 2), True),
        (board(cover="d3:e3"), at("a3", 2), at("f3", 2), False),
        (board(cover="a2:i2", hex=True), at("c1"), at("c3"), True),
        (board(cover="c2", hex=True), at("c1"), at("c3"), False),
    ],
)
def test_cover_is_what_the_line_between_centres_passes_through(ground, attacker, target, covered):
    assert sight.has_cover(ground, target, attacker) == covered


@pytest.mark.parametrize(
    ("enemy", "a", "b", "flanking"),
    [
        (((1, 1), 1), ((0, 1), 1), (2, 1), True),
        (((1, 1), 1), ((0, 0), 1), (2, 2), True),
        (((1, 1), 1), ((0, 1), 1), (2, 2), False),
        (((1, 1), 2), ((0, 1), 1), (3, 2), True),
        (((1, 1), 2), ((0, 0), 1), (3, 2), False),
        (((1, 1), 3), ((1, 0), 1), (3, 4), True),
        (((1, 1), 3), ((0, 1), 1), (4, 4), False),
        (((2, 2), 1), ((0, 1), 2), (3, 2), True),
    ],
)
def test_the_flanking_table(enemy, a, b, flanking):
    attacker = Space(block(*a))
    ally = Space(block(b, 1))
    assert sight.are_opposite(board(), attacker, ally, Space(block(*enemy))) == flanking


def test_around_a_hex_only_the_one_straight_across_is_opposite():
    opposite = [name for name in ("b2", "c2", "d3", "b4", "c4") if are_across("b3", name)]
    assert opposite == ["d3"]


def are_across(a, b):
    return sight.are_opposite(board(hex=True), at(a), at(b), at("c3"))


@pytest.mark.parametrize(
    ("ground", "side", "end", "spaces"),
    [
        (board(), 1, "d4", 3),
        (board(wall="b1"), 1, "b2", 2),
        (board(difficult="b1:b9"), 1, "c1", 3),
        (board(wall="c1:c2 c4:c9"), 1, "e3", 5),
        (board(wall="c1:c2 c4:c9"), 2, "e3", None),
    ],
)
def test_a_path_cuts_no_corner_and_needs_room(ground, side, end, spaces):
    assert cost(ground, (0, 0), cell_named(end), side) == spaces


@pytest.mark.parametrize(
    ("area", "expected"),
    [
        (lambda: areas.burst(board(), at("c3"), 1), "b2:d4"),
        (lambda: areas.burst(board(), at("a1", 2), 2), "a1:d4"),
        (lambda: areas.burst(board(wall="d1:d9"), at("c3"), 2), "a1:c5"),
        (lambda: areas.burst(board(hex=True), at("c3"), 1), "b2:c4 d3"),
        (lambda: areas.cube(board(), (1, 1), 3), "b2:d4"),
        (lambda: areas.cube(board(), (7, 7), 3), "h8:i9"),
        (lambda: areas.cube(board(wall="a3:i3"), (4, 1), 3, at("a4")), "e4:g4"),
        (lambda: areas.cube(board(wall="a1:i9"), (4, 1), 3), ""),
        (lambda: areas.line(board(), at("a3"), (1, 2), 4), "b3:e3"),
        (lambda: areas.line(board(), at("a1"), (1, 1), 3), "b2 c3 d4"),
        (lambda: areas.line(board(), at("a3"), (1, 2), 2, 3), "b2:c4"),
        (lambda: areas.line(board(), at("a1", 2), (5, 1), 6), "c2:h2"),
        (lambda: areas.line(board(wall="d3"), at("a3"), (1, 2), 6), "b3:c3"),
        (lambda: areas.line(board(wall="c2"), at("a1"), (6, 2), 6), "b1"),
        (lambda: areas.wall(board(), (1, 1), (4, 1)), "b2:e2"),
    ],
)
def test_an_area_has_its_shape_and_stops_at_a_wall(area, expected):
    assert area() == cells(expected)


@on_both_grids
def test_a_line_spares_its_maker_and_a_wall_is_joined_by_sides_and_the_same_from_either_end(hex):
    ground = board(hex=hex)
    for end in block((0, 0), SIDE) - {MIDDLE}:
        assert MIDDLE not in areas.line(ground, Space(block(MIDDLE, 1)), end, 4, 3)
        built = areas.wall(ground, MIDDLE, end)
        assert built == areas.wall(ground, end, MIDDLE)
        around = Board(SIDE, SIDE, hex, {"wall": block((0, 0), SIDE) - built})
        assert cost(around, MIDDLE, end) == len(built) - 1


@pytest.mark.parametrize("grid", [SQUARES, HEXES], ids=["squares", "hexes"])
def test_a_straight_way_goes_step_by_step_to_its_cell_and_never_leaves_the_map(grid):
    field = block((0, 0), 6)
    for start, end in product(field, field):
        way = [start, *islice(paths.ray(grid, start, end), grid.distance(start, end))]
        assert way[-1] == end
        assert set(way) <= field
        assert all(there in grid.neighbours(here) for here, there in pairwise(way))


@pytest.mark.parametrize(
    ("ground", "side", "taken", "end", "into"),
    [
        (board(difficult="a1:i9"), 1, "", "i2", None),
        (board(wall="h2"), 1, "", "g2", "h2"),
        (board(), 1, "g2", "f2", "g2"),
        (board(), 2, "h3", "f2", "g2"),
        (board(), 2, "", "h2", "i2"),
    ],
)
def test_forced_movement_ignores_difficult_ground_and_ends_at_a_collision(
    ground, side, taken, end, into
):
    course = islice(paths.ray(SQUARES, cell_named("e2"), cell_named("f2")), 4)
    shove = paths.shove(ground, cell_named("e2"), side, course, cells(taken))
    assert shove.path[-1] == cell_named(end)
    assert shove.into == (cell_named(into) if into else None)
