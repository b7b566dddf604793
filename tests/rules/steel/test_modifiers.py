"""The fields that Draw Steel's markers and modifiers change."""

import pytest

STRIKE = "attack Orc tiers=3/6/9 keywords=melee,strike"


@pytest.mark.parametrize(
    ("script", "net"),
    [
        ("modifier Ash Bully edge=1 if=them:slowed", 0),
        ("modifier Ash Bully edge=1 if=them:slowed; cond Orc slowed", 1),
        ("modifier Orc Blur edge_against=-1 if=strike", -1),
        ("modifier Orc Blur edge_against=-1 if=ranged", 0),
        ("modifier Orc Dread edge_against=-2 if=them:hero", -2),
        ("modifier Bo Song edge=1 who=ally", 1),
    ],
)
def test_edges(bout, net_edges, script, net):
    assert net_edges(bout(script)) == net


def test_an_aura_that_needs_a_map_is_named_and_not_applied(bout):
    table = bout(f"modifier Bo Song edge=1 who=ally within=2; {STRIKE} roll=11")
    assert table.roll == (11, "tier 1")
    assert "Song" in table.log


@pytest.mark.parametrize(
    ("script", "lost"),
    [
        ("modifier Ash Boon rolls=5", 9),
        ('modifier Ash Boon damage=2 if="tier 2"', 8),
        ("modifier Orc Boon damage_taken=-2 if=melee", 4),
        ("modifier Orc Boon damage_weakness=3; cond Orc oiled damage_weakness=2", 9),
        ("modifier Orc Boon damage_immunity=4; set Orc immunity=damage:1", 2),
    ],
)
def test_damage_is_changed_by_name(bout, stamina_lost, script, lost):
    table = bout(f"{script}; {STRIKE} roll=12")
    assert stamina_lost(table, "Orc") == lost
    assert "Boon" in table.log


def test_a_monsters_free_strike_takes_its_modifiers(bout, stamina_lost):
    table = bout('modifier Orc Cruel damage=2 if="free strike"; strike Ash by=Orc')
    assert stamina_lost(table, "Ash") == 5


@pytest.mark.parametrize(
    ("script", "cell"),
    [
        ("modifier Ash Bull forced=2", "f1"),
        ("modifier Orc Rooted stability=1", "c1"),
        ("modifier Orc Light stability=-3", "d1"),
    ],
)
def test_forced_movement(bout, script, cell):
    assert bout(f"{script}; push Orc 2", at="a1 b1 a5")["Orc"].cell == cell


def test_potency(bout):
    assert bout("modifier Ash Keen potency=1; tier Orc 2 m<0 prone")["Orc"].has("prone")


def test_saves(bout):
    table = bout("modifier Ash Stout saves=1; cond Ash slowed until=save; end roll=5")
    assert not table["Ash"].has("slowed")


def test_distance(bout):
    table = bout("modifier Ash Long distance=1 if=melee", at="a1 c1 a5")
    assert table.do(f"{STRIKE} roll=12").pool("Orc", "stamina") == 54


def test_speed(bout):
    assert bout("modifier Ash Swift speed=2; move h1", at="a1 l12 a5")["Ash"].cell == "h1"


def test_the_unprovoking_give_no_opportunity(bout):
    table = bout("modifier Ash Crafty unprovoking=1; move a4", at="a1 b1 h8")
    assert "opportunity" not in table.reminders
