"""Movement, range and position, where a map works them out."""

import pytest
from support.table import Table

DOOR = "terrain wall d1:d2,d4:d9"


def mapped(script="", *, ash="", orc="", setup="", first="Ash"):
    """Ash at c3 and an Orc at d3, on 20×9. Every number is 0 or its default, so a total is the dice
    and position.
    """
    table = Table(
        "wizards",
        f"map 20x9; hero Ash hp=20 damage=4 at=c3 {ash}; foe Orc hp=30 damage=4 at=d3 {orc}",
    )
    table.do(setup)
    return table.do(f"start first={table[first].side}; go {first}; {script}")


def total(*args, **kwargs):
    return mapped(*args, **kwargs).roll[0]


def test_a_move_is_one_action_and_goes_up_to_speed_with_a_diagonal_as_one():
    table = mapped("move a1")
    assert table["Ash"].cell == "a1"
    assert table.pool("Ash", "actions") == 2
    assert "can move 2" in table.refusal("move a4")
    assert mapped("move c6", ash="speed=3")["Ash"].cell == "c6"


@pytest.mark.parametrize(
    ("condition", "says"), [("slowed", "can move 1"), ("entangled", "cannot move")]
)
def test_a_snare_shortens_or_stops_a_move(condition, says):
    assert says in mapped(f"cond Ash {condition}").refusal("move a3")


def test_a_move_goes_through_an_ally():
    table = mapped(setup=f"{DOOR}; place Orc t9; hero Bo at=d3")
    assert table.do("move e3")["Ash"].cell == "e3"


@pytest.mark.parametrize(
    "felling", ["cond Orc prone", "damage Orc 99", "cond Orc stunned; cond Orc stunned"]
)
def test_only_a_standing_foe_bars_the_way(felling):
    table = mapped(setup=f"{DOOR}; foe Imp")
    assert "standing foe" in table.refusal("move e3")
    assert table.do(f"{felling}; move e3")["Ash"].cell == "e3"


def test_a_tiny_creature_shares_a_space_whoever_comes_to_whom():
    assert mapped("move d3", orc="tiny")["Ash"].cell == "d3"
    assert mapped("move c3", orc="tiny", first="Orc")["Orc"].cell == "c3"


@pytest.mark.parametrize(
    ("guard", "rat", "beyond"), [("d3", "e3", "c3"), ("c3", "d3", "b3"), ("c3", "d3", "c2")]
)
def test_a_tiny_creature_perches_on_a_guard_but_does_not_slip_past(guard, rat, beyond):
    table = mapped(orc="tiny", setup=f"{DOOR}; place Orc {rat}; place Ash {guard}", first="Orc")
    assert "no way" in table.refusal(f"move {beyond}")
    assert "no way" in table.do(f"move {guard}").refusal(f"move {beyond}")
    assert table.do(f"move {rat}")["Orc"].cell == rat


@pytest.mark.parametrize(
    ("weapon", "near", "far"), [("", "d4", "e3"), ("keywords=reach", "e5", "f3")]
)
@pytest.mark.parametrize("deed", ["attack Orc", "maneuver Orc prone"])
def test_a_strike_reaches_one_space_and_two_with_reach(deed, weapon, near, far):
    table = mapped(f"place Orc {far}", ash=weapon)
    assert "away" in table.refusal(f"{deed} roll=10")
    assert table.do(f"place Orc {near}; {deed} roll=10").roll[0] == 10


def test_reach_strikes_over_an_ally_and_not_through_a_wall():
    table = mapped(ash="keywords=reach", setup="place Orc e3; terrain wall d1:d9")
    assert "wall" in table.refusal("attack Orc roll=10")
    assert (
        table.do("terrain open d3; hero Bo at=d3; attack Orc without=flank roll=10").roll[0] == 10
    )


