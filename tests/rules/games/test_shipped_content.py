"""Our own heroes and monsters do what their stat blocks say."""

from support.games import against
from support.table import Table


def fight(hero, foe):
    return Table("fifth", f'add {hero} init=9; add "{foe}" init=1; start; go')


def test_joss_deals_more_with_advantage_and_slips_away():
    table = fight("Joss", "Tallow Shambler")
    assert table.do("attack Tallow roll=10,4").hp("Tallow") == 52 - 7
    assert table.do("attack Tallow advantage roll=10,10,4,6").hp("Tallow") == 52 - 7 - 13
    assert "Joss disengages" in table.do("use Slip").log


def test_maren_heals_with_a_bonus_action():
    table = fight("Maren", "Slag Nipper").do("damage Maren 20; use Kind Maren roll=5")
    assert table.do("use Searing Slag roll=1,4").hp("Slag") == 2
    assert table.hp("Maren") == 25 - 20 + 8


def test_tobin_concentrates_on_leaden_limbs():
    table = fight("Tobin", "Ditch Slinger").do("use Leaden Ditch roll=12")
    assert table["Ditch"].has("restrained")
    assert not table.do("damage Tobin 1 roll=8")["Ditch"].has("restrained")


def test_the_duelist_turns_a_blade():
    table = fight("Hedda", "Tollgate Duelist").do('attack Toll roll=12,5; take "Turn the Blade"')
    assert (table.roll, table.hp("Toll")) == ((17, "miss"), 41)


def test_the_card_says_how_many_resistances_are_left():
    table = fight("Maren", "Kiln Drake").do(
        'use Searing Kiln roll=1,7; take "Legendary Resistance"'
    )
    lines = table.fight.system.card(table.state, table["Kiln"]).lines
    assert [each.terms for each in lines if each.name == "Legendary Resistance"] == [
        ("0 of 1 left",)
    ]
    assert table.hp("Kiln") == 76


def test_a_part_that_needs_no_target_is_carried_out_with_none():
    stat_block = """legendary = 1
abilities = [
  { name = "Mend", riders = [{ on = "use", do = "heal self 4" }] },
  { name = "Lick Wounds", usage = "legendary", makes = ["Mend"] },
]"""
    assert against(stat_block, "go; damage Beast 9; use Lick").hp("Beast") == 55
