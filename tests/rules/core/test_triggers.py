"""Triggers: their moments, their tests, their order and their bounds."""

import pytest
from support.table import Table

from fracas.rules.core.basics import limits

TROLL = "hero Mira hp=14 might=2 damage=4; foe Troll hp=30; start first=party"


def troll(*lines):
    """Return Mira, whose Success deals 4, in her turn against a Troll of 30 Hit Points."""
    table = Table("wizards", TROLL)
    for line in lines:
        table.fight.perform(line, table.dice)
    return table.do("go Mira")


def test_a_hit_is_answered_and_a_miss_is_not():
    table = troll('trigger Troll Embers on=hit do="damage them 2 fire"').do("attack Troll roll=12")
    assert "Troll's Embers" in table.log
    assert table.hp("Mira") == 12
    assert table.do("attack Troll roll=5").hp("Mira") == 12


def test_one_undo_takes_back_a_command_with_all_that_it_set_off():
    table = troll('trigger Troll Embers on=hit do="damage them 2 fire"')
    before = table.state
    assert table.do("attack Troll roll=12; undo").state == before


def test_a_triggers_dice_follow_those_of_the_attack():
    table = troll('trigger Troll Embers on=hit do="damage them 1d6+1"')
    assert table.do("attack Troll roll=12,3").hp("Mira") == 10


def test_an_impossible_roll_for_a_trigger_refuses_the_command():
    table = troll('trigger Troll Embers on=hit do="damage them 1d6"')
    assert "cannot roll 9" in table.refusal("attack Troll roll=12,9")


@pytest.mark.parametrize(
    ("on", "script", "fires"),
    [
        ("hits", "attack Troll roll=12", 1),
        ("targeted", "attack Mira by=Troll roll=5", 1),
        ('"takes damage"', "damage Mira 1; damage Mira 0", 1),
        ("healed", "heal Mira 1; damage Mira 2; heal Mira 1", 1),
        ("acts", "defend", 1),
        ("moves", "move", 1),
        ('"gains prone"', "cond Mira prone; cond Mira prone", 1),
        ('"loses prone"', "cond Mira prone; stand", 1),
        ('"turn end"', "go Troll", 1),
        ('"turn start"', "go Troll; go Mira", 2),
        ('"round end"', "go Troll; go Mira", 1),
        ('"round start"', "go Troll; go Mira", 1),
        ("falls", "damage Mira 14", 1),
        ("falls", "set Mira hp=0", 0),
        ("falls", "flee Mira", 0),
        ('"fails a save"', "cond Mira hexed until=save; end roll=5", 1),
    ],
)
def test_each_moment_comes_when_it_should(on, script, fires):
    table = troll(f'trigger Mira Sign on={on} do="damage foes 1 raw"')
    attack_damage = 4 if "roll=12" in script else 0
    assert table.do(script).hp("Troll") == 30 - attack_damage - fires


def test_the_start_comes_once():
    table = Table("wizards", 'hero Mira hp=14; trigger Mira Chill on=start do="damage self 1"')
    assert table.do("start; go; go").hp("Mira") == 13


@pytest.mark.parametrize(
    ("tests", "damage", "fires"),
    [
        ("if=fire", "damage Troll 1 fire", True),
        ("if=fire", "damage Troll 1 cold", False),
        ("if=fire|acid", "damage Troll 1 acid", True),
        ("unless=fire,acid", "damage Troll 1 acid", False),
        ("if=fire,them:prone", "damage Troll 1 fire", False),
        ("if=fire,them:prone", "cond Mira prone; damage Troll 1 fire", True),
        ("unless=self:scorched", "cond Troll scorched; damage Troll 1", False),
    ],
)
def test_all_of_if_holds_and_none_of_unless(tests, damage, fires):
    table = troll(f'trigger Troll Spite on="takes damage" {tests} do="damage them 1"').do(damage)
    assert table.hp("Mira") == (13 if fires else 14)


def test_an_allys_moment_has_the_ally_as_them_and_the_other_party_as_cause():
    table = troll("foe Imp hp=9")
    table.fight.perform(
        'trigger Troll Ward on="takes damage" who=ally do="heal them 1; damage cause 2"', table.dice
    )
    table.do("damage Troll 3; damage Imp 3")
    assert table.hp("Troll") == 27
    assert table.hp("Imp") == 7
    assert table.hp("Mira") == 12


