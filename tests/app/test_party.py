"""A party from one fight to the next."""

import pytest
from support.in_process import fracas, fracas_json
from support.screen import on_screen, running
from support.table import Table, no_dice

from fracas.app.playing.session import Session
from fracas.app.tui.app import Fracas
from fracas.content import Library
from fracas.rules import Fight
from fracas.rules.core.language.parsing import parse

COMPANY = 'party "The Lantern Company"'


@pytest.fixture
def fight(tmp_path):
    def play(name, script, system="wizards"):
        state = fracas_json("run", tmp_path / f"{name}.toml", "--system", system, script=script)
        return {each["name"]: each for each in state["combatants"]}

    return play


def now(hero, pool):
    return hero["pools"][pool]["now"]


def test_damage_stress_and_shaken_are_carried_and_passing_conditions_are_not(fight):
    fight(
        "a", f"{COMPANY};start;damage Mira 4 raw;stress Mira 5;stress Mira 2;cond Mira prone;finish"
    )
    mira = fight("b", COMPANY)["Mira"]
    assert now(mira, "hp") == 9
    assert now(mira, "stress") == 2
    assert mira["conditions"] == ["shaken"]


def test_wounds_are_carried_and_vigor_is_full_again(fight):
    fight("a", 'party "The Ember Watch";start;damage Asha 99;damage Asha 3;finish', "sovereigns")
    asha = fight("b", 'party "The Ember Watch"', "sovereigns")["Asha"]
    assert [now(asha, pool) for pool in ("wounds", "vitality", "vigor")] == [1, 13, 5]


def test_stamina_recoveries_and_victories_are_carried_until_a_respite(fight):
    fight(
        "a",
        'party "The Ferrymen";start first=party;damage Kell 20;recovery Kell;finish victories=2',
        "steel",
    )
    pools = ("stamina", "recoveries", "victories")
    kell = fight("b", 'party "The Ferrymen"', "steel")["Kell"]
    assert now(kell, "stamina") == 24
    kell = fight("b", "", "steel")["Kell"]
    assert now(kell, "recoveries") == 9
    assert now(kell, "victories") == 2
    fight("camp", 'party "The Ferrymen" camp;respite', "steel")
    kell = fight("c", 'party "The Ferrymen"', "steel")["Kell"]
    assert [now(kell, pool) for pool in pools] == [33, 10, 0]


def test_an_unfinished_fight_carries_nothing_and_undoing_the_finish_takes_it_back_with_a_warning(
    fight, tmp_path
):
    fight("a", f"{COMPANY};start;damage Mira 4 raw")
    assert now(fight("b", COMPANY)["Mira"], "hp") == 13
    fight("a", "finish")
    assert now(fight("c", f"title The Bridge;{COMPANY};start;finish")["Mira"], "hp") == 9
    warnings = fracas("run", tmp_path / "a.toml", script="undo").stderr
    assert "The Bridge began from this fight's old outcome" in warnings
    assert now(fight("d", COMPANY)["Mira"], "hp") == 13


def test_a_hero_who_sits_out_stays_as_they_were_and_the_dead_stay_behind(fight):
    fight("a", f"{COMPANY};start;damage Mira 4 raw;set Wren status=dead;finish")
    present = fight("b", f"{COMPANY} without=Mira;start;damage Brand 1 raw;finish")
    assert list(present) == ["Brand", "Tobin"]
    heroes = fight("c", COMPANY)
    assert now(heroes["Mira"], "hp") == 9
    assert now(heroes["Brand"], "hp") == 15


def test_a_level_gained_in_camp_lasts(fight):
    fight("camp", f"{COMPANY} camp;damage Mira 4 raw;level Mira")
    assert fight("a", COMPANY)["Mira"]["pools"]["hp"] == {"now": 13, "max": 17}
    fight("a", "start;finish")
    assert fight("b", COMPANY)["Mira"]["pools"]["hp"] == {"now": 13, "max": 17}


def test_camp_warns_of_an_unfinished_fight_and_not_of_one_that_never_started(fight, tmp_path):
    fight("opened", COMPANY)
    assert not fracas("run", tmp_path / "camp.toml", script=f"{COMPANY} camp").stderr
    fight("begun", f"{COMPANY};start")
    fight("opened again", COMPANY)
    camp = fracas("run", tmp_path / "later.toml", script=f"{COMPANY} camp")
    assert "(begun.toml) is not finished" in camp.stderr


def test_a_fight_that_is_finished_after_a_camp_adds_to_it(fight, tmp_path):
    fight("a", f"{COMPANY};start;damage Mira 3 raw")
    camp = fracas(
        "run", tmp_path / "camp.toml", script=f"title Camp;{COMPANY} camp;level Mira;stress Mira 1"
    )
    assert "is not finished" in camp.stderr
    assert "Camp happened since" in fracas("run", tmp_path / "a.toml", script="finish").stderr
    mira = fight("b", COMPANY)["Mira"]
    assert mira["pools"]["hp"] == {"now": 14, "max": 17}
    assert now(mira, "stress") == 1


