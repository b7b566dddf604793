"""The map pane, by its keys. Each character of a string is one press."""

import pytest
from support.screen import SMALL, on_screen, playing, running
from support.table import Table

from fracas.app.playing.session import Session
from fracas.app.reports.frames import MapToken
from fracas.app.tui.app import Fracas
from fracas.app.tui.screens.players import PlayersApp
from fracas.app.tui.screens.replay import ReplayScreen
from fracas.app.views.battle_map import battle_map
from fracas.rules.core.geometry.board import Board

# The tags are a, b, c and d.
FIGHT = """
map 10x6; hero Ash hp=20 range=short at=c3; hero Bo at=a1; foe Orc hp=30 at=g3; foe Imp hp=30 at=g4
start; go Ash
"""


def fight(script="", size=(100, 30)):
    return playing(f"{FIGHT}; {script}", size)


def drawn_at(gm, cell):
    """Return the three characters that show a cell, found by the labels of its column and row."""
    names, *rows = filter(str.strip, gm.pane("map").splitlines())
    middle = names.index(f" {cell[0]} ") + 1
    (row,) = [each for each in rows if each.split()[0] == cell[1:]]
    return row[middle - 1 : middle + 2]


@on_screen
async def test_on_a_small_screen_the_card_comes_before_the_map():
    async with fight(size=SMALL) as gm:
        assert "ATTACKS" in gm.text
        assert "M map" in gm.text
        await gm.press("v")
        assert "[c]" in gm.text
        await gm.press("⎋M")
        assert "[c]" in gm.text


@on_screen
async def test_one_key_hides_and_shows_the_map():
    async with fight() as gm:
        assert "[c]" in gm.text
        await gm.press("M")
        assert "[c]" not in gm.text
        await gm.press("v")
        assert "[c]" in gm.text
        await gm.press("⎋M")
        assert "[c]" in gm.text


@on_screen
async def test_with_no_map_the_key_says_how_to_lay_one():
    async with playing("hero Ash") as gm:
        await gm.press("M")
        assert "map 20x12" in gm.text


@on_screen
async def test_side_and_state_are_read_without_colour():
    script = (
        "damage Bo 99; cond Orc prone; damage Imp 99; foe Elk side=wild at=j1; foe Rat tiny at=c3"
    )
    async with fight(script) as gm:
        assert [drawn_at(gm, cell) for cell in ("a1", "g3", "g4", "j1", "c3")] == [
            "(b!",
            "[c*",
            " x ",
            "{e}",
            "(a+",
        ]


def rows_with(token):
    return [line.plain[3:] for line in battle_map(Board(3, 3), [token], range(3), range(3))[1:]]


def test_a_big_token_fills_its_space():
    assert rows_with(MapToken("c", "foes", "up", (1, 0), 2, False, False)) == [
        " · [c][c]",
        " · [c][c]",
        " ·  ·  · ",
    ]


@pytest.mark.parametrize(
    ("status", "marked", "sign"), [("up", False, "[ab"), ("up", True, "ab]"), ("out", False, "ab!")]
)
def test_a_long_tag_still_shows_its_state(status, marked, sign):
    assert rows_with(MapToken("ab", "foes", status, (0, 0), 1, marked, False))[0].startswith(sign)


@on_screen
async def test_the_map_scrolls_to_whoever_acts():
    async with fight("map 60x60; place Orc bh60") as gm:
        assert "(a)" in gm.pane("map")
        assert "[c]" not in gm.pane("map")
        await gm.press(":go Orc⏎")
        assert "[c]" in gm.pane("map")
        assert "(a)" not in gm.pane("map")


