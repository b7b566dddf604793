import re
import tomllib

import pytest
from support.screen import LARGE, SMALL, on_screen, running

from fracas.app.tui.app import Fracas
from fracas.app.tui.screens.builder.screen import BuilderScreen
from fracas.app.tui.screens.start import StartScreen
from fracas.content.encounters import Encounter, encounters
from fracas.rules.steel.squads import captain_over

# The keys that choose each system, and a foe of it.
SYSTEMS = {
    "wizards": ("", "Goblin"),
    "sovereigns": ("→", "Thorn Sprite"),
    "steel": ("→→", "Dust Lancer"),
    "plain": ("←←", "Footpad"),
    "fifth": ("←", "Slag Nipper"),
}


def building(encounter=None, size=SMALL):
    return running(Fracas(lambda app: app.push_screen(BuilderScreen(encounter))), size)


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
        await gm.press("→→adust⏎")
        assert "Difficulty: trivial" in gm.text
        await gm.press("⏎40⏎")
        assert "Difficulty: extreme" in gm.text


@on_screen
async def test_the_search_previews_its_best_match():
    async with building() as gm:
        await gm.press("awlf 3")
        assert "Wolf ×3" in gm.pane("library")
        assert "Bite" in gm.text
        await gm.press("[⏎")
        assert "Nothing matches" in gm.text


@on_screen
async def test_a_map_is_drawn_with_its_errors_shown_by_row(home):
    async with building() as gm:
        await gm.press("awolf⏎w2⏎M..1⏎.#")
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
        await gm.press("M")
        await gm.key("ctrl+n")
        await gm.press("##⎋s")
    assert saved(home)["map"].startswith("# # . . . . . . . . . .\n")


@on_screen
async def test_editing_a_sample_keeps_its_setup_and_renumbers_its_map(home):
    sample = next(
        each for each in encounters("wizards", None, []) if each.plan.title == "Hold the Door"
    )
    async with building(sample) as gm:
        await gm.press("⇥↓xss")
    assert saved(home)["setup"] == sample.plan.setup
    assert saved(home)["map"].strip() == sample.plan.map.replace("2", ".").replace("3", "2")
    assert Encounter.at(sample.path) == sample


@on_screen
async def test_what_cannot_be_done_is_explained():
    async with building() as gm:
        await gm.press("awolf⏎wsoon⏎")
        assert "not a whole number" in gm.text
        await gm.press("⎋⇥⇥→")
        assert "Remove the foes first" in gm.text


@pytest.mark.parametrize(("keys", "files"), [("→⎋", 0), ("ф⏎⎋⎋⎋в", 0), ("ф⏎⎋ы", 1)])
@on_screen
async def test_leaving_asks_only_about_unsaved_work(keys, files, home):
    async with building() as gm:
        await gm.press(keys)
        assert isinstance(gm.app.screen, StartScreen)
    assert len(list(home.glob("library/**/*.toml"))) == files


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


def write(home, name, text):
    path = home / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def sample(system, title):
    return next(each for each in encounters(system, None, []) if each.plan.title == title)


@on_screen
async def test_a_new_encounter_has_the_remembered_game_and_party(home):
    write(home, "settings.toml", 'game = "steel"\nparty = "Two"\n')
    parties = (
        '[[party]]\nname = "One"\nheroes = ["Lia"]\n[[party]]\nname = "Two"\nheroes = ["Kell"]'
    )
    write(home, "library/steel/parties.toml", parties)
    async with building() as gm:
        assert "Draw Steel" in gm.text
        assert "Kell" in gm.text
        assert "Lia" not in gm.text


@on_screen
async def test_the_bands_are_in_view_while_picking_and_minions_come_in_fours(home):
    async with building() as gm:
        await gm.press("→→")
        assert "standard 24–30" in gm.text
        await gm.press("alevel 1 minion")
        _, found = gm.pane("library").splitlines()
        assert found.split()[:5] == ["Mire", "Skulker", "×4", "1", "minion"]
        assert "standard 24–30" in gm.text
        assert "with 4 × Mire Skulker: trivial" in gm.text
        await gm.press("⏎→→←s")
    assert saved(home)["foes"] == [{"name": "Mire Skulker", "count": 8}]


@on_screen
async def test_tab_adds_foes_and_goes_on_searching(home):
    async with building() as gm:
        await gm.press("awolf x2⇥ogre⇥⎋s")
    assert saved(home)["foes"] == [{"name": "Wolf", "count": 2}, {"name": "Ogre"}]


