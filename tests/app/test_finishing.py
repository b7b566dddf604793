"""Finishing a fight by its key, and the ways on from its summary."""

import pytest
from support.screen import on_screen, playing
from support.table import Table

from fracas.app.home.folders import library_folder
from fracas.app.reports.aftermath import rests
from fracas.app.reports.snapshot import Snapshot
from fracas.app.reports.summary import summarize
from fracas.app.tui.screens.summary import SummaryScreen
from fracas.rules.systems import system_named

COMPANY = 'party "The Lantern Company"'
FERRYMEN = 'party "The Ferrymen"'
ORC = 'foe "Orc [/] [Boss]"'


def prepare(name, text):
    folder = library_folder() / "wizards" / "encounters"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.toml").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(("key", "status"), [("⏎", "up"), ("2", "fled"), ("3", "yielded")])
@on_screen
async def test_finishing_asks_what_becomes_of_foes_who_still_stand(key, status):
    async with playing(f"hero Mira; {ORC}; start") as gm:
        await gm.press("F")
        assert "Orc [/] [Boss] is still standing." in gm.text
        assert not gm.table.state.finished
        await gm.press(key)
        assert gm.table.state.finished
        assert gm.table["Orc [/] [Boss]"].status == status
        assert isinstance(gm.app.screen, SummaryScreen)
        assert "Orc [/] [Boss]" in gm.text


@on_screen
async def test_a_dying_hero_is_asked_about_and_escape_at_any_question_changes_nothing():
    async with playing(f"hero Mira hp=9; hero Bo hp=9; {ORC}; start; damage Bo 9 raw") as gm:
        before = gm.table.state
        await gm.press("F2")
        assert "Bo is dying." in gm.text
        await gm.press("⎋")
        assert gm.table.state == before
        await gm.press("F22")
        assert gm.table["Bo"].status == "stable"
        assert gm.table.state.finished


@on_screen
async def test_nothing_is_asked_once_all_is_settled_or_of_a_typed_finish():
    async with playing(f"hero Mira; {ORC}; start") as gm:
        await gm.press(":finish⏎")
        assert gm.table.state.finished
        await gm.press("u:flee b⏎F")
        assert gm.table.state.finished


@on_screen
async def test_the_summary_shows_what_the_party_gained_and_takes_an_offer():
    async with playing(f"{FERRYMEN}; {ORC}; start", system="steel") as gm:
        await gm.press("F⏎")
        assert "nobody gains a Victory" in gm.text
        await gm.press("1")
        assert "Victories +1: Kell, Lia, Orrin and Sefa" in gm.text


def test_each_game_has_its_own_rests():
    assert rests(system_named("wizards")) == ["rest short", "rest night"]
    assert rests(system_named("sovereigns")) == ["rest"]
    assert rests(system_named("steel")) == ["rest", "respite"]


@pytest.mark.parametrize(
    ("system", "script", "key", "hero", "pool", "rested"),
    [
        ("wizards", f"{COMPANY}; start; stress Mira 3", "r", "Mira", "stress", 1),
        ("wizards", f"{COMPANY}; start; stress Mira 3", "R", "Mira", "stress", 0),
        ("sovereigns", "hero Bo; foe Rat; start; damage Bo 3", "r", "Bo", "vitality", 6),
        ("steel", f"{FERRYMEN}; start; damage Kell 12", "r", "Kell", "stamina", 32),
        ("steel", f"{FERRYMEN}; start; damage Kell 12", "R", "Kell", "stamina", 33),
    ],
)
@on_screen
async def test_a_rest_is_two_keys_from_a_finished_fight(system, script, key, hero, pool, rested):
    async with playing(f"{script}; finish", system=system) as gm:
        tired = gm.table.pool(hero, pool)
        await gm.press(f"I{key}")
        assert gm.table.pool(hero, pool) == rested != tired
        await gm.press("u")
        assert gm.table.pool(hero, pool) == tired
        assert gm.table.state.finished


@on_screen
async def test_a_rest_that_the_rules_refuse_says_why_in_the_summary():
    async with playing(f"{FERRYMEN}; start; finish", system="steel") as gm:
        await gm.press("Ir")
        assert isinstance(gm.app.screen, SummaryScreen)
        assert "Nobody has a Recovery" in gm.text


@pytest.mark.parametrize(
    ("system", "party"),
    [
        ("wizards", "The Lantern Company"),
        ("sovereigns", "The Ember Watch"),
        ("steel", "The Ferrymen"),
    ],
)
@on_screen
async def test_the_next_fight_is_two_keys_from_a_finished_one(system, party):
    async with playing(f'party "{party}"; start; finish', system=system) as gm:
        await gm.press("In")
        assert (gm.table.state.party, gm.table.state.round) == (party, 0)


