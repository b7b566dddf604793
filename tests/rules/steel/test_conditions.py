"""The nine conditions and their durations."""

import pytest


@pytest.mark.parametrize(
    ("condition", "keywords", "net"),
    [
        ("Ash frightened source=Orc", "area", -1),
        ("Ash frightened source=Imp", "area", 0),
        ("Orc frightened source=Ash", "area", 1),
        ("Ash grabbed source=Imp", "area", -1),
        ("Ash grabbed source=Orc", "area", 0),
        ("Ash prone", "ranged,strike", -1),
        ("Ash prone", "melee", 0),
        ("Orc prone", "melee", 1),
        ("Orc prone", "ranged,strike", 0),
        ("Ash restrained", "area", -1),
        ("Orc restrained", "area", 1),
        ("Ash taunted source=Imp", "area", -2),
        ("Ash taunted source=Orc", "area", 0),
        ("Ash weakened", "area", -1),
        ("Orc unconscious", "area", 2),
    ],
)
def test_the_edges_and_banes_of_each_condition(bout, net_edges, condition, keywords, net):
    table = bout(f"cond {condition}", setup="foe Imp")
    assert net_edges(table, "Orc", keywords) == net


def test_a_taunt_needs_line_of_effect(bout, net_edges):
    table = bout(
        "terrain wall d1:d12; cond Ash taunted source=Imp",
        at="a1 b1",
        setup="foe Imp at=f1",
    )
    assert net_edges(table) == 0


def test_a_new_source_replaces_the_old_and_an_ally_is_never_taken_for_one(bout, net_edges):
    table = bout("cond Ash taunted source=Imp; cond Ash taunted source=Orc", setup="foe Imp")
    assert net_edges(table) == 0
    table = bout("cond Bo frightened")
    assert table["Bo"].effect("frightened").source is None


@pytest.mark.parametrize(
    ("script", "damage"),
    [
        ("defend roll=4", 6),
        ("strike Orc roll=5,4", 6),
        ("tier Orc 1 triggered roll=4", 6),
        ("test Ash agility roll=5,4", 6),
        ("temporary Ash 9; defend roll=4", 6),
        ("setting bleeding_bypasses no; temporary Ash 9; defend roll=4", 0),
        ("test Ash reason roll=5; move; hide", 0),
    ],
)
def test_bleeding_costs_1d6_and_level_once_for_an_action(bout, stamina_lost, script, damage):
    table = bout(f"cond Ash bleeding; {script}", ash="level=2 immunity=damage:5")
    assert stamina_lost(table, "Ash") == damage


@pytest.mark.parametrize(
    ("condition", "line", "why"),
    [
        ("slowed", "move a4", "can move 2"),
        ("slowed", "shift a2", "cannot shift"),
        ("prone", "move a4", "takes 6"),
        ("grabbed source=Orc", "move a2", "speed is 0"),
        ("grabbed source=Orc", "knockback Orc", "Knockback"),
        ("restrained", "move a2", "speed is 0"),
        ("restrained; cond Ash prone", "stand", "Stand Up"),
        ("frightened source=Orc; place Orc h1", "move c1", "cannot approach"),
        ("dazed", "tier Orc 1 triggered", "no triggered"),
    ],
)
def test_what_each_condition_forbids(bout, condition, line, why):
    assert why in bout(f"cond Ash {condition}", at="a1 b1").refusal(line)


@pytest.mark.parametrize(("score", "total"), [("might", 8), ("reason", 10)])
def test_restrained_hinders_physical_tests_only(bout, score, total):
    table = bout(f"cond Ash restrained; test Ash {score} roll=10")
    assert table.roll[0] == total


@pytest.mark.parametrize("condition", ["restrained", "grabbed source=Bo"])
def test_whoever_is_held_is_not_force_moved_but_teleports_free(bout, condition):
    table = bout(f"cond Orc {condition}; push Orc 3", at="a1 b1 b2")
    assert table["Orc"].cell == "b1"
    assert not table.do("teleport Orc b1")["Orc"].conditions


@pytest.mark.parametrize(("size", "most"), [("1M", 2), ("1S", 5)])
def test_a_grabber_carries_at_half_speed_unless_larger(bout, size, most):
    table = bout("cond Orc grabbed; defend", at="a1 b1", orc=f"size={size}")
    assert f"can move {most}" in table.refusal("move a9")
    assert table.do("move a3")["Orc"].cell == "b3"
    assert table["Orc"].has("grabbed")


@pytest.mark.parametrize(
    "script",
    [
        "release",
        "go; release Orc",
        "push Orc 1",
        "slide Ash a5",
        "teleport Ash",
        "cond Ash unconscious",
        "remove Ash",
    ],
)
def test_a_grab_ends_on_release_or_separation(bout, script):
    table = bout(f"cond Orc grabbed; {script}", at="a1 b1")
    assert not table["Orc"].has("grabbed")


def test_a_grab_at_reach_2_outlasts_a_bystanders_move(bout):
    table = bout("cond Ash grabbed source=Orc; place Bo h8", at="a1 c1 h1")
    assert table["Ash"].has("grabbed")


def test_eot_ends_with_the_bearers_next_turn_or_the_current_one(bout):
    table = bout("cond Ash,Orc slowed until=eot; go")
    assert not table["Ash"].conditions
    assert table["Orc"].has("slowed")
    assert not table.do("go")["Orc"].conditions


@pytest.mark.parametrize(("ash", "left"), [("", ["slowed"]), ("saves_on=5", [])])
def test_each_effect_has_its_own_save_of_6_or_more(bout, ash, left):
    table = bout("cond Ash slowed until=save; cond Ash weakened until=save; end roll=5,6", ash=ash)
    assert table["Ash"].conditions == left


def test_one_condition_from_two_abilities_counts_once_and_keeps_both_durations(bout, net_edges):
    table = bout("tier Orc 1 weakened save; tier Orc 1 weakened eot by=Bo; go")
    assert net_edges(table, "Ash") == -1
    assert table.do("end roll=1")["Orc"].has("weakened")
