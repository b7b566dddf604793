"""Mounted combat."""

import pytest
from support.table import Table


@pytest.fixture
def saddle(bout):
    """Ash rides Nag, of size 2, at c3. Orc is far off."""

    def begin(script="", nag="", orc="l3"):
        setup = (
            f"foe Nag side=party role=mount size=2 speed=7 stamina=20 at=c3 {nag}; mount Ash Nag c3"
        )
        return bout(script, at=f"b3 {orc} b4", setup=setup)

    return begin


@pytest.mark.parametrize(
    ("nag", "why"),
    [
        ("side=party size=2", "Mount role"),
        ("side=party role=mount size=1M", "no larger"),
        ("role=mount size=2", "not willing"),
    ],
)
def test_a_mount_is_willing_larger_and_has_the_role(bout, nag, why):
    assert why in bout(setup=f"foe Nag {nag}").refusal("mount Ash Nag")


def test_climbing_on_is_free_and_each_rider_picks_a_square(saddle):
    table = saddle()
    assert "not a free square" in table.refusal("mount Bo Nag c3")
    table.do("mount Bo Nag d4; ride c8; defend; hide force")
    assert [table[name].cell for name in ("Nag", "Ash", "Bo")] == ["c8", "c8", "d9"]


def test_a_mount_of_one_square_has_room_for_one(bout):
    table = bout("mount Ash Nag", setup="foe Nag side=party role=mount size=1L")
    assert table.json["combatants"][0]["mount"] == "Nag"
    assert "no room" in table.refusal("mount Bo Nag")


def test_a_ride_goes_at_the_mounts_speed_once_a_round_whoever_rides(saddle):
    table = saddle("mount Bo Nag")
    assert "can move 7" in table.refusal("ride c11")
    assert "already" in table.do("ride c10").refusal("ride c9")
    assert "already" in table.do("go; go Bo").refusal("ride c9")
    assert table.do("go Nag; move c8; go Ash; ride c6")["Ash"].cell == "c6"


def test_a_ride_may_disengage_without_provoking(saddle):
    assert "opportunity" in saddle("ride c6", orc="c2").reminders
    assert "opportunity" not in saddle("ride c4 shift", orc="c2").reminders


@pytest.mark.parametrize("line", ["move a1", "charge Orc f3"])
def test_a_rider_does_not_walk(saddle, line):
    assert "is riding" in saddle(orc="g3").refusal(line)


def test_a_force_moved_mount_carries_its_rider(saddle):
    table = saddle("slide Nag c6")
    assert table["Ash"].cell == "c6"
    assert table["Ash"].has("mounted")


def test_a_flying_mount_carries_its_rider_aloft(saddle):
    assert saddle("place Nag c6 altitude=4", nag="fly")["Ash"].altitude == 4


@pytest.mark.parametrize("shove", ["slide Ash c1", "push Ash 2 by=Orc"])
@pytest.mark.parametrize(("dice", "after"), [(11, ["prone"]), (12, []), (17, [])])
def test_a_force_moved_rider_is_knocked_off_and_tests_to_land(saddle, shove, dice, after):
    table = saddle(f"{shove} roll={dice}")
    assert table["Ash"].conditions == after
    assert table["Nag"].cell == "c3"


def test_without_a_map_a_pushed_rider_is_knocked_off_too(bout):
    table = bout(
        "mount Ash Nag; push Ash 2 by=Orc roll=5", setup="foe Nag side=party role=mount size=2"
    )
    assert table["Ash"].conditions == ["prone"]


@pytest.mark.parametrize(("who", "stays"), [("Ash", "Nag"), ("Nag", "Ash")])
def test_rider_and_mount_teleport_separately(saddle, who, stays):
    table = saddle(f"teleport {who} h8")
    assert table[who].cell == "h8"
    assert table[stays].cell == "c3"
    assert table["Ash"].conditions == []


def test_a_dead_mount_falls_prone_and_drops_its_riders_prone_beside_it(saddle):
    table = saddle("mount Bo Nag; damage Nag 20")
    assert [table[name].conditions for name in ("Nag", "Ash", "Bo")] == [["prone"]] * 3
    assert table["Ash"].cell in ("b2", "b3", "b4", "c2", "d2")
    assert table["Ash"].cell != table["Bo"].cell


def test_the_rider_of_a_flying_mount_that_dies_falls(saddle, stamina_lost):
    table = saddle("place Nag c6 altitude=4; damage Nag 20", nag="fly")
    assert stamina_lost(table, "Ash") == 8
    assert table["Ash"].altitude == 0


def test_riders_leave_the_map_with_their_mount_and_come_back_with_it(saddle):
    table = saddle("mount Bo Nag d4; unplace Nag")
    assert [table[name].cell for name in ("Nag", "Ash", "Bo")] == [None, None, None]
    table.do("place Nag h8; ride h10")
    assert [table[name].cell for name in ("Nag", "Ash", "Bo")] == ["h10", "h10", "i10"]


def test_a_rider_who_mounted_with_no_map_is_seated_when_the_mount_is_placed(bout):
    table = bout(
        "mount Ash Nag; map 9x9; place Nag e5", setup="foe Nag side=party role=mount size=2"
    )
    assert table["Ash"].cell == "e5"
    assert table["Ash"].has("mounted")


def test_a_grabber_who_carries_off_a_mount_carries_its_rider_too(saddle):
    table = saddle("cond Nag grabbed source=Orc; go Orc; move g3", orc="e3")
    assert [table[name].cell for name in ("Nag", "Ash")] == ["e3", "e3"]
    assert table["Ash"].has("mounted")


def test_a_grabber_who_carries_off_a_rider_leaves_the_mount(saddle):
    table = saddle("cond Ash grabbed source=Orc; go Orc; move a1", orc="c2")
    assert [table[name].cell for name in ("Nag", "Ash")] == ["c3", "a2"]
    assert not table["Ash"].has("mounted")


@pytest.fixture
def aloft():
    """Give a fight in which Kell rides a flying mount, 5 squares up."""
    table = Table("steel", "map 12x8; hero Kell stamina=40; foe Orc")
    table.do("foe Griff stamina=30 size=2 role=mount side=party fly; place Griff c3")
    return table.do("mount Kell Griff; place Griff c3 altitude=5; start first=foes")


@pytest.mark.parametrize(
    "line", ["cond Griff prone", "teleport Griff h5", "dismount Kell", "damage Griff 30"]
)
def test_a_rider_falls_with_its_mount_or_from_it(aloft, line):
    aloft.do(line)
    assert aloft["Kell"].altitude == 0
    assert aloft["Kell"].has("prone")
    assert aloft.pool("Kell", "stamina") == 30


@pytest.mark.parametrize("line", ["flee Griff", "remove Griff"])
def test_a_mount_that_leaves_sets_its_rider_down_upright(aloft, line):
    aloft.do(line)
    assert aloft["Kell"].altitude == 0
    assert aloft["Kell"].conditions == []
    assert aloft.pool("Kell", "stamina") == 40


def test_a_prone_rider_is_held_up_by_its_mount(aloft):
    assert aloft.do("cond Kell prone")["Kell"].altitude == 5


def test_the_rider_of_a_dead_mount_chooses_among_the_nearest_spaces(aloft):
    assert "nearest" in aloft.refusal("damage Griff 30 lands=h8")
    assert aloft.do("damage Griff 30 lands=b4")["Kell"].cell == "b4"
