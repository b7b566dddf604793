from fractions import Fraction

import pytest
from support.chaos import sample_fight, samples
from support.program import fracas, fracas_json
from support.screen import on_screen, playing
from support.table import Table

from fracas.app.playing.forecasting import simulated
from fracas.rules.core.chances.forecast import ROUND_LIMIT, STALEMATE, Run, Setup, forecast
from fracas.rules.systems import system_ids

BANDITS = 'party "The Lantern Company" fresh; add Bandit x4'
# A fight that the party cannot lose. If it trades blows, more goes unused than fits on a line.
EASY = 'party "The Lantern Company" fresh; add Ogre hp=1'


def every_sample():
    found = []
    for system in system_ids():
        found += [(system, number) for number in range(len(samples(system)))]
    return found


def forecast_of(table, runs):
    setup = Setup.of(table.fight.system, table.state, tactics={}, seed=1)
    return forecast(table.fight.system, setup, range(runs))


def test_a_small_duel_agrees_with_its_exact_answer():
    # One hit kills either. Asha goes first and hits on 11 or more.
    # The Guard, at +2, hits AC 18 on 16 or more.
    script = "hero Asha vigor=0 vitality=1 wounds=0 ac=18 damage=2 init=2; foe Guard ac=11 init=1"
    table = Table("sovereigns", script)
    hers = Fraction(1, 2)
    his = Fraction(1, 4)
    nobody = (1 - hers) * (1 - his)
    result = forecast_of(table, runs=4000)
    wins = result.wins["party"]
    assert abs(result.share(wins) - hers / (1 - nobody)) < 1.5 * result.margin(wins)
    assert result.mean_rounds == pytest.approx(float(1 / (1 - nobody)), abs=0.05)
    assert result.fell["asha"] == result.wins["foes"]


@pytest.mark.parametrize("tactic", ["careful", "trading", "ruthless"])
@pytest.mark.parametrize(("system", "number"), every_sample())
def test_every_sample_is_played_to_an_end_by_legal_commands_and_replays_from_its_seed(
    system, number, tactic
):
    fight = sample_fight(system, number)
    setup = Setup.of(fight.system, fight.state, dict.fromkeys(fight.state.sides, tactic), 7)
    run = Run(fight.system, setup, 1)
    winner, _ = run.play()
    replayed = simulated(fight, len(fight.history.line), setup, 1)
    assert winner != STALEMATE or (fight.state.title, tactic) == ("The Cold Chapel", "trading")
    assert replayed.state == run.state
    assert not any(step.command.endswith(" force") for step in replayed.history.line)


def test_a_bane_with_no_answer_is_a_stalemate():
    table = Table("wizards", "hero Mira hp=9000 damage=4; add Wraith")
    result = forecast_of(table, runs=3)
    assert result.wins == {STALEMATE: 3}
    assert result.rounds == {ROUND_LIMIT: 3}


def test_a_seed_gives_the_same_on_any_number_of_cores_and_the_save_is_untouched(tmp_path):
    save = tmp_path / "fight.toml"
    fracas("run", save, script=BANDITS)
    before = save.read_bytes()
    one = fracas_json("sim", save, "--runs", 130, "--seed", 5, "--cores", 1)
    three = fracas_json("sim", save, "--runs", 130, "--seed", 5, "--cores", 3)
    assert one == three
    assert one["runs"] == 130
    assert set(one["wins"]) == {"party", "foes"}
    assert "Fortune" in one["unused"]
    assert one["tactics"] == {"party": "careful", "foes": "careful"}
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("script", "options", "says"),
    [
        ("add Goblin", [], "one side is empty"),
        (BANDITS, ["--runs", 0], "1 to 1,000,000"),
        (BANDITS, ["--runs", 1_000_001], "1 to 1,000,000"),
        (BANDITS, ["--tactics", "party=carefull"], "Did you mean careful?"),
    ],
)
def test_what_cannot_be_forecast_is_refused(tmp_path, script, options, says):
    save = tmp_path / "fight.toml"
    fracas("run", save, script=script)
    done = fracas("sim", save, *options)
    assert done.returncode == 1
    assert says in done.stderr


@on_screen
async def test_the_screen_shows_early_figures_can_be_cancelled_and_opens_the_worst_fight():
    async with playing(BANDITS) as gm:
        await gm.press("C1")
        while not gm.app.screen.result.runs:
            await gm.pilot.pause(0.05)
        await gm.press("c")
        assert gm.app.screen.result.runs < 1000
        for text in ("party win", "±", "Rounds:", "Wren", "party: trading"):
            assert text in gm.text
        await gm.press("w")
        await gm.key("end")
        assert "REPLAY" in gm.text
        assert "Round" in gm.text
        assert gm.table.state.round == 0


@on_screen
async def test_the_screen_stops_by_itself_at_a_margin_of_three_points_and_lists_the_unused():
    async with playing(EASY) as gm:
        await gm.press("C1")
        screen = gm.app.screen
        while screen.is_forecasting:
            await gm.pilot.pause(0.05)
        # When every run agrees, Wilson's interval is within 3 points from 61 runs on.
        assert screen.result.wins == {"party": screen.result.runs}
        assert 61 <= screen.result.runs < 61 + 16
        last = screen._setup.unused(gm.table.fight.system)[-1]
        assert f"{last}." not in gm.text
        await gm.press("u")
        await gm.pilot.pause()
        assert f"{last}." in gm.text


def test_sim_names_the_unused_in_one_line_unless_asked_and_shows_no_progress_in_a_pipe(tmp_path):
    save = tmp_path / "fight.toml"
    fracas("run", save, script=EASY)
    sim = ("sim", save, "--runs", 1, "--tactics", "party=trading,foes=trading")
    last = fracas_json(*sim)["unused"][-1]
    brief = fracas(*sim)
    assert f"{last}." not in brief.stdout
    assert brief.stderr == ""
    assert f"{last}." in fracas(*sim, "--unused").stdout


@on_screen
async def test_a_replay_is_forecast_from_the_step_that_it_shows():
    async with playing(f"{BANDITS}; damage Wren 99 raw; remove Wren") as gm:
        await gm.press("R←←C")
        while not gm.app.screen.result.runs:
            await gm.pilot.pause(0.05)
        await gm.press("c")
        assert gm.app.screen.result.health["wren"]
        assert "Wren" in gm.text
