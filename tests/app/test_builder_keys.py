import tomllib

import pytest
from support.screen import on_screen, running

from fracas.app.tui.app import Fracas
from fracas.app.tui.builder.screen import BuilderScreen
from fracas.app.tui.screens.start import StartScreen
from fracas.content.encounters import Encounter, encounters

# The keys that choose each system, and a foe of it.
SYSTEMS = {
    "wizards": ("", "Goblin"),
    "sovereigns": ("→", "Thorn Sprite"),
    "steel": ("←", "Dust Lancer"),
}


def building(encounter=None):
    return running(Fracas(lambda app: app.push_screen(BuilderScreen(encounter))))


def saved(home):
    (path,) = home.glob("library/*/encounters/*")
    return tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("system", SYSTEMS)
@on_screen
async def test_an_encounter_is_built_saved_and_played(system, home):
    choose, foe = SYSTEMS[system]
    async with building() as gm:
        await gm.press(f"{choose}↓↓↓↓⏎t../[/]⏎a2 {foe[:5]}⏎→hgA⏎c[b]⏎a{foe[:5]}⏎w3⏎nRun⎋")
        assert f"3 × {foe}" in gm.text
        assert "1 more in waves" in " ".join(gm.text.split())
        await gm.press("p")
        state = gm.app.session.fight.state
    plan = saved(home)
    assert plan["system"] == system
    assert plan["title"] == "../[/]"
    assert plan["notes"] == ["Run"]
    assert plan["foes"] == [
        {"name": foe, "count": 3, "hidden": True, "group": "A", "alias": "[b]"},
        {"name": foe, "round": 3},
    ]
    assert [each.alias for each in state.side("foes")] == ["[b]"] * 3
    assert plan["without"][0] not in [each.name for each in state.side("party")]


@on_screen
async def test_the_difficulty_follows_the_count():
    async with building() as gm:
        await gm.press("←adust⏎")
        assert "Difficulty: trivial" in gm.text
        await gm.press("⏎40⏎")
        assert "Difficulty: extreme" in gm.text


@on_screen
async def test_the_search_previews_its_best_match():
    async with building() as gm:
        await gm.press("awlf 3")
        assert gm.pane("library").startswith("3 × Wolf")
        assert "Bite" in gm.text
        await gm.press("[⏎")
        assert "Nothing matches" in gm.text


@on_screen
async def test_a_map_is_drawn_with_its_errors_shown_by_row(home):
    async with building() as gm:
        await gm.press("awolf⏎w2⏎m..1⏎.#")
        assert "Row 2 has 2 cells" in gm.text
        await gm.press("⎋p")
        assert gm.app.session is None
        await gm.press("m↓@o.")
        await gm.key("ctrl+t")
        await gm.press("⎋p")
        assert gm.app.session.fight.state.board.hex
    assert saved(home)["map"] == "..1\n@o.\n"
    assert saved(home)["hex"] is True


@on_screen
async def test_an_open_field_is_drawn_over(home):
    async with building() as gm:
        await gm.press("m")
        await gm.key("ctrl+n")
        await gm.press("##⎋s")
    assert saved(home)["map"].startswith("# # . . . . . . . . . .\n")


@on_screen
async def test_editing_a_sample_keeps_its_setup_and_renumbers_its_map(home):
    sample = next(
        each for each in encounters("wizards", None, []) if each.plan.title == "Hold the Door"
    )
    async with building(sample) as gm:
        await gm.press("↑↑↑xss")
    assert saved(home)["setup"] == sample.plan.setup
    assert saved(home)["map"].strip() == sample.plan.map.replace("2", ".").replace("3", "2")
    assert Encounter.at(sample.path) == sample


@on_screen
async def test_what_cannot_be_done_is_explained():
    async with building() as gm:
        await gm.press("awolf⏎wsoon⏎")
        assert "not a whole number" in gm.text
        await gm.press("⎋↓↓→")
        assert "Remove the foes first" in gm.text


@pytest.mark.parametrize(("keys", "files"), [("→⎋", 0), ("ф⏎⎋⎋⎋в", 0), ("ф⏎⎋ы", 1)])
@on_screen
async def test_leaving_asks_only_about_unsaved_work(keys, files, home):
    async with building() as gm:
        await gm.press(keys)
        assert isinstance(gm.app.screen, StartScreen)
    assert len(list(home.rglob("*.toml"))) == files


@on_screen
async def test_a_failed_save_stays_in_the_builder(home):
    home.mkdir()
    (home / "library").write_text("in the way")
    async with building() as gm:
        await gm.press("a⏎⎋s")
        assert isinstance(gm.app.screen, BuilderScreen)
        assert "not saved" in gm.text


@on_screen
async def test_one_key_forecasts_the_encounter_that_is_being_built():
    async with building() as gm:
        await gm.press("agob x2⏎f")
        while not gm.app.screen.result.runs:
            await gm.pilot.pause(0.05)
        await gm.press("c")
        assert "party win" in gm.text
        assert "Wren" in gm.text
