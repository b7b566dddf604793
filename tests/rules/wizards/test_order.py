"""Who activates when, and surprise."""

import pytest
from support.table import Table


def turns(table, count):
    return [table.do("go").json["active"] for _ in range(count)]


@pytest.mark.parametrize(
    ("ash", "orc", "opener"),
    [
        ("speed=3", "", "Ash"),
        ("", "speed=3", "Orc"),
        ("", "", "Ash"),
        ("armor=2", "", "Orc"),
        ("", "armor=2", "Ash"),
    ],
)
def test_the_fastest_side_opens_and_the_party_wins_a_tie(duel, ash, orc, opener):
    assert duel("start; go", ash=ash, orc=orc, first=None).json["active"] == opener


def test_sides_alternate_and_the_longer_one_finishes_in_a_row():
    table = Table("wizards", "hero Ash; hero Bo; add Goblin x4; start")
    assert turns(table, 7) == [
        "Goblin 1",
        "Ash",
        "Goblin 2",
        "Bo",
        "Goblin 3",
        "Goblin 4",
        "Goblin 1",
    ]
    assert table.state.round == 2


def test_a_side_picks_anyone_who_has_not_acted(duel):
    table = duel(setup="hero Bo", first="Bo")
    assert "not yet" in table.refusal("go Ash")
    assert "already acted" in table.do("go Orc").refusal("go Bo")


@pytest.mark.parametrize("blow", ["damage Wolf 5", "cond Wolf slowed until=2"])
def test_each_round_opens_by_the_current_speed_of_those_who_are_up(blow):
    table = Table(
        "wizards",
        f"hero Ash; add Wolf; foe Slug speed=1; start; go Wolf; go Ash; go Slug; {blow}; go",
    )
    assert table.state.round == 2
    assert table.json["active"] == "Ash"


def test_someone_added_mid_round_has_not_yet_acted(duel):
    table = duel("go Orc; add Goblin; go")
    assert table.state.round == 1
    assert table.json["active"] == "Goblin"


def test_a_dying_hero_keeps_an_activation_and_is_suggested_last(duel):
    table = duel("start; go", setup="hero Bo; damage Ash 20", first=None)
    assert table.json["active"] == "Bo"
    assert table.do("go; go roll=10").json["active"] == "Ash"


@pytest.mark.parametrize("status", ["stable", "out", "dead", "fled", "yielded"])
def test_the_stable_the_knocked_out_and_the_felled_have_no_activation(duel, status):
    table = duel(setup=f"hero Bo; set Bo status={status}")
    assert turns(table, 2) == ["Orc", "Ash"]


def test_ambushers_open_and_the_surprised_lose_an_action_for_one_round(duel):
    table = duel("start surprised=party", ash="speed=5", first=None)
    seen = []
    for _ in range(3):
        name = table.do("go").json["active"]
        seen.append((name, table.pool(name, "actions")))
    assert seen == [("Orc", 3), ("Ash", 2), ("Ash", 3)]


def test_surprise_and_stunned_add_up(duel):
    assert (
        duel("start surprised=party; cond Ash stunned; go; go", first=None).pool("Ash", "actions")
        == 1
    )


@pytest.mark.parametrize(
    ("dice", "opener", "actions"), [(7, "foes", 2), (8, "foes", 3), (12, "party", 3)]
)
def test_a_wits_check_decides_how_ready_the_ambushed_are(duel, dice, opener, actions):
    table = duel(f"notice Ash roll={dice}", ash="wits=1 speed=5", first=None)
    assert table.json["next_side"] == opener
    assert table.do("go; go" if opener == "foes" else "go").pool("Ash", "actions") == actions


def test_the_best_lookout_counts(duel):
    assert duel("notice Ash,Bo roll=5,13", setup="hero Bo", first=None).json["next_side"] == "party"