def test_triggers_run_in_the_order_of_the_roster():
    table = troll("foe Imp hp=9", 'trigger Imp,Troll Spite on="takes damage" do="damage them 1d6"')
    log = table.do("damage Imp,Troll 1 roll=1,2").log
    assert log.index("Troll's Spite") < log.index("Imp's Spite")


def test_a_trigger_never_sets_itself_off_on_the_same_owner():
    table = troll(
        'trigger Troll Spines on="takes damage" do="damage them 2"',
        'trigger Mira Spite on="takes damage" do="damage them 1"',
    ).do("attack Troll roll=12")
    assert table.hp("Mira") == 12
    assert table.hp("Troll") == 25


def test_a_triggers_damage_is_no_attack():
    table = troll(
        'trigger Troll Embers on=hit do="damage them 2"',
        'trigger Mira Thorns on=hit do="damage them 9"',
    )
    assert table.do("attack Troll roll=12").hp("Troll") == 26


def test_a_chain_stops_at_its_depth_and_says_so():
    table = Table("wizards", "map 40x1; foe Imp x40 hp=1 at=a1")
    table.do('trigger foes Burst on=falls do="damage near:1 1"; damage "Imp 1" 1')
    dead = [each for each in table.state.combatants.values() if each.status == "dead"]
    assert len(dead) == limits.CHAIN_DEPTH + 1
    assert "chain" in table.reminders


def test_triggers_that_all_answer_one_another_are_bounded_in_work():
    table = Table("wizards", "foe Imp x12 hp=99999")
    table.do('trigger foes Spite on="takes damage" do="damage allies 1"; damage "Imp 1" 1')
    assert len(table.fight.history.line[-1].events) < limits.TRIGGERED_EVENTS + 100
    assert table.reminders == ["chain"]


def test_a_refused_command_is_logged_and_the_rest_stand():
    table = troll("foe Imp hp=1", "damage Imp 1")
    table.fight.perform('trigger Troll Mend on=hit do="heal Imp 1; damage them 1"', table.dice)
    table.do("attack Troll roll=12 force")
    assert "past healing" in table.log
    assert table["Imp"].status == "dead"
    assert table.hp("Troll") == 26
    assert table.hp("Mira") == 13


def test_the_trigger_of_someone_who_is_out_of_the_fight_does_not_run():
    table = troll('trigger Troll Embers on=hit do="damage them 2"', "set Troll hp=1")
    assert table.do("attack Troll roll=12").hp("Mira") == 14


def test_a_countdown_that_fells_whoever_is_to_act_does_not_refuse_the_turn():
    table = troll("foe Imp hp=1", 'countdown Roof 1 do="damage foes 1"').do("go Troll; go Imp")
    table.do("set Mira speed=0; go Imp")
    assert table.state.round == 2
    assert table["Imp"].status == "dead"
    assert table.state.active is None


@pytest.mark.parametrize(("limit", "left"), [("turn", 11), ("round", 12), ("fight", 13)])
def test_a_limit_is_once_in_its_time(limit, left):
    table = troll(f'trigger Troll Spite on="takes damage" limit={limit} do="damage party 1"')
    table.do("damage Troll 1; damage Troll 1; go Troll; damage Troll 1; go Mira; damage Troll 1")
    assert table.hp("Mira") == left


def test_words_alone_are_a_reminder():
    table = troll('trigger Troll Plea on=falls text="It offers the vault."').do("damage Troll 30")
    assert table.json["reminders"][0] == {
        "kind": "trigger",
        "text": "Troll's Plea: It offers the vault.",
    }


@pytest.mark.parametrize(
    ("do", "left"), [("halve", 27), ('"reduce 5"', 28), ('"reduce 50"', 30), ('"halve; halve"', 29)]
)
def test_damage_is_lowered_before_defences(do, left):
    table = troll(f'trigger Troll Brace on="would take damage" do={do}'.replace("; ", "\n"))
    assert table.do("damage Troll 7").hp("Troll") == left


