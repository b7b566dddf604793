"""After a correction, a later command is still about the creature that it was about."""

import pytest
from support.table import Table

from fracas.app.reports.changes import describe_correction
from fracas.rules import Refused
from fracas.rules.core.language.parsing import parse


def names(table):
    return [each.name for each in table.state.combatants.values()]


def planned(table, line):
    return table.fight.plan(parse(line, table.fight.context), table.dice)


def test_a_secret_stays_with_a_creature_that_is_renumbered():
    table = Table(
        "wizards", 'add Goblin x2; add Mira; start; add Goblin hp=9; set "Goblin 3" hidden'
    )
    table.do("amend 1 add Goblin x3")
    hidden = [each.name for each in table.state.combatants.values() if each.hidden]
    assert hidden == ["Goblin 4"]
    assert table.hp("Goblin 4") == 9


def test_mending_a_typo_keeps_turns_attacks_dice_and_durations():
    table = Table("wizards", "hero Mria hp=14 might=2 damage=4; foe Orc hp=20; start first=party")
    table.do("go Mria; attack Orc roll=12; cond Orc marked until=start:Mria source=Mria")
    table.do("damage Mria 3; amend 1 hero Mira hp=14 might=2 damage=4")
    assert table.hp("Orc") == 16
    assert table.hp("Mira") == 11
    assert table.state.active == "mira"
    assert table["Orc"].effect("marked").until.whose == "mira"
    assert table["Orc"].effect("marked").source == "mira"


def test_a_second_correction_follows_too():
    table = Table(
        "wizards", "foe Orc hp=9; damage Orc 2; amend 1 foe Ork hp=9; amend 1 foe Imp hp=9"
    )
    assert table.hp("Imp") == 7


def test_one_that_becomes_several_is_the_first_of_them():
    table = Table("wizards", "foe Orc hp=9; damage Orc 2; amend 1 foe Orc x2 hp=9")
    assert table.hp("Orc 1") == 7
    assert table.hp("Orc 2") == 9


def test_a_command_about_a_struck_creature_never_falls_on_the_heir_to_its_id():
    table = Table("wizards", 'foe Orc hp=9; foe Orc hp=20; damage Orc 2; damage "Orc 2" 5; erase 1')
    assert names(table) == ["Orc"]
    assert table.hp("Orc") == 15


def test_a_hero_who_stays_away_is_not_taken_for_the_one_who_comes():
    party = 'party "The Lantern Company" fresh'
    table = Table("wizards", f"{party} without=Tobin; damage Mira 3 raw; damage Wren 2 raw")
    table.do(f"amend 1 {party} without=Mira")
    assert table.hp("Tobin") == table["Tobin"].pools["hp"].top
    assert table.hp("Wren") == table["Wren"].pools["hp"].top - 2


def test_summoned_creatures_are_followed():
    table = Table(
        "sovereigns", "foe Imp tier=2 fanatic; foe Hag tier=2 role=major; summon Imp by=Hag"
    )
    table.do('damage "Imp 2" 1; amend 1 foe Imp x2 tier=2 fanatic')
    assert table.pool("Imp 2", "vigor") == 4
    assert table.pool("Imp 3", "vigor") == 3


def test_the_preview_tells_of_a_new_name_and_no_other_change():
    table = Table("wizards", "hero Mria hp=14; damage Mria 3")
    correction = planned(table, "amend 1 hero Mira hp=14")
    lines = [line.text for line in describe_correction(table.fight, correction)]
    assert lines[lines.index("In the end") + 1 : lines.index("Step by step")] == [
        "Mria is called Mira."
    ]


@pytest.mark.parametrize(
    "meanwhile", ["note Later", "undo", "undo; note Instead", "note Later; undo"]
)
def test_a_correction_planned_on_a_fight_that_has_changed_is_refused(meanwhile):
    table = Table("wizards", "foe Orc hp=9; damage Orc 2; damage Orc 1")
    correction = planned(table, "erase 2")
    table.do(meanwhile)
    steps = dict(table.fight.history.steps)
    state = table.state
    with pytest.raises(Refused, match="has changed"):
        table.fight.history.make(correction)
    assert table.fight.history.steps == steps
    assert table.state is state
