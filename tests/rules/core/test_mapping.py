"""Laying a map, putting combatants on it, and picking them by area.

The fights are of Sovereigns, which adds no rules of its own to these.
"""

import pytest
from support.table import Table

FIGHT = """
map 10x8; terrain wall e1:e3
hero Ash tier=3 vitality=30 vigor=0 init=20 at=b2; hero Bo tier=3 vitality=30 vigor=0 init=15 at=c2
hero Cy tier=3 vitality=30 vigor=0 init=12 at=f2
foe Orc role=sovereign tier=3 vitality=60 init=10 at=d2
"""


def mapped(script=""):
    return Table("sovereigns", FIGHT).do(script)


def harmed(table):
    return [name for name in ("Ash", "Bo", "Cy") if table.pool(name, "vitality") < 30]


@pytest.mark.parametrize("verb", ["place Ash", "move", "slide Ash", "hero Di init=1 at="])
@pytest.mark.parametrize(
    ("cell", "says"),
    [
        ("k1", "off the map"),
        ("a9", "off the map"),
        ("a0", "off the map"),
        ("e2", "solid"),
        ("c2", "Bo"),
    ],
)
def test_a_cell_that_is_off_the_map_solid_or_taken_is_refused_by_name(verb, cell, says):
    refusal = mapped("start; go").refusal(f"{verb} {cell}".replace("= ", "="))
    assert cell in refusal
    assert says in refusal


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("map 101x5", "100"),
        ("map 0x5", "1"),
        ("map large", "large"),
        ("terrain lava a1", "lava"),
        ("terrain wall a1:k2", "k2"),
        ("terrain wall a1:b2", "b2 is taken"),
        ("place Ash 4c", "4c"),
        ("damage burst:1:z9 1", "z9"),
        ("damage burst:1:i7 1", "nobody"),
        ("damage cube:2 1", "cube:N:CELL"),
    ],
)
def test_bad_input_is_refused_and_named(line, says):
    assert says in mapped().refusal(line)


def test_without_a_map_a_cell_is_refused():
    assert "no map" in Table("sovereigns", "hero Ash").refusal("place Ash a1")


def test_a_map_may_be_a_hundred_cells_each_way():
    assert mapped("map 100x100; place Ash cv100")["Ash"].cell == "cv100"


def test_a_smaller_map_drops_those_outside_it_and_undo_brings_them_back():
    table = mapped("map 4x4")
    assert table["Orc"].cell == "d2"
    assert table["Cy"].cell is None
    assert table.do("map none")["Orc"].cell is None
    assert table.do("undo; undo").state == mapped().state


def test_several_gather_around_one_cell():
    table = mapped("place Ash,Bo,Cy h6")
    cells = {table[name].cell for name in ("Ash", "Bo", "Cy")}
    assert len(cells) == 3
    assert cells <= {"g5", "g6", "g7", "h5", "h6", "h7", "i5", "i6", "i7"}


def test_with_no_speed_a_move_goes_anywhere_that_can_be_reached():
    table = mapped("start; go; move j1")
    assert table["Ash"].cell == "j1"
    assert "no way" in table.do("terrain wall e4:e8").refusal("move a1")


@pytest.mark.parametrize(
    ("line", "cell", "stopped"),
    [("Orc d6", "d6", False), ("Orc a2", "d2", True), ("Cy d1", "f2", True)],
)
def test_a_slide_ends_at_the_first_thing_in_the_way(line, cell, stopped):
    table = mapped(f"slide {line}")
    assert table[line.split()[0]].cell == cell
    assert ("collision" in table.reminders) == stopped


@pytest.mark.parametrize(("start", "end"), [("a5", "a1"), ("j2", "j6")])
def test_a_slide_along_the_edge_of_a_hex_map_stays_on_it(start, end):
    table = mapped(f"map 10x8 hex; place Ash {start}; slide Ash {end}")
    assert table["Ash"].cell == end


@pytest.mark.parametrize(("altitude", "caught"), [(2, ["Ash", "Bo"]), (3, ["Bo"])])
def test_a_burst_reaches_as_far_up_as_across(altitude, caught):
    table = mapped(f"place Ash b2 altitude={altitude}; damage burst:2:c2 1")
    assert harmed(table) == caught


@pytest.mark.parametrize(
    ("area", "caught"),
    [
        ("burst:1", ["Bo"]),
        ("burst:2", ["Ash", "Bo"]),
        ("burst:1:g3", ["Cy"]),
        ("cube:2:a1", ["Ash"]),
        ("line:3:c2", ["Ash", "Bo"]),
        ("wall:b1:b5", ["Ash"]),
        ("burst:1,Cy", ["Bo", "Cy"]),
    ],
)
def test_a_declaration_catches_those_in_an_area(area, caught):
    table = mapped("start; declare Orc Doom heavy; go; go; go; go")
    failed_saves = ",".join("2" for _ in caught)
    table.do(f"resolve {area} saves={failed_saves} roll=4")
    assert harmed(table) == caught


def test_an_area_passes_over_whoever_is_not_placed():
    assert harmed(mapped("unplace Bo; damage cube:3:a1 2")) == ["Ash"]