def test_nothing_lowers_raw_damage():
    table = troll('trigger Troll Brace on="would take damage" do=halve')
    assert table.do("damage Troll 8 raw").hp("Troll") == 22


@pytest.mark.parametrize("on", ["targeted", '"would take damage"'])
def test_a_blow_is_redirected(on):
    table = troll("foe Imp hp=9", f'trigger Imp Guard on={on} who=ally do="redirect self"')
    table.do("attack Troll roll=12")
    assert table.hp("Troll") == 30
    assert table.hp("Imp") == 5


def test_someone_survives_at_1_and_has_not_fallen():
    table = troll(
        'trigger Troll Tough on="would fall" limit=fight unless=fire do=survive',
        "trigger Troll Plea on=falls text=Mercy",
    ).do("damage Troll 99")
    assert table["Troll"].status == "up"
    assert table.hp("Troll") == 1
    assert "Mercy" not in table.log
    assert table.do("damage Troll 1")["Troll"].status == "dead"


def test_a_conditions_damage_is_dealt_by_its_source():
    table = troll('cond Troll burning source=Mira on="turn start" do="damage self 3"')
    table.do('trigger Troll Spite on="takes damage" do="damage them 1"; go Troll')
    assert table.hp("Troll") == 27
    assert table.hp("Mira") == 13


def test_an_effect_ends_with_its_source_or_with_the_round():
    table = troll("cond Mira hexed source=Troll until=source", "cond Mira brave until=round")
    assert table.do("go Troll; go Mira")["Mira"].conditions == ["hexed"]
    assert table.do("damage Troll 30")["Mira"].conditions == []


def test_a_typed_name_is_bound_when_the_trigger_is_given():
    table = troll('trigger Troll Grudge on="takes damage" do="damage Mira 1"')
    table.do("set Mira name=Vera; hero Mira hp=14; damage Troll 1")
    assert table.hp("Vera") == 13
    assert table.hp("Mira") == 14


def test_a_correction_carries_a_bound_name_along():
    table = troll('trigger Troll Grudge on="takes damage" do="damage Mira 1"').do("damage Troll 1")
    assert table.do("amend 1 hero Vera hp=14").hp("Vera") == 13


def test_a_trigger_summons_from_the_library_on_its_owners_side():
    table = troll('trigger Mira Call on=acts limit=fight do="add Wolf x2"').do("defend")
    assert [each.name for each in table.state.side("party")] == ["Mira", "Wolf 1", "Wolf 2"]


def test_a_trigger_is_switched_off_and_on():
    table = troll('trigger Troll Spite on="takes damage" do="damage them 1"')
    assert table.do("cancel Troll spite; damage Troll 1").hp("Mira") == 14
    assert table.do("resume Troll spite; damage Troll 1").hp("Mira") == 13


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ('on=hti do="damage them 2"', "Did you mean hit?"),
        ('on="turn strat" do="heal self 2"', "Did you mean turn start?"),
        ('on="gains pronee" text=Ha', "Did you mean prone?"),
        ('on=hit do="damge them 2"', "Did you mean damage?"),
        ('on=hit do="damage thme 2"', "Nobody in this fight is called"),
        ('on=hit do="cond them hexed rols=1"', "Did you mean rolls?"),
        ('on=hit limt=round do="heal self 1"', "Did you mean limit=?"),
        ('on=hit if=tehm:prone do="heal self 1"', "Did you mean them?"),
        ('on=hit if=mele do="heal self 1"', "Did you mean melee?"),
        ('on=hit cost=reacton do="heal self 1"', "Did you mean reaction?"),
        ("on=hit do=halve", "works only on would take damage"),
        ('on="turn start" do="damage them 1"', "there is no `them`"),
        ("on=hit", "needs commands"),
        ('do="heal self 1"', "needs a moment"),
        ('on=hit do="heal self 1 force"', "takes no `force`"),
        *[
            (f'on=hit do="{line}"', "cannot give the command")
            for line in ("undo", "go", "finish", "erase 1", "setting defend 9", "carry", "cancel X")
        ],
    ],
)
def test_a_mistake_is_refused_when_the_trigger_is_given(keys, says):
    assert says in troll().refusal(f"trigger Troll Oops {keys}")
