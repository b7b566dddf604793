"""What each condition does, how they pile up, and what ends them."""

import pytest


@pytest.mark.parametrize("action", ["attack Orc", "maneuver Orc stunned", "skill wits"])
@pytest.mark.parametrize("name", ["prone", "staggered", "grabbed", "frightened", "entangled"])
def test_a_hindering_condition_takes_two_off_a_roll(duel, name, action):
    assert duel(f"cond Ash {name}; {action} roll=10").roll[0] == 8


def test_different_conditions_add_up(duel):
    assert duel("cond Ash prone; cond Ash staggered; attack Orc roll=10").roll[0] == 6


@pytest.mark.parametrize(("ash", "total"), [("", 13), ("range=short", 11)])
def test_only_melee_gains_against_the_prone(duel, ash, total):
    assert duel("cond Orc prone; attack Orc flank roll=10", ash=ash).roll[0] == total


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("prone", "stand"),
        ("staggered", "recover"),
        ("weakened", "recover"),
        ("weakened", "tend"),
        ("ongoing 9", "tend"),
        ("disarmed", "draw"),
        ("grabbed", "escape roll=11"),
        ("entangled", "escape roll=11"),
        ("entangled", "endure roll=11"),
        ("frightened", "endure roll=11"),
    ],
)
def test_one_action_clears_a_condition(duel, name, action):
    table = duel(f"cond Ash {name}; {action}")
    assert table["Ash"].conditions == []
    assert table.pool("Ash", "actions") == 2


@pytest.mark.parametrize(
    ("name", "action"), [("grabbed", "escape"), ("entangled", "endure"), ("frightened", "endure")]
)
def test_a_missed_attempt_still_spends_the_action(duel, name, action):
    table = duel(f"cond Ash {name}; {action} roll=10")
    assert table["Ash"].conditions == [name]
    assert table.pool("Ash", "actions") == 2


def test_an_action_clears_only_one_condition(duel):
    assert duel("cond Ash staggered; cond Ash weakened; recover weakened")["Ash"].conditions == [
        "staggered"
    ]


@pytest.mark.parametrize(
    ("name", "action"),
    [("ongoing 2", "tend Bo"), ("disarmed", "rearm Bo"), ("entangled", "escape Bo roll=9")],
)
def test_an_ally_clears_a_condition_at_the_same_price(duel, name, action):
    table = duel(f"cond Bo {name}; {action}", setup="hero Bo damage=3")
    assert table["Bo"].conditions == []
    assert table.pool("Ash", "actions") == 2


@pytest.mark.parametrize(("who", "total"), [("Ash", 7), ("Bo", 9)])
def test_a_grab_is_broken_against_the_grabbers_defense(duel, who, total):
    table = duel(
        f"cond {who} grabbed source=Orc; escape {who} roll=12", orc="defense=3", setup="hero Bo"
    )
    assert table.roll[0] == total
    assert table[who].has("grabbed") == (total < 9)


@pytest.mark.parametrize("name", ["grabbed", "entangled"])
def test_the_held_cannot_move(duel, name):
    assert "cannot move" in duel(f"cond Ash {name}").refusal("move")


@pytest.mark.parametrize("name", ["grabbed", "frightened"])
@pytest.mark.parametrize("going", ["damage Orc 30", "remove Orc", "set Orc status=fled"])
def test_a_grab_and_a_fright_go_with_their_source(duel, name, going):
    assert duel(f"maneuver Ash {name} roll=13; {going}", first="Orc")["Ash"].conditions == []


def test_fear_costs_nothing_far_from_its_source(duel):
    assert duel("cond Ash frightened; attack Orc without=frightened roll=10").roll[0] == 10


@pytest.mark.parametrize("name", ["staggered", "stunned", "weakened", "slowed"])
def test_a_passing_condition_fades_as_the_bearers_next_activation_ends(duel, name):
    table = duel(f"cond Orc {name}; go")
    assert table["Orc"].has(name)
    assert not table.do("end")["Orc"].has(name)


@pytest.mark.parametrize("name", ["prone", "grabbed", "disarmed", "frightened", "entangled"])
def test_the_others_do_not_fade(duel, name):
    assert duel(f"cond Orc {name}; go; go; go; go")["Orc"].has(name)


def test_stunned_costs_one_action_and_nothing_on_the_roll(duel):
    table = duel("cond Orc stunned; go; attack Ash roll=10")
    assert table.roll[0] == 10
    assert table.pool("Orc", "actions") == 1


def test_staggered_twice_is_stunned(duel):
    assert duel("cond Orc staggered; cond Orc staggered")["Orc"].conditions == ["stunned"]


@pytest.mark.parametrize("name", ["staggered", "stunned"])
def test_more_on_top_of_stunned_knocks_out(duel, name):
    table = duel(f"cond Ash stunned; cond Ash {name}")
    assert table["Ash"].status == "out"
    assert table.hp("Ash") == 20


def test_the_disarmed_make_only_improvised_attacks(duel):
    table = duel("cond Ash disarmed; attack Orc roll=13", setup="give Ash Net")
    assert table.hp("Orc") == 28
    for weapon in ("Weapon", "Net"):
        assert "Disarmed" in table.refusal(f"attack Orc with={weapon} roll=13")


def test_ongoing_bites_past_armor_as_three_activations_begin(duel):
    table = duel("cond Orc ongoing 2", orc="armor=2")
    assert [table.do("go; go").hp("Orc") for _ in range(4)] == [28, 26, 24, 24]


@pytest.mark.parametrize(("first", "second"), [(3, 1), (1, 3), (3, 3)])
def test_a_second_ongoing_keeps_the_worse_value_and_restarts_the_clock(duel, first, second):
    table = duel(f"cond Orc ongoing {first}; go; go; cond Orc ongoing {second}" + "; go" * 10)
    assert table.hp("Orc") == 30 - first - 9


def test_a_repeat_keeps_the_kind_and_the_source_that_it_leaves_unsaid(duel):
    assert duel("cond Orc weakened kind=cold; cond Orc weakened; damage Orc 2 cold").hp("Orc") == 26
    assert not duel("cond Ash grabbed source=Orc; cond Ash grabbed; remove Orc")["Ash"].has(
        "grabbed"
    )


@pytest.mark.parametrize(("speed", "slowed"), [(1, 1), (3, 1), (4, 2)])
def test_slowed_halves_speed_and_spares_the_rolls(duel, speed, slowed):
    table = duel("cond Ash slowed; move", ash=f"speed={speed}")
    assert f"up to {slowed}" in table.log
    assert table.do("attack Orc roll=10").roll[0] == 10


@pytest.mark.parametrize("script", ["cond Orc prone", "maneuver Orc prone roll=13"])
def test_an_immunity_is_told_and_not_refused(duel, script):
    table = duel(script, orc="immune=prone")
    assert table["Orc"].conditions == []
    assert "immune" in table.log


def test_a_condition_until_a_save_is_endured_as_the_activation_ends(duel):
    table = duel("cond Ash disarmed until=save; end roll=8")
    assert table["Ash"].has("disarmed")
    assert not table.do("go; go; end roll=9")["Ash"].has("disarmed")
