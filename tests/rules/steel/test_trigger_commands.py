"""The commands that Draw Steel's triggers give, and what the table does outside the rules."""

from random import Random

import pytest
from support.table import Table, no_dice

from fracas.content import Library
from fracas.rules import Fight
from fracas.rules.core.state.features import Trigger
from fracas.rules.steel import SYSTEM
from fracas.rules.steel.sheets import Ability, Passage, Sheet
from fracas.rules.steel.tactics import Careful

RESULT = "5 fire damage; push 2; M < 2 prone (save ends)"
IMP = f"""
[[foe]]
name = "Imp"
rules = [{{ name = "Spite", on = "takes damage", if = "them:r<1", do = 'inflict them "{RESULT}"' }}]

[[foe.abilities]]
name = "Flare"
area = "burst:2"
uses = 1
effects = [{{ roll = 0, tiers = ["1", "2", "3"] }}]
"""


@pytest.fixture
def with_imp(tmp_path):
    """Give an empty fight whose library holds the Imp."""
    folder = tmp_path / "library" / "steel"
    folder.mkdir(parents=True)
    (folder / "imp.toml").write_text(IMP)
    table = Table("steel")
    table.fight = Fight.new(SYSTEM, Library.of("steel", tmp_path / "library"))
    return table


@pytest.mark.parametrize(("might", "is_prone"), [(1, True), (2, False)])
def test_inflict_applies_a_result_with_no_action(bout, might, is_prone):
    table = bout("modifier Ash Mighty damage=3", orc=f"might={might}", at="a1 b1 a5")
    table.fight.perform(f'inflict Orc "{RESULT}"', no_dice)
    assert table.pool("Orc", "stamina") == 55
    assert table["Orc"].cell == "d1"
    assert table["Orc"].has("prone") is is_prone
    assert "main" in SYSTEM.headline(table.state)


@pytest.mark.parametrize(("way", "cell"), [("push", "a1"), ("pull", "d1")])
def test_a_trigger_moves_from_its_owner(bout, way, cell):
    table = bout(f'trigger Orc Gust on="takes damage" do="{way} them 2"', at="c1 e1 a5")
    assert table.do("damage Orc 1")["Ash"].cell == cell


@pytest.mark.parametrize("do", ["slide them 2", "push them 2 vertical"])
def test_a_choice_of_path_is_left_to_the_gm(bout, do):
    table = bout(f'trigger Orc Gust on="takes damage" do="{do}"; damage Orc 1', at="c1 e1 a5")
    assert "forced" in table.reminders
    assert table["Ash"].cell == "c1"


def test_a_typed_trigger_inflicts_a_whole_result(bout):
    table = bout()
    table.fight.perform(
        f'trigger Orc Spit on="takes damage" do="inflict them ""{RESULT}"""', no_dice
    )
    table.do("damage Orc 1")
    assert table.pool("Ash", "stamina") == 25
    assert table["Ash"].has("prone")


def test_the_log_says_how_many_minions_an_area_caught():
    table = Table("steel", "foe Rat x4 role=minion stamina=5; damage foes 6 area")
    assert "takes 20 damage (20 to 4 minions, 5 each)" in table.log


def test_a_trigger_heals_all_but_the_minions(bout):
    table = bout(setup="foe Rat role=minion; damage Orc 9")
    table.do('trigger Bo Balm on=healed do="heal foes 4"; damage Bo 1; heal Bo 1')
    assert table.pool("Orc", "stamina") == 55


def test_the_slain_fall_whatever_their_stamina(bout):
    table = bout('trigger Orc Burst on=falls cost="free triggered" do="damage them 2"; slay Orc')
    assert table["Orc"].status == "dead"
    assert table.pool("Ash", "stamina") == 28


def test_a_slain_minion_takes_its_share():
    table = Table("steel", 'foe Rat x3 role=minion stamina=5; slay "Rat 2"')
    assert table.pool("Rat 1", "stamina") == 10


def test_gain_knows_malice_and_a_resource_by_name(bout):
    table = bout("malice 0; gain Orc malice 1d3 roll=2; gain Bo wrath 3", bo="resource=wrath")
    assert SYSTEM.counters(table.state)["malice"] == 2
    assert table.pool("Bo", "resource") == 3


@pytest.mark.parametrize("turncoat", ["Rat 1", "Rat 2"])
def test_a_minion_that_changes_sides_leaves_its_squad(turncoat):
    table = Table("steel", "hero Bo; foe Rat x3 role=minion stamina=5; start first=party")
    table.do(f'side "{turncoat}" party; damage "Rat 3" 1')
    assert table.pool(turncoat, "stamina") == 5
    assert table.pool("Rat 3", "stamina") == 9


def test_a_captain_who_changes_sides_loses_the_squad(bout):
    table = bout("side Orc party", setup="foe Rat role=minion; captain Orc Rat")
    assert "captain" in table.reminders


def test_a_wave_that_never_came_earns_no_victory():
    table = Table("steel", "hero Bo; foe Orc ev=6; foe Giant ev=12 round=3; start first=party")
    assert table.do("damage Orc 10; finish").pool("Bo", "victories") == 1


def test_an_ability_may_let_a_hero_go_next(bout):
    table = bout("permit Bo")
    assert table.state.active == table["Ash"].id
    assert table.do("go Bo").state.active == table["Bo"].id


def test_a_forecast_takes_a_free_reaction(bout):
    table = bout('trigger Orc Lash on="takes damage" optional cost=triggered do="strike them"')
    table.do("damage Orc 1")
    request = next(Careful(SYSTEM, Random(1)).follow_up(table.state, "foes"))
    assert request.command.name == "Lash"


def test_features_are_graded():
    tiers = ("1 damage", "2 damage", "3 damage")
    sheet = Sheet(
        name="Orc",
        end_effect=5,
        abilities=(
            Ability(name="Axe", effects=(Passage(roll=2, tiers=tiers),)),
            Ability(name="Howl", effects=(Passage(text="All flinch."),)),
            Ability(name="Lore", usage="trait", effects=(Passage(text="It reads."),)),
            Ability(name="Parry", usage="triggered", effects=(Passage(text="It halves."),)),
        ),
        rules=(Trigger(name="Parry", on="would take damage", do=("halve",), optional=True),),
    )
    assert [(each.name, each.kind, each.grade) for each in SYSTEM.features(sheet)] == [
        ("Axe", "action", "runs"),
        ("Howl", "action", "reminded"),
        ("Lore", "trait", "text"),
        ("Parry", "triggered", "offered"),
        ("End Effect", "trait", "offered"),
    ]


def test_an_ability_has_its_area_and_its_uses(with_imp):
    table = with_imp.do("map 8x8; hero Bo stamina=30; add Imp; place Bo,Imp a1,c1")
    table.do("start first=foes; go; use Flare roll=12")
    assert table.pool("Bo", "stamina") == 28
    assert "none is left" in table.refusal("use Flare granted roll=12")


def test_a_files_trigger_inflicts_a_whole_result(with_imp):
    table = with_imp.do("hero Bo stamina=30; add Imp; start first=party; go")
    table.do("damage Imp 1")
    assert table.pool("Bo", "stamina") == 25
    assert table["Bo"].effect("prone").source == table["Imp"].id
