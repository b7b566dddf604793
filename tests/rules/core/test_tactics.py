"""How the sides play in a forecast: which moves they choose, and on whom."""

from collections import Counter

import pytest
from support.table import Table

from fracas.app.playing.forecasting import simulated
from fracas.rules.core.chances.forecast import Setup, forecast

WATCH = "add Kell; add Lia; add Orrin; add Sefa"


def setup_of(table, **tactics):
    return Setup.of(table.fight.system, table.state, tactics, seed=1, library=table.fight.shelf)


def move_of(table, creature, name):
    (move,) = [each for each in setup_of(table).playbook[creature] if each.name == name]
    return move


def played(table, run=1, **tactics):
    """Return the commands of one run."""
    depth = len(table.fight.history.line)
    fight = simulated(table.fight, depth, setup_of(table, **tactics), run)
    return [step.command for step in fight.history.line[depth:]]


def first_by(commands, who):
    return next(each for each in commands if f"by=@{who}" in each)


def test_a_move_is_worth_the_mean_of_a_poor_a_middling_and_a_good_roll():
    # At +2, the 2d10 that beat a sixth, a half and five sixths of rolls are 7, 11 and 15.
    # Those are tiers 1, 2 and 3, for 5, 8 and 10 damage.
    table = Table("steel", "add Orrin; foe Wall stamina=200")
    assert move_of(table, "Orrin", "Spark").harm == pytest.approx((5 + 8 + 10) / 3)


def test_an_attack_that_needs_a_natural_20_is_still_made():
    table = Table("fifth", "add Hedda; foe Golem hp=1 ac=30")
    result = forecast(table.fight.system, setup_of(table), range(10))
    assert result.wins["party"] > 0


def test_a_hero_buys_an_area_for_a_crowd_and_not_for_one_foe():
    crowd = Table("steel", "add Orrin; foe Rat x9 stamina=40; start opens=party roll=6; go Orrin")
    alone = Table("steel", "add Orrin; foe Rat stamina=40; start opens=party roll=6; go Orrin")
    for table in (crowd, alone):
        table.do("set Orrin resource=3")
    assert first_by(played(crowd), "orrin").startswith('use "Cinder Rain"')
    assert first_by(played(alone), "orrin").startswith("use Spark")


def test_an_area_on_a_map_catches_those_in_its_real_shape():
    script = """
        map 12x12; add "Kiln Drake" at=a1 init=20
        hero Al hp=90 at=d1 init=3; hero Bo hp=90 at=e1 init=2; hero Cy hp=90 at=a12 init=1
    """
    breath = first_by(played(Table("fifth", script)), "kiln-drake")
    assert breath.startswith('use "Kiln Breath" @al,@bo ')


def test_a_healer_raises_a_fallen_ally_before_attacking():
    script = "add Maren init=9; add Joss init=1; foe Ogre hp=90 init=5; damage Joss 25"
    assert first_by(played(Table("fifth", script)), "maren").startswith('use "Kind Word" @joss')


@pytest.mark.parametrize(
    ("foe", "name"), [("Kiln Drake", "Shed Cinders"), ("Tollgate Duelist", "Turn the Blade")]
)
def test_legendary_actions_and_reactions_are_used_unless_the_foes_only_trade_blows(foe, name):
    table = Table("fifth", f'party "The Lamplighters" fresh; add "{foe}" hp=200')
    assert name in "\n".join(played(table))
    assert name not in "\n".join(played(table, foes="trading"))


def targets_of_the_foes(table, tactic):
    attacks = [each for each in played(table, foes=tactic) if "by=@ogre" in each]
    return Counter(each.split()[1] for each in attacks[:12])


def test_foes_spread_their_blows_unless_they_are_ruthless():
    table = Table("fifth", "hero Al hp=500; hero Bo hp=900; foe Ogre x3 hp=900 attack=5 damage=2")
    assert set(targets_of_the_foes(table, "careful")) == {"@al", "@bo"}
    assert set(targets_of_the_foes(table, "ruthless")) == {"@al"}


def test_foes_leave_the_dying_while_anyone_stands_unless_they_are_ruthless():
    script = "add Kell; hero Tower stamina=900; foe Ogre stamina=900 free_strike=3; damage Kell 33"
    table = Table("steel", f"{script}; tokens 0; start opens=foes roll=1")
    assert first_by(played(table), "ogre").startswith("strike @tower")
    assert first_by(played(table, foes="ruthless"), "ogre").startswith("strike @kell")


def test_what_fracas_cannot_carry_out_is_named_as_unused():
    table = Table("fifth", "add Joss; foe Ogre hp=9 damage=2")
    assert setup_of(table).unused(table.fight.system) == ["Slip Away"]


@pytest.mark.parametrize(("value", "errs"), [(24, False), (36, True)])
def test_draw_steel_says_which_way_it_errs_from_hard_fights_on(value, errs):
    # Four first-level heroes have a strength of 24. Past 30, an encounter is hard.
    table = Table("steel", f"{WATCH}; foe Ogre stamina=90 ev={value}")
    assert ("errs against the heroes" in setup_of(table).caveat(table.fight.system)) == errs
