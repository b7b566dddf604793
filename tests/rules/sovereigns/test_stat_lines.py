"""What a Tier and a role give, party size, the lethality dial, and bad input."""

import pytest
from support.table import Table


def party(size):
    return "; ".join(f"hero H{number} init=1" for number in range(size))


@pytest.mark.parametrize(
    ("tier", "atk", "dc"), [(1, 2, 11), (2, 3, 13), (3, 5, 15), (4, 6, 17), (5, 8, 19)]
)
@pytest.mark.parametrize("role", ["minor", "major", "sovereign"])
def test_atk_and_save_dc_follow_the_tier(bout, role, tier, atk, dc):
    table = bout("go; go; go; attack Ash roll=2", role=role, orc=f"tier={tier}", ash="ac=16")
    assert table.roll == (2 + atk, "miss")
    table.do(f"save Ash,Bo prone saves={dc - 1},{dc}")
    assert table["Ash"].has("prone")
    assert not table["Bo"].has("prone")


@pytest.mark.parametrize(
    ("fields", "pools"),
    [
        ("tier=1", {"vigor": 2}),
        ("tier=5 heart=2", {"vigor": 10}),
        ("tier=2 role=major heart=1", {"vigor": 3, "vitality": 10}),
        ("tier=1 role=major heart=-3", {"vigor": 0, "vitality": 6}),
        ("tier=2 role=sovereign", {"vigor": 2, "vitality": 46, "sovereign_actions": 1}),
        ("tier=3 role=sovereign", {"vigor": 3, "vitality": 64, "sovereign_actions": 2}),
    ],
)
def test_a_tier_and_a_role_give_full_pools(fields, pools):
    orc = Table("sovereigns", f"foe Orc {fields}")["Orc"]
    assert {name: pool.now for name, pool in orc.pools.items()} == pools
    assert {name: pool.max for name, pool in orc.pools.items()} == pools


@pytest.mark.parametrize(
    ("tier", "sizes"),
    [
        (1, (21, 28, 35)),
        (2, (35, 46, 58)),
        (3, (48, 64, 80)),
        (4, (62, 82, 103)),
        (5, (75, 100, 125)),
    ],
)
def test_a_sovereign_is_scaled_for_three_four_or_five_heroes(tier, sizes):
    tables = [
        Table("sovereigns", f"foe Orc role=sovereign tier={tier} init=1; {party(n)}; start")
        for n in (3, 4, 5)
    ]
    assert tuple(table.pool("Orc", "vitality") for table in tables) == sizes


@pytest.mark.parametrize(
    ("script", "vitality"),
    [
        (party(1), 21),
        (party(6), 42),
        (f"{party(4)}; foe Page side=party init=1; foe Aide role=major side=party init=1", 28),
        (f"{party(1)}; setting fewest_heroes 2", 14),
        (f"{party(6)}; setting most_heroes 5", 35),
    ],
)
def test_other_parties_scale_by_house_rule_and_only_heroes_count(script, vitality):
    table = Table("sovereigns", f"foe Orc role=sovereign init=1; {script}; start")
    assert table.pool("Orc", "vitality") == vitality


def test_a_typed_vitality_is_not_scaled(bout):
    assert bout(role="sovereign", orc="vitality=64").pool("Orc", "vitality") == 64


@pytest.mark.parametrize(
    ("foes", "dial"),
    [
        ("x2 role=major", "is a fight"),
        ("x4 role=major", "a hard fight"),
        ("x5 role=major", "a raid"),
        ("role=major", "less than a fight"),
        ("x2 init=1; foe King role=sovereign", "2 steps up"),
    ],
)
def test_the_lethality_dial_is_read_at_the_start(foes, dial):
    assert dial in Table("sovereigns", f"{party(4)}; foe Orc {foes} init=1; start").log


@pytest.mark.parametrize(
    ("fields", "warns"),
    [("ac=9", True), ("ac=10", False), ("ac=16", False), ("ac=17", True), ("role=sovereign", True)],
)
def test_an_odd_ac_or_a_second_sovereign_is_accepted_with_a_warning(fields, warns):
    table = Table("sovereigns", f"foe King role=sovereign; foe Orc {fields}")
    assert ("warning" in table.reminders) == warns


@pytest.mark.parametrize(
    ("line", "allowed"),
    [
        ("foe Imp tier=0", ["1", "5"]),
        ("hero Cy tier=6", ["1", "5"]),
        ("set Orc tier=6", ["1", "5"]),
        ("summon Imp tier=9", ["1", "5"]),
        ("foe Imp role=elite", ["minor", "major", "sovereign"]),
        ("foe Imp ferocity=3", ["2"]),
        ("foe Imp vitality=5", ["role=major"]),
        ("attack Orc roll=21", ["1", "20"]),
        ("attack Orc roll=15,9", ["1", "8"]),
        ("attack Orc roll=20,1", ["2", "16"]),
        ("attack Orc roll=15,8,7", ["1", "6"]),
    ],
)
def test_bad_input_is_refused_with_the_allowed_values(bout, line, allowed):
    reason = bout("declare Orc Doom heavy; go").refusal(line)
    assert all(value in reason for value in allowed)
