"""A cone is as wide, at each distance, as it is far from where it starts."""

from collections import Counter

import pytest
from support.table import Table

from fracas.rules.core.display import Aim
from fracas.rules.core.geometry.cells import cell_name, cell_named
from fracas.rules.core.language.best_aim import first_targets
from fracas.rules.core.language.places import area_named
from fracas.rules.core.mechanics.ground import board_of


def breathing(field="map 21x21", breather="at=k11", more=""):
    script = f"{field}; foe Drake hp=9 init=9 {breather}; {more}; start; go"
    return Table("plain", script)


def cells(table, area):
    return {cell_name(cell) for cell in area_named(table.state, area).cells}


@pytest.mark.parametrize(
    ("towards", "expected"),
    [
        ("p11", "l11 m11 m12 n10 n11 n12"),
        ("k2", "k10 k9 l9 j8 k8 l8"),
        ("l12", "l12 m13 l13 n14 m14 n13"),
    ],
)
def test_a_cone_of_three_has_rows_of_one_two_and_three(towards, expected):
    assert cells(breathing(), f"cone:3:{towards}") == set(expected.split())


@pytest.mark.parametrize("field", ["map 21x21", "map 21x21 hex"])
@pytest.mark.parametrize("towards", ["l11", "a1", "n4", "k17", "e13", "p12"])
def test_its_width_equals_its_distance_in_any_direction(field, towards):
    table = breathing(field)
    grid = board_of(table.state).grid
    area = area_named(table.state, f"cone:8:{towards}").cells
    widths = Counter(grid.distance(cell_named("k11"), cell) for cell in area)
    assert widths == {distance: distance for distance in range(1, 9)}
    assert towards == "a1" or cell_named(towards) in area


def test_a_big_creature_breathes_from_its_nearest_edge():
    table = breathing(breather="size=huge at=a1")
    assert cells(table, "cone:2:h2") == {"d2", "e2", "e3"}


def test_a_wall_stops_it_and_the_edge_of_the_map_does_not_bend_it():
    assert cells(breathing(more="terrain wall m1:m21"), "cone:6:p11") == {"l11"}
    assert cells(breathing(breather="at=a1"), "cone:3:f1") == {"b1", "c1", "c2", "d1", "d2"}


def test_aimed_at_its_own_cell_it_catches_nothing():
    assert cells(breathing(), "cone:3:k11") == set()


def test_it_is_first_aimed_between_two_enemies_if_that_catches_both():
    table = breathing(more="hero Ash hp=5 init=1 at=r8; hero Bo hp=5 init=1 at=r14")
    area = first_targets(table.state, table["Drake"], Aim("cone:7"))
    table.do(f"damage {area} 2")
    assert (table.hp("Ash"), table.hp("Bo")) == (3, 3)
