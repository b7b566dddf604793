"""Three actions, the attack roll, and the stances."""

import pytest


@pytest.mark.parametrize(
    "action",
    [
        "move",
        "defend",
        "steady",
        "disengage",
        "interact a lever",
        "skill wits roll=9",
        "maneuver Orc prone roll=5",
    ],
)
def test_an_action_is_one_of_three(duel, action):
    assert duel(action).pool("Ash", "actions") == 2
    assert "no actions left" in duel("move; move; move").refusal(action)


def test_nothing_costs_actions_before_the_start(duel):
    table = duel("attack Orc by=Ash roll=13;" * 4, first=None)
    assert table.hp("Orc") == 14
    assert table.pool("Ash", "actions") == 3


def test_the_multiple_attack_penalty_stops_at_four_and_ends_with_the_activation(duel):
    table = duel(ash="keywords=quick")
    assert [table.do("attack Orc roll=10").roll[0] for _ in range(5)] == [10, 8, 6, 6, 6]
    assert table.do("go; go; attack Orc roll=10").roll[0] == 10


def test_a_maneuver_neither_takes_nor_counts_toward_the_penalty(duel):
    assert duel("attack Orc roll=5; maneuver Orc prone roll=10").roll[0] == 10
    assert duel("maneuver Orc prone roll=5; attack Orc roll=10").roll[0] == 10


def test_an_attack_out_of_turn_is_free_and_takes_no_penalty(duel):
    table = duel("attack Ash by=Orc roll=10; attack Ash by=Orc roll=10")
    assert table.roll[0] == 10
    assert table.pool("Orc", "actions") == 3


@pytest.mark.parametrize(("weapon", "total"), [("", 12), ("range=medium", 11)])
def test_a_strike_adds_might_and_a_shoot_agility_less_defense(duel, weapon, total):
    assert (
        duel("attack Orc roll=12", ash=f"might=2 agility=1 {weapon}", orc="defense=2").roll[0]
        == total
    )


def test_a_creature_adds_its_attack_against_agility_and_shield(duel):
    assert (
        duel(
            "attack Ash roll=12", ash="agility=2 shield armor=2", orc="attack=1", first="Orc"
        ).roll[0]
        == 10
    )


@pytest.mark.parametrize("action", ["attack Orc", "maneuver Orc grabbed"])
@pytest.mark.parametrize(
    ("flags", "total"),
    [
        ("charge", 11),
        ("flank", 11),
        ("high", 11),
        ("cover", 9),
        ("long", 9),
        ("charge flank high", 13),
    ],
)
def test_position_shifts_an_attack_and_a_maneuver_alike(duel, action, flags, total):
    assert duel(f"{action} {flags} roll=10").roll[0] == total


@pytest.mark.parametrize("action", ["attack {}", "maneuver {} prone", "suppress {}"])
@pytest.mark.parametrize(
    ("target", "reason"), [("Ash", "another target"), ("Orc", "out of the fight")]
)
def test_nobody_aims_at_themselves_or_at_the_dead(duel, action, target, reason):
    assert reason in duel("damage Orc 30", ash="range=short").refusal(action.format(target))


@pytest.mark.parametrize(
    ("dice", "conditions", "reminders"),
    [(8, [], []), (9, ["prone"], ["cost"]), (13, ["prone"], [])],
)
def test_a_maneuver_gives_a_condition_in_place_of_damage(duel, dice, conditions, reminders):
    table = duel(f"maneuver Orc prone roll={dice}")
    assert table["Orc"].conditions == conditions
    assert table.reminders == reminders
    assert table.hp("Orc") == 30


@pytest.mark.parametrize(("words", "total"), [("", 11), ("might", 10)])
def test_a_maneuver_takes_the_better_of_might_and_agility_unless_told(duel, words, total):
    assert (
        duel(f"maneuver Orc prone {words} roll=10", ash="might=1 agility=2", orc="defense=1").roll[
            0
        ]
        == total
    )


def test_a_creature_maneuvers_with_its_attack(duel):
    assert duel("maneuver Ash prone roll=10", orc="attack=1 tier=dire", first="Orc").roll[0] == 11


def test_a_critical_maneuver_offers_a_second_condition(duel):
    assert duel("maneuver Orc prone roll=18; choose critical=disarmed")["Orc"].conditions == [
        "prone",
        "disarmed",
    ]


def test_defend_adds_two_defense_until_the_next_activation(duel):
    table = duel("defend; go; attack Ash roll=10")
    assert table.roll[0] == 8
    assert table.do("go; attack Ash by=Orc roll=10").roll[0] == 10


@pytest.mark.parametrize("script", ["move leaving=Ash roll=13", "move; choose leaving=Ash roll=13"])
def test_leaving_a_defender_draws_a_free_strike(duel, script):
    table = duel(f"defend; go; {script}")
    assert table.hp("Orc") == 26
    assert table.pool("Ash", "actions") == 2


def test_leaving_anyone_else_is_free(duel):
    assert duel("go; move").offers == []


def test_disengage_waives_the_free_strike(duel):
    table = duel("defend; go; disengage; move leaving=Ash")
    assert table.hp("Orc") == 30
    assert table.offers == []


def test_one_may_disengage_again_from_a_new_threat(duel):
    assert duel("disengage; move; disengage").pool("Ash", "actions") == 0


def test_steady_adds_two_to_one_attack_roll(duel):
    table = duel("steady; attack Orc roll=10")
    assert table.roll[0] == 12
    assert table.do("attack Orc roll=10").roll[0] == 8


def test_steady_neither_stacks_nor_outlasts_the_activation(duel):
    table = duel("steady")
    assert "does not stack" in table.refusal("steady")
    assert table.do("go; go; attack Orc roll=10").roll[0] == 10


def test_suppress_takes_two_off_one_attack_roll(duel):
    table = duel("suppress Orc; go; attack Ash roll=10", ash="range=short")
    assert table.roll[0] == 8
    assert table.pool("Ash", "actions") == 2
    assert not table["Orc"].has("suppressed")


def test_suppress_lapses_at_the_suppressors_next_activation(duel):
    assert duel("suppress Orc; go; go; attack Ash by=Orc roll=10", ash="range=short").roll[0] == 10


def test_suppress_needs_a_ranged_weapon(duel):
    assert "ranged weapon" in duel().refusal("suppress Orc")


def test_a_save_costs_no_action(duel):
    table = duel("endure might roll=10", ash="might=2")
    assert table.roll == (12, "partial")
    assert table.pool("Ash", "actions") == 3