@pytest.mark.parametrize(
    ("weapon", "clean", "long"),
    [
        ("keywords=thrown", 4, 8),
        ("range=short", 4, 8),
        ("range=medium", 8, 12),
        ("range=long", 12, 16),
    ],
)
def test_range_bands(weapon, clean, long):
    def standing_off(spaces):
        return mapped(f"place Orc {chr(ord('c') + spaces)}3", ash=weapon)

    totals = [
        standing_off(spaces).do("attack Orc roll=10").roll[0] for spaces in (clean, clean + 1, long)
    ]
    assert totals == [10, 9, 9]
    assert f"reaches {long}" in standing_off(long + 1).refusal("attack Orc roll=10")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("place Orc f3; move e3", 11),
        ("place Orc h3; move e3; move g3", 11),
        ("move c4", 10),
        ("place Orc f3; move e3; interact door", 10),
        ("place Orc f3; move e3; attack Orc roll=10", 8),
        ("place Orc f3; move e3; go Orc; go Ash", 10),
    ],
)
def test_a_charge_is_a_move_into_reach_just_before(script, expected):
    assert total(f"{script}; attack Orc roll=10") == expected


@pytest.mark.parametrize(
    ("allies", "expected"),
    [
        ("hero Bo at=c4", 11),
        ("hero Bo at=c4; hero Cy at=e3", 11),
        ("hero Bo at=f3", 10),
        ("hero Bo at=f3 keywords=reach", 11),
        ("hero Bo at=f3 range=long", 10),
        ("hero Bo at=e3; damage Bo 99", 10),
        ("hero Bo", 10),
    ],
)
def test_outnumbering_takes_an_ally_who_is_up_and_has_the_target_in_reach(allies, expected):
    assert total("attack Orc roll=10", setup=allies) == expected


def test_an_archer_out_of_reach_does_not_outnumber():
    assert (
        total(
            "attack Orc roll=10",
            ash="range=long",
            setup="place Ash a3; hero Bo at=e3; hero Cy at=e4",
        )
        == 10
    )


@pytest.mark.parametrize(("high", "expected"), [("c3", 11), ("d3", 10), ("c3:d3", 10)])
def test_high_ground_must_be_higher(high, expected):
    assert total(f"terrain high {high}; attack Orc roll=10") == expected


POSITIONS = [
    ("charge", "charging", "", "place Orc f3; move e3", 11),
    ("flank", "outnumbering", "", "hero Bo at=e3", 11),
    ("high", "high ground", "", "terrain high c3", 11),
    ("cover", "cover", "range=short", "place Orc g3; terrain cover e3:f3", 9),
    ("long", "long shot", "range=short", "place Orc h3", 9),
]


@pytest.mark.parametrize(("flag", "label", "ash", "script", "expected"), POSITIONS)
def test_a_modifier_is_named_counts_once_and_can_be_switched_off(
    flag, label, ash, script, expected
):
    table = mapped(f"{script}; attack Orc roll=10", ash=ash)
    assert table.roll[0] == expected
    assert label in table.log
    assert total(f"{script}; attack Orc {flag} roll=10", ash=ash) == expected
    assert total(f"{script}; attack Orc without={flag} roll=10", ash=ash) == 10


def test_a_prone_flanked_foe_is_struck_at_plus_three():
    assert total("cond Orc prone; attack Orc roll=10", setup="hero Bo at=e3") == 13


def test_a_pack_that_does_not_outnumber_has_no_bonus():
    table = mapped("attack Ash roll=10", orc="pack", setup="foe Imp at=b3", first="Orc")
    assert table.roll[0] == 12
    assert table.do("undo; attack Ash without=flank roll=10").roll[0] == 10


def test_a_modifier_is_switched_off_though_only_one_target_has_it():
    table = mapped(
        "attack Imp,Orc sweep without=cover roll=10",
        ash="keywords=heavy",
        setup="foe Imp at=c4 hp=30",
    )
    assert (
        table.do("undo; terrain cover d3; attack Imp,Orc sweep without=cover roll=10").roll[0] == 10
    )


def guarded(script="", **kwargs):
    return mapped(f"defend; go Ash; {script}", first="Orc", **kwargs)


