import pytest
from support.table import Table, no_dice

from fracas.app.reports.changes import describe_branches, describe_correction
from fracas.rules import Fight
from fracas.rules.core.language.parsing import parse

SETUP = "hero Mira hp=14 might=2 damage=4; hero Pip hp=12; add Bandit x2; start; go Mira"
LATER = 'go "Bandit 1"; attack Mira roll=14; go Pip; go "Bandit 2"; attack Pip roll=12'


@pytest.fixture
def table():
    """Step 6 is Mira's attack, which leaves Bandit 1 at 3 of 6."""
    return Table("wizards", f'{SETUP}; attack "Bandit 1" roll=14; {LATER}')


def shown(table, line):
    change = table.fight.plan(parse(line, table.fight.context), no_dice)
    return "\n".join(each.text for each in describe_correction(table.fight, change))


def test_an_amended_step_keeps_its_dice_and_so_do_the_later_ones(table):
    table.do('amend 6 attack "Bandit 2"')
    assert [table.hp(name) for name in ("Bandit 1", "Bandit 2", "Mira", "Pip")] == [6, 3, 10, 8]


def test_later_rolls_are_read_anew(table):
    table.do('amend 6 maneuver "Bandit 2" prone roll=14')
    assert table.hp("Pip") == 9  # 12 +2 Attack −2 Prone is now a Partial: 4 − 1.


def test_one_undo_takes_a_correction_back_and_redo_makes_it_again(table):
    before = table.state
    corrected = table.do("erase 6").state
    assert table.hp("Bandit 1") == 6
    assert table.do("undo").state == before
    assert table.do("redo").state == corrected


def test_the_turn_of_someone_who_would_have_died_goes_with_all_its_deeds(table):
    preview = shown(table, 'amend 6 damage "Bandit 1" 9')
    assert "Refused: Bandit 1 is dead" in preview
    assert "turn that no longer happens" in preview
    assert "Mira: hp 10 → 14" in preview
    assert table.hp("Mira") == 10
    table.do('amend 6 damage "Bandit 1" 9')
    assert table.hp("Mira") == 14
    assert table.hp("Pip") == 8
    assert table.json["active"] == "Bandit 2"


def test_force_carries_the_later_turns_past_the_order_of_play(table):
    table.do("erase 7 force")
    assert table.hp("Mira") == 14
    assert table.hp("Pip") == 8
    assert table.json["active"] == "Bandit 2"


def test_amending_who_went_hands_over_the_turns_deeds():
    table = Table("wizards", f'{SETUP}; attack "Bandit 1" roll=16; amend 5 go Pip')
    assert table.hp("Bandit 1") == 5  # Bare hands deal 2, less Armor 1.


def test_a_correction_is_not_thrown_by_tags_that_shift():
    table = Table("wizards", "add Goblin; add Ogre; damage b 10 raw; amend 1 add Goblin x3")
    assert table["Ogre"].tag == "d"
    assert table.hp("Ogre") == 26


def test_a_correction_keeps_the_stat_blocks_that_the_fight_had(table):
    class Emptied:
        def fetch(self, kinds, name):
            raise AssertionError("The library was read.")

    fight = Fight(table.fight.system, table.fight.history, Emptied())
    fight.perform("amend 1 hero Mira hp=20 might=2 damage=4", no_dice)
    assert table.hp("Mira") == 16
    assert table.hp("Bandit 1") == 3


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("erase 99", "no step 99"),
        ("amend 6 undo", "cannot stand"),
        ("amend 6 heal Nobody 1", "Nobody"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(table, line, says):
    assert says in table.refusal(line)


def test_an_abandoned_branch_is_listed_and_restored(table):
    abandoned = table.state
    table.do("undo; undo; damage Pip 1")
    assert describe_branches(table.snapshot)[0].startswith(
        "2 steps after step 9 (round 1), ending: Bandit 2 strikes"
    )
    assert table.do("restore 1").state == abandoned
    assert table.do("restore 1").hp("Pip") == 11
    assert "no branch 2" in table.refusal("restore 2")


def test_a_fork_shares_nothing_with_its_original(table):
    fork = Fight(table.fight.system, table.fight.history.fork(6), table.fight.shelf)
    fork.perform("damage Pip 5", no_dice)
    assert len(fork.history.steps) == 7
    assert fork.state["pip"].pools["hp"].now == 7
    assert table.hp("Pip") == 8


def test_one_undo_takes_the_ending_back(table):
    before = table.state
    assert "over" in table.do("finish").refusal("go")
    assert table.do("undo").state == before
