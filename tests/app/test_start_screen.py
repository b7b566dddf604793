"""The start screen, by its keys: the list, the preview, search, renaming and deleting."""

import os
from contextlib import closing
from random import Random

import pytest
from support.screen import LARGE, on_screen, running, with_own_library
from support.table import Table

from fracas.app.home.folders import library_folder
from fracas.app.home.preferences import read_preferences
from fracas.app.playing import tidying
from fracas.app.playing.session import Session
from fracas.app.tui.app import Fracas
from fracas.app.tui.screens.start import files, preview_pane, previews
from fracas.content import Library
from fracas.rules import seeded
from fracas.saves import load

ODD = "Orc [/] [Boss]"
BRAWL = "hero Mira hp=14; foe Thug hp=40; start first=party; go Mira; damage Thug 3"
PARTY_FILE = f'[[party]]\nname = "{ODD}"\nheroes = ["Brand", "Mira"]\n'


def saved(title, script=BRAWL, *, day=1):
    """Save a fight, dated on that day, and return its path."""
    with closing(Session.begin(Table("wizards", f"title {title}; {script}").fight)) as session:
        dated(session.file.path, day)
        return session.file.path


def dated(path, day):
    os.utime(path, (day * 86_400, day * 86_400))


def written(name, text, system="wizards"):
    path = library_folder() / system / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def finished_with_party(title):
    """Save a finished fight in which Brand of the GM's party lost 5 Hit Points."""
    written("party.toml", PARTY_FILE)
    fight = with_own_library(Table("wizards").fight)
    for line in (
        f"title {title}",
        f'party "{ODD}"',
        "start first=party",
        "set Brand hp=11",
        "finish",
    ):
        fight.perform(line, seeded(Random(1)))
    with closing(Session.begin(fight)) as session:
        return session.file.path


def carried():
    return Library.of("wizards", library_folder()).muster(ODD).carried


def cursor(gm):
    return gm.app.screen.query_one("RowList").row.title


def in_order(text, *words):
    places = [text.index(word) for word in words]
    return places == sorted(places)


@on_screen
async def test_a_first_time_gm_is_welcomed_and_sees_who_is_in_the_first_sample():
    async with running(Fracas()) as gm:
        assert "Enter on a sample plays it at once" in gm.text
        assert "Goblin ×4, Wolf" in gm.pane("preview")
        await gm.press("⏎")
        assert gm.table.state.title == "Ambush at the Ford"
        await gm.press("Q")
        assert "Welcome" not in gm.text
    assert read_preferences().game == ""


@on_screen
async def test_my_things_come_first_and_the_newest_leads():
    saved("Older", day=1)
    saved("Newer", day=2)
    dated(written("a.toml", 'title = "Old Den"\nfoes = ["Goblin"]'), 1)
    dated(written("b.toml", 'title = "New Den"', "steel"), 2)
    written("party.toml", PARTY_FILE)
    async with running(Fracas(), LARGE) as gm:
        left = "\n".join(line[:66] for line in gm.text.splitlines())
        assert in_order(left, "Newer", "Older", "New Den", "Old Den", ODD, "Samples")
        assert cursor(gm) == "Newer"


@on_screen
async def test_the_preview_shows_how_a_fight_an_encounter_and_a_party_stand(home):
    finished_with_party("Done")
    dated(saved(ODD, BRAWL.replace("Thug", f'"{ODD}"')), 40_000)
    written("den.toml", f'title = "Den"\nabout = "{ODD}"\nparty = "{ODD}"\nfoes = ["Ogre"]')
    before = {path: path.read_bytes() for path in home.rglob("*.toml")}
    async with running(Fracas(), LARGE) as gm:
        for expected in ("Round 1, Mira's turn", "37/40", ODD, "Difficulty"):
            assert expected in gm.pane("preview")
        await gm.press("↓↓")
        for expected in (ODD, "Ogre", "Difficulty", "11/16"):
            assert expected in gm.pane("preview")
        await gm.press("p")
        assert "11/16" in gm.pane("preview")
        assert "Done" in gm.pane("preview")
    assert {path: path.read_bytes() for path in home.rglob("*.toml")} == before