def test_leaving_is_free_unless_the_foe_defends():
    assert mapped("move a3").hp("Ash") == 20
    table = guarded("move a3 roll=13")
    assert table.hp("Ash") == 16
    assert table["Ash"].cell == "a3"


def test_a_guard_strikes_only_as_its_reach_is_left():
    assert guarded("move d4").hp("Ash") == 20
    assert guarded("move b3", orc="keywords=reach").hp("Ash") == 20
    assert guarded("move a3 roll=13", orc="keywords=reach").hp("Ash") == 16


def test_a_prone_guard_still_holds_its_ground():
    assert guarded("cond Orc prone; move a3 roll=15").hp("Ash") == 16


def test_whoever_is_felled_by_the_free_strike_gets_no_farther():
    table = guarded("damage Ash 19; move a3 roll=13", setup="hero Bo")
    assert table["Ash"].status == "dying"
    assert table["Ash"].cell == "c3"


def test_disengage_waives_the_free_strike_until_a_new_threats_reach():
    assert guarded("disengage; move a3").hp("Ash") == 20
    table = guarded("cond Imp defending; disengage; move c5", setup="foe Imp damage=4 at=c6")
    assert not table["Ash"].has("disengaged")
    assert table.do("move a5 roll=13").hp("Ash") == 16


@pytest.mark.parametrize(
    ("setup", "cell", "reminders"),
    [
        ("", "e3", []),
        ("place Orc d4", "e5", []),
        ("terrain wall e3", "d3", ["collision"]),
        ("foe Imp at=e3", "d3", ["collision"]),
        ("place Ash b3; place Orc a3", "a3", ["collision"]),
        ("terrain hazard e3", "e3", ["hazard"]),
    ],
)
def test_a_knock_back_is_straight_away_as_far_as_there_is_room(setup, cell, reminders):
    table = mapped("maneuver Orc knockback roll=13", setup=setup)
    assert table["Orc"].cell == cell
    assert table.reminders == reminders


@pytest.mark.parametrize(
    ("setup", "cell", "actions"),
    [("", "e3", 3), ("terrain wall e3", "d3", 2), ("place Orc c3", "c3", 2)],
)
def test_a_glancing_blow_costs_a_tiny_creature_a_move_or_else_an_action(setup, cell, actions):
    table = mapped("attack Orc roll=10; go Orc", orc="tiny", setup=setup)
    assert table.hp("Orc") == 29
    assert table["Orc"].cell == cell
    assert table.pool("Orc", "actions") == actions


def test_the_frightened_go_anywhere_but_nearer():
    table = mapped("place Orc g3; cond Ash frightened source=Orc")
    assert "Frightened" in table.refusal("move d3")
    assert table.do("move c5; move b5; remove Orc; move d5")["Ash"].cell == "d5"


def netted(*cells):
    imps = [f"foe Imp{letter} at={cell}" for letter, cell in zip("abcd", cells, strict=False)]
    return mapped(setup=";".join(["give Ash Net; place Orc f3", *imps]))


def test_a_snare_catches_up_to_four_who_are_adjacent():
    table = netted("f4", "g3", "g4").do("attack cube:2:f3 with=Net roll=13")
    assert all(each.has("entangled") for each in table.state.side("foes"))
    assert "at most 4" in netted("f4", "g3", "g4", "f2").refusal(
        "attack cube:3:f2 with=Net roll=13"
    )
    assert "adjacent" in netted("f5").refusal("attack Orc,Impa with=Net roll=13")


@pytest.mark.parametrize("who", ["Ash", "Orc"])
def test_a_combatant_that_is_not_placed_goes_by_flags(who):
    script = f"terrain high c3; place Orc t9; unplace {who}"
    assert total(f"{script}; attack Orc roll=10") == 10
    assert total(f"{script}; attack Orc charge flank roll=10") == 12
    assert guarded(f"unplace {who}; move leaving=Orc roll=13").hp("Ash") == 16