@on_screen
async def test_a_squad_is_divided_and_takes_a_captain_and_its_group():
    async with building() as gm:
        await gm.press("→→amire x8⇥eel⏎gOrc [/] [Boss]⏎↑l⏎")
        assert "▾ Orc [/] [Boss]" in gm.text
        await gm.press("dl")
        assert "Nobody on its side is free" in gm.text
        await gm.press("p")
        state = gm.app.session.fight.state
    minions = [each for each in state.side("foes") if each.sheet.is_minion]
    assert [captain_over(state, each) for each in minions] == ["eel-witch"] * 4 + [None] * 4
    assert {each.group for each in state.side("foes")} == {"Orc [/] [Boss]"}


@on_screen
async def test_removing_a_captain_frees_its_squad_and_undo_brings_it_back(home):
    async with building() as gm:
        await gm.press("→→aeel⇥mire⏎l⏎↑xs")
        assert saved(home)["foes"] == [{"name": "Mire Skulker", "count": 4}]
        await gm.press("us")
    assert saved(home)["foes"][1]["captain"] == "Eel Witch"


@on_screen
async def test_victories_and_an_ally_raise_the_budget():
    async with building() as gm:
        await gm.press("→→⇥↑→→")
        assert "standard 30–36" in gm.text
        await gm.press("aeel⏎iparty⏎")
        assert "party 5" in gm.text
        assert "standard 30–36" not in gm.text
        await gm.press("p")
        state = gm.app.session.fight.state
    assert state["kell"].pools["victories"].now == 2
    assert state["eel-witch"].side == "party"


@on_screen
async def test_an_objective_is_set_and_moves_the_difficulty(home):
    async with building(size=LARGE) as gm:
        await gm.press("→→aeel⏎oOrc [/] [Boss]⇥ho⇥5⏎s")
        assert "Objective  Orc [/] [Boss]" in gm.text
        assert "easy, with its objective" in gm.text
        assert saved(home)["objective"] == {"text": "Orc [/] [Boss]", "kind": "hold", "rounds": 5}
        await gm.press("⇥↓xs")
    assert "objective" not in saved(home)


@on_screen
async def test_a_zone_and_a_countdown_are_checked_as_they_are_entered(home):
    name = "Orc [/] [Boss]"
    async with building() as gm:
        await gm.press(f"k{name}⇥3⇥⇥damge all 2⏎")
        assert "Did you mean damage?" in gm.text
        await gm.key("ctrl+u")
        await gm.press(f"damage all 2⇥y⏎z{name}⇥⇥Hot⏎")
        assert f"Countdown  {name} in 3 rounds" in gm.text
        await gm.press(f"z{name}⏎")
        assert "There is already a zone" in gm.text
        await gm.press("⎋s")
    plan = saved(home)
    assert plan["countdowns"] == [{"name": name, "rounds": 3, "do": "damage all 2", "secret": True}]
    assert plan["zones"] == [{"name": name, "text": "Hot"}]


@on_screen
async def test_a_map_is_drawn_with_the_keys_of_a_fight():
    async with building() as gm:
        await gm.press("awolf x2⏎mTwall ←:↓⏎⎋Twater a1:b2⏎⎋Thigh h8 level=3⏎⎋")
        await gm.press('Pcb2⏎Pfk3⏎Pek4⏎ZFire h6:i7 rounds=2 do="damage them 2"⏎')
        await gm.press("Tfog a8⏎⎋u")
        drawn = gm.app.screen.fight.state
        await gm.press("⎋p")
        state = gm.app.session.fight.state
    assert state.board == drawn.board
    assert state.board.of("wall") == {(5, 4), (5, 5)}
    assert len(state.board.of("water")) == 4
    assert state.board.levels == {(7, 7): 3}
    assert not state.board.of("fog")
    cells = {each.tag: each.cell for each in state.everyone}
    assert [cells["c"], cells["e"], cells["f"]] == ["b2", "k4", "k3"]
    assert (state.zones["fire"].cells, state.zones["fire"].ends_at) == (("h6:i7",), 3)
    assert state.zones["fire"].rules[0].do == ("damage them 2",)


@on_screen
async def test_a_map_is_resized_and_one_that_is_only_looked_at_is_not_kept(home):
    async with building() as gm:
        await gm.press("m:start⏎")
        assert "the map takes only" in gm.text
        await gm.press("⎋⎋s")
        assert "map" not in saved(home)
        await gm.press("m")
        await gm.key("ctrl+t", "ctrl+r")
        await gm.press("3x2⏎⎋s")
    assert saved(home)["map"] == ". . .\n. . .\n"
    assert saved(home)["hex"] is True