@on_screen
async def test_the_next_fight_is_the_first_unplayed_encounter_and_carries_the_rest():
    prepare("a", 'title = "Inn [/]"\nparty = "The Lantern Company"')
    prepare("b", 'title = "Crypt"\nfoes = ["Goblin"]')
    async with playing(f"{COMPANY}; start; stress Mira 3") as gm:
        await gm.press("F")
        assert "next: Inn [/]" in gm.text
        await gm.press("rn")
        assert gm.table.state.title == "Inn [/]"
        assert gm.table.pool("Mira", "stress") == 1
        await gm.press(" Fn")
        assert gm.table.state.title == "Crypt"
        assert gm.table.pool("Mira", "stress") == 1
        await gm.press(" F⏎")
        assert "new fight" in gm.text
        await gm.press("N1")
        assert gm.table.state.title == "Inn [/]"


@on_screen
async def test_the_summary_of_an_unfinished_fight_or_in_a_replay_changes_nothing():
    async with playing(f"{COMPANY}; start; stress Mira 3") as gm:
        before = gm.table.state
        await gm.press("IrRnu⎋")
        assert gm.table.state == before
        await gm.press("F⎋R")
        await gm.key("end")
        before = gm.table.state
        await gm.press("IrRnu")
        assert gm.table.state == before


@on_screen
async def test_an_offer_and_a_rest_in_the_summary_take_a_click():
    async def click(words):
        for y, line in enumerate(gm.text.splitlines()):
            if words in line:
                await gm.pilot.click(offset=(line.index(words), y))
                await gm.pilot.pause()
                await gm.key()
                return
        pytest.fail(f"“{words}” is not on the screen.")

    async with playing(f"{FERRYMEN}; {ORC}; start; damage Kell 12", system="steel") as gm:
        await gm.press("F⏎")
        await click(gm.table.fight.offers()[0].label[:20])
        assert gm.table.pool("Kell", "victories") == 1
        await click("respite")
        assert gm.table.pool("Kell", "stamina") == 33


@on_screen
async def test_the_summary_says_what_a_rest_will_do_and_then_what_it_did():
    async with playing(f"{FERRYMEN}; start; damage Kell 12; finish", system="steel") as gm:
        await gm.press("I")
        assert "r rest would change the party by Stamina +11, Recoveries −1." in gm.text
        await gm.press("r")
        assert "Done: rest. u takes it back." in gm.text
        assert "Kell: Stamina +11, Recoveries −1" in gm.text


@on_screen
async def test_the_next_fight_can_be_built_for_the_same_party():
    async with playing(f"{FERRYMEN}; start; finish", system="steel") as gm:
        await gm.press("I")
        assert "N choose or build" in gm.text
        await gm.press("N")
        await gm.click("Build an encounter…")
        draft = gm.app.screen.draft
        assert (draft.library.system.id, draft.plan.party) == ("steel", "The Ferrymen")


@on_screen
async def test_the_encounter_of_another_party_is_played_with_this_one():
    prepare("a", 'title = "Inn [/]"\nparty = "The Lantern Company"\nfoes = ["Goblin"]')
    (library_folder() / "wizards" / "us.toml").write_text('[[party]]\nname="Us"\nheroes=["Mira"]')
    async with playing("") as gm:
        await gm.press(":party Us⏎:start⏎:stress Mira 3⏎:finish⏎")
        await gm.press("N3")
        await gm.click("Inn [/]")
        assert (gm.table.state.title, gm.table.state.party) == ("Inn [/]", "Us")
        assert gm.table.pool("Mira", "stress") == 3


def test_a_squad_has_one_row_in_the_summary():
    table = Table("steel", f'{FERRYMEN}; add "Mire Skulker" x4; start roll=6')
    minions = table.state.side("foes")
    table.do(f'inflict Kell "3 damage" by={minions[0].tag}')
    table.do(f'inflict Kell "2 damage" by={minions[2].tag}')
    rows = summarize(Snapshot.of(table.fight.system, table.fight.history)).rows
    assert [row for row in rows if row[1] == "foes"] == [
        ("Mire Skulker ×4", "foes", "5", "0", "", "4 of 4 left")
    ]


def test_nobody_is_told_to_begin_a_turn_in_a_finished_fight():
    table = Table("wizards", "hero Mira; foe Rat; start; finish")
    assert "The fight is over" in table.refusal("stand")