@on_screen
async def test_of_many_saves_only_those_in_view_are_read_and_the_rest_can_be_found(monkeypatch):
    for day in range(1, 21):
        saved(f"Night {day}", day=day)
    heads = []
    loads = []
    read_head = files.read_head
    monkeypatch.setattr(files, "read_head", lambda path: heads.append(path) or read_head(path))
    monkeypatch.setattr(previews, "load", lambda path: loads.append(path) or load(path))
    async with running(Fracas()) as gm:
        assert (len(heads), len(loads)) == (5, 1)
        await gm.press("↓↓↓↓↓")
        assert cursor(gm) == "15 more…"
        await gm.press("⏎")
        assert cursor(gm) == "Night 15"
        await gm.press("/night 3⏎")
        assert gm.table.state.title == "Night 3"


@on_screen
async def test_a_large_save_is_previewed_from_a_thread(monkeypatch):
    monkeypatch.setattr(preview_pane, "_LARGE_FILE", 0)
    saved("Older", "foe Imp hp=7", day=1)
    saved("Newer", day=2)
    async with running(Fracas()) as gm:
        await gm.press("↓")
        while "Reading…" in gm.pane("preview"):
            await gm.app.workers.wait_for_complete()
            await gm.pilot.pause()
        assert "7/7" in gm.pane("preview")


@on_screen
async def test_a_search_takes_letters_as_text_and_esc_keeps_the_row_that_it_found():
    async with running(Fracas()) as gm:
        await gm.press("/xylophone⏎")
        assert "Nothing matches" in gm.pane("preview")
        await gm.press("⎋/steel solo")
        assert "Ambush" not in gm.text
        await gm.press("⎋")
        assert cursor(gm) == "The Kiln Wakes"
        assert "Riders on the Ridge" in gm.text


@on_screen
async def test_a_click_previews_a_row_and_a_second_opens_it():
    async with running(Fracas()) as gm:
        y = next(y for y, line in enumerate(gm.text.splitlines()) if "The Toll Bridge" in line)
        await gm.pilot.click(offset=(8, y))
        await gm.key()
        assert "Two bandits" in gm.pane("preview")
        await gm.pilot.click(offset=(8, y))
        await gm.key()
        assert gm.table.state.title == "The Toll Bridge"


@on_screen
async def test_a_fight_is_renamed_and_its_party_keeps_its_outcome():
    path = finished_with_party("Done")
    before = carried()
    async with running(Fracas()) as gm:
        await gm.press("r⌫⏎")
        assert "Rename" in gm.text
        await gm.press(f"{ODD}⏎")
        assert cursor(gm) == ODD
    state = load(path).history.state
    assert (state.title, state.finished) == (ODD, True)
    assert carried() == before != {}


@on_screen
async def test_an_encounter_is_renamed_with_its_comments_kept():
    path = written("den.toml", '# Mine.\nTitle = "Den"\nfoes = ["Ogre"]  # Big.\n')
    async with running(Fracas()) as gm:
        await gm.press("rLair⏎")
        assert cursor(gm) == "Lair"
    assert path.read_text() == '# Mine.\nTitle = "Lair"\nfoes = ["Ogre"]  # Big.\n'


@pytest.mark.parametrize("kind", ["fight", "encounter", "party"])
@on_screen
async def test_a_deletion_is_taken_back_after_a_restart(kind):
    if kind == "fight":
        path = saved(ODD)
    else:
        path = written("mine.toml", PARTY_FILE if kind == "party" else f'title = "{ODD}"')
    before = (path.read_bytes(), path.stat().st_mtime)
    async with running(Fracas()) as gm:
        await gm.press("x")
        assert f"{ODD} is deleted. u brings it back." in gm.text
    assert not path.exists()
    async with running(Fracas()) as gm:
        await gm.press("u")
        assert cursor(gm) == ODD
        await gm.press("u")
        assert "Nothing has been deleted" in gm.text
    assert (path.read_bytes(), path.stat().st_mtime) == before


@on_screen
async def test_an_earlier_deletion_comes_back_beside_a_file_that_took_its_place():
    path = written("den-1.toml", 'title = "Den"')
    later = saved("Later")
    async with running(Fracas()) as gm:
        await gm.press("↓x")
        await gm.key("home")
        await gm.press("x")
        path.write_text('title = "Newcomer"')
        await gm.press("/deleted den⏎")
        assert cursor(gm) == "Den"
    assert path.read_text() == 'title = "Newcomer"'
    assert path.with_name("den-2.toml").read_text() == 'title = "Den"'
    assert not later.exists()


@on_screen
async def test_a_deleted_fight_keeps_its_outcome_and_its_place_and_counts_once_it_is_back():
    path = finished_with_party("Done")
    before = carried()
    async with running(Fracas()) as gm:
        await gm.press("x")
        assert carried() == before != {}
        assert saved("Done") != path
        await gm.press("u⏎")
        assert carried() == before
        await gm.press("u")
        assert carried() == {}