@pytest.mark.parametrize("title", ["The Drowned Mill", "Riders on the Ridge"])
@on_screen
async def test_drawing_on_a_sample_changes_nothing_else(title):
    async with building(sample("steel", title)) as gm:
        before = gm.app.screen.draft.fight().state
        await gm.press("mThazard d7⏎⎋⎋")
        after = gm.app.screen.draft.fight().state
    assert after.board == before.board.painted("hazard", [(3, 6)])
    assert after.combatants == before.combatants


@on_screen
async def test_the_mouse_picks_rows_and_foes(home):
    async with building() as gm:
        row = gm.pane("encounter").splitlines().index(" + Add foes")
        await gm.pilot.click("#encounter", offset=(5, row + 1))
        await gm.press("wolf")
        await gm.pilot.double_click("#library", offset=(5, 2))
        await gm.press("⎋s")
    assert saved(home)["foes"] == [{"name": "Wolf"}]


@on_screen
async def test_an_encounter_is_exported_with_its_creatures_and_over_no_file(home, monkeypatch):
    write(home, "library/wizards/orc.toml", '[[foe]]\nname = "Orc [/] [Boss]"\nhp = 31\n')
    taken = write(home, "taken.toml", "mine")
    monkeypatch.chdir(home)
    async with building() as gm:
        await gm.press("aorc [/")
        assert "Orc [/] [Boss]" in gm.pane("library")
        await gm.press("⏎etaken⏎")
        assert "already a file" in gm.text
        await gm.press("⎋e⏎")
        assert "Exported as" in gm.text
    assert taken.read_text() == "mine"
    (creature,) = Encounter.at(home / "new-encounter-1.toml").plan.creatures
    assert (creature["name"], creature["hp"]) == ("Orc [/] [Boss]", 31)


@on_screen
async def test_a_click_picks_up_a_token_and_another_chooses_its_cell():
    async with building() as gm:
        await gm.press("mPaa1⏎")
        await gm.click("(a)")
        lines = gm.text.splitlines()
        y = next(y for y, line in enumerate(lines) if "(a)" in line)
        letters = next(line for line in lines if re.search(r"a +b +c", line))
        await gm.pilot.click(offset=(letters.index("h"), y))
        await gm.press("⏎")
        assert gm.app.screen.fight.state.everyone[0].cell == "h1"


@on_screen
async def test_exporting_asks_where_and_tab_completes_the_folder(home, monkeypatch):
    write(home, "handouts [old]/note.txt", "")
    monkeypatch.chdir(home)
    async with building() as gm:
        await gm.press("agob⏎e")
        assert "where to?" in gm.text
        await gm.press("han")
        assert "handouts [old]" in gm.text
        await gm.press("⇥⏎")
    assert [path.parent.name for path in home.rglob("new-enc*")] == ["handouts [old]"]


@on_screen
async def test_grouping_a_row_leaves_the_rows_in_their_order(home):
    async with building(size=LARGE) as gm:
        await gm.press("agob⏎awolf⏎aogre⏎↑↑gRed⏎↓→↓gRed⏎s")
        assert "Red, continued" in gm.text
    assert saved(home)["foes"] == [
        {"name": "Goblin", "group": "Red"},
        {"name": "Wolf", "count": 2},
        {"name": "Ogre", "group": "Red"},
    ]


@on_screen
async def test_a_draft_that_a_stray_letter_discards_can_be_brought_back(home):
    async with building() as gm:
        await gm.press("tOrc [/] [Boss]⏎agob⏎⎋d")
        assert isinstance(gm.app.screen, StartScreen)
        assert not list(home.glob("library/*/encounters/*"))
        await gm.press("u")
    assert saved(home)["title"] == "Orc [/] [Boss] (draft)"
    assert saved(home)["foes"] == [{"name": "Goblin"}]


@pytest.mark.parametrize("keys", ["Pa-c c5⏎", "Pc-a c5⏎", ":place a-c c5⏎"])
@on_screen
async def test_a_range_of_tags_is_placed_at_once(keys):
    async with building() as gm:
        await gm.press(f"m{keys}")
        assert "c5" in [each.cell for each in gm.app.screen.fight.state.everyone[:3]]
