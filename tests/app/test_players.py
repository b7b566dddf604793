"""No secret reaches the players, by any of the ways that lead to them."""

import json
from random import Random

import pytest
from attrs import evolve
from support.chaos import play, random_line, sample_fight
from support.in_process import fracas, fracas_json
from support.screen import on_screen, playing
from support.systems import SYSTEMS
from support.table import Table, no_dice, shipped

from fracas.app.exports import report_text
from fracas.app.exports.scenes import live_scene
from fracas.app.playing.following import Follower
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


def shown_live(snapshot):
    view = players.view(snapshot)
    texts = [
        json.dumps(players_report(snapshot), ensure_ascii=False),
        json.dumps(live_scene(view), ensure_ascii=False),
        players_page(snapshot),
        *(each.plain for each in players_screen(view, 200, 60)),
    ]
    return "\n".join(texts)


def everything_shown(snapshot):
    texts = [shown_live(snapshot)]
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
    foes = shipped(system).names(["foe"])
    foe = foes[seed % len(foes)]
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
                return evolve(event, natural=1, modifiers=(), total=99, against=None)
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


def terminal_view(table, width, height):
    lines = players_screen(players.view(table.snapshot), width, height)
    return "\n".join(line.plain for line in lines[:height])


def test_a_wide_map_does_not_cut_a_heros_numbers_short():
    table = Table(
        "wizards", 'map 30x10; hero "Brand the Bold" hp=16 presence=1 at=a1; add Goblin at=b1'
    )
    screen = terminal_view(table, 80, 24)
    assert "HP 16/16" in screen
    assert "stress 0/5" in screen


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
    screen = [line.plain.strip() for line in players_screen(players.view(snapshot), 80, 24)]
    assert "Roof in 3 rounds · ▒▒ Fog: 2 rounds left" in screen
    assert [zone["cells"] for zone in players_report(snapshot)["zones"]] == [["c1"]]
    assert [each["rounds"] for each in players_report(snapshot)["countdowns"]] == [3]


AMBUSHES = {
    "wizards": "hero Mira hp=14; hero Tam hp=9; foe Orc hp=30; SPY; start first=party; go Mira",
    "steel": (
        "hero Mira stamina=20; hero Tam stamina=20; foe Orc stamina=30; SPY; "
        "start first=party; go Mira"
    ),
    "sovereigns": "hero Mira vigor=9 init=9; foe Orc role=major init=1; SPY init=5; start; go",
}


@pytest.mark.parametrize(
    "secret",
    [
        "go Spy",
        "go Spy; end",
        "go Spy; damage Spy 1; cond Spy prone",
        "note A plot",
        "; ".join(["bookmark"] * 70),
        "foe Lurker hidden",
        "foe Latecomer round=3",
        "zone Trap holds=Mira secret",
        "countdown Roof 3 secret",
        "cond Orc Doomed",
        "set Orc note=Coward group=Left",
        "note Oops; undo",
    ],
    ids=lambda script: script[:30],
)
@pytest.mark.parametrize("system", AMBUSHES)
def test_a_secret_command_changes_nothing_that_the_players_are_sent(system, secret):
    script = AMBUSHES[system].replace("SPY", "foe Spy hidden")
    table = Table(system, f"{script}; announce Hush", seeded(Random(1)))
    before = everything_shown(table.snapshot)
    assert everything_shown(table.do(secret).snapshot) == before


def test_the_players_step_counts_only_what_showed_them_something():
    table = Table("wizards", "hero Mira hp=9; note Plot; foe Spy hidden; foe Orc hp=5; bookmark")
    assert players_report(table.snapshot)["step"] == 2


def test_a_turn_that_gave_way_to_a_hidden_one_ends_when_the_next_open_one_begins():
    table = Table("wizards", AMBUSHES["wizards"].replace("SPY", "foe Spy hidden"))
    assert players_report(table.do("go Spy").snapshot)["active"] == "Mira"
    assert players_report(table.do("go Tam").snapshot)["active"] == "Tam"
    assert players_report(table.do("end").snapshot)["active"] is None


@pytest.mark.parametrize(
    "script",
    [
        "foe Secretx; remove Secretx; start",
        "foe Stranger side=secretx alias=Pilgrim; start",
        "foe Stranger alias=Pilgrim; start; side Stranger secretx",
    ],
)
def test_a_foe_who_was_removed_early_and_a_disguised_ones_side_are_secrets(script):
    table = Table("wizards", f"hero Mira hp=9; {script}", seeded(Random(1)))
    assert "secretx" not in everything_shown(table.snapshot).casefold()


