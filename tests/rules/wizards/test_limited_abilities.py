"""Advanced Actions with an area, a number of uses or a recharge."""

import pytest
from support.table import Table

from fracas.content import Library
from fracas.rules import Fight

WALLED = (
    "map 9x5; terrain wall d1:d3; hero Ash hp=20 at=b4; foe Orc hp=30 at=e4; foe Imp hp=30 at=e3;"
    "foe Cur hp=30 at=e2; give Ash Flare; give Ash Ember; start first=party; go Ash"
)


@pytest.mark.parametrize("aim", ["at=f3", "burst:1:f3"])
def test_an_area_spreads_to_those_whom_its_user_cannot_see(aim):
    table = Table("wizards", WALLED).do(f"use Flare {aim} roll=5,5,5")
    assert [table.hp(name) for name in ("Orc", "Imp", "Cur")] == [27, 27, 27]


def test_an_area_must_be_aimed_and_must_reach_someone():
    table = Table("wizards", WALLED)
    assert "at=CELL" in table.refusal("use Flare")
    assert "wall stands between" in table.refusal("use Flare at=f1 roll=5")


def test_one_target_behind_a_wall_is_left_out_and_the_rest_are_hit():
    table = Table("wizards", WALLED).do("use Ember Orc,Cur roll=14")
    assert table.hp("Orc") == 26
    assert table.hp("Cur") == 30
    assert "A wall shelters Cur" in table.log


def test_uses_run_out_and_a_rest_gives_them_back(duel):
    table = duel("use Flare Orc roll=5; go Orc; go Ash", setup="give Ash Flare")
    assert "none is left" in table.refusal("use Flare Orc roll=5")
    assert table.do("rest short; use Flare Orc roll=5").hp("Orc") == 24


def test_an_ability_recharges_as_its_owners_activation_begins(tmp_path):
    (tmp_path / "wizards").mkdir()
    (tmp_path / "wizards" / "drake.toml").write_text(
        '[[foe]]\nname = "Drake"\nabilities = [{ name = "Breath", damage = 3, recharge = 5 }]\n'
    )
    library = Library.of("wizards", tmp_path)
    table = Table("wizards")
    table.fight = Fight.new(library.system, library)
    table.do("hero Ash hp=20; add Drake; start first=foes; go Drake; use Breath Ash")
    assert "not recharged" in table.do("go Ash; go Ash; go Drake roll=4").refusal("use Breath Ash")
    assert table.do("go Ash; go Drake roll=5; use Breath Ash").hp("Ash") == 14