def test_two_fights_that_overlap_can_fell_a_hero_between_them(fight):
    for name in "ab":
        fight(name, f"{COMPANY};start;damage Mira 7 raw")
    for name in "ab":
        fight(name, "finish")
    assert fight("c", COMPANY)["Mira"]["status"] == "dying"


def test_what_the_library_has_since_been_told_does_not_count_twice(fight, home):
    def write(fields):
        path = home / "library/steel/oska.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f'[hero]\nname = "Oska"\n{fields}\n[party]\nname = "One"\nheroes = ["Oska"]'
        )

    write("stamina = 30")
    fight(
        "a",
        "party One;set Oska stamina.max=39;start first=party;damage Oska 1;finish victories=1",
        "steel",
    )
    assert fight("b", "party One", "steel")["Oska"]["pools"]["stamina"] == {"now": 29, "max": 39}
    write("stamina = 39\nstamina_lost = 10\nvictories = 1")
    oska = fight("c", "party One", "steel")["Oska"]
    assert oska["pools"]["stamina"] == {"now": 29, "max": 39}
    assert now(oska, "victories") == 1


def test_a_hero_who_is_made_in_camp_is_one_of_the_party_until_that_is_undone(fight):
    fight("camp", f"{COMPANY} camp;quick Yan wits agility;damage Yan 2 raw")
    assert fight("a", COMPANY)["Yan"]["pools"]["hp"] == {"now": 10, "max": 12}
    fight("camp", "undo;undo")
    assert "Yan" not in fight("b", COMPANY)


def test_hero_tokens_and_a_torch_are_carried(tmp_path):
    def run(name, system, script):
        return fracas("run", tmp_path / f"{name}.toml", "--system", system, script=script).stdout

    run("a", "steel", 'party "The Ferrymen";start first=party;token Kell heal;finish')
    told = run("b", "steel", 'party "The Ferrymen";start first=party;tokens')
    assert "Hero tokens: 2 (carried over)" in told
    assert "Hero tokens: 4 (one for each hero)" in told
    run("c", "wizards", f"{COMPANY} camp;torch;explore 4")
    assert "The torch goes out" in run("d", "wizards", f"{COMPANY} camp;explore 2")


@pytest.mark.parametrize(
    ("system", "script", "hero", "pool", "gain"),
    [
        ("sovereigns", 'party "The Ember Watch" camp;level Asha', "Asha", "vitality", 4),
        ("steel", 'party "The Ferrymen" camp;level Kell 9', "Kell", "stamina", 9),
    ],
)
def test_a_level_lasts_in_the_other_systems(fight, system, script, hero, pool, gain):
    party = script.partition(" camp")[0]
    before = now(fight("a", f"{party} fresh", system)[hero], pool)
    fight("camp", script, system)
    assert fight("b", party, system)[hero]["pools"][pool] == {
        "now": before + gain,
        "max": before + gain,
    }


def test_a_fork_touches_the_party_only_when_the_gm_says_so(home):
    library = Library.of("wizards", home / "library")
    original = Fight.new(library.system, library)
    for line in (COMPANY, "start", "damage Mira 4 raw"):
        original.perform(line, no_dice)
    Session.begin(original)
    fork = Session.begin(Fight(original.system, original.history.fork(3), library), fork=True)

    def carried_after(line):
        fork.make(fork.fight.plan(parse(line, fork.fight.context), no_dice))
        return {
            name: each.pools
            for name, each in library.muster("The Lantern").carried.items()
            if each.pools
        }

    assert carried_after("finish") == {}
    assert "This is a fork" in fork.fresh_problems()[0]
    assert carried_after("carry") == {"Mira": {"hp": -4}}


def test_a_wave_waits_unseen_and_arrives_in_its_round():
    table = Table(
        "wizards", "map 6x6; hero Mira at=c3; add Wolf; add Goblin x2 round=2 at=c3; start; go; go"
    )
    assert [each["name"] for each in table.json["combatants"]] == ["Mira", "Wolf"]
    assert "Goblin 1 arrives." in table.do("go Wolf").log
    assert len({each["cell"] for each in table.json["combatants"]} - {None}) == 3


@on_screen
async def test_a_party_is_made_on_screen_and_its_past_fight_replays():
    async with running(Fracas()) as gm:
        await gm.press("p↓↓↓↓↓⏎1")
        await gm.press("Two [/]⏎↓↓⏎↑⏎")
        assert "Two [/]" in gm.text
        assert "16/16" in gm.text
        await gm.press("⏎")
        await gm.press(" da5⏎F⎋Q")
        await gm.press("p⏎")
        assert "13/16" in gm.text
        assert "Replay: New fight" in gm.text
        await gm.press("↓↓↓⏎")
        assert "REPLAY" in gm.text
        await gm.press("⎋↑↑⏎")
        await gm.press(":rest night⏎Qp⏎")
        assert "16/16" in gm.text
