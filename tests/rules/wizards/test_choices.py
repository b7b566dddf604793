"""What a band leaves to the table. Each choice may be typed with the attack, or taken just after
it.
"""

import pytest


@pytest.fixture(params=["at once", "afterwards"])
def chosen(request, duel):
    def attack(dice, choice, *more):
        if request.param == "at once":
            return duel(f"attack Orc {choice} roll={','.join(map(str, (dice, *more)))}")
        table = duel(f"attack Orc roll={dice}")
        return table.do(f"choose {choice}" + "".join(f" roll={each}" for each in more))

    return attack


@pytest.mark.parametrize(
    ("dice", "offer", "hp"),
    [(8, "miss=strike", 30), (9, "partial=counter", 27), (18, "critical=prone", 22)],
)
def test_a_choice_is_offered_and_never_required(duel, dice, offer, hp):
    table = duel(f"attack Orc roll={dice}")
    assert f"choose {offer}" in table.offers
    assert table.hp("Orc") == hp
    assert table.hp("Ash") == 20
    assert table["Orc"].conditions == []


def test_a_critical_gives_a_condition_of_the_attackers_choice(chosen):
    table = chosen(18, "critical=stunned")
    assert table.hp("Orc") == 22
    assert table["Orc"].conditions == ["stunned"]


def test_a_partial_may_cost_a_counter_in_place_of_damage(chosen):
    table = chosen(10, "partial=counter", 13)
    assert table.hp("Orc") == 26
    assert table.hp("Ash") == 16
    assert table.pool("Orc", "actions") == 3


def test_a_partial_may_cost_a_break_away_in_place_of_damage(chosen):
    table = chosen(10, "partial=breakaway")
    assert table.hp("Orc") == 26
    assert table.reminders == ["breakaway"]


def test_a_foe_may_strike_back_after_a_miss(chosen):
    table = chosen(8, "miss=strike", 13)
    assert table.hp("Orc") == 30
    assert table.hp("Ash") == 16
    assert table.pool("Ash", "actions") == 2


@pytest.mark.parametrize(("push", "dice", "hp"), [("push", 11, 26), ("push=damage", 13, 24)])
def test_a_push_adds_two_to_the_roll_or_to_the_damage(chosen, push, dice, hp):
    table = chosen(dice, push)
    assert table.roll == (13, "success")
    assert table.hp("Orc") == hp
    assert table.pool("Ash", "stress") == 1


def test_a_condition_that_would_not_stick_is_not_offered(duel):
    assert "choose critical=prone" not in duel("attack Orc roll=18", orc="immune=prone").offers


def test_a_shot_draws_no_blow_in_return(duel):
    assert duel("attack Orc roll=5", ash="range=long").offers == []


@pytest.mark.parametrize(("dice", "offers"), [(5, []), (10, ["choose partial=breakaway"])])
def test_whoever_is_active_answers_a_blow_with_their_own_actions(duel, dice, offers):
    assert duel(f"attack Ash by=Orc roll={dice}").offers == offers
