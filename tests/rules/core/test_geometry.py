"""The geometry alone: worked examples, and answers that do not change when the map is turned or mirrored."""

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
    return frozenset(cell for name in names.split() for cell in Board(100, 100).patch(name))


def at(name, side=1, floor=0):
    return Space(block(cell_named(name), side), floor, side)


def board(*, hex=False, **terrain):
    return Board(SIDE, SIDE, hex, {kind: cells(names) for kind, names in terrain.items()})


def square_image(cell, turns, mirrored):
    x, y = cell
    for _ in range(turns):
        x, y = SIDE - 1 - y, x
    return (SIDE - 1 - x if mirrored else x), y


def axial(cell):
    """About the middle hex."""
    return cell[0] - cell[1] // 2 - 2, cell[1] - 4


def hex_image(cell, turns, mirrored):
    q, r = axial(cell)
    for _ in range(turns):
        q, r = -r, q + r
    q = -q - r if mirrored else q
    return q + 2 + (r + 4) // 2, r + 4


def scattered(seed, hex):
    """A random map with three creatures, and then each of its images, with the function that makes it."""
    random, everywhere = Random(seed), block((0, 0), SIDE)
    # Only a hexagon of hexes can be turned, so the rest is walled off.
    field = sorted(
        cell
        for cell in everywhere
        if not hex or max(map(abs, (*axial(cell), sum(axial(cell))))) <= 4
    )
    spaces = []
    while len(spaces) < 3:
        side = 1 if hex else random.choice((1, 1, 2, 3))
        space = Space(block(random.choice(field), side), random.choice((0, 0, 1, 4)), side)
        if space.cells <= set(field) and all(space.cells.isdisjoint(each.cells) for each in spaces):
            spaces.append(space)
    free = [cell for cell in field if not any(cell in each.cells for each in spaces)]
    terrain = {
        kind: random.sample(free, random.randrange(12)) for kind in ("wall", "cover", "difficult")
    }
    for turns, mirrored in product(range(6 if hex else 4), (False, True)):

        def image(some, turns=turns, mirrored=mirrored):
            return frozenset(
                (hex_image if hex else square_image)(cell, turns, mirrored) for cell in some
            )

        painted = {kind: image(some) for kind, some in terrain.items()}
        painted["wall"] |= everywhere - set(field)
        yield (
            Board(SIDE, SIDE, hex, painted),
            [Space(image(s.cells), s.floor, s.tall) for s in spaces],
            image,
        )


def cost(ground, start, end, side=1, rough=1):
    """Of the cheapest path, or None."""

    def toll(here, there):
        return 1 + rough * bool(block(there, side) & ground.of("difficult"))

    return paths.routes(ground, start, side, toll, 200).costs.get(end)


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
    measure, answers = MEASURES[name], set()
    for seed in range(120):
        found = {
            measure(ground, *ends, c)
            for ground, (a, b, c), _ in scattered(seed, hex)
            for ends in ((a, b), (b, a))
        }
        assert len(found) == 1, seed
        answers |= found
    assert len(answers) > 1


@on_both_grids
def test_a_path_costs_the_same_mirrored_rotated_and_over_even_ground_from_the_other_end(hex):
    for seed in range(12):
        costs = set()
        for ground, (a, b, _), image in scattered(seed, hex):
            costs.add(
                cost(ground, min(a.cells), min(b.cells), a.tall) if a.tall == b.tall else None
            )
            start, end = (
                min(image([min(each.cells)])) for each in next(scattered(seed, hex))[1][:2]
            )
            costs.add(("small", cost(ground, start, end)))
        assert len(costs) == 2, seed
        assert cost(ground, start, end, rough=0) == cost(ground, end, start, rough=0), seed


def test_a_big_creature_reaches_the_same_ground_mirrored_and_rotated():
    def covered(ground, mover):
        costs = paths.routes(ground, min(mover.cells), mover.tall, lambda here, there: 1, 3).costs
        return frozenset(cell for corner in costs for cell in block(corner, mover.tall))

    for seed in range(30):
        (first, (mover, *_), _), *others = scattered(seed, hex=False)
        assert all(
            covered(ground, a) == image(covered(first, mover)) for ground, (a, *_), image in others
        ), seed


@on_both_grids
def test_a_burst_is_the_same_mirrored_and_rotated_and_reaches_whoever_could_reach_back(hex):
    for seed in range(10):
        (first, (origin, other, _), _), *others = scattered(seed, hex)
        caught = areas.burst(first, origin, 3)
        assert all(
            areas.burst(ground, a, 3) == image(caught) for ground, (a, *_), image in others
        ), seed
        for cell in other.cells:
            assert (cell in caught) == bool(
                areas.burst(first, Space(frozenset([cell])), 3) & origin.cells
            ), seed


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
    assert (cell_named(name.upper()), cell_name(cell)) == (cell, name)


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
    assert (
        sight.are_opposite(board(), Space(block(*a)), Space(block(b, 1)), Space(block(*enemy)))
        == flanking
    )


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
        assert way[-1] == end and set(way) <= field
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
    assert (shove.path[-1], shove.into) == (cell_named(end), into and cell_named(into))
