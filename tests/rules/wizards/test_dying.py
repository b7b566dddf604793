"""Down, Dying, death saves and the ways back."""

import pytest


@pytest.fixture
def dying(duel):
    """Ash lies Dying in Bo's activation, and `go; go` comes to the death save."""

    def begin(script="", ash=""):
        return duel(f"damage Ash 99; {script}", ash=ash, setup="hero Bo wits=1", first="Bo")

    return begin


def test_no_single_blow_kills_a_hero(dying):
    table = dying()
    assert table.hp("Ash") == 0
    assert table["Ash"].status == "dying"
    assert table["Ash"].conditions == ["prone"]
    assert "cannot act" in table.refusal("attack Orc by=Ash roll=13")


def test_a_creature_and_a_level_0_character_simply_die(duel):
    table = duel("damage Ash,Orc 30", ash="level=0")
    assert table["Ash"].status == "dead"
    assert table["Orc"].status == "dead"


@pytest.mark.parametrize(
    ("total", "status", "hp"),
    [
        (8, "dead", 0),
        (9, "dying", 0),
        (12, "dying", 0),
        (13, "stable", 0),
        (17, "stable", 0),
        (18, "up", 1),
    ],
)
def test_a_death_save_adds_the_best_attribute_and_uses_the_activation_up(dying, total, status, hp):
    table = dying(f"go; go roll={total - 2}", ash="might=1 wits=2")
    assert table.roll[0] == total
    assert table["Ash"].status == status
    assert table.hp("Ash") == hp
    assert table.pool("Ash", "actions") == 0


@pytest.mark.parametrize(
    ("name", "total"),
    [("shaken", 10), ("blessed rolls=+1", 12), ("frightened", 11), ("grabbed", 11)],
)
def test_only_shaken_and_aid_modify_a_death_save(dying, name, total):
    assert dying(f"cond Ash {name}; go; go roll=11").roll[0] == total


@pytest.mark.parametrize("script", ["go push roll=7", "go roll=7; choose push"])
def test_a_death_save_may_be_pushed(dying, script):
    table = dying(f"go; {script}")
    assert table["Ash"].status == "dying"
    assert table.pool("Ash", "stress") == 1


def test_a_death_save_may_be_rerolled(dying):
    assert dying("give Bo Fortune; go; go roll=5; use Fortune roll=13")["Ash"].status == "stable"


@pytest.mark.parametrize("end", ["go; go roll=8", "slay Ash by=Orc"])
def test_the_dead_bear_no_conditions(dying, end):
    assert dying(f"cond Ash shaken; {end}")["Ash"].conditions == []


def test_harm_to_the_dying_forces_a_save_at_once(dying):
    assert dying("damage Ash 1 roll=8")["Ash"].status == "dead"


def test_harm_to_the_stable_makes_them_dying_with_a_save_at_once(dying):
    table = dying("aid Ash roll=10; damage Ash 1 roll=10")
    assert table["Ash"].status == "dying"
    assert table.roll == (10, "partial")


def test_ongoing_harm_forces_a_save_besides_the_activations_own(dying):
    assert dying("cond Ash ongoing 1; go; go roll=10,8")["Ash"].status == "dead"


@pytest.mark.parametrize(
    ("total", "status", "hp"), [(8, "dying", 0), (9, "stable", 0), (17, "stable", 0), (18, "up", 1)]
)
def test_first_aid_is_an_action_and_a_wits_roll(dying, total, status, hp):
    table = dying(f"aid Ash roll={total - 1}")
    assert table["Ash"].status == status
    assert table.hp("Ash") == hp
    assert table.pool("Bo", "actions") == 2


@pytest.mark.parametrize("way", ["heal Ash 1", "aid Ash roll=17", "go; go roll=18"])
def test_whoever_returns_from_dying_is_shaken_and_prone(dying, way):
    table = dying(way)
    assert table["Ash"].status == "up"
    assert sorted(table["Ash"].conditions) == ["prone", "shaken"]


def test_rousing_the_knocked_out_is_an_action_with_no_roll(duel):
    table = duel("cond Bo stunned; cond Bo stunned; aid Bo", setup="hero Bo")
    assert table["Bo"].status == "up"
    assert sorted(table["Bo"].conditions) == ["prone", "shaken"]
    assert table.pool("Ash", "actions") == 2


def test_the_knocked_out_are_dying_only_at_0_hp(duel):
    table = duel("cond Ash stunned; cond Ash stunned; damage Ash 19")
    assert table["Ash"].status == "out"
    assert table.do("damage Ash 1")["Ash"].status == "dying"


def test_a_foe_finishes_the_helpless_with_no_roll(dying):
    table = dying("go; slay Ash")
    assert table["Ash"].status == "dead"
    assert table.pool("Orc", "actions") == 2
    assert "not helpless" in table.refusal("slay Bo")


def test_healing_stops_at_the_maximum(duel):
    assert duel("damage Ash 3; heal Ash 9").hp("Ash") == 20
