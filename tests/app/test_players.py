"""No secret reaches the players, by any of the ways that lead to them."""

import json
from random import Random

import pytest
from attrs import evolve
from support.chaos import play, random_line, sample_fight
from support.in_process import fracas, fracas_json
from support.screen import on_screen
from support.table import Table, no_dice, shipped

from fracas.app.exports import report_text
from fracas.app.playing.session import Session
from fracas.app.reports import players
from fracas.app.reports.json_report import players_report
from fracas.app.reports.snapshot import Snapshot
from fracas.app.tui.screens.players import PlayersApp
from fracas.app.views.page import players_page
from fracas.app.views.players import players_screen
from fracas.rules import seeded
from fracas.rules.core import events
from fracas.rules.core.history.steps import History, HistoryChange
from fracas.rules.core.state import PARTY
from fracas.rules.systems import SYSTEMS

KEEPING_SECRETS = (
    "set",
    "reveal",
    "side",
    "undo",
    "redo",
    "rewind",
    "amend",
    "erase",
    "restore",
    "title",
    "announce",
)


def everything_shown(snapshot):
    screen = players_screen(players.frame(snapshot), players.recent(snapshot, 12), 200, 60)
    texts = [
        json.dumps(players_report(snapshot), ensure_ascii=False),
        players_page(snapshot),
        *(each.plain for each in screen),
    ]
    for form in ("md", "html"):
        texts.append(report_text(snapshot, form, for_players=True))
    return "\n".join(texts)


def discreet_line(fight, random, avoid):
    """Return a random line that is not the offer to reveal someone."""
    line = random_line(fight, random, avoid)
    return "go" if line.startswith("reveal") else line


def secretive_fight(system, seed):
    fight = sample_fight(system, seed)
    dice = seeded(Random(seed))
    foe = shipped(system).names(["foe"])[seed]
    for line in (
        f'add "{foe}" name=Lurkerx hidden side=cabalx',
        f'add "{foe}" name=Latecomerx',
        f'add "{foe}" name=Truenamex note=Weaknessx group=Bandx special=Trickx',
        "set Latecomerx hidden",
        "set Truenamex alias=Stranger",
        "note Plotx",
        "bookmark Twistx",
        "cond Truenamex Doomedx",
        f"set Truenamex {fight.system.health_pools[0]}.max=7919 force",
    ):
        fight.perform(line, dice)
    list(play(fight, seed, 120, avoid=KEEPING_SECRETS, draw=discreet_line))
    return fight


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("system", SYSTEMS)
def test_no_secret_word_or_number_is_ever_shown(system, seed):
    fight = secretive_fight(system, seed)
    shown = everything_shown(Snapshot.of(fight.system, fight.history)).casefold()
    assert "stranger" in shown
    secrets = (
        "lurkerx",
        "cabalx",
        "latecomerx",
        "truenamex",
        "weaknessx",
        "bandx",
        "trickx",
        "plotx",
        "twistx",
        "7919",
    )
    # A random command may have put someone in plain sight on the secret side.
    open_sides = {each.side for each in fight.state.everyone if not each.hidden}
    assert [secret for secret in secrets if secret in shown and secret not in open_sides] == []


def with_other_secrets(fight):
    """Return the fight's history with every secret in its events changed."""

    def altered(event, state):
        match event:
            case events.Noted(public=False) | events.Bookmarked():
                return evolve(event, text="another")
            case events.Rolled(who=str()) if state[event.who].hidden:
                return evolve(event, natural=1, result="another")
            case events.Rolled(who=str()) if state[event.who].side != PARTY:
                return evolve(
                    event, natural=1, modifiers=(), total=99, against=None, cause="another"
                )
            case events.Rolled():
                return evolve(event, modifiers=(), total=99, against=None)
            case events.Harmed() if state[event.who].side != PARTY:
                return evolve(event, amount=event.amount * 3, workings=(), cause="another", by=None)
            case events.Reminded():
                return evolve(event, kind="another", topic="")
        return event

    steps = []
    for step in fight.history.steps.values():
        changed = tuple(altered(each, fight.state) for each in step.events)
        steps.append(evolve(step, events=changed))
    history = History(fight.history.beginning)
    history.make(HistoryChange(fight.history.cursor, fight.history.tip, tuple(steps)))
    return history


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", SYSTEMS)
def test_fights_that_differ_only_in_secrets_look_the_same(system, seed):
    fight = secretive_fight(system, seed)
    twin = Snapshot.of(fight.system, with_other_secrets(fight))
    assert everything_shown(twin) == everything_shown(Snapshot.of(fight.system, fight.history))


def test_players_see_heroes_numbers_foes_in_words_and_no_gap_in_the_tags(tmp_path):
    script = (
        "hero Mira hp=14;add Wolf hidden;add Ogre alias=Hulk;add Goblin x2 alias=Imp;start;go Wolf"
    )
    save = tmp_path / "fight.toml"
    fracas(
        "run",
        save,
        script=f"{script};attack Mira roll=14;damage Ogre 20 raw",
    )
    state = fracas_json("show", save, "--players")
    seen = [(each["tag"], each["name"], each["health"]) for each in state["combatants"]]
    assert seen[1:] == [
        ("b", "Hulk", "badly hurt"),
        ("c", "Imp 1", "unhurt"),
        ("d", "Imp 2", "unhurt"),
    ]
    assert [each["pools"].get("hp") for each in state["combatants"]] == [
        {"now": 11, "max": 14},
        None,
        None,
        None,
    ]
    assert state["active"] is None
    assert state["last_roll"] is None
    assert "Mira takes 3 damage." in fracas("show", save, "--players").stdout


