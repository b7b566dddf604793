"""The map in an encounter file."""

from random import Random

import pytest
from support.table import shipped

from fracas.content import ContentError
from fracas.content.encounters import Encounter
from fracas.rules import seeded


@pytest.fixture
def drawn(tmp_path):
    def read(drawing, rest=""):
        path = tmp_path / "drawn.toml"
        path.write_text(
            f'system = "wizards"\ntitle = "Drawn"\n{rest}\nmap = """\n{drawing}\n"""\n',
            encoding="utf-8",
            newline="",
        )
        return Encounter.at(path).fight(shipped("wizards"), seeded(Random(0))).state

    return read


def test_each_sign_is_its_terrain(drawn):
    board = drawn("#o:~\n%^!.").board
    assert board.width == 4
    assert board.height == 2
    assert board.hex is False
    assert board.terrain == {
        "wall": {(0, 0)},
        "cover": {(1, 0)},
        "difficult": {(2, 0)},
        "water": {(3, 0)},
        "fog": {(0, 1)},
        "high": {(1, 1)},
        "hazard": {(2, 1)},
    }


@pytest.mark.parametrize("drawing", ["# . o\n . # #", "\n\t#.o  \r\n\t.##\r\n"])
def test_spacing_and_line_endings_mean_nothing(drawn, drawing):
    assert drawn(drawing, "hex = true").board == drawn("#.o\n.##", "hex = true").board


def test_the_party_and_each_entry_of_foes_start_on_their_signs(drawn):
    rest = 'party = "The Lantern Company"\nfoes = [{ name = "Goblin", count = 2 }, "Wolf", "Ogre"]'
    state = drawn("@...1\n....1\n....2", rest)
    assert [each.cell for each in state.side("foes")] == ["e1", "e2", "e3", None]
    party = [each.cell for each in state.side("party")]
    assert party[0] == "a1"
    assert None not in party
    assert len(set(party)) == len(party)


def test_the_largest_and_most_broken_up_map_is_read(drawn):
    board = drawn("\n".join(["#." * 50, ".#" * 50] * 50)).board
    assert board.width == 100
    assert board.height == 100
    assert len(board.of("wall")) == 5000


@pytest.mark.parametrize(
    ("drawing", "says"),
    [
        ("...\n...\n..", "Row 3 has 2 cells"),
        ("...\n\n...", "Row 2 has 0 cells"),
        ("...\n.?.", "Row 2 has “?” at b2"),
        ("..1", "Row 1 has a 1 at c1"),
        ("." * 101, "100"),
        (".\n" * 101, "100"),
    ],
)
def test_a_ragged_or_unknown_drawing_is_refused_with_its_file_and_row(drawn, drawing, says):
    with pytest.raises(ContentError) as refused:
        drawn(drawing)
    assert says in str(refused.value)
    assert "drawn.toml" in str(refused.value)