@on_screen
async def test_a_move_shows_its_reach_path_and_cost_before_it_is_made():
    async with fight() as gm:
        await gm.press("v")
        assert [drawn_at(gm, cell) for cell in ("e5", "f5")] == [" • ", " · "]
        await gm.press("→→")
        assert [drawn_at(gm, cell) for cell in ("d3", "e3")] == [" ● ", ">●<"]
        assert "2 spaces" in gm.text
        assert gm.table["Ash"].cell == "c3"
        await gm.press("→")
        assert "can move 2" in gm.text
        await gm.press("←↓⏎")
        assert drawn_at(gm, "e4") == "(a)"
        assert "•" not in gm.pane("map")
        await gm.press("vd6⏎")
        assert gm.table["Ash"].cell == "d6"


@pytest.mark.parametrize("keys", ["vc٣→", "vzz999←", "va0↑", 'v"c→', "T→:→", "d*-----↑↑↑↑****"])
@on_screen
async def test_a_mistyped_cell_changes_nothing(keys):
    async with fight() as gm:
        before = gm.table.state
        await gm.press(f"{keys}⎋")
        assert gm.table.state == before
        assert "(a)" in gm.text


@on_screen
async def test_an_area_shows_whom_it_catches_before_it_is_confirmed():
    async with fight() as gm:
        await gm.press("d*→→→→↑")
        assert "Catches Orc." in gm.text
        assert drawn_at(gm, "h1") == " ░ "
        await gm.press("+")
        assert "Catches Orc and Imp." in gm.text
        assert gm.table.hp("Orc") == 30
        await gm.press("*")
        assert "cube:2:g2" in gm.text
        assert "Catches Orc." in gm.text
        await gm.press("↓ 5⏎")
        assert [gm.table.hp(name) for name in ("Ash", "Orc", "Imp")] == [20, 25, 25]


@on_screen
async def test_terrain_is_painted_stroke_after_stroke():
    async with fight() as gm:
        await gm.press("Twater →:↓⏎→⏎⎋")
        assert gm.table.state.board.of("water") == {(3, 2), (3, 3), (4, 3)}
        assert drawn_at(gm, "e4") == " ~ "


@on_screen
async def test_a_token_is_placed_from_where_it_stands():
    async with fight() as gm:
        await gm.press("Pc→↑⏎")
        assert drawn_at(gm, "h2") == "[c]"


@on_screen
async def test_a_modifier_is_named_in_the_preview_and_the_log_and_switched_off_for_one_roll():
    async with fight("terrain cover e3") as gm:
        await gm.press("ac")
        assert "cover" in gm.text
        await gm.press("10⏎")
        assert gm.table.roll[0] == 9
        assert "cover" in gm.pane("log")
        await gm.press("uacwithout=cover 10⏎")
        assert gm.table.roll[0] == 10
        await gm.press(".")
        assert "without" not in gm.text
        assert "cover" in gm.text


@on_screen
async def test_replay_shows_the_map_as_it_was():
    table = Table("wizards", f"{FIGHT}; move e3")
    async with running(Fracas(lambda app: app.push_screen(ReplayScreen(table.fight)))) as gm:
        await gm.key("end", "M")
        assert drawn_at(gm, "e3") == "(a)"
        await gm.press("←")
        assert drawn_at(gm, "c3") == "(a)"
        assert drawn_at(gm, "e3") == " · "


@on_screen
async def test_the_players_see_the_map_without_hidden_tokens():
    session = Session.begin(
        Table("wizards", f"{FIGHT}; set Imp hidden; foe Rat tiny hidden at=c3").fight
    )
    app = PlayersApp(session.file.path)
    async with app.run_test(size=SMALL) as pilot:
        await pilot.pause()
        text = "\n".join(strip.text for strip in app.screen._compositor.render_strips())
    session.file.close()
    assert "(a)" in text
    assert text.count("[") == text.count("[c]") == 1


@on_screen
async def test_the_keys_that_shape_an_area_can_be_remapped(home):
    home.mkdir()
    (home / "settings.toml").write_text('[keys.area]\nshape = "f2"\nlarger = "*"')
    async with fight() as gm:
        await gm.press("d")
        assert "F2 an area" in gm.text
        await gm.key("f2")
        await gm.press("*")
        assert "burst:2:c3" in gm.text
        await gm.press("-")
        assert "burst:1:c3" in gm.text
