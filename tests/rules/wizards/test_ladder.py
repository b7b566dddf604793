"""3d6 on four bands, the raw dice, and numbers that a player calls out."""

import pytest


@pytest.mark.parametrize(
    ("dice", "result"),
    [
        (8, "miss"),
        (9, "partial"),
        (12, "partial"),
        (13, "success"),
        (17, "success"),
        (18, "critical"),
    ],
)
def test_the_bands_change_at_9_13_and_18(duel, dice, result):
    assert duel(f"skill wits roll={dice}").roll == (dice, result)


@pytest.mark.parametrize(("dice", "reminders"), [(3, ["fumble"]), (4, ["fumble"]), (5, [])])
def test_a_natural_3_or_4_flags_a_fumble_and_keeps_its_band(duel, dice, reminders):
    table = duel(f"attack Orc +10 roll={dice}")
    assert table.roll == (dice + 10, "success")
    assert table.reminders == reminders
    assert table.hp("Orc") == 26


@pytest.mark.parametrize(
    ("level", "roll", "damage"),
    [
        (1, "roll=16", 4),
        (1, "roll=17", 6),
        (2, "roll=17", 7),
        (1, "roll=18", 8),
        (1, "-6 roll=17", 5),
    ],
)
def test_a_masterstroke_adds_level_and_one_to_any_band_that_hits(duel, level, roll, damage):
    assert duel(f"attack Orc {roll}", ash=f"level={level}").hp("Orc") == 30 - damage


def test_a_masterstroke_that_misses_deals_nothing(duel):
    table = duel("attack Orc -10 roll=18")
    assert table.roll == (8, "miss")
    assert table.hp("Orc") == 30


@pytest.mark.parametrize("dice", [17, 18])
def test_a_creatures_natural_17_or_18_is_a_critical_whatever_the_total(duel, dice):
    table = duel(f"attack Ash -12 roll={dice}", first="Orc")
    assert table.roll == (dice - 12, "critical")
    assert table.hp("Ash") == 14


@pytest.mark.parametrize("dice", [2, 19])
def test_a_sum_that_3d6_cannot_give_is_refused(duel, dice):
    assert "3 to 18" in duel().refusal(f"attack Orc roll={dice} force")


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("favorable", 14),
        ("ordinary", 12),
        ("hard", 10),
        ("daunting", 8),
        ("Lore", 13),
        ("Arcana", 14),
        ("Riding", 12),
        ("helped", 13),
        ("+2 -1", 13),
    ],
)
def test_a_skill_check_adds_attribute_difficulty_training_and_help(duel, words, total):
    assert (
        duel(f"skill wits {words} roll=10", ash="wits=2 skills=Lore mastered=Arcana").roll[0]
        == total
    )


@pytest.mark.parametrize(
    ("called", "damage"),
    [
        ("total=8", 0),
        ("total=12", 2),
        ("total=13", 3),
        ("result=miss", 0),
        ("result=partial", 2),
        ("result=critical", 5),
        ("total=14 natural=17", 5),
        ("result=success dealt=9", 8),
        ("total=20 natural=18 dealt=9", 8),
    ],
)
def test_a_called_number_is_final_but_still_meets_armor(duel, called, damage):
    assert (
        duel(f"attack Orc {called}", ash="might=1", orc="defense=4 armor=1").hp("Orc")
        == 30 - damage
    )


def test_a_called_result_still_costs_an_action_and_has_its_riders(duel):
    table = duel("attack Orc result=success", ash="keywords=heavy")
    assert table.pool("Ash", "actions") == 2
    assert table["Orc"].conditions == ["prone"]


def test_a_called_natural_still_flags_a_fumble(duel):
    assert duel("attack Orc total=13 natural=4").reminders == ["fumble"]


def test_a_called_total_already_holds_its_push(duel):
    table = duel("attack Orc total=12 push")
    assert table.roll == (12, "partial")
    assert table.pool("Ash", "stress") == 1