def test_abilities_are_named_unless_their_user_is_disguised():
    script = "add Wren; add Wolf; start first=foes; go Wolf; attack Wren roll=3; go Wren"
    table = Table("wizards", f"{script}; attack Wolf roll=3")
    bite = table["Wolf"].sheet.weapons[0].name
    bow = table["Wren"].sheet.weapons[0].name
    story = report_text(table.snapshot, "md", for_players=True)
    assert f"({bite})" in story
    assert f"({bow})" in story
    disguised = report_text(table.do("set Wolf alias=Shadow").snapshot, "md", for_players=True)
    assert bite not in disguised
    assert f"({bow})" in disguised


def test_what_is_told_does_not_depend_on_how_a_phrase_is_worded(monkeypatch):
    table = Table("wizards", "hero Mira hp=9; foe Orc hp=9 speed=7; start first=foes; go; move")
    monkeypatch.setitem(table.fight.system.phrases, "move", "{who} moves")
    assert [line.text for line in players.view(table.snapshot).log][-1] == "Orc acts."


def test_an_ambusher_is_named_from_the_moment_that_it_is_revealed():
    script = "hero Mira hp=14; foe Spy hp=5 damage=4 hidden; start first=foes; go Spy"
    table = Table("wizards", f"{script}; attack Mira result=success; reveal Spy")
    story = report_text(table.snapshot, "md", for_players=True)
    highlights, log = story.split("## Round 1")
    assert log.index("Mira takes 4 damage") < log.index("Spy")
    assert "Spy appears, having struck Mira unseen." in log
    assert "Mira: 4 from Spy, in round 1" in highlights


@pytest.mark.parametrize(
    ("system", "script", "health"),
    [
        ("wizards", "foe Orc hp=36; damage Orc 1", "scratched"),
        ("steel", "foe Orc stamina=30; damage Orc 14", "hurt"),
        ("steel", "foe Orc stamina=30; damage Orc 15", "winded"),
        ("sovereigns", "foe Orc role=major tier=2; damage Orc 1", "losing Vigor"),
    ],
)
def test_a_foes_health_is_in_the_games_own_words(system, script, health):
    (row,) = players.frame(Table(system, script).snapshot).rows
    assert row.health == health
    assert row.share != 75


def test_the_players_see_their_tokens_resources_conditions_and_who_has_acted():
    script = AMBUSHES["steel"].replace("SPY", "tokens 3")
    table = Table(
        "steel", f"{script}; cond Mira slowed until=save; go Orc roll=1,1", seeded(Random(1))
    )
    scene = live_scene(players.view(table.snapshot))
    mira, tam, orc = scene["rows"]
    assert [each["turn"] for each in (mira, tam, orc)] == ["done", "next", "now"]
    assert scene["counters"] == ["Hero tokens: 3"]
    assert mira["numbers"][0] == "Stamina 20/20"
    assert any(each.startswith("Recoveries") for each in mira["numbers"])
    (slowed,) = mira["effects"]
    assert "speed" in slowed["does"].casefold()
    assert slowed["does"].endswith("Lasts until a save ends it.")


def test_a_crowded_terminal_keeps_the_announcement_and_every_condition():
    conditions = ["prone", "grappled", "blinded", "frightened"]
    given = "; ".join(f"cond Mira {name}" for name in conditions)
    script = f"hero Mira hp=14; add Goblin x12; start; announce The roof groans; {given}"
    screen = terminal_view(Table("wizards", script, seeded(Random(1))), 80, 24)
    assert "The roof groans" in screen
    assert [name for name in conditions if name.capitalize() not in screen] == []


def test_an_announcement_comes_down_after_four_turns():
    table = Table("wizards", "hero Mira hp=9; foe Orc hp=9; start first=party; announce Run")
    assert players.view(table.do("go; go; go").snapshot).announcement == "Run"
    assert players.view(table.do("go").snapshot).announcement == ""


@on_screen
async def test_a_view_of_no_file_follows_the_gm_into_the_next_fight(tmp_path):
    app = PlayersApp(None)
    async with app.run_test() as pilot:

        async def shown():
            app.follow()
            await pilot.pause()
            return "\n".join(line.plain for line in app.query_one("#players").lines)

        assert "Waiting for a fight" in await shown()
        for name in ("Mira", "Tam"):
            fracas("run", tmp_path / f"{name}.toml", script=f"hero {name} hp=9")
            assert name in await shown()


@on_screen
async def test_a_fight_prepared_elsewhere_does_not_replace_the_one_being_played(tmp_path):
    async with playing("hero Mira hp=9"):
        fracas("run", tmp_path / "later.toml", script="foe Dragon hp=99")
        follower = Follower(None)
        follower.catch_up()
        assert [row.name for row in follower.view.frame.rows] == ["Mira"]