@on_screen
async def test_a_fight_that_is_open_elsewhere_is_previewed_but_not_renamed_or_deleted():
    path = saved("Busy")
    before = path.read_bytes()
    with closing(Session.open(path)):
        async with running(Fracas(), LARGE) as gm:
            assert "37/40" in gm.pane("preview")
            await gm.press("x")
            assert "Another Fracas" in gm.text
            await gm.press("↓↑rMine⏎")
            assert "playing" in gm.text
    assert path.read_bytes() == before


@on_screen
async def test_a_damaged_save_says_so_and_can_be_deleted():
    path = saved("Torn")
    path.write_bytes(path.read_bytes()[:-30])
    async with running(Fracas(), LARGE) as gm:
        assert "Enter offers what can be read" in gm.pane("preview")
        await gm.press("x")
    assert not path.exists()


@on_screen
async def test_a_sample_and_a_party_that_shares_its_file_are_not_deleted():
    path = written("all.toml", f'{PARTY_FILE}[[foe]]\nname = "Imp"\n')
    async with running(Fracas(), LARGE) as gm:
        await gm.press("x")
        assert "It holds more than" in gm.text
        await gm.press("r")
        assert "A party keeps its name" in gm.text
        await gm.press("/ambush⇥x")
        assert "A sample comes with Fracas" in gm.text
    assert path.exists()


@on_screen
async def test_my_game_party_and_dice_are_chosen_once_and_a_new_fight_takes_two_keys():
    async with running(Fracas()) as gm:
        await gm.press("g↓↓⏎")
        assert cursor(gm) == "The Drowned Mill"
        await gm.press("m1w↓⏎")
    async with running(Fracas()) as gm:
        for shown in ("Draw Steel", "The Ferrymen", "The players roll their own"):
            assert shown in gm.text
        await gm.press("n⏎")
        assert gm.table.state.party == "The Ferrymen"
        assert gm.table.state.settings.table == ("party",)


@on_screen
async def test_the_party_and_the_dice_of_a_fight_are_remembered_but_not_those_of_an_old_one():
    old = finished_with_party("Done")
    async with running(Fracas()) as gm:
        await gm.press('n↓⏎:party "The Ember Watch"⏎:setting table party⏎Q')
        await gm.press("/done⏎")
        assert gm.app.session.file.path == old
        await gm.press("Qn⏎")
        assert gm.table.state.party == "The Ember Watch"
        assert gm.table.state.settings.table == ("party",)


@on_screen
async def test_a_game_or_a_party_that_is_gone_does_no_harm(home):
    home.mkdir()
    (home / "settings.toml").write_text('game = "stel"\nparty = "Nobody"')
    assert "Did you mean steel?" in read_preferences().problems[0]
    async with running(Fracas()) as gm:
        await gm.press("n⏎")
        assert not gm.table.state.combatants


@on_screen
async def test_who_rolls_counts_in_every_game_and_its_menu_starts_on_the_choice():
    async with running(Fracas(), LARGE) as gm:
        await gm.press("w2w")
        assert "The players roll their own  ✓ now" in gm.text
        await gm.press("⏎/quarry gate⏎")
        assert gm.table.fight.system.id == "sovereigns"
        assert gm.table.state.settings.table == ("party",)
        assert "The table rolls real dice for: party." in gm.text


@on_screen
async def test_a_search_puts_what_is_called_so_before_what_mentions_it():
    written("party.toml", '[[party]]\nname = "Tuesday Club"\nheroes = ["Mira"]\n')
    written("encounters/inn.toml", 'title = "Inn"\nparty = "Tuesday Club"\n')
    saved("Tuesday Club in camp")
    async with running(Fracas()) as gm:
        await gm.press("/Tuesday⏎")
        assert "Start a fight with them" in gm.text


@on_screen
async def test_fights_of_one_name_are_told_apart():
    for _ in range(2):
        saved("The long road to the drowned bell tower", "hero Mira")
    for title in ("One", "Two"):
        tidying.rename_fight(saved(title), "Same")
    async with running(Fracas()) as gm:
        assert "… 2" in gm.text
        assert "one-1" in gm.text
        assert "two-1" in gm.text


@on_screen
async def test_no_line_of_news_has_a_colour_that_ignores_the_theme():
    async with running(Fracas()) as gm:
        await gm.press("u")
        news = gm.app.screen.query_one("#news").content
        assert (news.style, [span.style for span in news.spans]) == ("", ["yellow"])