@on_screen
async def test_the_view_follows_the_save_and_outlasts_a_bad_moment():
    session = Session.begin(Table("wizards", "hero Mira hp=14; add Ogre; start; go Mira").fight)
    app = PlayersApp(session.file.path)
    async with app.run_test() as pilot:

        async def shown():
            app.follow()
            await pilot.pause()
            return "\n".join(line.plain for line in app.query_one("#players").lines)

        assert "M I R A   A C T S" in await shown()
        assert "Next: Ogre" in await shown()
        session.file.path.write_text("garbled")
        assert "HP 14/14" in await shown()
        session.fight.perform("damage Mira 5", no_dice)
        session.save()
        assert "HP 9/14" in await shown()


def test_a_wide_map_does_not_cut_a_heros_numbers_short():
    table = Table(
        "wizards", 'map 30x10; hero "Brand the Bold" hp=16 presence=1 at=a1; add Goblin at=b1'
    )
    assert any(
        "HP 16/16 · stress 0/5" in line.plain
        for line in players_screen(players.frame(table.snapshot), [], 80, 24)
    )


HAUNTED = "map 6x3; hero Mira hp=30 damage=4 speed=8 at=a1; foe Orc hp=30 at=b1; start first=party"
HURT = 'do="damage them 1d4+1"'


@pytest.mark.parametrize(
    "script",
    [
        f"zone Secretx a1:c3 secret rounds=1 spreads=1 {HURT}; go; go; go",
        "zone Secretx a1 secret text=Secretx rolls=-1; go Mira; attack Orc; cancel Secretx",
        "zone Secretx a1; zone Secretx a1 secret",
        f"foe Spy hidden at=a2; zone Secretx around=Spy {HURT}; go Mira; remove Spy",
        "foe Spy at=a2; zone Secretx around=Spy; set Spy hidden",
        "foe Secretx hidden; zone Fog holds=Secretx,Mira source=Secretx; leave Secretx Fog",
        "zone Fog a1 text=Secretx; go Mira",
        'countdown Secretx 1 secret do="damage all 1d4"; go; go; go',
        "countdown Secretx 2 secret; cancel Secretx",
        "countdown Roof 1 text=Secretx; go; go; go",
        f"trigger Orc Secretx on=hit {HURT} text=Secretx; go Mira; attack Orc result=success",
        f"trigger Orc Secretx on=hit optional {HURT}; go; attack Orc result=success; take Secretx",
        f'foe Spy hidden; trigger Spy Secretx on="turn start" who=enemy {HURT}; go Mira',
        'trigger Mira Secretx on="turn start" who=enemy do="heal self 1"; set Orc hidden; go; go',
        "modifier Orc Secretx rolls=-1 who=enemy within=2; go Mira; attack Orc",
        "modifier Orc Secretx damage=2; go; go Orc; attack Mira result=success",
        "foe Secretx round=3; set Secretx round=4; remove Secretx",
        "foe Spy hidden; side Spy Secretx force",
    ],
)
def test_no_secret_of_a_trigger_a_zone_or_a_wave_is_shown_at_any_step(script):
    fight = Table("wizards", f"{HAUNTED}; {script}", seeded(Random(1))).fight
    # The last step's exports tell all the earlier ones.
    assert "secretx" not in everything_shown(Snapshot.of(fight.system, fight.history)).casefold()


def test_secret_zones_and_a_foes_aura_leave_no_mark_on_the_players_map():
    plain = Table("wizards", f"{HAUNTED}; zone Fog e1")
    secrets = "zone Trap c2 secret; modifier Orc Dread rolls=-1 who=enemy within=2"
    haunted = Table("wizards", f"{HAUNTED}; {secrets}; zone Fog e1")
    assert players_page(haunted.snapshot) == players_page(plain.snapshot)


@pytest.mark.parametrize(
    ("script", "log"),
    [
        ("zone Fog c1 rounds=2", ["Fog lies at c1, for 2 rounds."]),
        ("zone Fog c1; cancel Fog", ["Fog is gone."]),
        ("set Orc alias=Hulk; zone Fog around=Orc", ["Fog lies within 1 of Hulk."]),
        ("countdown Roof 2", ["Roof is due in 2 rounds."]),
        ("countdown Roof 2; cancel Roof", ["Roof is called off."]),
        ("countdown Roof 1; go; go; go", ["Round 2", "Time is up for Roof.", "Mira acts."]),
        ("set Orc hidden; reveal Orc", ["Orc appears."]),
        ("side Orc party", ["Orc goes over to the party."]),
        (
            'zone Fire a1 do="damage them 2"; go Mira',
            ["Mira acts.", "Fire catches Mira.", "Mira takes 2 damage."],
        ),
        (
            'zone Trap a1 secret do="damage them 2"; go Mira',
            ["Mira acts.", "Mira takes 2 damage."],
        ),
        (
            'trigger Mira Glare on="turn start" do="damage Orc 1"; go Mira',
            ["Mira acts.", "Mira's Glare.", "Orc is hurt."],
        ),
    ],
)
def test_what_is_no_secret_reaches_the_players_log(script, log):
    assert players_report(Table("wizards", f"{HAUNTED}; {script}").snapshot)["log"] == log


def test_open_zones_and_countdowns_reach_the_players_screen_and_json():
    snapshot = Table("wizards", f"{HAUNTED}; zone Fog c1 rounds=2; countdown Roof 3").snapshot
    screen = [line.plain.strip() for line in players_screen(players.frame(snapshot), [], 80, 24)]
    assert "Roof in 3 rounds · ▒▒ Fog: 2 rounds left" in screen
    assert [zone["cells"] for zone in players_report(snapshot)["zones"]] == [["c1"]]
    assert [each["rounds"] for each in players_report(snapshot)["countdowns"]] == [3]
